package scenesave

import (
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// base is what an entity would be if the file said nothing about it.
type base struct {
	*scene.Entity
	files []string // sorted: those that it comes from. What any other file wrote is an override
}

func (b *base) includes(file string) bool {
	_, found := slices.BinarySearch(b.files, file)
	return found
}

// prefabsOf lists the prefabs that an entity is an instance of, the outermost first.
func prefabsOf(e *scene.Entity) (names []string) {
	for ; e != nil; e = e.Base {
		if e.Prefab != "" {
			names = append(names, e.Prefab)
		}
	}
	return names
}

// prefabsOfLive is prefabsOf, with the prefab that e was spawned from.
func prefabsOfLive(e engine.Entity) []string {
	origin := scene.OriginOf(e.Origin())
	if origin == nil {
		return nil
	}
	names := prefabsOf(origin.Entity)
	if origin.Scene.IsPrefab && origin.Index == 0 {
		names = slices.Compact(append([]string{origin.Scene.Name}, names...))
	}
	return names
}

// prefabFor returns the outermost prefab that e can be written as an instance of, if there is one.
func (s *saver) prefabFor(e engine.Entity) (string, *base) {
	for _, name := range prefabsOfLive(e) {
		if name == s.name || s.broken[name] {
			continue
		}
		prefab, err := s.project.Scene(name)
		s.broken[name] = err != nil
		if err == nil && prefab.IsPrefab {
			if b := (&base{prefab.Root, prefab.Files}); !b.includes(s.name) && !slices.ContainsFunc(s.excluded[e], b.includes) && hasGroups(e, b.Entity) {
				return name, b
			}
		}
	}
	return "", &base{Entity: &scene.Entity{}}
}

// hasGroups reports whether e is in all the groups of b: an override can only add to them.
func hasGroups(e engine.Entity, b *scene.Entity) bool {
	return !slices.ContainsFunc(b.Groups, func(group string) bool { return !e.InGroup(group) })
}

// declare writes e as the [root] or an [[entity]], and then its subtree.
func (s *saver) declare(e engine.Entity, p string) error {
	prefab, b := s.prefabFor(e)
	t, kind, section := syntax.NewTable(p), syntax.Entity, &s.entities
	if p == syntax.Top {
		t, kind, section = &tomldoc.Node{}, syntax.Root, &s.root
	}
	if prefab != "" {
		t.Put(syntax.KeyPrefab.Key(), tomldoc.NewString(codec.RelativePath(s.dir(), prefab)))
	}
	if err := s.describe(t, e, b); err != nil {
		return err
	}
	if err := writeTable(section, kind, t); err != nil {
		return fmt.Errorf("%s: %w", e.Path(), err)
	}
	return s.children(e, p, b)
}

// override writes what e, which a prefab brought, has of its own, and then its subtree.
func (s *saver) override(e engine.Entity, p string, b *base) error {
	t := syntax.NewTable(p)
	if err := s.describe(t, e, b); err != nil {
		return err
	}
	if t.Len > 1 {
		if err := writeTable(&s.overrides, syntax.Override, t); err != nil {
			return fmt.Errorf("%s: %w", e.Path(), err)
		}
	}
	return s.children(e, p, b)
}

// children takes e's children for those of b for as long as they come in b's order. b's others are deleted.
func (s *saver) children(e engine.Entity, p string, b *base) error {
	var fromPrefab []*scene.Entity
	if b != nil {
		fromPrefab = b.Children
	}
	for child := range e.EachChild {
		if child.Generated() {
			continue
		}
		i := slices.IndexFunc(fromPrefab, func(c *scene.Entity) bool { return c.Name == child.Name() })
		var err error
		if at := syntax.Join(p, child.Name()); i >= 0 && cameFrom(child, fromPrefab[i]) {
			s.delete(p, fromPrefab[:i])
			err = s.override(child, at, &base{fromPrefab[i], b.files})
			fromPrefab = fromPrefab[i+1:]
		} else {
			s.delete(p, fromPrefab)
			err, fromPrefab = s.declare(child, at), nil
		}
		if err != nil {
			return err
		}
	}
	s.delete(p, fromPrefab)
	return nil
}

// cameFrom reports whether e is the entity b, and not another that has taken its name.
func cameFrom(e engine.Entity, b *scene.Entity) bool {
	own := scene.EntityOf(e.Origin())
	return own != nil && firstFile(own) == firstFile(b) && slices.Equal(prefabsOfLive(e), prefabsOf(b)) && hasGroups(e, b)
}

func firstFile(e *scene.Entity) string {
	for e.Base != nil {
		e = e.Base
	}
	return e.File
}

func (s *saver) delete(parent string, gone []*scene.Entity) {
	for _, e := range gone {
		_ = writeTable(&s.overrides, syntax.Override, syntax.NewDeletion(syntax.Join(parent, e.Name))) // A file wrote the name, so a file can hold it.
	}
}

// describe adds to t the keys and components in which e differs from b, or which were overrides where e was written.
func (s *saver) describe(t *tomldoc.Node, e engine.Entity, b *base) error {
	var written []*tomldoc.Node
	source := scene.EntityOf(e.Origin())
	for layer := source; layer != nil && !b.includes(layer.File); layer = layer.Base {
		written = append(written, layer.Table)
	}
	set := func(key syntax.Role, value *tomldoc.Node, differs bool) {
		if differs || slices.ContainsFunc(written, func(table *tomldoc.Node) bool { return key.In(table) != nil }) {
			t.Put(key.Key(), value)
		}
	}
	if source != nil && source.ID != (uuid.UUID{}) && source.ID == e.ID() {
		t.Put(syntax.KeyID.Key(), tomldoc.NewString(e.ID().String()))
	}
	if was := s.formerNames(e, source, b); len(was) > 0 {
		t.Put(syntax.KeyWas.Key(), tomldoc.NewStrings(was))
	}
	alias := e.Alias()
	if s.aliases[alias] != e {
		alias = ""
	}
	set(syntax.KeyAlias, tomldoc.NewString(alias), alias != b.Alias)
	if added := slices.DeleteFunc(slices.Clone(e.Groups()), func(group string) bool { return slices.Contains(b.Groups, group) }); len(added) > 0 {
		t.Put(syntax.KeyGroups.Key(), tomldoc.NewStrings(added))
	}
	set(syntax.KeyEnabled, tomldoc.NewBool(e.Enabled()), e.Enabled() == b.Disabled)
	set(syntax.KeyLocal, tomldoc.NewBool(e.LocalRoot()), e.LocalRoot() != b.Local)

	c := &components{saver: s, holder: e, base: b}
	tables := &tomldoc.Node{}
	if err := c.writeSystems(tables, nil, -1); err != nil {
		return fmt.Errorf("%s: %w", e.Path(), err)
	}
	if len(c.removed) > 0 {
		t.Put(syntax.KeyRemove.Key(), tomldoc.NewStrings(c.removed))
	}
	for m := range tables.All() {
		t.Put(m.Key, m)
	}
	return nil
}

// formerNames keeps what other files may still call e. A former path means something only in the file that wrote it.
func (s *saver) formerNames(e engine.Entity, source *scene.Entity, b *base) []string {
	if source == nil || e == s.top {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(source.Was), func(former string) bool {
		_, isPath := syntax.FormerPath(syntax.Top, former)
		return slices.Contains(b.Was, former) || isPath && source.File != s.name
	})
}
