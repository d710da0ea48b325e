package codec

import (
	"fmt"
	"reflect"
	"sort"

	"github.com/trellis/trellis/internal/shape"
)

// Walk visits each address, Ref and Asset among the keys of the addressable struct v, with the way to it and the innermost
// field on that way. Values in maps are copies.
func Walk(v reflect.Value, visit func(way []Step, field *shape.Field, class shape.Class, v reflect.Value)) {
	var walk func(way []Step, field *shape.Field, v reflect.Value)
	walk = func(way []Step, field *shape.Field, v reflect.Value) {
		switch t := shape.Of(v.Type()); t.Class {
		case shape.Address, shape.Ref, shape.Asset:
			visit(way, field, t.Class, v)
		case shape.Struct:
			for i := range t.Keys.List {
				f := &t.Keys.List[i]
				walk(append(way, Step{f.Key, -1}), f, f.In(v))
			}
		case shape.List:
			for i := range v.Len() {
				walk(append(way, Step{Index: i}), field, v.Index(i))
			}
		case shape.Map:
			keys := v.MapKeys()
			sort.Slice(keys, func(i, j int) bool { return fmt.Sprint(keys[i]) < fmt.Sprint(keys[j]) })
			for _, key := range keys {
				element := reflect.New(v.Type().Elem()).Elem()
				element.Set(v.MapIndex(key))
				walk(append(way, Step{fmt.Sprint(key), -1}), field, element)
			}
		case shape.Pointer:
			if !v.IsNil() {
				walk(way, field, v.Elem())
			}
		default:
		}
	}
	walk(nil, nil, v)
}
