package codec

import (
	"reflect"
	"strings"

	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// oneOf reads a [shape.Type.OneOf] from a value that is no table. The kind of the value chooses the key, and a string is a
// file's path if it has a dot.
func (d *Decoder) oneOf(n *tomldoc.Node, v reflect.Value, s *shape.Type) {
	class := shape.Unsupported
	switch {
	case n.IsNumber(), isQuotedNumber(n):
		class = shape.Float
	case n.Kind == tomldoc.Bool:
		class = shape.Bool
	case n.Kind == tomldoc.Array:
		class = shape.List
	case n.Kind == tomldoc.String && strings.Contains(n.Text, "."):
		class = shape.Asset
	case n.Kind == tomldoc.String:
		class = shape.Text
	}
	var wanted []string
	for i := range s.Keys.List {
		f := &s.Keys.List[i]
		if f.Shape.Class == class && isQuotedNumber(n) && !d.Bare {
			d.Faultf(n.Start, "%s is given the string %q; for a float or an int write %s, with no quotes", Label(d.way), n.Text, n.Text)
			return
		}
		if f.Shape.Class == class {
			v.SetZero()
			d.value(n, f.In(v))
			return
		}
		wanted = append(wanted, f.Help)
	}
	d.mismatch(n, strings.Join(wanted, ", or "))
}

func isQuotedNumber(n *tomldoc.Node) bool {
	return n.Kind == tomldoc.String && parseBare(n, shape.Float).IsNumber()
}

// chosenKey returns the value of the key that is set in the addressable [shape.Type.OneOf] v, or else of its first.
func chosenKey(v reflect.Value) reflect.Value {
	keys := shape.Of(v.Type()).Keys.List
	for i := len(keys) - 1; i > 0; i-- {
		if value := keys[i].In(v); !value.IsZero() {
			return value
		}
	}
	return keys[0].In(v)
}
