package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Role is what a key of an entity's or a component's table stands for.
type Role uint8

// The roles. Those before KeyField are settings: the keys of an entity that are not components.
const (
	KeyPath Role = iota
	KeyPrefab
	KeyID
	KeyEnabled // of a component too
	KeyAlias
	KeyGroups
	KeyLocal
	KeyRemove
	KeyDelete
	KeyWas
	KeyField
	KeyReference
	KeyComponent
)

// Key returns the key of a setting.
func (r Role) Key() string {
	return [KeyField]string{
		KeyPath: "path", KeyPrefab: "prefab", KeyID: "id", KeyEnabled: "enabled", KeyAlias: "alias",
		KeyGroups: "groups", KeyLocal: "local", KeyRemove: "remove", KeyDelete: "delete", KeyWas: "was",
	}[r]
}

// In returns a setting's value in an entity's table, or nil. It needs no catalog: unlike a component, a setting is never a table.
func (r Role) In(table *tomldoc.Node) *tomldoc.Node {
	return MemberIf(table, r.Key(), func(n *tomldoc.Node) bool { return !IsTable(n) })
}

// Settings lists the keys of an entity that are not components.
func Settings() []Role {
	all := make([]Role, KeyField)
	for r := range KeyField {
		all[r] = r
	}
	return all
}

// Setting returns the setting that a key spells.
func Setting(key string) (Role, bool) {
	folded := names.Fold(key)
	for r := range KeyField {
		if r.Key() == folded {
			return r, true
		}
	}
	return 0, false
}

// Meaning is what a key stands for.
type Meaning struct {
	Role   Role
	Index  int          // of the owner's Fields or Links
	Kind   *engine.Kind // of a component
	Label  string
	Name   string   // as it is best spelled, without a label
	Was    []string // the former names of a field or a reference
	Former bool     // the key is a former name
}

// Same reports whether two keys of one table stand for the same thing.
func (m *Meaning) Same(other *Meaning) bool {
	return m.Role == other.Role && m.Index == other.Index && m.Kind == other.Kind && SameLabel(m.Label, other.Label)
}

// Spellings lists the keys that have this meaning, the usual one first. Each matches whatever its case, "_" or "-".
func (m *Meaning) Spellings() []string {
	if m.Role != KeyComponent {
		return append([]string{m.Name}, m.Was...)
	}
	keys := ComponentNames(m.Kind)
	for i := range keys {
		keys[i] = WithLabel(keys[i], m.Label)
	}
	return keys
}

// OwnKeys lists the keys that are not components in the table of a component, or with a nil owner in that of an entity.
func OwnKeys(owner *engine.Kind) (keys []Meaning) {
	if owner == nil {
		for r := range KeyField {
			keys = append(keys, Meaning{Role: r, Name: r.Key()})
		}
		return keys
	}
	for i, f := range owner.Fields {
		keys = append(keys, Meaning{Role: KeyField, Index: i, Name: f.Key, Was: f.Was})
	}
	for i, l := range owner.Links {
		if l.Kind.IsReference() {
			keys = append(keys, Meaning{Role: KeyReference, Index: i, Name: l.Key, Was: l.Was})
		}
	}
	return append(keys, Meaning{Role: KeyEnabled, Name: KeyEnabled.Key()})
}

func ownKey(owner *engine.Kind, key string) (found Meaning, ok bool) {
	folded := names.Fold(key)
	matches := func(name string) bool { return names.Fold(name) == folded }
	for _, m := range OwnKeys(owner) {
		m.Former = slices.ContainsFunc(m.Was, matches)
		if m.Former || matches(m.Name) {
			found, ok = m, true
		}
	}
	return found, ok
}

// Lookup finds what a key stands for in the table of a component, or with a nil owner in that of an entity. isTable tells
// whether its value is a table.
//
// A key may spell both one of the table's own and a component, as "path" and Path. Then the exact spelling wins, though only a
// table can be the component. If neither is exact, the error comes with the table's own key; any other comes with no Name.
func Lookup(catalog *engine.Catalog, owner *engine.Kind, key string, isTable bool) (Meaning, error) {
	own, isOwn := ownKey(owner, key)
	component, isComponent, err := Component(catalog, key)
	exact := isComponent && (component.Label != "" || key == component.Kind.Name || key == component.Kind.Qualified)
	switch {
	case err != nil:
		return Meaning{}, err
	case isOwn && (!isComponent || key == own.Name || slices.Contains(own.Was, key) || exact && !isTable):
		return own, nil
	case isComponent && (!isOwn || exact):
		return component, nil
	case isOwn:
		return own, fmt.Errorf("%q could be the key %q or the component %q; write one of them exactly", key, own.Name, component.Name)
	}
	return Meaning{}, unknownKey(catalog, owner, key, isTable)
}

func unknownKey(catalog *engine.Catalog, owner *engine.Kind, key string, isTable bool) error {
	var own, components []string
	for _, m := range OwnKeys(owner) {
		own = append(own, m.Name)
	}
	for _, kind := range catalog.Kinds() {
		components = append(components, kind.Name)
	}
	name, _, _ := strings.Cut(key, "#")
	hint := names.DidYouMean(name, own)
	if near := names.DidYouMean(name, components); isTable && near != "" || owner == nil && (hint == "" || isTable) {
		hint = near
	}
	switch {
	case owner != nil && hint == "":
		return fmt.Errorf("%s has no field %q%s", owner.Name, key, names.Choices(key, own[:len(own)-1], "fields"))
	case owner != nil && isTable:
		return fmt.Errorf("%s has no field or nested component %q%s", owner.Name, key, hint)
	case owner != nil:
		return fmt.Errorf("%s has no field %q%s", owner.Name, key, hint)
	case isTable && hint == "":
		return fmt.Errorf("there is no component %q; list it in the game's Config.Components, or see the command components", name)
	case isTable:
		return fmt.Errorf("there is no component %q%s", name, hint)
	case hint == "":
		return fmt.Errorf("an entity has no key %q; a field goes in its component, as in Component.%s = ...", key, tomldoc.Key(key))
	}
	return fmt.Errorf("an entity has no key %q%s", key, hint)
}
