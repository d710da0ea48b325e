package scenedit

import (
	"errors"
	"slices"

	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// instance is a table of the file that names a prefab, with the file's overrides of what that brings.
type instance struct {
	*table
	path   string   // with today's names
	tables []*table // its own first
	prefab *Document
}

// declarer returns the [[entity]] or the [root] of the file that is nearest at or above p. For the top of a scene it has no node.
func (o *outline) declarer(p string) *table {
	for ; ; p = syntax.Parent(p) {
		if e := o.at(p); e != nil {
			for _, t := range e.tables {
				if t.file == o.own && t.kind != syntax.Override {
					declared := *t
					declared.path = p
					return &declared
				}
			}
		}
		if p == syntax.Top {
			return &table{}
		}
	}
}

// instanceAt returns the instance that e is, or that brings it.
func (d *Document) instanceAt(o *outline, e *entity) (*instance, error) {
	declared := o.declarer(e.path)
	name := ""
	for layer := o.top.Find(declared.path); layer != nil && name == ""; layer = layer.Base {
		if layer.Table == declared.node {
			name = layer.Prefab
		}
	}
	if name == "" {
		return nil, errors.New("it is no instance of a prefab, nor a part of one")
	}
	prefab, err := Read(d.files, name)
	if err != nil {
		return nil, err
	}
	prefab.BindUnchecked(d.catalog)
	in := &instance{table: o.own.byNode[declared.node], path: declared.path, prefab: prefab}
	in.tables = []*table{in.table}
	for _, t := range o.within(syntax.Override, subtrees{in.path: true}) {
		p := o.canonical(t.path)
		if t.deletes() {
			p = syntax.Parent(p)
		}
		if o.declarer(p).node == in.node {
			in.tables = append(in.tables, t)
		}
	}
	return in, nil
}

// identifies reports whether a key says which entity a table is, or what takes away from it. No other table can take it over.
func identifies(parts []string, n *tomldoc.Node) bool {
	role, ok := roleOf(parts, n)
	return ok && slices.Contains([]syntax.Role{syntax.KeyPath, syntax.KeyPrefab, syntax.KeyID, syntax.KeyAlias, syntax.KeyWas}, role)
}

// subtracts reports whether a key is remove or delete.
func subtracts(parts []string, n *tomldoc.Node) bool {
	role, ok := roleOf(parts, n)
	return ok && (role == syntax.KeyRemove || role == syntax.KeyDelete)
}

// isTransform reports whether a key is, or is within, one of some fields of a Transform.
func isTransform(parts []string, fields ...string) bool {
	return len(parts) > 1 && containsFolded([]string{"Transform", "builtin.Transform"}, parts[0]) && containsFolded(fields, parts[1])
}

// overrides returns the filter for the keys of one of the instance's tables that count as overrides. Where an instance stands,
// and how it is turned, do not.
func (in *instance) overrides(o *outline, t *table) keyFilter {
	placed := in.path != syntax.Top && o.canonical(t.path) == in.path
	return func(parts []string, n *tomldoc.Node) bool {
		return !identifies(parts, n) && (!placed || !isTransform(parts, "position", "rotation"))
	}
}

// subtract deletes from the prefab the entities and the components that the instance drops.
func (in *instance) subtract(d *Document, o *outline) error {
	var deleted []string
	for _, t := range in.tables {
		p := into(in.path)(o.canonical(t.path))
		if t.deletes() {
			deleted = append(deleted, p)
		}
		removed := syntax.Texts(syntax.KeyRemove.In(t.node))
		slices.SortStableFunc(removed, func(a, b string) int { return len(b) - len(a) }) // nested ones first
		for _, key := range removed {
			parts := syntax.SplitNested(key)
			err := in.prefab.edit("remove "+key+" from", syntax.SpellPath(p), func(inner *outline, e *entity) error {
				// The prefab's connections reach a component that starts again from its defaults.
				return in.prefab.removeComponent(inner, e, parts, d.locate(t.node, nil, parts).node == nil)
			})
			if err != nil {
				return err
			}
		}
	}
	return in.prefab.RemoveAll(deleted)
}

// RevertOverrides takes out all that the file changes in the instance that an entity is, or is a part of. Its name, alias, position
// and rotation stay, and so do the entities that the file adds below it.
func (d *Document) RevertOverrides(entityPath string) error {
	return d.edit("revert the overrides of", syntax.SpellPath(entityPath), func(o *outline, e *entity) error {
		in, err := d.instanceAt(o, e)
		if err != nil {
			return err
		}
		excerpts := map[*table]*tomledit.Excerpt{}
		for _, t := range in.tables {
			if !t.deletes() || o.at(t.path) == nil { // Otherwise it makes room for an entity of the file.
				excerpts[t] = d.editor.Excerpt(t.node)
				prune(excerpts[t], in.overrides(o, t))
			}
		}
		d.replace(o, excerpts)
		o = newOutline(o.outliner, d.editor.Doc())
		d.drop(o, syntax.Connect, func(t *table) bool {
			return slices.ContainsFunc(o.ends(t), func(e end) bool {
				return syntax.Within(e.path, in.path) && d.missingEnd(o, []end{e}, nil) != ""
			})
		})
		return d.dropTakenAliases(o.without(in.path), []string{in.path})
	})
}

// without returns an outline that knows only the names outside a subtree.
func (o *outline) without(top string) *outline {
	outside := &outline{outliner: o.outliner, names: map[string]string{}}
	for _, p := range aliased(o.top, map[*scene.Entity][]string{}) {
		if !syntax.Within(p, top) {
			outside.names[aliasOf(o.top.Find(p))] = p
		}
	}
	return outside
}

// ApplyOverrides moves into its prefab what [Document.RevertOverrides] would take out of an instance, and returns the prefab as edited.
// A reference that leads out of the instance stays an override.
func (d *Document) ApplyOverrides(entityPath string) (prefab *Document, err error) {
	err = d.edit("apply the overrides of", syntax.SpellPath(entityPath), func(o *outline, e *entity) error {
		in, err := d.instanceAt(o, e)
		if err != nil {
			return err
		}
		prefab = in.prefab
		if err := in.subtract(d, o); err != nil {
			return err
		}
		r := &transfer{from: d, tree: o, place: into(in.path), file: rebase(d.Name(), prefab.Name())}
		r.byPath = func(name, _ string) bool { return !isAlias(name) }
		excerpts := map[*table]*tomledit.Excerpt{}
		var edits []tableEdit
		for _, t := range in.tables {
			holder := o.canonical(t.path)
			if holder == in.path && !syntax.IsPrefab(prefab.editor.Doc()) {
				continue // A scene has no root to take them.
			}
			stays, isOverride := r.leaving(t, func(p string) bool { return !syntax.Leaves(p) && o.declarer(p).node == in.node }), in.overrides(o, t)
			moves := func(parts []string, n *tomldoc.Node) bool {
				return isOverride(parts, n) && !stays[tomldoc.Key(parts...)]
			}
			edits = append(edits, merged(r.excerpt(t), r.place(holder), func(parts []string, n *tomldoc.Node) bool {
				return moves(parts, n) && !subtracts(parts, n)
			})...)
			edits = append(edits, d.componentsOf(t, r.place(holder), stays)...)
			excerpts[t] = d.editor.Excerpt(t.node)
			prune(excerpts[t], moves)
			if t.kind == syntax.Override && !t.deletes() && excerpts[t].Table().Len == 1 {
				edits = append(edits, noteEdits(excerpts[t], r.place(holder))...)
			}
		}
		d.replace(o, excerpts)
		return prefab.change(func(inner *outline) error { return prefab.editTables(inner, edits) })
	})
	return prefab, err
}

// leaving returns the keys of a table that hold a reference by path to an entity which is not inside.
func (r *transfer) leaving(t *table, inside func(p string) bool) map[string]bool {
	outward, holder := map[*tomldoc.Node]bool{}, r.tree.canonical(t.path)
	if ends := r.tree.ends(t); t.kind == syntax.Connect && len(ends) > 0 {
		holder = ends[len(ends)-1].path
	}
	eachValue(r.from.catalog, t.kind, t.node, func(class shape.Class, n *tomldoc.Node) {
		if target, ok := r.target(holder, n.Text); ok && class == shape.Address {
			outward[n] = !inside(target)
		}
	})
	var holds func(n *tomldoc.Node) bool
	holds = func(n *tomldoc.Node) bool { return outward[n] || slices.ContainsFunc(slices.Collect(n.All()), holds) }
	keys := map[string]bool{}
	eachLeaf(t.node, nil, func(parts []string, n *tomldoc.Node) { keys[tomldoc.Key(parts...)] = holds(n) })
	return keys
}

// componentsOf returns the edits that give the entity at p the components of which some keys of a table stay behind.
func (d *Document) componentsOf(t *table, p string, stays map[string]bool) (edits []tableEdit) {
	eachLeaf(t.node, nil, func(parts []string, _ *tomldoc.Node) {
		for n := len(parts) - 1; n > 0 && stays[tomldoc.Key(parts...)]; n-- {
			if d.locate(t.node, nil, parts[:n]).scope.kind != nil {
				edits = append(edits, tableEdit{path: p, parts: parts[:n], run: func(t openTable) error { return t.merge(parts[:n], &tomldoc.Node{}) }})
				return
			}
		}
	})
	return edits
}
