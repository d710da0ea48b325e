package codec

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Decoder sets Go values from nodes, over what they hold: a table changes only the keys that it has, and an array replaces
// the whole list. Only Faults must be given.
type Decoder struct {
	Faults *tomldoc.Faults
	Doc    *tomldoc.Doc // where the nodes are from; without it faults have no position
	Files  Files        // without it, a Ref or Asset gets its name alone
	Dir    string       // the folder that file paths are relative to

	// State reads what an [Encoder] with State wrote: unexported fields too, no limits, maps replaced whole, and
	// unknown keys passed over.
	State bool
	// Data says, with State, that the value is a component's data. See [Encoder].
	Data bool
	// Exact reads an empty array as an empty slice, never as a nil one.
	Exact bool
	// Bare reads a string as TOML where a string is not wanted.
	Bare bool

	// Address replaces [engine.ParseAddress].
	Address func(n *tomldoc.Node) (engine.Address, error)
	// Entity finds what the [Encoder] of the same name spelled. Without it an entity is a fault.
	Entity func(n *tomldoc.Node) (engine.Entity, error)

	way    []Step
	failed int
}

// Step is a key, or else an index, on the way to a value.
type Step struct {
	Key   string
	Index int // -1 with a key
}

// Label spells a way as messages do: "Waves.list[2].road".
func Label(way []Step) string {
	var b strings.Builder
	for i, step := range way {
		switch {
		case step.Index >= 0:
			b.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case i > 0:
			b.WriteString("." + step.Key)
		default:
			b.WriteString(step.Key)
		}
	}
	return b.String()
}

// Decode sets v from n, and reports whether it found no fault. Messages call the value label, with any keys after it.
func (d *Decoder) Decode(n *tomldoc.Node, v reflect.Value, label string, keys ...string) bool {
	before := d.begin(label)
	for _, key := range keys {
		d.way = append(d.way, Step{key, -1})
	}
	d.value(n, v)
	return d.failed == before
}

// DecodeField is [Decoder.Decode] for one field of the struct v, with its limits.
func (d *Decoder) DecodeField(n *tomldoc.Node, v reflect.Value, f *shape.Field, label string) bool {
	before := d.begin(label)
	d.field(n, v, f)
	return d.failed == before
}

func (d *Decoder) begin(label string) int {
	d.way = append(d.way[:0], Step{label, -1})
	return d.failed
}

// Faultf records a fault at an offset of the document.
func (d *Decoder) Faultf(offset int32, format string, args ...any) {
	d.failed++
	if d.Doc != nil {
		d.Faults.Addf(d.Doc, offset, format, args...)
	} else if len(*d.Faults) < tomldoc.MaxFaults {
		*d.Faults = append(*d.Faults, tomldoc.Fault{Message: fmt.Sprintf(format, args...)})
	}
}

// Warnf records a warning at an offset of the document, if there is one.
func (d *Decoder) Warnf(offset int32, format string, args ...any) {
	if d.Doc != nil && len(*d.Faults) < tomldoc.MaxFaults/2 {
		warning := d.Doc.Faultf(offset, format, args...)
		warning.Warning = true
		*d.Faults = append(*d.Faults, warning)
	}
}

// Failures counts the faults so far, warnings aside.
func (d *Decoder) Failures() int { return d.failed }

// Full reports whether further faults are dropped, so that working out their hints is wasted.
func (d *Decoder) Full() bool { return len(*d.Faults) > tomldoc.MaxFaults }

func (d *Decoder) refuse(n *tomldoc.Node, err error) { d.Refuse(n.Start, Label(d.way)+": ", err) }

// Refuse records each line of err as a fault.
func (d *Decoder) Refuse(offset int32, prefix string, err error) {
	for line := range strings.SplitSeq(err.Error(), "\n") {
		d.Faultf(offset, "%s%s", prefix, line)
	}
}

func (d *Decoder) mismatch(n *tomldoc.Node, wanted string) {
	d.Faultf(n.Start, "%s must be %s, not %s", Label(d.way), wanted, Describe(n))
}

// Describe names a value for a message: `the string "x"`, `2.5`, `a table`.
func Describe(n *tomldoc.Node) string {
	switch {
	case n.Kind == tomldoc.String:
		return fmt.Sprintf("the string %.40q", n.Text)
	case n.IsNumber(), n.Kind == tomldoc.Bool:
		return fmt.Sprintf("%.40s", n.Text)
	case n.Kind == tomldoc.Array && n.Len > 0:
		return fmt.Sprintf("an array of %d", n.Len)
	}
	return n.Kind.String()
}

func (d *Decoder) within(step Step, n *tomldoc.Node, v reflect.Value) {
	d.way = append(d.way, step)
	d.value(n, v)
	d.way = d.way[:len(d.way)-1]
}

func (d *Decoder) value(n *tomldoc.Node, v reflect.Value) {
	if n.IsNumber() && v.Type() == reflect.TypeFor[float64]() { // most of any scene
		d.float(n, v)
		return
	}
	s := shape.Of(v.Type())
	if d.Bare && n.Kind == tomldoc.String {
		n = parseBare(n, s.Class)
	}
	if n.Kind == tomldoc.Null && (!d.State || mayBeNull(s)) {
		v.SetZero()
		return
	}
	class := s.Class
	if class == shape.Text && n.Kind != tomldoc.String && (d.State || !s.Marshals) && n.Kind != tomldoc.Time {
		class = s.Under // as the encoder writes what has no text
	}
	switch class {
	case shape.Struct, shape.Vector, shape.Color:
		d.composite(n, v, s)
	case shape.List:
		d.list(n, v)
	case shape.Map:
		d.mapping(n, v, s)
	case shape.Pointer:
		target := reflect.New(v.Type().Elem())
		if !v.IsNil() {
			target.Elem().Set(v.Elem())
		}
		d.value(n, target.Elem())
		v.Set(target)
	case shape.Entity, shape.Address, shape.Ref, shape.Asset:
		d.reference(n, v, class)
	default:
		d.scalar(n, v, class)
	}
}

// parseBare returns the value that the string n spells, if the class wants no string and there is one.
func parseBare(n *tomldoc.Node, class shape.Class) *tomldoc.Node {
	switch class {
	case shape.Address, shape.Ref, shape.Asset, shape.Text, shape.String, shape.Pointer:
	default:
		if parsed, err := tomldoc.ParseValue(n.Text); err == nil {
			return parsed
		}
	}
	return n
}

// mayBeNull reports whether an [Encoder] can spell a value of that type as Null.
func mayBeNull(t *shape.Type) bool {
	return t.Class == shape.Entity || t.Under != shape.Struct && !t.Under.IsScalar()
}
