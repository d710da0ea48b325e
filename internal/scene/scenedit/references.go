package scenedit

import (
	"fmt"
	"path"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// end is the from or the to of a [[connect]].
type end struct {
	node *tomldoc.Node
	path string // with today's names
	rest string // "Chase.Caught"
}

func (o *outline) ends(t *table) []end {
	var ends []end
	for _, key := range []string{"from", "to"} {
		n := setting(t.node, key)
		if p, rest, ok := strings.Cut(text(n), ":"); ok {
			ends = append(ends, end{n, o.canonical(cleanPath(p)), rest})
		}
	}
	return ends
}

// component returns the names of the end's component and of those that enclose it.
func (e end) component() []string {
	parts, _ := splitKey(e.rest[:max(strings.LastIndexByte(e.rest, '.'), 0)]) // a malformed end names none
	return parts
}

// rewrite collects the strings that must change for a subtree to stand somewhere else.
type rewrite struct {
	document *Document
	outline  *outline // of the file before the change
	move     relocation
	covered  bool              // whether `was` leads from every old path to the new one
	renamed  map[string]string // ids and aliases that no longer lead to the subtree, and the paths that they led to
	texts    map[*tomldoc.Node]string
	err      error
}

func (d *Document) rewriting(o *outline, move relocation) *rewrite {
	return &rewrite{document: d, outline: o, move: move, renamed: map[string]string{}, texts: map[*tomldoc.Node]string{}}
}

// moved returns a path's new text, with the leading "/" that it may have had.
func (r *rewrite) moved(written, p string) string {
	if strings.HasPrefix(written, "/") {
		return "/" + r.move.apply(p)
	}
	return r.move.apply(p)
}

func (r *rewrite) table(t *table) {
	if t.kind == connectKey {
		for _, end := range r.outline.ends(t) {
			if within(end.path, r.move.from) {
				r.texts[end.node] = r.moved(end.node.Text, end.path) + ":" + end.rest
			}
		}
		return
	}
	holder := r.outline.canonical(t.path)
	if n := setting(t.node, "path"); n != nil && within(holder, r.move.from) {
		r.texts[n] = r.moved(n.Text, holder)
	}
	for m := range t.node.All() {
		if isTable(m) {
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
	if n.Kind != tomldoc.String || known && (s.data == nil || shape.Of(s.data).Class != shape.Address) {
		return
	}
	target, changed := r.reference(holder, n.Text)
	switch {
	case changed == n.Text:
	case known || r.isUnmistakable(n.Text, target):
		r.texts[n] = changed
	case r.outline.find(target) != nil && !r.covered:
		r.err = fmt.Errorf("%s of %q is %q, which may be text or a reference; call Bind first, so that the document knows the components",
			key, holder, n.Text)
	}
}

// isUnmistakable reports whether a string is a reference whatever field holds it: a bare name may as well be text.
func (r *rewrite) isUnmistakable(written, target string) bool {
	if _, ok := r.renamed[written]; ok {
		return true
	}
	return (strings.Contains(written, "/") || written == "..") && r.outline.find(target) != nil
}

// reference returns where an address leads from holder, and the address that leads there after the move.
func (r *rewrite) reference(holder, written string) (target, changed string) {
	if target, ok := r.renamed[written]; ok {
		return target, Relative(r.move.apply(holder), r.move.apply(target))
	}
	if a, err := engine.ParseAddress(written); err != nil || a.Kind() != engine.PathAddress {
		return "..", written
	}
	if strings.HasPrefix(written, "/") {
		if target = r.outline.canonical(cleanPath(written)); within(target, r.move.from) {
			return target, r.moved(written, target)
		}
		return target, written
	}
	target = r.outline.canonical(path.Join(holder, written))
	newHolder, newTarget := r.move.apply(holder), r.move.apply(target)
	if newHolder == holder && newTarget == target || path.Join(newHolder, written) == newTarget {
		return target, written
	}
	return target, Relative(newHolder, newTarget)
}
