package shape

import "reflect"

// Unchanged returns a test of whether a value is still the [Same] as the data in v is now. Unlike Same, the test walks a map
// with string keys without allocating, so a test that counts a tick's allocations counts only the game's.
func Unchanged(v reflect.Value) func(live reflect.Value) bool {
	return Of(v.Type()).equals(Clone(v))
}

// equals keeps v, which must not change.
func (t *Type) equals(v reflect.Value) func(live reflect.Value) bool {
	switch {
	case !t.Owns:
	case t.Under == Map && t.Key.Under == String:
		return t.equalsMap(v)
	case t.Under == Pointer && !v.IsNil():
		equal := t.Elem().equals(v.Elem())
		return func(live reflect.Value) bool { return !live.IsNil() && equal(live.Elem()) }
	case t.Under == List && t.elem.Owns:
		return equalsParts(v, reflect.Value.Len, reflect.Value.Index)
	case t.Under == Struct && !t.reads && t.isAllKeys():
		return equalsParts(v, reflect.Value.NumField, reflect.Value.Field)
	}
	return func(live reflect.Value) bool { return t.same(live, v, AsData) }
}

// isAllKeys reports whether t is a struct of nothing but what files set.
func (t *Type) isAllKeys() bool {
	for i := range t.members {
		if m := &t.members[i]; !m.exported || !m.isOwned() {
			return false
		}
	}
	return true
}

func equalsParts(v reflect.Value, count func(reflect.Value) int, part func(reflect.Value, int) reflect.Value) func(reflect.Value) bool {
	parts := make([]func(reflect.Value) bool, count(v))
	for i := range parts {
		parts[i] = Of(part(v, i).Type()).equals(part(v, i))
	}
	return func(live reflect.Value) bool {
		same := count(live) == len(parts)
		for i := 0; same && i < len(parts); i++ {
			same = parts[i](part(live, i))
		}
		return same
	}
}

func (t *Type) equalsMap(v reflect.Value) func(reflect.Value) bool {
	entries := make(map[string]func(reflect.Value) bool, v.Len())
	for key, value := range v.Seq2() {
		entries[key.String()] = t.elem.equals(value)
	}
	at, key, value := new(reflect.MapIter), reflect.New(t.Key.Go).Elem(), reflect.New(t.elem.Go).Elem()
	return func(live reflect.Value) bool {
		same := live.Len() == len(entries)
		for at.Reset(live); same && at.Next(); {
			key.SetIterKey(at)
			value.SetIterValue(at)
			equal, ok := entries[key.String()]
			same = ok && equal(value)
		}
		return same
	}
}
