package scenedit

import (
	"cmp"
	"path"
	"reflect"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// transfer rewrites tables for another place, in their own file or in another, so that what they name stays the same.
// It needs the catalog, to tell paths and references from text.
type transfer struct {
	from  *Document
	tree  *outline            // of from
	place func(string) string // an entity's path in the new file, which may lead out of that
	file  func(string) string // a file's path as the new file writes it; nil leaves it
	// byPath reports whether the id or the alias of the entity at a path will no longer lead there. It may be nil.
	byPath func(name, p string) bool
	// unknown reports whether a reference is to stay as written, since its target is in neither file. It may be nil.
	unknown func(holder, written, target string) bool
}

// moves returns a transfer's place for some subtrees, by the new paths of their tops. All else stays where it is.
func moves(to map[string]string) func(string) string {
	tops := subtrees{}
	for from := range to {
		tops[from] = true
	}
	return func(p string) string {
		if top, ok := tops.topOf(p); ok {
			return syntax.Move{From: top, To: to[top]}.Apply(p)
		}
		return p
	}
}

// into returns a transfer's place for the prefab whose root is at top.
func into(top string) func(string) string {
	return func(p string) string { return syntax.Clean(syntax.Relative(top, p)) }
}

// rebase returns a transfer's file for tables that go from one file to another. A path from the project's root stays so.
func rebase(from, to string) func(string) string {
	return func(written string) string { return respellPath(written, from, to, nil) }
}

// respellPath returns how the file to writes a path of the file from, after some files have been renamed.
func respellPath(written, from, to string, renamed map[string]string) string {
	name, err := codec.JoinPath(path.Dir(from), written)
	if err != nil || written == "" {
		return written
	}
	if path.Dir(from) != path.Dir(to) && strings.HasPrefix(written, "..") { // It may still lead there, by a detour.
		written = ""
	}
	return codec.RespellPath(written, path.Dir(to), cmp.Or(renamed[name], name))
}

// eachString visits the strings within a value whose types are known.
func eachString(n *tomldoc.Node, s scope, visit func(shape.Class, *tomldoc.Node)) {
	for m := range n.All() {
		_, inner := s.enter(m.Key)
		eachString(m, inner, visit)
	}
	if s.data != nil && n.Kind == tomldoc.String {
		visit(classOf(s.data), n)
	}
}

// classOf returns the class of a type, or of what it points to.
func classOf(t reflect.Type) shape.Class {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return shape.Of(t).Class
}

// eachValue is eachString for the prefab and the components of an entity's table, or for the argument of a connection.
func eachValue(catalog *engine.Catalog, kind syntax.Table, t *tomldoc.Node, visit func(shape.Class, *tomldoc.Node)) {
	if kind == syntax.Connect {
		if arg := syntax.Member(t, syntax.Arg); arg != nil {
			eachString(arg, scope{data: parameterOf(catalog, t)}, visit)
		}
		return
	}
	if n := syntax.KeyPrefab.In(t); syntax.Text(n) != "" {
		visit(shape.Ref, n)
	}
	for m := range t.All() {
		if syntax.IsTable(m) {
			_, inner := scope{catalog: catalog}.enter(m.Key)
			eachString(m, inner, visit)
		}
	}
}

// parameterOf returns what the method of a [[connect]] takes, or nil.
func parameterOf(catalog *engine.Catalog, t *tomldoc.Node) reflect.Type {
	if catalog == nil {
		return nil
	}
	to, _ := syntax.ParseEnd(syntax.Text(syntax.Member(t, syntax.To)))
	nested := syntax.SplitNested(to.Component)
	m, ok, _ := syntax.Component(catalog, nested[len(nested)-1]) // Loading reports a bad label.
	if !ok {
		return nil
	}
	method, err := m.Kind.FindMethod(to.Member)
	if err != nil {
		return nil
	}
	return (&engine.Wiring{Method: method}).Parameter()
}

// excerpt returns a table as the new place needs it.
func (r *transfer) excerpt(t *table) *tomledit.Excerpt {
	x := r.from.editor.Excerpt(t.node)
	x.SetStrings(r.texts(&table{node: x.Table(), kind: t.kind, path: t.path}))
	return x
}

// texts returns the new contents of a table's strings.
func (r *transfer) texts(t *table) map[*tomldoc.Node]string {
	texts, holder := map[*tomldoc.Node]string{}, r.tree.canonical(t.path)
	if t.kind == syntax.Connect {
		for _, end := range r.tree.ends(t) {
			if !end.named || r.byPath != nil && r.byPath(end.Entity, end.path) {
				end.Entity = respell(end.Entity, r.place(end.path))
			}
			texts[end.node], holder = end.String(), end.path // An argument is read from the receiver, which comes last.
		}
	} else if n := syntax.KeyPath.In(t.node); n != nil {
		texts[n] = respell(n.Text, r.place(holder))
	}
	eachValue(r.from.catalog, t.kind, t.node, func(class shape.Class, n *tomldoc.Node) {
		if class == shape.Address {
			texts[n] = r.reference(holder, n.Text)
		} else if r.file != nil && (class == shape.Ref || class == shape.Asset) {
			texts[n] = r.file(n.Text)
		}
	})
	return texts
}

// respell returns a path from the top of a file, in the manner of the one that it replaces.
func respell(written, p string) string {
	switch {
	case syntax.Clean(written) == p:
		return written
	case strings.HasPrefix(written, "/"):
		return "/" + p
	}
	return syntax.SpellPath(p)
}

// target returns the path that a reference leads to, unless it is empty or will go on leading there by its id or its alias.
func (r *transfer) target(holder, written string) (string, bool) {
	switch a, err := engine.ParseAddress(written); {
	case err != nil || a.Kind() == engine.NoAddress:
		return "", false
	case a.Kind() == engine.PathAddress:
		return r.tree.canonical(syntax.Follow(holder, written)), true
	}
	p, ok := r.tree.named(written)
	return p, ok && r.byPath != nil && r.byPath(written, p)
}

func (r *transfer) reference(holder, written string) string {
	target, ok := r.target(holder, written)
	if !ok || r.unknown != nil && r.unknown(holder, written, target) {
		return written
	}
	holder, target = r.place(holder), r.place(target)
	switch {
	case syntax.Follow(holder, written) == target:
		return written
	case strings.HasPrefix(written, "/") && !syntax.Leaves(target):
		return "/" + target
	}
	return syntax.Relative(holder, target)
}
