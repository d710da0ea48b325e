package engine

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/shape"
)

// ActionField is an action or a Value in a system. Type is what it carries.
type ActionField struct {
	shape.Field
	ops signalOps
}

// The public packages wrap the engine's parts in structs of their own, with the part as the first field.
type (
	slotPart   interface{ slotOps() slotOps }
	signalPart interface{ signalOps() signalOps }
)

func firstField[P any](t reflect.Type) (part P, ok bool) {
	if t.Kind() != reflect.Struct || t.NumField() == 0 || t.Field(0).Anonymous || t.Field(0).Type.NumMethod() > 0 {
		return part, false
	}
	return reflect.TypeAssert[P](reflect.New(t.Field(0).Type))
}

// systemMethods are the methods of ect.System.
func systemMethods() []string {
	return []string{"Component", "Entity", "World", "Rand", "SetEnabled", "Remove", "Nested"}
}

// scanSystem sorts the fields of t, which lies within the system as the field outer, into links, actions and state.
func (k *Kind) scanSystem(t *shape.Type, outer *shape.Field) error {
	var errs []error
	owner := t.Go.Name()
	for _, f := range t.Members() {
		f = f.Within(outer)
		switch {
		case f.Name == "_":
		case slices.Contains(systemMethods(), f.Name):
			errs = append(errs, fmt.Errorf("%s.%s hides the method %s of ect.System; rename the field", owner, f.Name, f.Name))
		case f.Embedded() && isHeader(f.Type):
			if k.headed {
				errs = append(errs, fmt.Errorf("%s embeds ect.System twice; remove one", k.System.Name()))
			}
			k.header, k.headed = f.Offset, true
		case f.Embedded() && k.isOtherSystem(f.Type):
			errs = append(errs, fmt.Errorf("%s embeds %s, the system of another component; nest that component and reach it with "+
				"validation.Child, or move what they share into a plain struct that both embed", owner, f.Type.Name()))
		case f.Embedded() && f.Type.Kind() == reflect.Pointer && f.Type.Implements(reflect.TypeFor[Sealed]()):
			errs = append(errs, fmt.Errorf("%s embeds the pointer %s; remove the *", owner, f.Type))
		case f.Embedded() && isMixin(&f):
			errs = append(errs, k.scanSystem(f.Shape, &f))
		default:
			errs = append(errs, f.Err, k.addField(owner, f))
		}
	}
	return errors.Join(errs...)
}

func isHeader(t reflect.Type) bool {
	return t.PkgPath() == reflect.TypeFor[System]().PkgPath() && reflect.PointerTo(t).Implements(reflect.TypeFor[Sealed]())
}

// isOtherSystem reports whether t is, or embeds, the ect.System of a component other than k's.
func (k *Kind) isOtherSystem(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	embedded, ok := embeddedSystem(t)
	if !ok {
		return false
	}
	data, _ := embedded.Field(0).Type.FieldByName("data")
	return data.Type != reflect.PointerTo(k.Component)
}

// isMixin reports whether an embedded field is a struct whose fields count as the system's own.
func isMixin(f *shape.Field) bool {
	class := f.Shape.Class
	return (class == shape.Struct || class == shape.Vector || class == shape.Color) && !f.Skipped && !f.Shape.IsWiring()
}

func (k *Kind) addField(owner string, f shape.Field) error {
	if slot, ok := firstField[slotPart](f.Type); ok {
		k.Links = append(k.Links, newLinkField(f, slot.slotOps()))
		return nil
	}
	if signal, ok := firstField[signalPart](f.Type); ok {
		action := ActionField{Field: f, ops: signal.signalOps()}
		action.Type, action.Shape = action.ops.carries, shape.Of(action.ops.carries)
		k.Actions = append(k.Actions, action)
		members := f.Shape.Members()
		if len(members) == 1 {
			return nil
		}
		content := members[1].Within(&f) // of a Value
		f.Type, f.Shape, f.Index, f.Offset = content.Type, content.Shape, content.Index, content.Offset
	}
	k.flat = k.flat && f.Shape.Flat
	switch {
	case f.Skipped:
	case f.Shape.Plain:
		k.State = append(k.State, f)
		if !f.Shape.Flat {
			k.unshared = append(k.unshared, f)
		}
	case hidesLink(f.Type, map[reflect.Type]bool{}):
		return fmt.Errorf("%s.%s holds a validation or reference that would never be bound; "+
			"make it a field of the system or of a struct embedded by value, or use scenerefs.List", owner, f.Name)
	}
	return nil
}

// hidesLink reports whether t contains a validation other than through another system.
func hidesLink(t reflect.Type, seen map[reflect.Type]bool) bool {
	if _, ok := firstField[slotPart](t); ok {
		return true
	}
	if seen[t] || reflect.PointerTo(t).Implements(reflect.TypeFor[Sealed]()) {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Slice, reflect.Array, reflect.Map:
		return hidesLink(t.Elem(), seen)
	case reflect.Pointer:
		_, ok := firstField[slotPart](t.Elem())
		return ok
	case reflect.Struct:
		for sf := range t.Fields() {
			if hidesLink(sf.Type, seen) {
				return true
			}
		}
		return false
	default:
		return false
	}
}

// checkKeys refuses keys that would clash in the component's table, in its state or among its actions.
func (k *Kind) checkKeys() error {
	var errs []error
	table := slices.Clone(k.Fields)
	if shape.CheckKeys(k.Name, table) != nil {
		table = nil // already reported for the component alone
	}
	for _, l := range k.Links {
		if l.Kind.IsReference() {
			table = append(table, l.Field)
		}
	}
	for _, f := range table {
		if names.Fold(f.Key) == "enabled" {
			errs = append(errs, fmt.Errorf(`%s: the field %s has the key "enabled", which every component has already; rename it`, k.Name, f.Name))
		}
	}
	var actions []shape.Field
	for _, f := range k.Actions {
		actions = append(actions, f.Field)
	}
	return errors.Join(append(errs, shape.CheckKeys(k.Name, table), shape.CheckKeys(k.System.Name(), k.State), shape.CheckKeys(k.System.Name(), actions))...)
}
