package check

import (
	"fmt"
	"go/ast"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Source warns of Go code in shared systems that gives each machine its own result. It reads the source where the program
// was built from, and finds nothing if that is gone.
func Source(catalog *engine.Catalog, isShared func(component string) bool) (faults tomldoc.Faults) {
	packages, types := map[string]*goPackage{}, map[string]map[string]bool{} // both by folder
	for _, kind := range catalog.Kinds() {
		file := sourceOf(kind)
		if kind.Qualified != "" || file == "" {
			continue
		}
		dir := filepath.Dir(file)
		if packages[dir] == nil {
			packages[dir], types[dir] = readPackage(file), map[string]bool{}
		}
		for _, t := range []reflect.Type{kind.Component, kind.System} {
			name, _, _ := strings.Cut(t.Name(), "[")
			types[dir][name] = types[dir][name] || isShared(kind.Name)
		}
	}
	for dir, p := range packages {
		for d := range p.sharedCode(types[dir]) {
			faults = append(faults, p.driftIn(d)...)
		}
	}
	return slices.Compact(faults.Sorted())
}

// sourceOf returns a file that declares a method of the component or its system, or "".
func sourceOf(kind *engine.Kind) string {
	for _, t := range []reflect.Type{kind.Component, reflect.PointerTo(kind.Component), reflect.PointerTo(kind.System)} {
		for m := range t.Methods() {
			f := runtime.FuncForPC(m.Func.Pointer())
			if f == nil {
				continue
			}
			if file, _ := f.FileLine(f.Entry()); strings.HasSuffix(file, ".go") {
				return nearby(file)
			}
		}
	}
	return ""
}

// nearby spells a source file's path from the current folder, if it is in there.
func nearby(file string) string {
	if info, ok := debug.ReadBuildInfo(); ok {
		file = strings.TrimPrefix(file, info.Main.Path+"/") // as -trimpath leaves it
	}
	here, _ := os.Getwd()
	if within, err := filepath.Rel(here, file); err == nil && filepath.IsLocal(within) {
		return within
	}
	return filepath.FromSlash(file)
}

// sharedCode returns what may run on every machine: the files of shared systems, and what their code uses in other files. What
// only drawing, local systems or main uses is left out. types tells of each component and system whether it is shared.
func (p *goPackage) sharedCode(types map[string]bool) map[*declaration]bool {
	isLocal := func(d *declaration) bool {
		shared, known := types[d.owner]
		return known && !shared || d.owner != "" && (d.name == "OnDraw" || d.name == "OnGUI") || d.owner == "" && d.name == "main"
	}
	files := map[*goFile]bool{}
	var local, roots []*declaration
	for _, d := range p.declarations {
		files[d.file] = files[d.file] || types[d.owner]
		if isLocal(d) {
			local = append(local, d)
		}
	}
	usedLocally := p.reach(local, func(*declaration) bool { return false })
	for _, d := range p.declarations {
		isHook := types[d.owner] && (strings.HasPrefix(d.name, "On") || d.name == "System")
		if isHook || files[d.file] && !usedLocally[d] {
			roots = append(roots, d)
		}
	}
	return p.reach(roots, func(d *declaration) bool { return isLocal(d) || d.allowed })
}

func (p *goPackage) driftIn(d *declaration) (faults tomldoc.Faults) {
	exact := map[ast.Expr]bool{}
	for node := range ast.Preorder(d.node) {
		if call, ok := node.(*ast.CallExpr); ok && len(call.Args) == 2 {
			exact[call.Fun] = isExactPower(call.Args[1])
		}
		s, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		at, why := p.positions.Position(s.Pos()), driftOf(d.importOf(s), s.Sel.Name)
		if why != "" && !d.file.allowed[at.Line] && (s.Sel.Name != "Pow" || !exact[s]) {
			faults = append(faults, tomldoc.Fault{
				File: at.Filename, Line: at.Line, Column: at.Column, Warning: true,
				Message: fmt.Sprintf("in a shared system, %s.%s %s, or add %s if it changes no state", s.X, s.Sel.Name, why, allowDirective),
			})
		}
	}
	return faults
}
