package shape

import (
	"reflect"
	"sort"
)

// CloneState returns a settable copy of the state in the addressable v. Its fields tagged `ect:"-"` are zero.
func (t *Type) CloneState(v reflect.Value) reflect.Value {
	c := reflect.New(t.Go).Elem()
	t.CopyState(c, v)
	return c
}

// CopyState writes the state of from over that of to. Both are settable values of the plain type t, and share no memory
// afterwards. What is not state stays as to had it, in the elements and entries that both have as well.
func (t *Type) CopyState(to, from reflect.Value) {
	switch {
	case t.whole:
		to.Set(from)
	case t.byText:
		to.Set(t.throughText(from))
	case t.Under == Struct:
		for i := range t.State.List {
			f := &t.State.List[i]
			f.Shape.CopyState(f.In(to), f.In(from))
		}
	case from.Kind() == reflect.Array:
		t.copyElements(to, from)
	case from.IsNil():
		to.SetZero()
	case t.Under == List:
		c := reflect.MakeSlice(t.Go, from.Len(), from.Len())
		if t.elem.whole {
			reflect.Copy(c, from)
		} else {
			reflect.Copy(c, to)
			t.copyElements(c, from)
		}
		to.Set(c)
	default:
		t.copyEntries(to, from)
	}
}

// throughText copies a value whose insides are unknown as a saved game would. One that has no text is copied as data.
func (t *Type) throughText(v reflect.Value) reflect.Value {
	if text, ok := TextOf(v); ok && !v.IsZero() {
		if c, err := FromText(t.Go, text); err == nil {
			return c
		}
	}
	return t.unshared(v, AsData)
}

func (t *Type) copyElements(to, from reflect.Value) {
	for i := range from.Len() {
		t.elem.CopyState(to.Index(i), from.Index(i))
	}
}

func (t *Type) copyEntries(to, from reflect.Value) {
	c := reflect.MakeMapWithSize(t.Go, from.Len())
	for key, value := range from.Seq2() {
		if !t.elem.whole {
			own := reflect.New(t.elem.Go).Elem()
			if old := to.MapIndex(key); old.IsValid() {
				own.Set(old)
			}
			t.elem.CopyState(own, settable(value))
			value = own
		}
		c.SetMapIndex(key, value)
	}
	to.Set(c)
}

// Rewrite changes each value of one class within others, in place.
type Rewrite struct {
	Class Class
	View  View
	// Change gets a settable value of the class, and reports whether it changed it.
	Change func(v reflect.Value) bool
	// Order, if it is given, has the entries of a map taken in an order that depends only on their state.
	Order IDs

	holds map[*Type]bool
}

// Reaches reports whether a t can hold a value of the class.
func (r *Rewrite) Reaches(t *Type) bool {
	if t.Under.IsScalar() {
		return t.Class == r.Class
	}
	holds, known := r.holds[t]
	if !known {
		if r.holds == nil {
			r.holds = map[*Type]bool{}
		}
		holds = t.Holds(r.Class, r.View)
		r.holds[t] = holds
	}
	return holds
}

// In rewrites the settable v, a t that shares no memory with another, and reports whether that changed anything.
func (r *Rewrite) In(t *Type, v reflect.Value) (changed bool) {
	switch {
	case t.Class == r.Class:
		return r.Change(v)
	case !r.Reaches(t):
	case t.Under == Pointer:
		return !v.IsNil() && r.In(t.Elem(), v.Elem())
	case t.Under == Struct:
		fields := t.fields(r.View)
		for i := range fields {
			changed = r.In(fields[i].Shape, fields[i].In(v)) || changed
		}
	case t.Under == List:
		for i := range v.Len() {
			changed = r.In(t.elem, v.Index(i)) || changed
		}
	case v.Len() > 0:
		return r.inMap(t, v)
	}
	return changed
}

func (r *Rewrite) inMap(t *Type, v reflect.Value) (changed bool) {
	type entry struct {
		key, value reflect.Value
		order      Sum
	}
	entries := make([]entry, 0, v.Len())
	for key, value := range v.Seq2() {
		e := entry{key: settable(key), value: settable(value)}
		if r.Order != nil {
			e.order = pair(t.Key.Hash(e.key, r.Order), t.elem.Hash(e.value, r.Order))
		}
		entries = append(entries, e)
	}
	sort.Slice(entries, func(i, j int) bool { return entries[i].order.Lo < entries[j].order.Lo })
	rewritten := reflect.MakeMapWithSize(t.Go, len(entries))
	for _, e := range entries {
		changed = r.In(t.Key, e.key) || changed
		changed = r.In(t.elem, e.value) || changed
		rewritten.SetMapIndex(e.key, e.value)
	}
	v.Set(rewritten)
	return changed
}
