package shape

import (
	"reflect"
	"slices"
)

// This file works out what holds for a type as a whole, from the types within it.

// View is one of the two ways to see a type.
type View bool

// The views.
const (
	AsData  View = false
	AsState View = true
)

// fields returns those of a struct that a copy in that view makes its own.
func (t *Type) fields(view View) []Field {
	if view == AsState {
		return t.State.List
	}
	return t.owned
}

// isLeaf reports whether t counts as one value, so that nothing looks inside it.
func (t *Type) isLeaf() bool {
	return t.Under.IsScalar() || t.Class == Entity || t.Class == Address || t.byText
}

// search reports whether found holds for t or for a type within it. parts lists the types to go on to.
func (t *Type) search(found func(*Type) bool, parts func(*Type) []*Type) bool {
	seen := map[*Type]bool{t: true}
	for todo := []*Type{t}; len(todo) > 0; todo = todo[1:] {
		if found(todo[0]) {
			return true
		}
		for _, part := range parts(todo[0]) {
			if !seen[part] {
				seen[part] = true
				todo = append(todo, part)
			}
		}
	}
	return false
}

// parts lists a container's key and element, or the types of those of the fields that pass the test.
func (t *Type) parts(fields []Field, test func(*Field) bool) (parts []*Type) {
	for _, part := range []*Type{t.Key, t.elem} {
		if part != nil {
			parts = append(parts, part)
		}
	}
	for i := range fields {
		if test == nil || test(&fields[i]) {
			parts = append(parts, fields[i].Shape)
		}
	}
	return parts
}

// inside returns a function for [Type.search] that goes through the members that pass the test, and stops at leaves.
func inside(test func(*Field) bool) func(*Type) []*Type {
	return func(t *Type) []*Type {
		if t.isLeaf() {
			return nil
		}
		return t.parts(t.members, test)
	}
}

func (t *Type) isForeign() bool { return t.Under == Unsupported || t.Under == Pointer }

func (t *Type) isContainer() bool { return t.Go.Kind() == reflect.Slice || t.Under == Map }

// findByText lets a list or a map that has a text, such as a UUID, count by its elements if it can. That is faster.
func (t *Type) findByText() {
	if t.reads && t.Marshals && !t.Under.IsScalar() && t.Class != Entity && t.Class != Address {
		t.byText = t.Under == Struct || t.search((*Type).isForeign, func(t *Type) []*Type { return t.parts(t.members, nil) })
	}
}

func (t *Type) findProperties() {
	notState := func(t *Type) bool { return !t.isLeaf() && t.isForeign() }
	t.Plain = !t.search(notState, inside((*Field).counts))
	t.Owns = t.search(func(t *Type) bool { return t.isContainer() || t.Under == Pointer }, func(t *Type) []*Type { return t.parts(t.owned, nil) })
	t.Flat = !t.search(func(t *Type) bool {
		if t.byText {
			return t.sharesMemory()
		}
		return notState(t) || t.isContainer()
	}, inside(nil))
	t.whole = t.Flat && !t.search(func(t *Type) bool {
		return !t.isLeaf() && slices.ContainsFunc(t.members, func(f Field) bool { return f.Skipped })
	}, inside(nil))
}

// sharesMemory reports whether two assigned copies of t, which is its text, could see each other's changes.
func (t *Type) sharesMemory() bool {
	if t.Class == Ref || t.Class == Asset || t.Go.PkgPath() == "time" { // What these point to never changes.
		return false
	}
	return t.search(func(t *Type) bool { return t.isForeign() || t.isContainer() }, func(t *Type) []*Type { return t.parts(t.members, nil) })
}

// Holds reports whether a t can hold a value of that class, in what a copy in that view makes its own.
func (t *Type) Holds(class Class, view View) bool {
	return t.search(func(t *Type) bool { return t.Class == class }, func(t *Type) []*Type {
		switch {
		case t.isLeaf():
			return nil
		case t.Under == Pointer:
			return []*Type{t.Elem()}
		}
		return t.parts(t.fields(view), nil)
	})
}
