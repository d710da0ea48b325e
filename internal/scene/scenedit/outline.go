package scenedit

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// top is the path of a prefab's root, and of what a scene is loaded under.
const top = "."

// The tables at the top of a file.
const (
	rootKey     = "root"
	entityKey   = "entity"
	overrideKey = "override"
	connectKey  = "connect"
)

// table is a [root], [[entity]], [[override]] or [[connect]].
type table struct {
	file  *file
	node  *tomldoc.Node
	at    tomledit.Path
	kind  string
	index int    // within its array
	path  string // as written, cleaned
}

// file is the tables of a scene or prefab, as far as they can be told without knowing the components.
type file struct {
	name   string
	tables map[string][]*table // by kind
	top    *branch
}

// branch holds what one file says at one path.
type branch struct {
	tables   []*table // the declaration, then the overrides
	children map[string]*branch
	moves    []relocation // at the top of a file: from each former path that a `was` gives
}

func readFile(doc *tomldoc.Doc) *file {
	f := &file{name: doc.Name, tables: map[string][]*table{}, top: &branch{}}
	for _, kind := range []string{rootKey, entityKey, overrideKey, connectKey} {
		n := member(doc.Root, kind, nil)
		if n == nil {
			continue
		}
		at := tomledit.Path{}.Key(n.Key)
		if kind == rootKey {
			f.add(&table{file: f, node: n, at: at, kind: kind, path: top})
			continue
		}
		for i, element := range slices.Collect(n.All()) {
			if element.Kind == tomldoc.Table && n.Kind == tomldoc.Array {
				f.add(&table{file: f, node: element, at: at.At(i), kind: kind, index: i, path: cleanPath(text(setting(element, "path")))})
			}
		}
	}
	return f
}

func (f *file) add(t *table) {
	f.tables[t.kind] = append(f.tables[t.kind], t)
	if t.kind == connectKey {
		return
	}
	for _, former := range texts(setting(t.node, "was")) {
		if strings.HasPrefix(former, "/") {
			f.top.moves = append(f.top.moves, relocation{cleanPath(former), t.path})
		}
	}
	b := f.top
	for _, name := range segments(t.path) {
		if b.children[name] == nil {
			if b.children == nil {
				b.children = map[string]*branch{}
			}
			b.children[name] = &branch{}
		}
		b = b.children[name]
	}
	b.tables = append(b.tables, t)
}

// entities returns the tables that describe entities.
func (f *file) entities() []*table {
	return slices.Concat(f.tables[rootKey], f.tables[entityKey], f.tables[overrideKey])
}

// outline finds entities in a file and in the prefabs that it builds on. It reads those only as far as it is asked.
type outline struct {
	own   *file
	files fs.FS
	read  map[string]*file
}

// entity is what all files say about one entity.
type entity struct {
	path     string
	branches []*branch // the innermost prefab's first
	tables   []*table  // likewise
}

// find returns the entity at a path from the top, which may hold former names, or nil.
func (o *outline) find(p string) *entity {
	return o.follow(o.gather(top, []*branch{o.own.top}), p, true)
}

// follow returns the entity at a path from e. With moves, the path may be a former one within a file whose top lies on the way.
func (o *outline) follow(e *entity, p string, moves bool) *entity {
	if e == nil || p == top {
		return e
	}
	name, rest, _ := strings.Cut(p, "/")
	if found := o.follow(o.child(e, name), path.Clean(rest), moves); found != nil || !moves {
		return found
	}
	for _, b := range e.branches {
		for _, m := range b.moves {
			if within(p, m.from) {
				return o.follow(e, m.apply(p), false)
			}
		}
	}
	return nil
}

// canonical returns p with today's names, as far as it leads somewhere.
func (o *outline) canonical(p string) string {
	if e := o.find(p); e != nil {
		return e.path
	}
	if p == ".." || strings.HasPrefix(p, "../") {
		return p
	}
	return path.Join(o.canonical(path.Dir(p)), path.Base(p))
}

func (o *outline) child(parent *entity, name string) *entity {
	if e := o.named(parent, name); e != nil {
		return e
	}
	for _, b := range parent.branches {
		for _, other := range sortedKeys(b.children) {
			if slices.ContainsFunc(b.children[other].tables, func(t *table) bool { return slices.Contains(texts(setting(t.node, "was")), name) }) {
				return o.named(parent, other)
			}
		}
	}
	return nil
}

func (o *outline) named(parent *entity, name string) *entity {
	var branches []*branch
	var former []string
	for _, b := range parent.branches {
		for _, spelling := range append([]string{name}, former...) {
			if c := b.children[spelling]; c != nil && (spelling == name || !c.declared()) {
				branches = append(branches, c)
				for _, t := range c.tables {
					former = append(former, texts(setting(t.node, "was"))...)
				}
			}
		}
	}
	e := o.gather(path.Join(parent.path, name), branches)
	if !slices.ContainsFunc(e.tables, func(t *table) bool { return t.kind == entityKey }) {
		return nil
	}
	return e
}

func (b *branch) declared() bool { return len(b.tables) > 0 && b.tables[0].kind != overrideKey }

// gather lays branches over each other, each on the prefab that it names. A deletion drops what came before its file.
func (o *outline) gather(p string, branches []*branch) *entity {
	e := &entity{path: p}
	for _, b := range branches {
		if slices.ContainsFunc(b.tables, deletes) {
			e.branches, e.tables = nil, nil
			if !b.declared() {
				continue
			}
		}
		o.lay(e, b, nil)
	}
	return e
}

func deletes(t *table) bool {
	n := setting(t.node, "delete")
	return n != nil && n.Bool()
}

func (o *outline) lay(e *entity, b *branch, chain []*file) {
	if b.declared() {
		t := b.tables[0]
		if base := o.prefab(t.file.name, text(setting(t.node, "prefab"))); base != nil && !slices.Contains(chain, base) {
			o.lay(e, base.top, append(chain, base))
		}
	}
	e.branches = append(e.branches, b)
	e.tables = append(e.tables, slices.DeleteFunc(slices.Clone(b.tables), deletes)...)
}

// prefab reads the file that another names, and returns nil if it cannot.
func (o *outline) prefab(from, written string) *file {
	name, err := codec.JoinPath(path.Dir(from), written)
	if written == "" || err != nil {
		return nil
	}
	f, known := o.read[name]
	if !known {
		if data, err := tomldoc.ReadFile(o.files, name); err == nil {
			if doc, _ := tomldoc.Parse(name, data); doc != nil {
				f = readFile(doc)
			}
		}
		o.read[name] = f
	}
	return f
}

// member finds a key by its exact or else a loose spelling, among the values that fit, if that is given.
func member(t *tomldoc.Node, key string, fits func(*tomldoc.Node) bool) *tomldoc.Node {
	var loose *tomldoc.Node
	for m := range t.All() {
		switch {
		case t.Kind != tomldoc.Table || fits != nil && !fits(m):
		case m.Key == key:
			return m
		case loose == nil && names.Fold(m.Key) == names.Fold(key):
			loose = m
		}
	}
	return loose
}

// setting returns one of an entity's own keys, which unlike a component is never a table.
func setting(t *tomldoc.Node, key string) *tomldoc.Node {
	return member(t, key, func(n *tomldoc.Node) bool { return !isTable(n) })
}

func isTable(n *tomldoc.Node) bool { return n != nil && n.Kind == tomldoc.Table }

func text(n *tomldoc.Node) string {
	if n == nil || n.Kind != tomldoc.String {
		return ""
	}
	return n.Text
}

// texts reads a string or an array of them.
func texts(n *tomldoc.Node) []string {
	var all []string
	if s := text(n); s != "" {
		all = append(all, s)
	}
	for m := range n.All() {
		all = append(all, text(m))
	}
	return all
}
