package executor

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/shape"
)

// jsonForm checks that a type survives the trip through JSON, and describes what travels, for telling builds apart.
type jsonForm struct {
	text     strings.Builder
	visiting map[reflect.Type]bool
	at       string   // the path of what is being added, as in fields
	fields   []string // the path of each field of a struct, by its keys in JSON: "Build.at.x". A map's key is "*"
}

func describeJSON(name string, t reflect.Type) (text string, fields []string, err error) {
	s := jsonForm{visiting: map[reflect.Type]bool{}, at: name}
	err = s.add(name, t)
	return s.text.String(), s.fields, err
}

func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

func writesItself(t reflect.Type) bool {
	return implements[json.Marshaler](t) || implements[encoding.TextMarshaler](t)
}

func readsItself(t reflect.Type) bool {
	return implements[json.Unmarshaler](t) || implements[encoding.TextUnmarshaler](t)
}

func (s *jsonForm) add(path string, t reflect.Type) error {
	switch kind := t.Kind(); {
	case shape.Of(t).Class == shape.Entity:
		return fmt.Errorf("%s is an entity, which cannot travel; hold its ID(), a uuid.UUID", path)
	case t.Implements(reflect.TypeFor[ect.AnySystem]()) || implements[ect.AnySystem](t):
		return fmt.Errorf("%s is a system, which cannot travel; hold the ID() of its entity, a uuid.UUID", path)
	case s.visiting[t]:
		s.text.WriteString("itself")
	case writesItself(t) || readsItself(t):
		return s.addCustom(path, t)
	case kind == reflect.Struct:
		s.visiting[t] = true
		defer delete(s.visiting, t)
		s.text.WriteByte('{')
		defer s.text.WriteByte('}')
		return s.addFields(path, t, map[string]bool{})
	case kind == reflect.Map && !isKey(t.Key()):
		return fmt.Errorf("%s has keys of type %s, which JSON cannot hold; use strings, integers or UUIDs", path, t.Key())
	case kind == reflect.Map || kind == reflect.Slice || kind == reflect.Array || kind == reflect.Pointer:
		s.visiting[t] = true
		defer delete(s.visiting, t)
		switch kind {
		case reflect.Array:
			fmt.Fprint(&s.text, "array ", t.Len())
		case reflect.Map:
			fmt.Fprintf(&s.text, "map[%s] ", t.Key().Kind())
			return s.addUnder("*", path, t.Elem())
		default:
			fmt.Fprint(&s.text, kind, " ")
		}
		return s.add(path, t.Elem())
	case kind == reflect.String || kind >= reflect.Bool && kind <= reflect.Float64 && kind != reflect.Uintptr:
		s.text.WriteString(kind.String())
	default:
		return fmt.Errorf("%s is of type %s, which JSON cannot bring back; use plain data", path, t)
	}
	return nil
}

func (s *jsonForm) addUnder(key, path string, t reflect.Type) error {
	defer func(before string) { s.at = before }(s.at)
	s.at += "." + key
	return s.add(path, t)
}

func isKey(t reflect.Type) bool {
	kind := t.Kind()
	return kind == reflect.String || kind >= reflect.Int && kind <= reflect.Uint64 ||
		t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) && implements[encoding.TextUnmarshaler](t)
}

func (s *jsonForm) addCustom(path string, t reflect.Type) error {
	if !writesItself(t) || !readsItself(t) {
		return fmt.Errorf("%s is of type %s, which has a method to marshal or to unmarshal but not both; add the other, or use plain data", path, t)
	}
	if t.Kind() == reflect.Struct && t.NumField() > 1 {
		for f := range t.Fields() {
			if f.Anonymous && writesItself(f.Type) {
				return fmt.Errorf("%s embeds %s, which would travel in place of all its fields; give that field a name", path, f.Type)
			}
		}
	}
	s.text.WriteString(t.Name())
	return nil
}

// addFields adds the fields of a struct, and those of the structs that it embeds. keys holds the names taken so far.
func (s *jsonForm) addFields(path string, t reflect.Type, keys map[string]bool) error {
	for f := range t.Fields() {
		tag, at := f.Tag.Get("json"), path+"."+f.Name
		key, _, _ := strings.Cut(tag, ",")
		flattened := f.Anonymous && key == ""
		if key == "" {
			key = f.Name
		}
		var err error
		switch {
		case tag == "-":
		case flattened && f.Type.Kind() == reflect.Struct && shape.Of(f.Type).Class != shape.Entity:
			err = s.addFields(at, f.Type, keys)
		case !f.IsExported():
			err = fmt.Errorf("%s is unexported, so it would be lost; export it, or tag it `json:\"-\"` if it need not travel", at)
		case flattened && f.Type.Kind() == reflect.Pointer:
			err = fmt.Errorf("%s is an embedded pointer; embed the struct, or give the field a name", at)
		case keys[key]:
			err = fmt.Errorf("%s shares the name %q with another field, so one would be lost; rename it", at, key)
		default:
			keys[key] = true
			s.text.WriteString(" " + key + ":")
			s.fields = append(s.fields, s.at+"."+key)
			err = s.addUnder(key, at, f.Type)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
