package codec

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// Walk visits each address, Ref and Asset within the addressable v, with the way to it and the innermost struct field on that way.
// Values in maps are copies.
func (ts *Types) Walk(v reflect.Value, visit func(way []Step, tag reflect.StructTag, class Class, v reflect.Value)) {
	var walk func(way []Step, tag reflect.StructTag, v reflect.Value)
	walk = func(way []Step, tag reflect.StructTag, v reflect.Value) {
		switch s := ts.Of(v.Type()); s.Class {
		case Address, Ref, Asset:
			visit(way, tag, s.Class, v)
		case Struct:
			for i := range s.Fields {
				f := &s.Fields[i]
				walk(append(way, Step{f.Key, -1}), v.Type().FieldByIndex(f.Index).Tag, field(v, f))
			}
		case List:
			for i := range v.Len() {
				walk(append(way, Step{Index: i}), tag, v.Index(i))
			}
		case Map:
			keys := v.MapKeys()
			slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
			for _, key := range keys {
				element := reflect.New(v.Type().Elem()).Elem()
				element.Set(v.MapIndex(key))
				walk(append(way, Step{fmt.Sprint(key), -1}), tag, element)
			}
		case Pointer:
			if !v.IsNil() {
				walk(way, tag, v.Elem())
			}
		default:
		}
	}
	walk(nil, "", v)
}
