package host

import (
	"reflect"

	"github.com/trellis/trellis/internal/engine"
)

// likeness reports whether a value is the [engine.Same] as the one that it was made from. Unlike that, it walks a map with
// string keys without allocating, so a test that counts a tick's allocations counts only the game's.
type likeness func(live reflect.Value) bool

// likenessOf keeps v, which must not change.
func likenessOf(v reflect.Value) likeness {
	switch t, kind := v.Type(), v.Kind(); {
	case !canShare(t):
	case kind == reflect.Map && t.Key().Kind() == reflect.String:
		return mapLikeness(v)
	case kind == reflect.Pointer && !v.IsNil():
		like := likenessOf(v.Elem())
		return func(live reflect.Value) bool { return !live.IsNil() && like(live.Elem()) }
	case (kind == reflect.Slice || kind == reflect.Array) && canShare(t.Elem()):
		return partsLikeness(v, reflect.Value.Len, reflect.Value.Index)
	case kind == reflect.Struct && !engine.IsText(t) && allExported(t):
		return partsLikeness(v, reflect.Value.NumField, reflect.Value.Field)
	}
	return func(live reflect.Value) bool { return engine.Same(live, v) }
}

// allExported reports whether t is a struct of nothing but what files set.
func allExported(t reflect.Type) bool {
	for f := range t.Fields() {
		if !f.IsExported() || f.Tag.Get("toml") == "-" {
			return false
		}
	}
	return true
}

func partsLikeness(v reflect.Value, count func(reflect.Value) int, part func(reflect.Value, int) reflect.Value) likeness {
	parts := make([]likeness, count(v))
	for i := range parts {
		parts[i] = likenessOf(part(v, i))
	}
	return func(live reflect.Value) bool {
		same := count(live) == len(parts)
		for i := 0; same && i < len(parts); i++ {
			same = parts[i](part(live, i))
		}
		return same
	}
}

func mapLikeness(v reflect.Value) likeness {
	entries := make(map[string]likeness, v.Len())
	for key, value := range v.Seq2() {
		entries[key.String()] = likenessOf(value)
	}
	at, key, value := new(reflect.MapIter), reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	return func(live reflect.Value) bool {
		same := live.Len() == len(entries)
		for at.Reset(live); same && at.Next(); {
			key.SetIterKey(at)
			value.SetIterValue(at)
			like, ok := entries[key.String()]
			same = ok && like(value)
		}
		return same
	}
}
