package scenedit

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// AddEntity adds the last child of a parent. prefab is empty, or the file to build on, from the project's root.
// An alias that it brings is dropped if the file has that already.
func (d *Document) AddEntity(entityPath, prefab string) error {
	p := syntax.Clean(entityPath)
	name := path.Base(p)
	return d.edit(fmt.Sprintf("add %q to", name), path.Dir(p), func(o *outline, parent *entity) error {
		if err := o.checkFree(parent.path, name); err != nil {
			return err
		}
		t := syntax.NewTable(syntax.Join(parent.path, name))
		if prefab != "" {
			file, err := codec.JoinPath(".", prefab)
			if err != nil {
				return err
			}
			if _, err := fs.Stat(d.files, file); err != nil {
				return err
			}
			t.Put(syntax.KeyPrefab.Key(), tomldoc.NewString(codec.RelativePath(path.Dir(d.Name()), file)))
		}
		d.insert(syntax.Entity, o.endOf(parent.path), t)
		if prefab == "" {
			return nil
		}
		return d.dropTakenAliases(o, []string{syntax.Join(parent.path, name)})
	})
}

func (o *outline) checkFree(parent, name string) error {
	if err := engine.CheckName(name); err != nil {
		return err
	}
	if p := syntax.Join(parent, name); o.at(p) != nil {
		return fmt.Errorf("there is a %q already; choose another name", p)
	}
	return nil
}

// endOf returns the index after the last [[entity]] at or below p, or else below the nearest ancestor that has any.
func (o *outline) endOf(p string) int {
	for ; ; p = syntax.Parent(p) {
		if found := o.below(syntax.Entity, p); len(found) > 0 {
			return found[len(found)-1] + 1
		}
		if p == syntax.Top {
			return 0
		}
	}
}

// below returns the indexes of the file's tables of a kind that concern the subtree at p.
func (o *outline) below(kind syntax.Table, p string) []int {
	return indexes(o.own.tables[kind], func(t *table) bool {
		if kind == syntax.Connect {
			return slices.ContainsFunc(o.ends(t), func(e end) bool { return syntax.Within(e.path, p) })
		}
		return syntax.Within(o.canonical(t.path), p)
	})
}

// declaration returns the [[entity]] that puts e into the edited file.
func (o *outline) declaration(e *entity) (*table, error) {
	for _, t := range e.tables {
		if t.kind == syntax.Entity && t.file == o.own {
			return t, nil
		}
	}
	for _, t := range e.tables {
		if t.kind == syntax.Entity {
			return nil, fmt.Errorf("%s brings it; do that there", t.file.name)
		}
	}
	return nil, errors.New("it is the top of the file")
}

// RemoveEntity removes a subtree, with the file's overrides and connections that concern it.
func (d *Document) RemoveEntity(entityPath string) error {
	return d.edit("remove", entityPath, func(o *outline, e *entity) error { return d.removeAll(o, []string{e.path}) })
}

// Rename gives an entity of the file another name.
func (d *Document) Rename(entityPath, name string) error {
	return d.edit("rename", entityPath, func(o *outline, e *entity) error {
		t, err := o.declaration(e)
		if err != nil || name == path.Base(e.path) {
			return err
		}
		if err := o.checkFree(syntax.Parent(e.path), name); err != nil {
			return err
		}
		return d.relocate(o, t, syntax.Move{From: e.path, To: syntax.Join(syntax.Parent(e.path), name)})
	})
}

// Move makes an entity of the file a child of parent: before its child named before, or the last if that is empty.
func (d *Document) Move(entityPath, parentPath, before string) error {
	return d.edit("move", entityPath, func(o *outline, e *entity) error {
		t, err := o.declaration(e)
		if err != nil {
			return err
		}
		parent, err := o.require(parentPath)
		if err != nil {
			return err
		}
		if syntax.Within(parent.path, e.path) {
			return errors.New("the new parent is within it")
		}
		index := o.endOf(parent.path)
		if before != "" {
			sibling, err := o.require(path.Join(parent.path, before))
			if err != nil {
				return err
			}
			next, err := o.declaration(sibling)
			if err != nil {
				return fmt.Errorf("it cannot stand before %q: a prefab's children come first", before)
			}
			index = next.index
		}
		if oldParent, name := syntax.Split(e.path); parent.path != oldParent {
			if err := o.checkFree(parent.path, name); err != nil {
				return err
			}
			if err := d.relocate(o, t, syntax.Move{From: e.path, To: syntax.Join(parent.path, name)}); err != nil {
				return err
			}
		}
		d.editor.Move(d.array(syntax.Entity), o.below(syntax.Entity, e.path), index)
		return nil
	})
}

// relocate changes the paths in the file, and leaves the old one in the `was` of the entity that t declares.
func (d *Document) relocate(o *outline, t *table, move syntax.Move) error {
	r := d.newRewrite(o, move)
	r.covered = syntax.Parent(move.From) == syntax.Parent(move.To)
	for _, other := range append(o.own.entities(), o.own.tables[syntax.Connect]...) {
		if !other.deletes() || other.path != move.From {
			r.table(other)
		}
	}
	if r.err != nil {
		return r.err
	}
	d.editor.SetStrings(r.texts)

	var was []string
	for _, written := range append(syntax.Texts(syntax.KeyWas.In(t.node)), path.Base(move.From)) {
		former, _ := syntax.FormerPath(move.From, written)
		if entry := syntax.SpellFormer(move.To, former); former != move.To && !slices.Contains(was, entry) {
			was = append(was, entry)
		}
	}
	d.setList(t.at, syntax.KeyWas, was)
	return nil
}

// Duplicate writes a subtree again after itself, and returns the copy's path.
func (d *Document) Duplicate(entityPath string) (string, error) {
	var copied string
	err := d.edit("duplicate", entityPath, func(o *outline, e *entity) error {
		if _, err := o.declaration(e); err != nil {
			return err
		}
		copied = o.namer()(e.path)
		r := d.newRewrite(o, syntax.Move{From: e.path, To: copied})
		r.copies = true
		firsts, counts := map[syntax.Table]int{}, map[syntax.Table]int{}
		for _, kind := range syntax.Tables() {
			if found := o.below(kind, e.path); len(found) > 0 {
				firsts[kind], counts[kind] = found[len(found)-1]+1, len(found)
				d.editor.Copy(d.array(kind), found, firsts[kind])
			}
		}
		if d.editor.Err() != nil {
			return nil //nolint:nilerr // edit reports the editor's error.
		}
		var copies []*table
		now := readFile(d.editor.Doc())
		for _, kind := range syntax.Tables() {
			copies = append(copies, now.tables[kind][firsts[kind]:][:counts[kind]]...)
		}
		d.relinkCopies(r, copies)
		return errors.Join(r.err, d.dropTakenAliases(o, []string{copied}))
	})
	if err != nil {
		return "", err
	}
	return copied, nil
}

// relinkCopies points copied tables at each other, and takes from them the keys that only one entity may have.
func (d *Document) relinkCopies(r *rewrite, copies []*table) {
	for _, t := range copies {
		if id := syntax.Text(syntax.KeyID.In(t.node)); id != "" {
			r.renamed[id] = t.path
		}
		if alias := syntax.Text(syntax.KeyAlias.In(t.node)); alias != "" {
			r.renamed["@"+syntax.Alias(alias)] = t.path
		}
	}
	for _, t := range copies {
		r.table(t)
	}
	d.editor.SetStrings(r.texts)
	for _, t := range copies {
		for _, key := range []syntax.Role{syntax.KeyID, syntax.KeyAlias, syntax.KeyWas} {
			if key.In(t.node) != nil {
				d.editor.Delete(d.settingAt(t.at, key))
			}
		}
	}
}

// numbered splits a path before the number that ends it. One without counts as the first: after "Bat" comes "Bat2".
func numbered(p string) (stem string, number int) {
	stem = strings.TrimRight(p, "0123456789")
	number, err := strconv.Atoi(p[len(stem):])
	if err != nil {
		return p, 1
	}
	return stem, number
}
