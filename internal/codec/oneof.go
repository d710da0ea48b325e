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
	case n.IsNumber():
		class = shape.Float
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
		if f.Shape.Class == class {
			v.SetZero()
			d.value(n, f.In(v))
			return
		}
		wanted = append(wanted, f.Help)
	}
	d.mismatch(n, strings.Join(wanted, ", or "))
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
