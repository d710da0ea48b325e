package scenedit

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// namer returns a function that gives a path if it is free, and otherwise with the next free number. It gives none twice.
func (o *outline) namer() func(string) string {
	given, last := map[string]bool{}, map[string]int{}
	return func(p string) string {
		stem, number := numbered(p)
		for given[p] || o.find(p) != nil {
			number = max(number, last[stem]) + 1
			p, last[stem] = stem+strconv.Itoa(number), number
		}
		given[p] = true
		return p
	}
}

// placing is subtrees of a file or a text, on their way into a file.
type placing struct {
	from  *Document
	tree  *outline
	all   subtrees
	to    map[string]string                       // the new path of each top
	index func(kind syntax.Table, top string) int // where a top's tables go
}

// place writes subtrees into d, at the paths tops, and tells what could not be kept.
func (d *Document) place(o *outline, p placing, tops []string) (notes []string, err error) {
	taken := func(name string) bool {
		_, ok := o.named(name)
		return ok
	}
	inside := p.tree.namesWithin(p.all)
	r := &transfer{from: p.from, tree: &outline{own: p.tree.own, top: p.tree.top, names: inside}, place: moves(p.to)}
	r.byPath = func(name, _ string) bool { return taken(name) || !isAlias(name) }
	r.unknown = func(holder, written, target string) bool {
		if p.all.hold(target) || syntax.Leaves(target) && p.from == d || o.find(target) != nil {
			return false
		}
		if now := syntax.Follow(r.place(holder), written); !syntax.Leaves(now) && o.find(now) == nil {
			notes = append(notes, fmt.Sprintf("%s refers to %q, which is not in %s", r.place(holder), written, d.Name()))
		}
		return true
	}
	if p.from != d {
		r.file = func(written string) string {
			if name, err := codec.JoinPath(".", written); err == nil && strings.HasPrefix(written, "/") {
				return codec.RelativePath(path.Dir(d.Name()), name)
			}
			return written
		}
	}
	added := map[syntax.Table]map[int][]*tomledit.Excerpt{}
	for _, kind := range syntax.Tables() {
		added[kind] = map[int][]*tomledit.Excerpt{}
		for _, t := range p.tree.own.tables[kind] {
			top, held := r.tree.topFor(t, p.all)
			if lost := d.missingEnd(o, r.tree.ends(t), p.all); lost != "" && (held || p.from != d) {
				notes = append(notes, fmt.Sprintf("a connection was left out, since %s has no %s", d.Name(), lost))
				continue
			} else if !held && p.from == d {
				continue
			}
			x := r.excerpt(t)
			for _, key := range []syntax.Role{syntax.KeyID, syntax.KeyAlias, syntax.KeyWas} {
				if key.In(t.node) != nil && (key == syntax.KeyWas || taken(nameIn(t.node, key))) {
					x.Delete(x.At.Key(spelling(t.node, key)))
				}
			}
			if i := p.index(kind, top); x.Table().Len > 1 || kind != syntax.Override {
				added[kind][i] = append(added[kind][i], x)
			}
		}
	}
	for _, kind := range syntax.Tables() {
		d.editor.InsertAll(d.array(kind)[0].Key, added[kind])
	}
	return notes, cmp.Or(d.editor.Err(), d.dropTakenAliases(o, tops))
}

// namesWithin returns the paths of the entities within subtrees that have ids or aliases, by those names.
func (o *outline) namesWithin(s subtrees) map[string]string {
	o.named("")
	within := map[string]string{}
	for name, p := range o.names {
		if s.hold(p) {
			within[name] = p
		}
	}
	for _, t := range o.own.entities() { // A text's entities are not in its tree unless their parents are.
		if alias := nameIn(t.node, syntax.KeyAlias); alias != "" && s.hold(t.path) {
			within[alias] = t.path
		}
	}
	return within
}

// missingEnd names an end outside the subtrees that the file does not have, if there is one.
func (d *Document) missingEnd(o *outline, ends []end, s subtrees) string {
	for _, end := range ends {
		p := end.path
		if named, ok := o.named(end.Entity); ok {
			p = named
		}
		if e := o.find(p); !s.hold(end.path) && (e == nil || !d.has(e.tables, syntax.SplitNested(end.Component))) {
			return end.Entity + ":" + end.Component
		}
	}
	return ""
}

// DuplicateAll writes each of some subtrees again after itself, and returns the copies' paths. What leads from one to another
// leads from copy to copy. Its time grows with the file's size plus their number.
func (d *Document) DuplicateAll(paths []string) (copies []string, err error) {
	err = d.change(func(o *outline) error {
		tops, all, err := o.choose(paths)
		if err != nil {
			return fmt.Errorf("cannot duplicate: %w", err)
		}
		p, free := placing{from: d, tree: o, all: all, to: map[string]string{}}, o.namer()
		for _, e := range tops {
			if _, err := o.declaration(e); err != nil {
				return fmt.Errorf("cannot duplicate %q: %w", e.path, err)
			}
			p.to[e.path] = free(e.path)
			copies = append(copies, p.to[e.path])
		}
		after := map[syntax.Table]map[string]int{}
		for _, kind := range syntax.Tables() {
			after[kind] = map[string]int{}
			for _, t := range o.own.tables[kind] {
				if top, ok := o.topFor(t, all); ok {
					after[kind][top] = t.index + 1
				}
			}
		}
		p.index = func(kind syntax.Table, top string) int { return after[kind][top] }
		_, err = d.place(o, p, copies)
		return err
	})
	if err != nil {
		return nil, err
	}
	return copies, nil
}
