package scene

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// placeTop makes the root of a prefab, or what stands for the top of a scene.
func (c *compiler) placeTop(root *tomldoc.Node) {
	if root != nil && root.Kind != tomldoc.Table {
		c.Faultf(root.KeyStart, "a prefab has one root, which is a table; write [root], in single brackets")
		root = &tomldoc.Node{Start: root.Start}
	}
	if root == nil {
		c.top = &Entity{Place: c.place(c.Doc.Root), owner: c.scene}
		return
	}
	t := c.readTable(root, syntax.Root.Refusal)
	c.top = c.newEntity(&t)
	c.top.Name = rootName(c.scene.Name)
	c.addTable(t)
}

func rootName(file string) string {
	return engine.FitName(strings.TrimSuffix(path.Base(file), path.Ext(file)))
}

// newEntity makes the entity of a table: an empty one, or a copy of its prefab's root.
func (c *compiler) newEntity(t *table) *Entity {
	e := &c.entities[0]
	c.entities = c.entities[1:]
	e.size = 1
	if n := t.key(syntax.KeyPrefab); n != nil {
		if prefab := c.include(n); prefab != nil {
			*e = *prefab.Root
			e.Prefab, e.Base, e.sharesChildren = prefab.Name, prefab.Root, true
		} else {
			e.incomplete = true
		}
	}
	e.Place, e.owner, t.entity = c.place(t.node), c.scene, e
	c.count += e.size
	return e
}

// include returns the file that a key `prefab` names, or nil after a fault.
func (c *compiler) include(n *tomldoc.Node) *Scene {
	written, ok := c.text(n, syntax.KeyPrefab.Key())
	if !ok {
		return nil
	}
	if prefab := c.prefabs[written]; prefab != nil {
		return prefab
	}
	name, err := codec.JoinPath(c.Dir, written)
	var prefab *Scene
	if err == nil {
		name = c.followRename(name, func() int32 { return n.Start })
		prefab, err = c.project.compiled(name)
	}
	if err != nil {
		c.Faultf(n.Start, "prefab: %v", c.project.explain(err, c.Dir, name))
		c.scene.reads[name] = true
		return nil
	}
	prefab = c.project.remapped(prefab)
	if s := c.scene; !c.included[prefab] {
		c.included[prefab] = true
		maps.Copy(s.reads, prefab.reads)
		maps.Copy(s.names, prefab.names)
		s.includes = append(s.includes, prefab)
		s.renames, s.nesting = s.renames || prefab.renames, max(s.nesting, prefab.nesting+1)
		s.broken = s.broken || prefab.broken
		if prefab.nesting >= maxNesting && !prefab.broken {
			c.Faultf(n.Start, "prefab: %v", errTooDeep)
		}
	}
	if prefab.broken {
		return nil
	}
	c.prefabs[written] = prefab
	return prefab
}

// addTable takes the keys of a table that others need in order to find its entity, and lists it to be filled.
func (c *compiler) addTable(t table) {
	e := t.entity
	if n := t.key(syntax.KeyID); n != nil {
		if text, ok := c.text(n, syntax.KeyID.Key()); ok {
			id, err := uuid.Parse(text)
			if err != nil || len(text) != 36 || id == (uuid.UUID{}) {
				c.Faultf(n.Start, `id must be a UUID such as "3f2b8c1e-7d4a-4e9b-a1c6-5b0d9e8f7a21", not %.50q; for a name, use alias`, text)
			} else {
				e.ID, e.idOwner = id, c.scene
			}
		}
	}
	if n := t.key(syntax.KeyWas); n != nil {
		for _, former := range c.texts(n, syntax.KeyWas.Key()) {
			e.Was, c.scene.renames = append(slices.Clip(e.Was), former.Text), true
			if from, isPath := syntax.FormerPath(t.path, former.Text); isPath && c.checkPath(from, former) {
				c.top.moves = append(slices.Clip(c.top.moves), syntax.Move{From: from, To: t.path})
			} else if err := engine.CheckName(former.Text); !isPath && err != nil {
				c.Faultf(former.Start, `was: %v; write a former name, or a former path that starts with "/"`, err)
			}
		}
	}
	c.tables = append(c.tables, t)
}

func (c *compiler) checkPath(p string, at *tomldoc.Node) bool {
	if len(p) > maxNesting && syntax.Depth(p) > maxNesting {
		c.tooDeep(at)
		return false
	}
	err := syntax.CheckPath(p)
	if err != nil {
		c.Faultf(at.Start, "the path %.80q is unfit: %v; choose another name", at.Text, err)
	}
	return err == nil
}

func (c *compiler) tooDeep(at *tomldoc.Node) {
	c.Faultf(at.Start, "entities nest more than %d levels deep here; make the tree flatter", maxNesting)
}

// readPath sets t.path, and reports whether it is fit. An override may name the top.
func (c *compiler) readPath(t *table, kind syntax.Table) bool {
	n := t.key(syntax.KeyPath)
	if n == nil {
		c.Faultf(t.node.Start, `this %s has no path; add one, such as path = "World/Hero"`, kind.Header())
		return false
	}
	text, ok := c.text(n, syntax.KeyPath.Key())
	p, isTop := kind.Path(text)
	t.path = p
	return ok && (isTop || c.checkPath(p, n))
}

func (c *compiler) placeEntity(t table, changes *overrides) {
	fit := c.readPath(&t, syntax.Entity)
	e := c.newEntity(&t)
	e.ID, e.Was = (uuid.UUID{}), nil
	if !fit || !c.attach(&t, changes) {
		c.unplaced[t.path] = true
	}
	c.addTable(t)
}

// attach puts the entity of t under its parent.
func (c *compiler) attach(t *table, changes *overrides) bool {
	at := t.key(syntax.KeyPath)
	written, name := syntax.Split(t.path)
	above, parent := written, c.top.Find(written)
	ok := parent != nil
	if !ok {
		above, ok = c.resolvePath(written, at)
	}
	if !ok {
		if why := c.explainMissing(written); strings.HasSuffix(why, "?") {
			c.Faultf(at.Start, "%q has no parent: %s", t.path, why)
		} else if why != "" {
			c.Faultf(at.Start, "%q has no parent: %s; write the [[entity]] of %q before it", t.path, why, written)
		}
		return false
	}
	if parent == nil || parent.owner != c.scene {
		parent = c.top.mutableAt(above)
	}
	t.entity.Name = name
	if above != written {
		t.path = syntax.Join(above, name)
	}
	if other := parent.Child(name); other != nil && other.File == c.scene.Name {
		line, _ := c.Doc.Position(other.Table.Start)
		c.Faultf(at.Start, "the path %q is taken by the entity at line %d; give each its own", t.path, line)
		return false
	} else if other != nil && !c.deleteEarly(t.path, changes) {
		c.Faultf(at.Start, "a prefab brings %q already; write [[override]] to change it, or choose another name", t.path)
		return false
	}
	if syntax.Depth(t.path)+t.entity.height > maxNesting {
		c.tooDeep(at)
		return false
	}
	parent.addChild(t.entity)
	return true
}
