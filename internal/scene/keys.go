package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Role is what a key of an entity's or a component's table stands for.
type Role uint8

// The roles. Those before KeyField are the keys of an entity, in the order of EntityKeys.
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

// EntityKeys lists the keys of an entity that are not components.
func EntityKeys() []string {
	return []string{"path", "prefab", "id", "enabled", "alias", "groups", "local", "remove", "delete", "was"}
}

// Meaning is what a key stands for.
type Meaning struct {
	Role   Role
	Index  int          // of the owner's Fields or Links
	Kind   *engine.Kind // of a component
	Label  string
	Name   string // as it is best spelled, without a label
	Former bool   // the key is a former name
}

func (m *Meaning) same(other *Meaning) bool {
	return m.Role == other.Role && m.Index == other.Index && m.Kind == other.Kind && sameLabel(m.Label, other.Label)
}

func sameLabel(a, b string) bool {
	return a == b || a != "" && b != "" && names.Fold(a) == names.Fold(b)
}

// spellings remembers the keys that files have used in one kind of table. They are few, so a scan beats a map.
type spellings struct {
	known []spelling
	// sound tells that the component's defaults keep its limits, so that only what a table writes needs checking.
	sound bool
}

type spelling struct {
	key     string
	isTable bool
	meaning *Meaning
}

// maxSpellings bounds the scan, since labels make keys without end.
const maxSpellings = 128

func (p *Project) spellingsOf(owner *engine.Kind) *spellings {
	s := p.spellings[owner]
	if s == nil {
		s = &spellings{sound: owner != nil && owner.Check(owner.NewData()) == nil}
		p.spellings[owner] = s
	}
	return s
}

// Meaning finds what a key stands for in the table of a component, or with a nil owner in that of an entity.
// isTable tells whether its value is a table.
func (p *Project) Meaning(owner *engine.Kind, key string, isTable bool) (*Meaning, error) {
	return p.meaning(p.spellingsOf(owner), owner, key, isTable)
}

func (p *Project) meaning(used *spellings, owner *engine.Kind, key string, isTable bool) (*Meaning, error) {
	for i := range used.known {
		if s := &used.known[i]; s.key == key && s.isTable == isTable {
			return s.meaning, nil
		}
	}
	m, err := p.findMeaning(owner, key, isTable)
	if err == nil && len(used.known) < maxSpellings {
		used.known = append(used.known, spelling{strings.Clone(key), isTable, m})
	}
	return m, err
}

func (p *Project) findMeaning(owner *engine.Kind, key string, isTable bool) (*Meaning, error) {
	own, isOwn := ownKey(owner, key)
	component, isComponent, err := p.componentKey(key)
	exact := isComponent && (component.Label != "" || key == component.Kind.Name || key == component.Kind.Qualified)
	switch {
	case err != nil:
		return nil, err
	case isOwn && (!isComponent || key == own.Name || exact && !isTable):
	case isComponent && (!isOwn || exact):
		own = component
	case isOwn:
		return nil, fmt.Errorf("%q could be the key %q or the component %q; write one of them exactly", key, own.Name, component.Name)
	default:
		return nil, p.unknownKey(owner, key, isTable)
	}
	return &own, nil
}

// ownKeys lists the keys of a table that are not components, each with its former spellings.
func ownKeys(owner *engine.Kind, visit func(m Meaning, was []string)) {
	if owner == nil {
		for i, name := range EntityKeys() {
			visit(Meaning{Role: Role(i), Name: name}, nil) //nolint:gosec // They are few.
		}
		return
	}
	for i, f := range owner.Fields {
		visit(Meaning{Role: KeyField, Index: i, Name: f.Key}, f.Was)
	}
	for i, l := range owner.Links {
		if l.Kind.IsReference() {
			visit(Meaning{Role: KeyReference, Index: i, Name: l.Key}, l.Was)
		}
	}
	visit(Meaning{Role: KeyEnabled, Name: "enabled"}, nil)
}

func ownKey(owner *engine.Kind, key string) (found Meaning, ok bool) {
	folded := names.Fold(key)
	matches := func(name string) bool { return names.Fold(name) == folded }
	ownKeys(owner, func(m Meaning, was []string) {
		if m.Former = slices.ContainsFunc(was, matches); m.Former || matches(m.Name) {
			found, ok = m, true
		}
	})
	return found, ok
}

func (p *Project) componentKey(key string) (Meaning, bool, error) {
	name, label, labelled := strings.Cut(key, "#")
	kind, ok := p.Catalog.Named(name)
	switch {
	case !ok:
		return Meaning{}, false, nil
	case labelled && (label == "" || strings.ContainsAny(label, "#/:")):
		return Meaning{}, false, fmt.Errorf(`%q has no fit label; write one without "#", "/" or ":", as in "%s#2"`, key, kind.Name)
	}
	folded := names.Fold(name)
	former := folded != names.Fold(kind.Name) && folded != names.Fold(kind.Qualified)
	return Meaning{Role: KeyComponent, Kind: kind, Label: label, Name: kind.Name, Former: former}, true, nil
}

func (p *Project) unknownKey(owner *engine.Kind, key string, isTable bool) error {
	var own []string
	ownKeys(owner, func(m Meaning, _ []string) { own = append(own, m.Name) })
	name, _, _ := strings.Cut(key, "#")
	hint := names.DidYouMean(name, own)
	if near := names.DidYouMean(name, p.componentNames()); isTable && near != "" || owner == nil && (hint == "" || isTable) {
		hint = near
	}
	switch {
	case owner != nil && hint == "":
		return fmt.Errorf("%s has no field %q%s", owner.Name, key, codec.Choices(key, own[:len(own)-1], "fields"))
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

func (p *Project) componentNames() []string {
	var known []string
	for _, k := range p.Catalog.Kinds() {
		known = append(known, k.Name)
	}
	return known
}

// member is a key of a table whose meaning is known.
type member struct {
	*Meaning
	node *tomldoc.Node
}

// members appends the keys of a table that mean something, and reports the others.
func (c *compiler) members(list []member, owner *engine.Kind, table *tomldoc.Node) []member {
	start, used := len(list), c.project.spellingsOf(owner)
	for n := table.First; n != nil && !c.Full(); n = n.Next {
		m, err := c.project.meaning(used, owner, n.Key, n.Kind == tomldoc.Table || n.Form == tomldoc.Header)
		if err != nil {
			c.Faultf(n.KeyStart, "%v", err)
			continue
		}
		if len(list)-start > maxComponents {
			c.tooManyComponents(n)
			break
		}
		if i := slices.IndexFunc(list[start:], func(other member) bool { return other.same(m) }); i >= 0 {
			c.Twice(list[start+i].node, n)
			continue
		}
		if m.Former {
			c.Renamed(n, m.Name)
		}
		list = append(list, member{m, n})
	}
	return list
}

// fixedKeys returns the members of a table by the index of their name, and reports any other key through unknown.
func (c *compiler) fixedKeys(table *tomldoc.Node, known []string, unknown func(n *tomldoc.Node)) []*tomldoc.Node {
	found := make([]*tomldoc.Node, len(known))
	for n := table.First; n != nil && !c.Full(); n = n.Next {
		switch i := slices.Index(known, names.Fold(n.Key)); {
		case i < 0:
			unknown(n)
		case found[i] != nil:
			c.Twice(found[i], n)
		default:
			found[i] = n
		}
	}
	return found
}
