// Package reference describes a game's components from their definitions: for people, as text or Markdown, and for editors,
// as a JSON Schema.
package reference

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/shape"
)

// entry is what people are told of one component.
type entry struct {
	kind    *engine.Kind
	keys    []key
	needs   []string
	actions []key // with the type that each carries
	values  []key // the actions that a Binding can also show
	methods []string
}

// key is one line of an entry.
type key struct{ name, kind, value, help string }

// describer works out entries and schemas.
type describer struct {
	catalog *engine.Catalog
	encoder codec.Encoder
	open    []reflect.Type // the structs being described, which may hold themselves
}

func (d *describer) entry(kind *engine.Kind) entry {
	e := entry{kind: kind, keys: d.fields("", reflect.ValueOf(kind.NewData()).Elem())}
	if kind.System != nil {
		e.methods = methods(kind)
	}
	for i := range kind.Links {
		if l := &kind.Links[i]; l.Kind.IsReference() {
			e.keys = append(e.keys, key{name: l.Key, kind: referenceType(l), help: l.Help})
		} else if l.Kind.IsRequired() && (l.Kind != engine.Service || kind.Qualified == "") { // the host serves the built-ins
			e.needs = append(e.needs, need(l, d.catalog.Wanted(l)))
		}
	}
	for _, a := range kind.Actions {
		if field := kind.System.FieldByIndex(a.Index); field.IsExported() {
			carried := a.Type.String()
			if a.Type.Size() == 0 {
				carried = ""
			}
			list := &e.actions
			if _, isValue := reflect.PointerTo(field.Type).MethodByName("Get"); isValue {
				list = &e.values
			}
			*list = append(*list, key{name: a.Name, kind: carried, help: a.Help})
		}
	}
	return e
}

// fields lists the keys of the struct v, each followed by those of the tables within it.
func (d *describer) fields(prefix string, v reflect.Value) (keys []key) {
	if slices.Contains(d.open, v.Type()) {
		return nil
	}
	d.open = append(d.open, v.Type())
	defer func() { d.open = d.open[:len(d.open)-1] }()
	for _, f := range shape.Of(v.Type()).Keys.List {
		value := v.FieldByIndex(f.Index)
		k := key{name: prefix + f.Key, kind: d.typeName(f.Type) + limits(&f), help: f.Help}
		if class := shape.Of(f.Type).Class; class != shape.Struct && (class != shape.Pointer || !value.IsNil()) {
			k.value = d.encoder.Node(value).String()
		}
		if len(f.Was) > 0 {
			k.help = strings.TrimSpace(k.help + " (was " + strings.Join(f.Was, ", ") + ")")
		}
		keys = append(append(keys, k), d.within(k.name, value, 0)...)
	}
	return keys
}

func (d *describer) within(name string, v reflect.Value, depth int) []key {
	class := shape.Of(v.Type()).Class
	switch {
	case class == shape.Struct:
		return d.fields(name+".", v)
	case depth > maxContainers || class != shape.List && class != shape.Map && class != shape.Pointer:
		return nil
	case class == shape.List:
		name += "[]"
	case class == shape.Map:
		name += ".NAME"
	}
	return d.within(name, reflect.New(v.Type().Elem()).Elem(), depth+1)
}

// maxContainers is how many lists, maps and pointers in a row are looked into. Such a type may hold itself.
const maxContainers = 4

// maxNames is how many values of an enumeration are spelled out.
const maxNames = 12

func (d *describer) typeName(t reflect.Type) string {
	var name strings.Builder
	for range maxContainers {
		of := " of "
		if name.Len() > 0 {
			of = "s of "
		}
		switch class := shape.Of(t).Class; {
		case class == shape.List && t.Kind() == reflect.Array:
			fmt.Fprintf(&name, "list%s%d ", of, t.Len())
		case class == shape.List:
			name.WriteString("list" + of)
		case class == shape.Map:
			name.WriteString("table" + of)
		case class != shape.Pointer:
			simple := d.simpleName(t, class)
			if name.Len() > 0 && !strings.Contains(simple, "|") && !strings.HasSuffix(simple, "s") {
				simple += "s"
			}
			return name.String() + simple
		}
		t = t.Elem()
	}
	return name.String() + "values"
}

func (d *describer) simpleName(t reflect.Type, class shape.Class) string {
	if known := shape.Of(t).Names(); len(known) > 0 && len(known) <= maxNames {
		return strings.Join(known, " | ")
	}
	if wanted := shape.Of(t).Wants(); wanted != nil {
		if wanted.Kind() == reflect.Pointer {
			wanted = wanted.Elem()
		}
		return "prefab with " + names.WithArticle(strings.TrimSuffix(wanted.Name(), "System"))
	}
	if class == shape.Asset && strings.HasPrefix(t.Name(), "Data[") {
		return t.Field(1).Type.Elem().Name() + " file"
	}
	if class == shape.Text && t.Name() == "Color" {
		class = shape.Color
	}
	if class == shape.Text || shape.Of(t).OneOf {
		return strings.ReplaceAll(names.SnakeCase(t.Name()), "_", " ")
	}
	return map[shape.Class]string{
		shape.Address: "reference", shape.Ref: "prefab", shape.Asset: "file", shape.Duration: "duration", shape.Color: "colour",
		shape.Vector: "vector", shape.Struct: "table", shape.Bool: "boolean", shape.Int: "integer", shape.Uint: "integer",
		shape.Float: "number", shape.String: "string",
	}[class]
}

func limits(f *shape.Field) string {
	spell := func(limit *float64) string { return strconv.FormatFloat(*limit, 'f', -1, 64) }
	switch {
	case f.Min != nil && f.Max != nil:
		return ", " + spell(f.Min) + " to " + spell(f.Max)
	case f.Min != nil:
		return ", at least " + spell(f.Min)
	case f.Max != nil:
		return ", at most " + spell(f.Max)
	}
	return ""
}

func referenceType(l *engine.LinkField) string {
	switch l.Kind {
	case engine.EntityRef:
		return "reference"
	case engine.ListRef:
		return "list of references to " + l.Wants
	case engine.OptionalRef:
		return "optional reference to " + l.Wants
	default:
		return "reference to " + l.Wants
	}
}

func need(l *engine.LinkField, wanted string) string {
	switch l.Kind {
	case engine.Parent:
		return wanted + " around it"
	case engine.Child:
		return wanted + " nested in it"
	case engine.Ancestor:
		return wanted + " on an entity above"
	case engine.Service:
		return "the service " + l.Type.String()
	default:
		return wanted + " on the same entity"
	}
}

// methods lists what is worth connecting to: the system's own methods that take one value or none, and answer at most an error.
// A window's Show and Close answer whether they did anything, and only their names tell them from questions.
func methods(kind *engine.Kind) (list []string) {
	for m := range reflect.PointerTo(kind.System).Methods() {
		t := m.Type
		_, common := reflect.TypeFor[*ect.System[struct{}]]().MethodByName(m.Name)
		hook := m.Name == "Validate" || m.Name == "InForeground" || strings.HasPrefix(names.SnakeCase(m.Name), "on_")
		answers := t.NumOut() > 1 || t.NumOut() == 1 && t.Out(0) != reflect.TypeFor[error]()
		switch {
		case common || hook || answers && m.Name != "Show" && m.Name != "Close" || t.NumIn() > 2 || t.IsVariadic():
		case t.NumIn() == 1:
			list = append(list, m.Name+"()")
		case t.In(1).Kind() != reflect.Func:
			list = append(list, m.Name+"("+t.In(1).String()+")")
		}
	}
	return list
}
