package scenedit

import (
	"fmt"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// end is the from or the to of a [[connect]].
type end struct {
	syntax.End
	node  *tomldoc.Node
	path  string // of its entity, with today's names
	named bool   // by an alias or an id
}

func (o *outline) ends(t *table) []end {
	var ends []end
	for _, key := range []string{syntax.From, syntax.To} {
		n := syntax.Member(t.node, key)
		if written, ok := syntax.ParseEnd(syntax.Text(n)); ok {
			e := end{End: written, node: n}
			if a, err := engine.ParseAddress(written.Entity); err == nil && (a.Kind() == engine.AliasAddress || a.Kind() == engine.IDAddress) {
				e.path, e.named = o.named(written.Entity)
			}
			if !e.named {
				e.path = o.canonical(syntax.Clean(written.Entity))
			}
			ends = append(ends, e)
		}
	}
	return ends
}

// rewrite collects the strings that must change for a subtree to stand somewhere else.
type rewrite struct {
	document *Document
	outline  *outline // of the file before the change
	move     syntax.Move
	covered  bool              // whether `was` leads from every old path to the new one
	copies   bool              // whether the subtree stays where it is too, with its ids and aliases
	renamed  map[string]string // ids and aliases that no longer lead to the subtree, and the paths that they led to
	texts    map[*tomldoc.Node]string
	err      error
}

func (d *Document) newRewrite(o *outline, move syntax.Move) *rewrite {
	return &rewrite{document: d, outline: o, move: move, renamed: map[string]string{}, texts: map[*tomldoc.Node]string{}}
}

// moved returns a path's new text, with the leading "/" that it may have had.
func (r *rewrite) moved(written, p string) string {
	if strings.HasPrefix(written, "/") {
		return "/" + r.move.Apply(p)
	}
	return r.move.Apply(p)
}

func (r *rewrite) table(t *table) {
	if t.kind == syntax.Connect {
		receiver := "" // from which an argument is read
		for _, end := range r.outline.ends(t) {
			if syntax.Within(end.path, r.move.From) && (r.copies || !end.named) {
				end.Entity = r.moved(end.Entity, end.path)
				r.texts[end.node] = end.String()
			}
			receiver = end.path
		}
		if arg := syntax.Member(t.node, syntax.Arg); arg != nil {
			r.value(receiver, syntax.Arg, arg, scope{data: parameterOf(r.document.catalog, t.node)})
		}
		return
	}
	holder := r.outline.canonical(t.path)
	if n := syntax.KeyPath.In(t.node); n != nil && syntax.Within(holder, r.move.From) {
		r.texts[n] = r.moved(n.Text, holder)
	}
	for m := range t.node.All() {
		if syntax.IsTable(m) {
			_, inner := scope{catalog: r.document.catalog}.enter(m.Key)
			r.value(holder, m.Key, m, inner)
		}
	}
}

func (r *rewrite) value(holder, key string, n *tomldoc.Node, s scope) {
	for m := range n.All() {
		_, inner := s.enter(m.Key)
		r.value(holder, strings.TrimSuffix(key+"."+m.Key, "."), m, inner)
	}
	known := r.document.catalog != nil
	if n.Kind != tomldoc.String || known && (s.data == nil || classOf(s.data) != shape.Address) {
		return
	}
	target, changed := r.reference(holder, n.Text)
	switch {
	case changed == n.Text:
	case known || r.isSurelyReference(n.Text, target):
		r.texts[n] = changed
	case r.outline.find(target) != nil && !r.covered:
		r.err = fmt.Errorf("%s of %q is %q, which may be text or a reference; call Bind first, so that the document knows the components",
			key, syntax.SpellPath(holder), n.Text)
	}
}

// isSurelyReference reports whether a string is a reference whatever field holds it: a bare name may as well be text.
func (r *rewrite) isSurelyReference(written, target string) bool {
	if _, ok := r.renamed[written]; ok {
		return true
	}
	return (strings.Contains(written, "/") || written == "..") && r.outline.find(target) != nil
}

// reference returns where an address leads from holder, and the address that leads there after the move.
func (r *rewrite) reference(holder, written string) (target, changed string) {
	if target, ok := r.renamed[written]; ok {
		return target, syntax.Relative(r.move.Apply(holder), r.move.Apply(target))
	}
	if a, err := engine.ParseAddress(written); err != nil || a.Kind() != engine.PathAddress {
		return "..", written
	}
	if strings.HasPrefix(written, "/") {
		target = r.outline.canonical(syntax.Clean(written))
		if syntax.Within(target, r.move.From) {
			return target, r.moved(written, target)
		}
		return target, written
	}
	target = r.outline.canonical(syntax.Follow(holder, written))
	newHolder, newTarget := r.move.Apply(holder), r.move.Apply(target)
	if newHolder == holder && newTarget == target || syntax.Follow(newHolder, written) == newTarget {
		return target, written
	}
	return target, syntax.Relative(newHolder, newTarget)
}
