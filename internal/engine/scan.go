package engine

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/names"
)

// StateField is a field of a system that holds plain data. For a Value, Type is that of its content.
type StateField struct {
	Field
	offset   uintptr
	entities bool // whether it can hold an Entity
}

// ActionField is an action or a Value in a system. Type is what it carries.
type ActionField struct {
	Field
	offset uintptr
	ops    signalOps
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

func isEnginePart(t reflect.Type) bool {
	_, slot := firstField[slotPart](t)
	_, signal := firstField[signalPart](t)
	return slot || signal
}

// systemMethods are the methods of ect.System.
func systemMethods() []string {
	return []string{"Component", "Entity", "World", "Rand", "SetEnabled", "Remove", "Nested"}
}

// scanSystem sorts the fields of t, which lies at base within the system, into links, actions and state.
func (k *Kind) scanSystem(t reflect.Type, base uintptr, index []int) error {
	var errs []error
	for sf := range t.Fields() {
		offset, at := base+sf.Offset, append(slices.Clip(index), sf.Index...)
		switch {
		case sf.Name == "_":
		case slices.Contains(systemMethods(), sf.Name):
			errs = append(errs, fmt.Errorf("%s.%s hides the method %s of ect.System; rename the field", t.Name(), sf.Name, sf.Name))
		case sf.Anonymous && isHeader(sf.Type):
			if k.headed {
				errs = append(errs, fmt.Errorf("%s embeds ect.System twice; remove one", k.System.Name()))
			}
			k.header, k.headed = offset, true
		case sf.Anonymous && k.isOtherSystem(sf.Type):
			errs = append(errs, fmt.Errorf("%s embeds %s, the system of another component; nest that component and reach it with "+
				"validation.Child, or move what they share into a plain struct that both embed", t.Name(), sf.Type.Name()))
		case sf.Anonymous && sf.Type.Kind() == reflect.Pointer && sf.Type.Implements(reflect.TypeFor[Sealed]()):
			errs = append(errs, fmt.Errorf("%s embeds the pointer %s; remove the *", t.Name(), sf.Type))
		case sf.Anonymous && isMixin(sf):
			errs = append(errs, k.scanSystem(sf.Type, offset, at))
		default:
			f, err := readTags(t, sf, at)
			errs = append(errs, err, k.addField(t, f, offset))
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
func isMixin(sf reflect.StructField) bool {
	t := sf.Type
	return t.Kind() == reflect.Struct && sf.Tag.Get("ect") != "-" && !isEnginePart(t) && !IsText(t) && !IsEntity(t) && !IsAddress(t)
}

func (k *Kind) addField(owner reflect.Type, f Field, offset uintptr) error {
	if slot, ok := firstField[slotPart](f.Type); ok {
		k.Links = append(k.Links, newLinkField(f, offset, slot.slotOps()))
		return nil
	}
	if signal, ok := firstField[signalPart](f.Type); ok {
		wrapper, ops := f.Type, signal.signalOps()
		f.Type = ops.carries
		k.Actions = append(k.Actions, ActionField{Field: f, offset: offset, ops: ops})
		if wrapper.NumField() == 1 {
			return nil
		}
		offset += wrapper.Field(1).Offset
	}
	k.flat = k.flat && IsPlain(f.Type) && !isShared(f.Type)
	switch {
	case f.skipped:
	case IsPlain(f.Type):
		k.State = append(k.State, StateField{Field: f, offset: offset, entities: holdsEntities(f.Type, map[reflect.Type]bool{})})
		if isShared(f.Type) {
			k.unshared = append(k.unshared, k.State[len(k.State)-1])
		}
	case hidesLink(f.Type, map[reflect.Type]bool{}):
		return fmt.Errorf("%s.%s holds a validation or reference that would never be bound; "+
			"make it a field of the system or of a struct embedded by value, or use scenerefs.List", owner.Name(), f.Name)
	default:
		k.Untracked = append(k.Untracked, f)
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
	if checkKeys(k.Name, table) != nil {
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
	var state, actions []Field
	for _, f := range k.State {
		state = append(state, f.Field)
	}
	for _, f := range k.Actions {
		actions = append(actions, f.Field)
	}
	return errors.Join(append(errs, checkKeys(k.Name, table), checkKeys(k.System.Name(), state), checkKeys(k.System.Name(), actions))...)
}
