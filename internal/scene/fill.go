package scene

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// addLayer makes a table the last one that wrote its entity. That of an [[entity]] or a [root] already is.
func (c *compiler) addLayer(t *table) {
	if e := t.entity; e.Table != t.node {
		base := *e
		e.Place, e.Prefab, e.Base = c.place(t.node), "", &base
	}
}

// fill applies a table's flags and components to its entity.
func (c *compiler) fill(t *table) {
	e := t.entity
	c.addLayer(t)
	c.holder, c.base = t.path, e.Parts
	c.parts = append(c.parts[:0], e.Parts...)
	removed := t.key(syntax.KeyRemove)
	if removed != nil {
		c.remove(removed, e)
	}
	changed, last := removed != nil, -1
	for _, m := range t.keys {
		switch m.Role {
		case syntax.KeyEnabled:
			e.Disabled = !c.flag(m.node, m.Name, true)
		case syntax.KeyLocal:
			e.Local = c.flag(m.node, m.Name, false)
		case syntax.KeyAlias:
			if alias, ok := c.text(m.node, m.Name); ok {
				e.Alias = syntax.Alias(alias)
			}
		case syntax.KeyGroups:
			e.Groups = c.groups(e.Groups, m.node)
		case syntax.KeyComponent:
			last = c.component(-1, last, len(c.base) > 0, m, e.incomplete)
			changed = true
		default:
		}
	}
	if changed {
		e.Parts = c.copyParts()
	}
}

// copyParts returns a lasting copy of c.parts.
func (c *compiler) copyParts() []engine.Part {
	if len(c.partPool) < len(c.parts) {
		c.partPool = make([]engine.Part, max(len(c.parts), min(len(c.tables), 512)))
	}
	n := copy(c.partPool, c.parts)
	kept := c.partPool[:n:n]
	c.partPool = c.partPool[n:]
	return kept
}

func (c *compiler) groups(inherited []string, n *tomldoc.Node) []string {
	groups := slices.Clone(inherited)
	seen := map[string]bool{}
	for _, name := range inherited {
		seen[name] = true
	}
	for _, name := range c.texts(n, syntax.KeyGroups.Key()) {
		if !seen[name.Text] {
			groups, seen[name.Text] = append(groups, name.Text), true
		}
	}
	return slices.Clip(groups)
}

func (c *compiler) remove(n *tomldoc.Node, e *Entity) {
	var gone []engine.Source
	for _, key := range c.texts(n, syntax.KeyRemove.Key()) {
		i, err := c.findPart(e.Parts, key.Text, key)
		switch {
		case err == nil:
			gone = append(gone, e.Parts[i].Source)
		case e.incomplete:
		case e.Base == nil:
			c.Faultf(key.Start, "remove drops what a prefab brought, and this entity has no prefab; take the component's table out of the file")
		default:
			c.Faultf(key.Start, "remove: the prefab's entity %v", err)
		}
	}
	moved := make([]int, len(e.Parts)) // the new index of each, or -1
	c.parts = c.parts[:0]
	for i, part := range e.Parts {
		moved[i] = -1
		if slices.Contains(gone, part.Source) || part.Parent >= 0 && moved[part.Parent] < 0 {
			continue
		}
		moved[i] = len(c.parts)
		if part.Parent >= 0 {
			part.Parent = moved[part.Parent]
		}
		c.parts = append(c.parts, part)
	}
}

// findPart finds a component by a key such as "Movement/Jump". The error reads on from the name of its entity.
func (c *compiler) findPart(parts []engine.Part, key string, at *tomldoc.Node) (int, error) {
	i := -1
	for _, name := range syntax.SplitNested(key) {
		m, ok, _ := syntax.Component(c.project.Catalog, name)
		if ok {
			i = partIndex(parts, i, m.Kind, m.Label)
		}
		if !ok || i < 0 {
			keys := make([]string, min(len(parts), maxHints))
			for i := range keys {
				keys[i] = syntax.PartKey(parts, i)
			}
			return -1, fmt.Errorf("has no component %q%s", key, names.Choices(key, keys, "components"))
		}
		if m.Former {
			c.Warnf(at.Start, "%q is now called %q; write the new name", name, m.Name)
		}
	}
	return i, nil
}

func partIndex(parts []engine.Part, parent int, kind *engine.Kind, label string) int {
	return partIndexAfter(parts, parent, parent, kind, label)
}

func partIndexAfter(parts []engine.Part, after, parent int, kind *engine.Kind, label string) int {
	for i := after + 1; i < len(parts); i++ {
		if p := &parts[i]; p.Kind == kind && p.Parent == parent && syntax.SameLabel(p.Label, label) {
			return i
		}
	}
	return -1
}

func (c *compiler) tooManyComponents(at *tomldoc.Node) {
	c.Faultf(at.KeyStart, "an entity holds 10,000 components at most; spread them over its children")
}

// insertPart adds a part after the others in parent, and returns its index.
func (c *compiler) insertPart(parent int, m *syntax.Meaning) int {
	at := len(c.parts)
	above := at - 1
	for above > parent {
		above = c.parts[above].Parent
	}
	if above != parent { // The last part is not in parent, so parent's parts end before it.
		for at = parent + 1; at < len(c.parts) && c.parts[at].Parent >= parent; {
			at++
		}
	}
	for i := at; i < len(c.parts); i++ {
		if c.parts[i].Parent >= at {
			c.parts[i].Parent++
		}
	}
	c.parts = slices.Insert(c.parts, at, engine.Part{Kind: m.Kind, Label: m.Label, Parent: parent, Data: m.Kind.NewData()})
	return at
}

func (c *compiler) newComponent(n *tomldoc.Node) *Component {
	if len(c.components) == 0 {
		c.components = make([]Component, min(2*len(c.tables), 256))
	}
	source := &c.components[0]
	c.components, source.Place = c.components[1:], c.place(n)
	return source
}

// component applies the table of a component, within the part parent. It returns the part's index, or last if it is refused.
//
// last is the part that the table's previous key named, or parent; an override most likely names the next one. inherited
// tells that parent came from a prefab, and so may have the part already. partial tells that some of its data is unknown.
func (c *compiler) component(parent, last int, inherited bool, m member, partial bool) int {
	kind, n := m.Kind, m.node
	switch {
	case n.Kind == tomldoc.Array && n.Form == tomldoc.Header:
		c.Faultf(n.KeyStart, `%s must be one table, in single brackets; a second of its type takes a label, as in "%[1]s#2"`, kind.Name)
		return last
	case n.Kind != tomldoc.Table && parent >= 0 && n.Key == strings.ToLower(n.Key): // It is spelt as a field is.
		owner := c.parts[parent].Kind
		c.Faultf(n.KeyStart, "%s has no field %q%s", owner.Name, n.Key, names.Choices(n.Key, owner.Data.Keys.Names(), "fields"))
		return last
	case n.Kind != tomldoc.Table:
		c.Faultf(n.Start, "%s is a component and must be a table, not %s; for its defaults write %s = {}", kind.Name, codec.Describe(n), tomldoc.Key(n.Key))
		return last
	case len(c.parts) >= maxComponents:
		c.tooManyComponents(n)
		return last
	}
	source := c.newComponent(n)
	i := -1
	if inherited {
		i = partIndexAfter(c.parts, last, parent, kind, m.Label)
		if i < 0 {
			i = partIndex(c.parts, parent, kind, m.Label)
		}
	}
	inherited = i >= 0
	if !inherited {
		i = c.insertPart(parent, m.Meaning)
	} else {
		old := &c.parts[i]
		source.Base = &c.base[slices.IndexFunc(c.base, func(p engine.Part) bool { return p.Source == old.Source })]
		old.Data, old.Refs = kind.CloneData(old.Data), slices.Clone(old.Refs)
	}
	c.parts[i].Source = source

	var buffer [8]member
	failures := c.Failures()
	keys := c.members(buffer[:0], kind, n)
	c.setKeys(&c.parts[i], keys)
	if c.Failures() == failures && !partial {
		check := kind.Check
		if c.project.keysOf(kind).validDefaults && !c.writesElements(kind, keys) {
			check = kind.Validate
		}
		if err := check(c.parts[i].Data); err != nil {
			c.Refuse(n.KeyStart, "", err)
		}
	}
	last = i
	for _, key := range keys {
		if key.Role == syntax.KeyComponent {
			last = c.component(i, last, inherited, key, partial)
		}
	}
	return i
}

// writesElements reports whether a table may have made structs, whose unwritten fields no one has held against their limits.
func (c *compiler) writesElements(kind *engine.Kind, keys []member) bool {
	return slices.ContainsFunc(keys, func(m member) bool {
		return m.Role == syntax.KeyField && (m.node.Kind == tomldoc.Table || m.node.Kind == tomldoc.Array) &&
			shape.Of(kind.Fields[m.Index].Type).Class != shape.Vector
	})
}

func (c *compiler) setKeys(part *engine.Part, keys []member) {
	kind, data := part.Kind, reflect.ValueOf(part.Data).Elem()
	for _, key := range keys {
		switch key.Role {
		case syntax.KeyEnabled:
			part.Disabled = !c.flag(key.node, kind.Name+"."+key.Name, true)
		case syntax.KeyField:
			c.DecodeField(key.node, data, &kind.Fields[key.Index], kind.Name)
		case syntax.KeyReference:
			if part.Refs == nil {
				part.Refs = make([][]engine.Address, len(kind.Links))
			}
			if kind.Links[key.Index].Kind == engine.ListRef {
				part.Refs[key.Index] = nil
				c.Decode(key.node, reflect.ValueOf(&part.Refs[key.Index]).Elem(), kind.Name, key.Name)
			} else {
				part.Refs[key.Index] = make([]engine.Address, 1)
				c.Decode(key.node, reflect.ValueOf(&part.Refs[key.Index][0]).Elem(), kind.Name, key.Name)
			}
		default:
		}
	}
}
