package codec

import (
	"reflect"
	"strings"

	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// composite reads a struct, which for a vector or a colour has a shorter spelling too.
func (d *Decoder) composite(n *tomldoc.Node, v reflect.Value, s *shape.Type) {
	switch {
	case n.Kind == tomldoc.Table && (d.State || !s.OneOf):
		d.table(n, v, s)
	case s.OneOf:
		d.oneOf(n, v, s)
	case s.Class == shape.Vector && n.Kind == tomldoc.Array && n.Len == 2:
		d.field(n.First, v, &s.Keys.List[0])
		d.field(n.First.Next, v, &s.Keys.List[1])
	case s.Class == shape.Vector:
		d.mismatch(n, "a vector such as [1, 2]")
	case s.Class == shape.Color && n.Kind == tomldoc.String:
		c, err := parseColor(n.Text)
		if err != nil {
			d.refuse(n, err)
			return
		}
		v.Set(reflect.ValueOf(convertColor(c, v.Type())))
	case s.Class == shape.Color:
		d.mismatch(n, `a colour such as "#ff8800"`)
	default:
		d.mismatch(n, describeTable(s))
	}
}

// describeTable shows the form of a struct that has few keys.
func describeTable(s *shape.Type) string {
	const few = 4
	if n := len(s.Keys.List); n == 0 || n > few {
		return "a table"
	}
	var keys []string
	for i := range s.Keys.List {
		f, value := &s.Keys.List[i], "..."
		if f.Shape.Class == shape.Vector {
			value = "[x, y]"
		}
		keys = append(keys, f.Key+" = "+value)
	}
	return "a table such as { " + strings.Join(keys, ", ") + " }"
}

func (d *Decoder) table(n *tomldoc.Node, v reflect.Value, s *shape.Type) {
	fields := fieldsOf(s, d.State, d.Data)
	var buffer [16]*tomldoc.Node
	written := append(buffer[:0], make([]*tomldoc.Node, len(fields.List))...)
	for m := n.First; m != nil; m = m.Next {
		i, former := fields.Find(m.Key)
		switch {
		case i < 0 && d.State:
		case i < 0:
			d.Faultf(m.KeyStart, "%s has no field %q%s", Label(d.way), m.Key, names.Choices(m.Key, fields.Names(), "fields"))
		case written[i] != nil:
			d.Twice(written[i], m)
		default:
			written[i] = m
			if former {
				d.Renamed(m, fields.List[i].Key)
			}
			d.field(m, v, &fields.List[i])
		}
	}
}

// Twice records that two keys of a table mean the same.
func (d *Decoder) Twice(first, second *tomldoc.Node) {
	d.Faultf(second.KeyStart, "%q and %q are two spellings of one key; keep one", first.Key, second.Key)
}

// Renamed warns that n has a former key.
func (d *Decoder) Renamed(n *tomldoc.Node, key string) {
	d.Warnf(n.KeyStart, "%q is now called %q; write the new name", n.Key, key)
}

func (d *Decoder) field(n *tomldoc.Node, v reflect.Value, f *shape.Field) {
	d.way = append(d.way, Step{f.Key, -1})
	before, target, data := d.failed, f.In(v), d.Data
	known := len(*d.Faults)
	d.Data = data && !f.Hidden
	d.value(n, target)
	d.Data = data
	if d.failed == before && !d.State {
		if err := f.CheckLimits(target); err != nil {
			d.Faultf(n.Start, "%s %v", Label(d.way), err)
		}
	}
	if d.failed != before {
		d.addHint(known, f)
	}
	d.way = d.way[:len(d.way)-1]
}

// addHint adds a field's tag `hint` to the fault at an index, the first that its value had.
func (d *Decoder) addHint(index int, f *shape.Field) {
	if hint := f.Tag.Get("hint"); hint != "" && index < min(len(*d.Faults), tomldoc.MaxFaults) {
		(*d.Faults)[index].Message += " (" + hint + ")"
	}
}

func (d *Decoder) list(n *tomldoc.Node, v reflect.Value) {
	length := int(n.Len)
	switch {
	case n.Kind != tomldoc.Array:
		d.mismatch(n, "an array")
		return
	case v.Kind() == reflect.Array && v.Len() != length:
		d.Faultf(n.Start, "%s must be an array of %d, not of %d", Label(d.way), v.Len(), length)
		return
	case v.Kind() == reflect.Array:
		v.SetZero()
	case length > 0 || !v.IsNil() || d.Exact:
		v.Set(reflect.MakeSlice(v.Type(), length, length))
	}
	i := 0
	for m := n.First; m != nil; m = m.Next {
		d.within(Step{Index: i}, m, v.Index(i))
		i++
	}
}

func (d *Decoder) mapping(n *tomldoc.Node, v reflect.Value, s *shape.Type) {
	t := v.Type()
	pairs := n.Kind == tomldoc.Array && d.State
	if n.Kind != tomldoc.Table && !pairs {
		d.mismatch(n, "a table")
		return
	}
	if v.IsNil() || d.State {
		v.Set(reflect.MakeMapWithSize(t, int(n.Len)))
	}
	keyClass := s.Key.Class
	var written map[any]*tomldoc.Node // where two texts can mean one key
	if keyClass == shape.Text {
		written = map[any]*tomldoc.Node{}
	}
	for m := n.First; m != nil; m = m.Next {
		keyNode, valueNode := &tomldoc.Node{Kind: tomldoc.String, Text: m.Key, Start: m.KeyStart}, m
		if pairs {
			if m.Kind != tomldoc.Array || m.Len != 2 {
				d.mismatch(m, "a key and a value")
				continue
			}
			keyNode, valueNode = m.First, m.First.Next
		} else if keyClass == shape.Int || keyClass == shape.Uint {
			keyNode = parseBare(keyNode, keyClass)
		}
		before, key, element := d.failed, reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		d.value(keyNode, key)
		if d.failed != before {
			continue
		}
		if written != nil {
			if first := written[key.Interface()]; first != nil {
				d.Twice(first, m)
			}
			written[key.Interface()] = m
		}
		if old := v.MapIndex(key); old.IsValid() {
			element.Set(old)
		}
		d.within(Step{m.Key, -1}, valueNode, element)
		v.SetMapIndex(key, element)
	}
}
