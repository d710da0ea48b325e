package scenedit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// An edit parses the file anew. So edits of many entities are made to excerpts of their tables, which go back in one edit.

// Assignment is one call of [Document.Set], or for a nil Value of [Document.Revert].
type Assignment struct {
	Entity, Key string
	Value       any
}

// SetAll makes assignments in their order, in time that grows with the file's size plus their number.
func (d *Document) SetAll(assignments []Assignment) error {
	return d.change(func(o *outline) error {
		edits := make([]tableEdit, len(assignments))
		for i, a := range assignments {
			parts, err := splitKey(a.Key)
			if err != nil {
				return fmt.Errorf("cannot set %s of %q: %w", a.Key, a.Entity, err)
			}
			edits[i] = tableEdit{path: a.Entity, parts: parts, writes: a.Value != nil, run: func(t openTable) error {
				if a.Value == nil {
					return t.revert(t.outline, t.entity, parts)
				}
				return t.set(t.outline, t.entity, parts, a.Value)
			}}
		}
		return d.editTables(o, edits)
	})
}

// tableEdit changes one key in the file's table of an entity.
type tableEdit struct {
	path   string
	parts  []string
	writes bool // it needs a table, where one that only takes keys out does not
	run    func(openTable) error
}

// openTable is an excerpt of an entity's table, as a document whose entity has no other table in this file.
type openTable struct {
	*Document
	excerpt *tomledit.Excerpt
	outline *outline
	entity  *entity
}

// editTables runs edits, and drops the overrides that they leave empty.
func (d *Document) editTables(o *outline, edits []tableEdit) error {
	o, err := d.addOverrides(o, edits)
	if err != nil {
		return err
	}
	excerpts := map[*table]*tomledit.Excerpt{}
	for _, edit := range edits {
		e := o.find(syntax.Clean(edit.path))
		own, base := o.split(e)
		for _, t := range own {
			if excerpts[t] == nil {
				excerpts[t] = d.editor.Excerpt(t.node)
			}
		}
		if edit.writes { // It goes to the table that has the last word on the key, or else to the last.
			chosen := own[len(own)-1]
			for _, t := range own {
				if len(own) > 1 && edit.parts != nil && d.locate(excerpts[t].Table(), nil, edit.parts).node != nil {
					chosen = t
				}
			}
			own = []*table{chosen}
		}
		for _, t := range own {
			x, small := excerpts[t], *d
			small.editor = x.Editor
			tables := append(slices.Clip(base), &table{file: o.own, node: x.Table(), at: x.At, kind: t.kind, path: t.path})
			err := errors.Join(edit.run(openTable{&small, x, o, &entity{path: e.path, tables: tables}}), small.editor.Err())
			if err != nil {
				return fmt.Errorf("cannot set %s of %q: %w", tomldoc.Key(edit.parts...), edit.path, err)
			}
			x.Editor = small.editor
		}
	}
	d.replace(o, excerpts)
	return nil
}

// addOverrides gives a table to each entity that is to be written and has none, and returns the file's new outline.
func (d *Document) addOverrides(o *outline, edits []tableEdit) (*outline, error) {
	var added []*tomledit.Excerpt
	seen := map[string]bool{}
	for _, edit := range edits {
		e, err := o.require(edit.path)
		if err != nil {
			return nil, err
		}
		switch own, base := o.split(e); {
		case len(own) > 0 || !edit.writes || seen[e.path]:
		case len(base) == 0:
			return nil, errSceneTop
		default:
			added, seen[e.path] = append(added, d.newExcerpt(syntax.NewTable(e.path))), true
		}
	}
	if len(added) == 0 {
		return o, nil
	}
	d.insertAll(syntax.Override, len(o.own.tables[syntax.Override]), added)
	return newOutline(o.outliner, d.editor.Doc()), d.editor.Err()
}

func (d *Document) newExcerpt(t *tomldoc.Node) *tomledit.Excerpt {
	return tomledit.NewExcerpt(d.Name(), string(syntax.Override), t)
}

func (d *Document) insertAll(kind syntax.Table, index int, tables []*tomledit.Excerpt) {
	d.editor.InsertAll(d.array(kind)[0].Key, map[int][]*tomledit.Excerpt{index: tables})
}

// replace puts excerpts in the place of the file's tables. It drops one whose excerpt is nil, or an override that has become empty.
func (d *Document) replace(o *outline, excerpts map[*table]*tomledit.Excerpt) {
	for _, kind := range syntax.Tables() {
		var now []*tomldoc.Node // An edit of one kind of table leaves the nodes of the others stale.
		if n := kind.In(d.editor.Doc()); kind == syntax.Root {
			now = append(now, n)
		} else {
			now = slices.Collect(n.All())
		}
		var gone []int
		changed := map[*tomldoc.Node]*tomledit.Excerpt{}
		for _, t := range o.own.tables[kind] {
			switch x, touched := excerpts[t]; {
			case !touched:
			case x == nil, kind == syntax.Override && x.Table().Len == 1:
				gone = append(gone, t.index)
			default:
				changed[now[t.index]] = x
			}
		}
		d.editor.Replace(d.array(kind)[0].Key, changed)
		d.editor.DeleteElements(d.array(kind), gone...)
	}
}

// subtrees is a set of entities, by their paths, with all that is below them.
type subtrees map[string]bool

// topOf returns the outermost member at or above p.
func (s subtrees) topOf(p string) (top string, ok bool) {
	for ; !syntax.Leaves(p); p = syntax.Parent(p) {
		if s[p] {
			top, ok = p, true
		}
		if p == syntax.Top {
			break
		}
	}
	return top, ok
}

func (s subtrees) hold(p string) bool {
	_, ok := s.topOf(p)
	return ok
}

// choose finds entities other than the top of the file. It leaves out those that are below another, and keeps the order of the rest.
func (o *outline) choose(paths []string) (tops []*entity, all subtrees, err error) {
	all = subtrees{}
	for _, p := range paths {
		e, err := o.require(p)
		switch {
		case err != nil:
			return nil, nil, err
		case e.path == syntax.Top:
			return nil, nil, errors.New("it is the top of the file")
		case !all[e.path]:
			tops, all[e.path] = append(tops, e), true
		}
	}
	return slices.DeleteFunc(tops, func(e *entity) bool { return all.hold(syntax.Parent(e.path)) }), all, nil
}

// topFor returns the top of the subtree that a table concerns. An override that makes room for a top does not concern that.
func (o *outline) topFor(t *table, s subtrees) (string, bool) {
	switch {
	case t.kind == syntax.Connect:
		for _, e := range o.ends(t) {
			if top, ok := s.topOf(e.path); ok {
				return top, true
			}
		}
		return "", false
	case t.deletes():
		return s.topOf(o.canonical(syntax.Parent(t.path)))
	}
	return s.topOf(o.canonical(t.path))
}

// within returns the file's tables of a kind that concern the subtrees.
func (o *outline) within(kind syntax.Table, s subtrees) []*table {
	return slices.DeleteFunc(slices.Clone(o.own.tables[kind]), func(t *table) bool {
		_, ok := o.topFor(t, s)
		return !ok
	})
}

// RemoveAll is [Document.RemoveEntity] for many, in time that grows with the file's size plus their number.
func (d *Document) RemoveAll(paths []string) error {
	return d.change(func(o *outline) error {
		if err := d.removeAll(o, paths); err != nil {
			return fmt.Errorf("cannot remove: %w", err)
		}
		return nil
	})
}

func (d *Document) removeAll(o *outline, paths []string) error {
	tops, all, err := o.choose(paths)
	if err != nil {
		return err
	}
	gone := map[*table]*tomledit.Excerpt{}
	for _, kind := range syntax.Tables() {
		for _, t := range o.within(kind, all) {
			gone[t] = nil
		}
	}
	var deletions []*tomledit.Excerpt
	for _, e := range tops {
		if _, notOwn := o.declaration(e); notOwn != nil {
			deletions = append(deletions, d.newExcerpt(syntax.NewDeletion(e.path)))
		}
	}
	d.replace(o, gone)
	d.insertAll(syntax.Override, len(o.own.tables[syntax.Override]), deletions)
	return nil
}
