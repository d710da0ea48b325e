package scene

import (
	"slices"
	"sort"
	"strings"

	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// overrides is the [[override]] tables of a file.
type overrides struct {
	changes []table
	deletes []table
	pending map[string]bool // the paths of deletes that have not been done
}

func (c *compiler) readOverrides(list *tomldoc.Node) *overrides {
	o := &overrides{pending: map[string]bool{}}
	for _, n := range syntax.Elements(list, c.Faultf) {
		t := c.readTable(n, syntax.Override.Refusal)
		if !c.readPath(&t, syntax.Override) {
			c.keepUnresolved(t)
			continue
		}
		if key := t.key(syntax.KeyDelete); key == nil || !c.flag(key, syntax.KeyDelete.Key(), false) {
			o.changes = append(o.changes, t)
			continue
		}
		if i := slices.IndexFunc(t.keys, func(m member) bool { return m.Role != syntax.KeyPath && m.Role != syntax.KeyDelete }); i >= 0 {
			c.Faultf(t.keys[i].node.KeyStart, "%q would be lost, since this [[override]] deletes its entity; remove one of the two", t.keys[i].node.Key)
		}
		o.deletes, o.pending[t.path] = append(o.deletes, t), true
	}
	return o
}

// keepUnresolved keeps an override whose path leads to no entity, so that its other faults are found too.
func (c *compiler) keepUnresolved(t table) {
	t.entity = &Entity{Place: c.place(t.node), owner: c.scene, incomplete: true}
	c.addTable(t)
}

// deleteEarly deletes what a prefab brought to a path that an [[entity]] wants, if an override says so.
func (c *compiler) deleteEarly(p string, o *overrides) bool {
	if !o.pending[p] {
		return false
	}
	delete(o.pending, p)
	o.deletes = slices.DeleteFunc(o.deletes, func(t table) bool { return t.path == p })
	c.unlink(p)
	return true
}

func (c *compiler) unlink(p string) {
	above, name := syntax.Split(p)
	parent := c.top.mutableAt(above)
	parent.unshareChildren()
	parent.Children[parent.childIndex(name)] = nil
}

func (c *compiler) placeOverrides(o *overrides) {
	// The deepest go first, so that a file may delete an entity and also its parent.
	sort.SliceStable(o.deletes, func(i, j int) bool { return syntax.Depth(o.deletes[i].path) > syntax.Depth(o.deletes[j].path) })
	for _, t := range o.deletes {
		if c.resolveOverride(&t) {
			c.deleteEntity(&t)
		}
	}
	first := map[string]*tomldoc.Node{}
	for _, t := range o.changes {
		if !c.resolveOverride(&t) {
			c.keepUnresolved(t)
			continue
		}
		if other := first[t.path]; other != nil {
			line, _ := c.Doc.Position(other.Start)
			c.Faultf(t.key(syntax.KeyPath).Start, "%q is overridden at line %d already; join the two tables", t.key(syntax.KeyPath).Text, line)
		}
		first[t.path], t.entity = t.node, c.top.mutableAt(t.path)
		c.addTable(t)
	}
}

// resolveOverride sets t.path to that of an entity that a prefab brought.
func (c *compiler) resolveOverride(t *table) bool {
	at := t.key(syntax.KeyPath)
	p, ok := c.resolvePath(t.path, at)
	if !ok {
		if why := c.explainMissing(t.path); strings.HasSuffix(why, "?") {
			c.Faultf(at.Start, "the override of %q lands nowhere: %s", t.path, why)
		} else if why != "" {
			c.Faultf(at.Start, "the override of %q lands nowhere: %s; mend the path, or write was on the entity if it was renamed", t.path, why)
		}
		return false
	}
	if e := c.top.Find(p); e.File == c.scene.Name && e.Base == nil {
		line, _ := c.Doc.Position(e.Table.Start)
		if !e.incomplete {
			c.Faultf(at.Start, "no prefab brought %q, so there is nothing to override; change its own table, at line %d", at.Text, line)
		}
		return false
	}
	t.path = p
	return true
}

func (c *compiler) deleteEntity(t *table) {
	if own := c.writtenWithin(c.top.Find(t.path)); own != nil {
		line, _ := c.Doc.Position(own.Table.Start)
		c.Faultf(t.key(syntax.KeyPath).Start, "deleting %q would lose the entity at line %d of this file; remove one of the two", t.key(syntax.KeyPath).Text, line)
		return
	}
	c.unlink(t.path)
	c.deleted[t.path] = true
}

// writtenWithin returns an entity of e's subtree that this file wrote, or nil.
func (c *compiler) writtenWithin(e *Entity) *Entity {
	if e == nil || e.owner != c.scene {
		return nil
	}
	if e.File == c.scene.Name {
		return e
	}
	for _, child := range e.Children {
		if own := c.writtenWithin(child); own != nil {
			return own
		}
	}
	return nil
}
