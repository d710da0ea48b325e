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
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// AddEntity adds the last child of a parent. prefab is empty, or the file to build on, from the project's root.
func (d *Document) AddEntity(entityPath, prefab string) error {
	p := cleanPath(entityPath)
	return d.edit(fmt.Sprintf("add %q to", path.Base(p)), path.Dir(p), func(o *outline, parent *entity) error {
		if err := o.checkFree(parent, path.Base(p)); err != nil {
			return err
		}
		pairs := []string{"path", path.Join(parent.path, path.Base(p))}
		if prefab != "" {
			name, err := codec.JoinPath(".", prefab)
			if err != nil {
				return err
			}
			if _, err := fs.Stat(d.files, name); err != nil {
				return err
			}
			pairs = append(pairs, "prefab", codec.RelativePath(path.Dir(d.Name()), name))
		}
		d.insert(entityKey, o.endOf(parent.path), newTable(pairs...))
		return nil
	})
}

func (o *outline) checkFree(parent *entity, name string) error {
	if o.named(parent, name) != nil {
		return fmt.Errorf("there is a %q already; choose another name", path.Join(parent.path, name))
	}
	return engine.CheckName(name)
}

// endOf returns the index after the last [[entity]] at or below p, or else below the nearest ancestor that has any.
func (o *outline) endOf(p string) int {
	for ; ; p = path.Dir(p) {
		if found := o.below(entityKey, p); len(found) > 0 {
			return found[len(found)-1] + 1
		}
		if p == top {
			return 0
		}
	}
}

// below returns the indexes of the file's tables of a kind that concern the subtree at p.
func (o *outline) below(kind, p string) []int {
	return indexes(o.own.tables[kind], func(t *table) bool {
		if kind == connectKey {
			return slices.ContainsFunc(o.ends(t), func(e end) bool { return within(e.path, p) })
		}
		return within(o.canonical(t.path), p)
	})
}

// declaration returns the [[entity]] that puts e into the edited file.
func (o *outline) declaration(e *entity) (*table, error) {
	for _, t := range e.tables {
		if t.kind == entityKey && t.file == o.own {
			return t, nil
		}
	}
	for _, t := range e.tables {
		if t.kind == entityKey {
			return nil, fmt.Errorf("%s brings it; do that there", t.file.name)
		}
	}
	return nil, errors.New("it is the top of the file")
}

// RemoveEntity removes a subtree, with the file's overrides and connections that concern it.
func (d *Document) RemoveEntity(entityPath string) error {
	return d.edit("remove", entityPath, func(o *outline, e *entity) error {
		if e.path == top {
			return errors.New("it is the top of the file")
		}
		_, notOwn := o.declaration(e)
		overrides := slices.DeleteFunc(o.below(overrideKey, e.path), func(i int) bool {
			t := o.own.tables[overrideKey][i]
			return deletes(t) && t.path == e.path // it makes room for the entity that goes now
		})
		d.editor.DeleteElements(d.array(connectKey), o.below(connectKey, e.path)...)
		d.editor.DeleteElements(d.array(overrideKey), overrides...)
		d.editor.DeleteElements(d.array(entityKey), o.below(entityKey, e.path)...)
		if notOwn != nil {
			at := d.insert(overrideKey, len(o.own.tables[overrideKey])-len(overrides), newTable("path", e.path))
			d.editor.Set(at.Key("delete"), tomldoc.NewBool(true))
		}
		return nil
	})
}

// Rename gives an entity of the file another name.
func (d *Document) Rename(entityPath, name string) error {
	return d.edit("rename", entityPath, func(o *outline, e *entity) error {
		t, err := o.declaration(e)
		if err != nil || name == path.Base(e.path) {
			return err
		}
		if err := o.checkFree(o.find(path.Dir(e.path)), name); err != nil {
			return err
		}
		return d.relocate(o, t, relocation{e.path, path.Join(path.Dir(e.path), name)})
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
		if within(parent.path, e.path) {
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
		if name := path.Base(e.path); parent.path != path.Dir(e.path) {
			if err := o.checkFree(parent, name); err != nil {
				return err
			}
			if err := d.relocate(o, t, relocation{e.path, path.Join(parent.path, name)}); err != nil {
				return err
			}
		}
		d.editor.Move(d.array(entityKey), o.below(entityKey, e.path), index)
		return nil
	})
}

// relocate changes the paths in the file, and leaves the old one in the `was` of the entity that t declares.
func (d *Document) relocate(o *outline, t *table, move relocation) error {
	r := d.rewriting(o, move)
	r.covered = path.Dir(move.from) == path.Dir(move.to)
	for _, other := range append(o.own.entities(), o.own.tables[connectKey]...) {
		if !deletes(other) || other.path != move.from {
			r.table(other)
		}
	}
	if r.err != nil {
		return r.err
	}
	d.editor.SetStrings(r.texts)

	var was []string
	for _, former := range append(texts(setting(t.node, "was")), path.Base(move.from)) {
		if !strings.HasPrefix(former, "/") {
			former = path.Join("/", path.Dir(move.from), former)
		}
		if path.Dir(former) == path.Dir("/"+move.to) {
			former = path.Base(former)
		}
		if former != path.Base(move.to) && !slices.Contains(was, former) {
			was = append(was, former)
		}
	}
	d.setList(t.at, "was", was)
	return nil
}

// Duplicate writes a subtree again after itself, and returns the copy's path.
func (d *Document) Duplicate(entityPath string) (string, error) {
	var copied string
	err := d.edit("duplicate", entityPath, func(o *outline, e *entity) error {
		if _, err := o.declaration(e); err != nil {
			return err
		}
		copied = o.freePath(e.path)
		r := d.rewriting(o, relocation{e.path, copied})
		firsts, counts := map[string]int{}, map[string]int{}
		for _, kind := range []string{entityKey, overrideKey, connectKey} {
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
		for _, kind := range sortedKeys(firsts) {
			copies = append(copies, now.tables[kind][firsts[kind]:][:counts[kind]]...)
		}
		d.separate(r, copies)
		return errors.Join(r.err, d.dropAliases(copied))
	})
	if err != nil {
		return "", err
	}
	return copied, nil
}

// separate points copied tables at each other, and takes from them the keys that only one entity may have.
func (d *Document) separate(r *rewrite, copies []*table) {
	for _, t := range copies {
		if id := text(setting(t.node, "id")); id != "" {
			r.renamed[id] = t.path
		}
		if alias := text(setting(t.node, "alias")); alias != "" {
			r.renamed["@"+strings.TrimPrefix(alias, "@")] = t.path
		}
	}
	for _, t := range copies {
		r.table(t)
	}
	d.editor.SetStrings(r.texts)
	for _, t := range copies {
		for _, key := range []string{"id", "alias", "was"} {
			if setting(t.node, key) != nil {
				d.editor.Delete(d.settingAt(t.at, key))
			}
		}
	}
}

// freePath numbers a name: after "Bat" comes "Bat2", and after "Bat2" comes "Bat3".
func (o *outline) freePath(p string) string {
	stem := strings.TrimRight(p, "0123456789")
	number, err := strconv.Atoi(p[len(stem):])
	if err != nil {
		stem, number = p, 1
	}
	for {
		number++
		if free := stem + strconv.Itoa(number); o.find(free) == nil {
			return free
		}
	}
}
