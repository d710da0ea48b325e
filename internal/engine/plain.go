package engine

import (
	"encoding"
	"math"
	"reflect"
)

// IsPlain reports whether t is plain data, which a system keeps as state: booleans, numbers, strings, entities,
// addresses, types that turn into text and back, and structs, arrays, slices and maps of those.
func IsPlain(t reflect.Type) bool { return isPlain(t, map[reflect.Type]bool{}) }

func isPlain(t reflect.Type, visiting map[reflect.Type]bool) bool {
	if visiting[t] || IsEntity(t) || IsAddress(t) || isScalar(t.Kind()) ||
		IsText(t) && reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return true
	}
	visiting[t] = true
	defer delete(visiting, t)
	switch t.Kind() {
	case reflect.Slice, reflect.Array:
		return isPlain(t.Elem(), visiting)
	case reflect.Map:
		return isPlain(t.Key(), visiting) && isPlain(t.Elem(), visiting)
	case reflect.Struct:
		for sf := range t.Fields() {
			if !isPlain(sf.Type, visiting) {
				return false
			}
		}
		return true
	default:
		return false
	}
}

// isShared reports whether a copy of a t by assignment would share memory that [Clone] keeps apart.
func isShared(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Slice, reflect.Map, reflect.Pointer:
		return true
	case reflect.Array:
		return isShared(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if sf := t.Field(i); isOwned(sf) && isShared(sf.Type) {
				return true
			}
		}
		return false
	default:
		return false
	}
}

// isOwned tells a struct's own data from what it only points to: an asset, an entity, something that files do not set.
func isOwned(sf reflect.StructField) bool {
	return sf.Tag.Get("toml") != "-" && (sf.IsExported() || sf.Type.Kind() != reflect.Pointer)
}

// Clone returns a settable copy of v that shares no slice, map or exported pointer with it.
func Clone(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	unshare(c)
	return c
}

// unshare replaces the slices, maps and exported pointers within the settable v by copies.
func unshare(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			v.Set(Clone(v.Elem()).Addr())
		}
	case reflect.Slice:
		if !v.IsNil() {
			c := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
			reflect.Copy(c, v)
			v.Set(c)
			unshareElements(v)
		}
	case reflect.Array:
		unshareElements(v)
	case reflect.Map:
		if !v.IsNil() {
			c := reflect.MakeMapWithSize(v.Type(), v.Len())
			for entry := v.MapRange(); entry.Next(); {
				c.SetMapIndex(entry.Key(), Clone(entry.Value()))
			}
			v.Set(c)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); !isScalar(field.Kind()) && isOwned(v.Type().Field(i)) {
				unshare(Exposed(field))
			}
		}
	default:
	}
}

func unshareElements(v reflect.Value) {
	if isShared(v.Type().Elem()) {
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	}
}

// Same reports whether two values of one type hold the same data. Floats are compared by their bits. What [Clone] leaves
// shared, such as an entity or a loaded asset, must be the very same.
func Same(a, b reflect.Value) bool {
	switch kind := a.Kind(); {
	case a.CanFloat():
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	case a.CanInt():
		return a.Int() == b.Int()
	case a.CanUint():
		return a.Uint() == b.Uint()
	case kind == reflect.Bool:
		return a.Bool() == b.Bool()
	case kind == reflect.String:
		return a.String() == b.String()
	case kind == reflect.Pointer:
		return a.Pointer() == b.Pointer() || !a.IsNil() && !b.IsNil() && Same(a.Elem(), b.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		same := a.Len() == b.Len() && (kind == reflect.Array || a.IsNil() == b.IsNil())
		for i := 0; same && i < a.Len(); i++ {
			same = Same(a.Index(i), b.Index(i))
		}
		return same
	case kind == reflect.Map:
		same := a.Len() == b.Len() && a.IsNil() == b.IsNil()
		for at := a.MapRange(); same && at.Next(); {
			other := b.MapIndex(at.Key())
			same = other.IsValid() && Same(at.Value(), other)
		}
		return same
	case kind == reflect.Struct:
		same := true
		for i := 0; same && i < a.NumField(); i++ {
			if x, y := a.Field(i), b.Field(i); x.Kind() == reflect.Pointer && !isOwned(a.Type().Field(i)) {
				same = x.Pointer() == y.Pointer()
			} else {
				same = Same(x, y)
			}
		}
		return same
	default:
		return !a.Comparable() || a.Equal(b)
	}
}
