package scenedit

import (
	"slices"

	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// table is a [root], [[entity]], [[override]] or [[connect]].
type table struct {
	file  *file
	node  *tomldoc.Node
	at    tomledit.Path
	kind  syntax.Table
	index int    // within its array
	path  string // as written, cleaned
}

func (t *table) deletes() bool { return t.kind == syntax.Override && syntax.Deletes(t.node) }

// file is the tables of a scene or prefab.
type file struct {
	name   string
	tables map[syntax.Table][]*table
	byNode map[*tomldoc.Node]*table
	byPath map[string][]*table // those that describe entities
}

func readFile(doc *tomldoc.Doc) *file {
	f := &file{name: doc.Name, tables: map[syntax.Table][]*table{}, byNode: map[*tomldoc.Node]*table{}, byPath: map[string][]*table{}}
	add := func(t *table) { f.tables[t.kind], f.byNode[t.node] = append(f.tables[t.kind], t), t }
	for _, kind := range syntax.Tables() {
		n := kind.In(doc)
		switch {
		case n == nil:
		case kind == syntax.Root:
			add(&table{file: f, node: n, at: placeOf(doc, kind), kind: kind, path: syntax.Top})
		default:
			at := placeOf(doc, kind)
			for i, element := range syntax.Elements(n, func(int32, string, ...any) {}) {
				add(&table{file: f, node: element, at: at.At(i), kind: kind, index: i, path: syntax.Clean(syntax.Text(syntax.KeyPath.In(element)))})
			}
		}
	}
	for _, t := range f.entities() {
		f.byPath[t.path] = append(f.byPath[t.path], t)
	}
	return f
}

// placeOf returns where a file has, or would have, its tables of a kind.
func placeOf(doc *tomldoc.Doc, kind syntax.Table) tomledit.Path {
	if n := kind.In(doc); n != nil {
		return tomledit.Path{}.Key(n.Key)
	}
	return tomledit.Path{}.Key(string(kind))
}

// entities returns the tables that describe entities.
func (f *file) entities() []*table {
	return slices.Concat(f.tables[syntax.Root], f.tables[syntax.Entity], f.tables[syntax.Override])
}

// outline finds the entities of one version of the edited file, and the tables that write each. The tree is the loader's, so the
// two agree on what prefabs bring, what overrides delete and where former names lead.
type outline struct {
	own      *file
	top      *scene.Entity
	outliner scene.Outliner
	files    map[*tomldoc.Doc]*file
	names    map[string]string // see named; nil until it is needed
}

func newOutline(outliner scene.Outliner, doc *tomldoc.Doc) *outline {
	own := readFile(doc)
	return &outline{own: own, top: outliner.Outline(doc), outliner: outliner, files: map[*tomldoc.Doc]*file{doc: own}}
}

// entity is what all files say about one entity.
type entity struct {
	path   string
	tables []*table // the innermost prefab's first
}

// find returns the entity at a path from the top, which may hold former names, or nil.
func (o *outline) find(p string) *entity {
	if e := o.at(p); e != nil {
		return e
	}
	return o.at(o.canonical(p))
}

// at returns the entity that has a path today, or nil. It adds the file's tables with that path that the loader refuses, such as
// an [[entity]] before its parent's, so that an edit can mend them.
func (o *outline) at(p string) *entity {
	e, placed := &entity{path: p}, o.top.Find(p)
	for layer := placed; layer != nil; layer = layer.Base {
		if o.files[layer.Doc] == nil {
			o.files[layer.Doc] = readFile(layer.Doc)
		}
		if t := o.files[layer.Doc].byNode[layer.Table]; t != nil { // The top of a scene has none.
			e.tables = append(e.tables, t)
		}
	}
	slices.Reverse(e.tables)
	exists := placed != nil
	for _, t := range o.own.byPath[p] {
		exists = exists || t.kind == syntax.Entity
		if p != syntax.Top && !t.deletes() && !slices.Contains(e.tables, t) {
			e.tables = append(e.tables, t)
		}
	}
	if !exists {
		return nil
	}
	return e
}

// canonical returns p with today's names, as far as it leads somewhere.
func (o *outline) canonical(p string) string {
	if syntax.Leaves(p) {
		return p
	}
	if present, ok := o.top.Resolve(p); ok {
		return present
	}
	parent, name := syntax.Split(p)
	return syntax.Join(o.canonical(parent), name)
}

// EntityAt returns the path of the entity whose table a line of the file is in or after. For a connection it is the sender.
func (d *Document) EntityAt(line int) (p string, ok bool) {
	o, nearest := d.outline(), 0
	for _, t := range o.own.byNode {
		at, _ := d.editor.Doc().Position(t.node.Start)
		if at > line || at <= nearest {
			continue
		}
		p, ok, nearest = o.canonical(t.path), true, at
		if ends := o.ends(t); len(ends) > 0 {
			p = ends[0].path
		}
	}
	return p, ok
}
