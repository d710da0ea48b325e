package check

import (
	"go/ast"
	"go/token"
	"math"
	"slices"
	"strconv"
	"strings"
)

// driftOf says why a name of another package gives each machine its own result, and what to do. It returns "" for any other.
func driftOf(pkg, name string) string {
	among := func(names string) bool { return slices.Contains(strings.Fields(names), name) }
	switch {
	case pkg == "math" && among("Exp Exp2 Pow Log Log10 Sinh Cosh Tanh"):
		return "differs between CPUs; use portable." + name + " of package builtin/portable"
	case pkg == "math" && among("Erf Erfc Gamma Lgamma Y0 Y1 Yn"):
		return "differs between CPUs; keep a table of its values, or work it out with package builtin/portable"
	case pkg == "time" && among("Now Since Until"):
		return "differs from run to run; count dt, or use World().Tick()"
	case pkg == "math/rand" || pkg == "math/rand/v2":
		if !strings.HasPrefix(name, "New") && !among("Rand Source Source64 PCG ChaCha8 Zipf") {
			return "differs from run to run; use the system's Rand()"
		}
	case pkg == "crypto/rand":
		return "differs from run to run; use the system's Rand()"
	case pkg == "github.com/google/uuid" && among("New NewString NewRandom NewUUID NewV6 NewV7"):
		return "differs from run to run; use Entity.ID()"
	}
	return ""
}

// isExactPower reports whether an exponent is written as a whole number or a half, for which math.Pow is the same everywhere.
func isExactPower(exponent ast.Expr) bool {
	switch e := ast.Unparen(exponent).(type) {
	case *ast.UnaryExpr:
		return e.Op == token.SUB && isExactPower(e.X)
	case *ast.BasicLit:
		y, err := strconv.ParseFloat(e.Value, 64)
		return err == nil && (y == math.Trunc(y) || y == 0.5)
	}
	return false
}
