package shape

import (
	"math"
	"reflect"
)

// Clone returns a settable copy of data that shares no slice, map or exported pointer with it, but for those tagged `toml:"-"`.
func Clone(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	Of(v.Type()).Unshare(c, AsData)
	return c
}

// Unshare gives the settable v, a t that was just assigned, its own copy of each slice and map. As data, it gets its own
// of what exported pointers point to as well.
func (t *Type) Unshare(v reflect.Value, view View) {
	if t.byText {
		view = AsData
	}
	if view == AsData && !t.Owns || view == AsState && t.Flat {
		return
	}
	switch {
	case t.Under == Struct && view == AsData:
		for i := range t.owned {
			t.owned[i].Shape.Unshare(t.owned[i].In(v), view)
		}
	case t.Under == Struct:
		for i := range t.members {
			if m := &t.members[i]; m.Shape.Plain {
				m.Shape.Unshare(m.In(v), view)
			}
		}
	case v.Kind() == reflect.Array:
		t.unshareElements(v, view)
	case v.IsNil():
	case t.Under == List:
		c := reflect.MakeSlice(t.Go, v.Len(), v.Len())
		reflect.Copy(c, v)
		v.Set(c)
		t.unshareElements(v, view)
	case t.Under == Map:
		c := reflect.MakeMapWithSize(t.Go, v.Len())
		for key, value := range v.Seq2() {
			c.SetMapIndex(key, t.elem.unshared(value, view))
		}
		v.Set(c)
	default:
		v.Set(t.Elem().unshared(v.Elem(), view).Addr())
	}
}

func (t *Type) unshared(v reflect.Value, view View) reflect.Value {
	c := settable(v)
	t.Unshare(c, view)
	return c
}

// settable returns a shallow copy of v.
func settable(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

func (t *Type) unshareElements(v reflect.Value, view View) {
	if t.elem.Flat && !t.elem.Owns {
		return
	}
	for i := range v.Len() {
		t.elem.Unshare(v.Index(i), view)
	}
}

// Same reports whether two values of one type hold the same data. Floats are compared by their bits. What [Clone] leaves
// shared, such as an entity or a loaded asset, must be the very same.
func Same(a, b reflect.Value) bool { return Of(a.Type()).same(a, b, AsData) }

// SameState reports whether two addressable values of the plain type t hold the same state. Floats are compared by their bits.
func (t *Type) SameState(a, b reflect.Value) bool { return t.same(a, b, AsState) }

// SameButForReloads is [Type.SameState], but takes two versions of one asset's file for the same.
func (t *Type) SameButForReloads(a, b reflect.Value) bool {
	if t.SameState(a, b) {
		return true
	}
	empty := Rewrite{Class: Asset, View: AsState, Change: func(asset reflect.Value) bool {
		named := asset.Field(0).Field(0).String() != ""
		if named {
			Exposed(asset.Field(1)).SetZero()
		}
		return named
	}}
	if !empty.Reaches(t) {
		return false
	}
	a, b = t.CloneState(a), t.CloneState(b)
	return empty.In(t, a) && empty.In(t, b) && t.SameState(a, b)
}

func (t *Type) same(a, b reflect.Value, view View) bool {
	if view == AsState && t.byText && !t.whole {
		x, _ := TextOf(settable(a))
		y, _ := TextOf(settable(b))
		return x == y
	}
	if t.isLeaf() {
		view = AsData
	}
	switch t.Under {
	case Float:
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	case Int:
		return a.Int() == b.Int()
	case Uint:
		return a.Uint() == b.Uint()
	case Bool:
		return a.Bool() == b.Bool()
	case String:
		return a.String() == b.String()
	case Pointer:
		return a.Pointer() == b.Pointer() || !a.IsNil() && !b.IsNil() && t.Elem().same(a.Elem(), b.Elem(), view)
	case List:
		same := a.Len() == b.Len() && (a.Kind() == reflect.Array || a.IsNil() == b.IsNil())
		for i := 0; same && i < a.Len(); i++ {
			same = t.elem.same(a.Index(i), b.Index(i), view)
		}
		return same
	case Map:
		same := a.Len() == b.Len() && a.IsNil() == b.IsNil()
		for at := a.MapRange(); same && at.Next(); {
			other := b.MapIndex(at.Key())
			same = other.IsValid() && t.elem.same(at.Value(), other, view)
		}
		return same
	case Struct:
		return t.sameFields(a, b, view)
	default:
		return !a.Comparable() || a.Equal(b)
	}
}

func (t *Type) sameFields(a, b reflect.Value, view View) bool {
	fields := t.members
	if view == AsState {
		fields = t.State.List
		if !a.CanSet() || !b.CanSet() { // a map's value, whose unexported fields cannot be reached in place
			a, b = settable(a), settable(b)
		}
	}
	for i := range fields {
		var same bool
		switch f := &fields[i]; {
		case view == AsState:
			same = f.Shape.same(f.In(a), f.In(b), view)
		case f.Shape.Under == Pointer && !f.isOwned():
			same = a.Field(i).Pointer() == b.Field(i).Pointer()
		default:
			same = f.Shape.same(a.Field(i), b.Field(i), view)
		}
		if !same {
			return false
		}
	}
	return true
}
