package scenedit

import (
	"slices"

	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// A key filter chooses among the values of an entity's table: those that are not tables, and empty tables.
type keyFilter func(parts []string, n *tomldoc.Node) bool

// roleOf returns the setting that a member of an entity's table is, if it is one.
func roleOf(parts []string, n *tomldoc.Node) (syntax.Role, bool) {
	role, ok := settingOf(parts)
	return role, ok && !syntax.IsTable(n)
}

// eachLeaf visits the values that a [keyFilter] chooses among.
func eachLeaf(t *tomldoc.Node, above []string, visit func([]string, *tomldoc.Node)) {
	for n := range t.All() {
		if parts := append(slices.Clip(above), n.Key); syntax.IsTable(n) && n.Len > 0 {
			eachLeaf(n, parts, visit)
		} else {
			visit(parts, n)
		}
	}
}

// merged returns the edits that lay chosen values of a table over the entity at p, as an override would, with their comments.
func merged(x *tomledit.Excerpt, p string, chosen keyFilter) (edits []tableEdit) {
	var visit func(t *tomldoc.Node, above []string)
	visit = func(t *tomldoc.Node, above []string) {
		for n := range t.All() {
			parts, before := append(slices.Clip(above), n.Key), len(edits)
			if syntax.IsTable(n) && n.Len > 0 {
				visit(n, parts)
			} else if chosen(parts, n) {
				edits = append(edits, tableEdit{path: p, parts: parts, writes: true, run: func(t openTable) error { return t.merge(parts, n) }})
			}
			if comment := x.CommentAfter(n); comment != "" && len(edits) > before {
				edits = append(edits, commentEdit(p, parts, comment))
			}
		}
	}
	visit(x.Table(), nil)
	return edits
}

func (t openTable) merge(parts []string, n *tomldoc.Node) error {
	role, isSetting := roleOf(parts, n)
	switch {
	case syntax.IsTable(n) && t.has(t.entity.tables, parts):
		return nil
	case isSetting && (role == syntax.KeyGroups || role == syntax.KeyWas): // These add to the prefab's.
		list := syntax.Texts(role.In(t.excerpt.Table()))
		for _, text := range syntax.Texts(n) {
			if !slices.Contains(list, text) {
				list = append(list, text)
			}
		}
		t.setList(t.excerpt.At, role, list)
		return nil
	}
	return t.set(t.outline, t.entity, parts, n)
}

// commentEdit writes a comment after a key, or for no key above the table.
func commentEdit(p string, parts []string, comment string) tableEdit {
	return tableEdit{path: p, parts: parts, writes: true, run: func(t openTable) error {
		if x := t.excerpt; parts == nil {
			x.AddNote(comment)
		} else {
			x.Comment(t.locate(x.Table(), x.At, parts).at, comment)
		}
		t.editor = t.excerpt.Editor
		return nil
	}}
}

// noteEdits carries over the comments of a table that belong to none of its values.
func noteEdits(x *tomledit.Excerpt, p string) (edits []tableEdit) {
	for _, note := range append(x.Notes(), x.CommentAfter(x.Table())) {
		if note != "" {
			edits = append(edits, commentEdit(p, nil, note))
		}
	}
	if comment := x.CommentAfter(syntax.KeyPath.In(x.Table())); comment != "" {
		edits = append(edits, commentEdit(p, []string{syntax.KeyPath.Key()}, comment))
	}
	return edits
}

// prune deletes the chosen values of a table, and the tables that are left without any.
func prune(x *tomledit.Excerpt, chosen keyFilter) {
	var visit func(t *tomldoc.Node, above []string) (gone [][]string, all bool)
	visit = func(t *tomldoc.Node, above []string) (gone [][]string, all bool) {
		all = true
		for n := range t.All() {
			parts := append(slices.Clip(above), n.Key)
			var below [][]string
			var whole bool
			if syntax.IsTable(n) && n.Len > 0 {
				below, whole = visit(n, parts)
			} else {
				whole = chosen(parts, n)
			}
			if whole {
				below = [][]string{parts}
			}
			gone, all = append(gone, below...), all && whole
		}
		return gone, all
	}
	gone, _ := visit(x.Table(), nil)
	for _, parts := range gone {
		x.Delete(x.At.Key(parts...))
	}
}
