package scenedit

import (
	"slices"

	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// Unpack writes into the file what the prefab of an instance brings, with the overrides laid over it. The prefabs that it builds on
// or holds stay instances. The entity may be the instance or a part of it.
func (d *Document) Unpack(entityPath string) error {
	return d.edit("unpack", syntax.SpellPath(entityPath), d.unpack)
}

func (d *Document) unpack(o *outline, e *entity) error {
	in, err := d.instanceAt(o, e)
	if err != nil {
		return err
	}
	if err := in.subtract(d, o); err != nil {
		return err
	}
	inner := in.prefab.outline()
	r := &transfer{from: in.prefab, tree: inner, file: rebase(in.prefab.Name(), d.Name())}
	r.place = func(p string) string { return syntax.Follow(in.path, p) }
	brought := map[syntax.Table][]*tomledit.Excerpt{}
	for _, kind := range syntax.Tables() {
		// Each instance has its own ids, and the file may have changed an alias that a connection goes by.
		r.byPath = func(name, _ string) bool { return kind == syntax.Connect || !isAlias(name) }
		for _, t := range inner.own.tables[kind] {
			x := r.excerpt(t)
			x.Delete(x.At.Key(spelling(t.node, syntax.KeyID)))
			in.moveFormerPaths(x, t)
			if x.Table().Len > 1 || kind != syntax.Override {
				brought[kind] = append(brought[kind], x)
			}
		}
	}
	root := tomledit.NewExcerpt(d.Name(), string(syntax.Entity), &tomldoc.Node{})
	if roots := brought[syntax.Root]; len(roots) > 0 {
		root = roots[0]
	}
	root = root.As(string(in.kind), in.kind != syntax.Root)
	if in.kind != syntax.Root {
		root.Prepend(syntax.KeyPath.Key(), tomldoc.NewString(in.path))
	}
	excerpts := map[*table]*tomledit.Excerpt{}
	var edits []tableEdit
	for _, t := range in.tables {
		x, p := d.editor.Excerpt(t.node), o.canonical(t.path)
		excerpts[t] = nil
		if !t.deletes() {
			edits = slices.Concat(edits, merged(x, p, func(parts []string, n *tomldoc.Node) bool {
				role, isSetting := roleOf(parts, n)
				return !subtracts(parts, n) && (!isSetting || role != syntax.KeyPath && role != syntax.KeyPrefab)
			}), noteEdits(x, p))
		}
	}
	excerpts[in.table] = root
	d.replace(o, excerpts)
	next := 0
	if in.kind == syntax.Entity {
		next = in.index + 1
	}
	d.insertAll(syntax.Entity, next, brought[syntax.Entity])
	d.insertAll(syntax.Override, len(o.own.tables[syntax.Override]), brought[syntax.Override])
	d.insertAll(syntax.Connect, 0, brought[syntax.Connect]) // A prefab's connections are made first.
	if err := d.editor.Err(); err != nil {
		return err
	}
	return d.editTables(newOutline(o.outliner, d.editor.Doc()), edits)
}

// moveFormerPaths lets the former paths in a table of the prefab start at the top of the instance's file.
func (in *instance) moveFormerPaths(x *tomledit.Excerpt, t *table) {
	entries, _ := syntax.List(syntax.KeyWas.In(x.Table()))
	texts := map[*tomldoc.Node]string{}
	for _, n := range entries {
		if former, isPath := syntax.FormerPath(t.path, n.Text); isPath {
			texts[n] = "/" + syntax.Join(in.path, former)
		}
	}
	x.SetStrings(texts)
}
