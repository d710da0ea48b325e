package scenedit

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/files/overlay"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// Extract takes subtrees out into a new prefab, and leaves an instance of it in their place. It returns the instance's path, and the
// content of the file name. One entity becomes the root. Several, which must have one parent, get a root that is named after the file.
//
// What only one instance can have stays in this file: the position, ids, aliases and former paths. A reference that leads out is
// written in both, since only this file's is mended when its target moves.
func (d *Document) Extract(paths []string, name string) (instancePath string, prefab []byte, err error) {
	err = d.change(func(o *outline) error {
		tops, _, err := o.choose(paths)
		if err != nil {
			return fmt.Errorf("cannot make a prefab: %w", err)
		}
		for _, e := range tops {
			if _, err := o.declaration(e); err != nil {
				return fmt.Errorf("cannot make a prefab of %q: %w", e.path, err)
			}
		}
		switch len(tops) {
		case 0:
			return errors.New("cannot make a prefab of nothing")
		case 1:
			instancePath = tops[0].path
		default:
			instancePath, err = d.group(o, tops, engine.FitName(strings.TrimSuffix(path.Base(name), path.Ext(name))))
			if err != nil {
				return err
			}
			o = newOutline(o.outliner, d.editor.Doc())
		}
		prefab, err = d.extract(o, instancePath, name)
		return err
	})
	return instancePath, prefab, err
}

// group puts siblings below a new entity, which takes the place of the first.
func (d *Document) group(o *outline, tops []*entity, name string) (string, error) {
	parent := syntax.Parent(tops[0].path)
	group, to, first := o.namer()(syntax.Join(parent, name)), map[string]string{}, len(o.own.tables[syntax.Entity])
	var formers []tableEdit
	for _, e := range tops {
		if syntax.Parent(e.path) != parent {
			return "", fmt.Errorf("cannot make one prefab of %q and %q, which have different parents; move them under one", tops[0].path, e.path)
		}
		to[e.path], first = syntax.Join(group, path.Base(e.path)), min(first, o.declarer(e.path).index)
		if syntax.IsPrefab(d.editor.Doc()) { // The files that hold this one may override the entity.
			former := tomldoc.NewStrings([]string{"/" + e.path})
			parts := []string{syntax.KeyWas.Key()}
			formers = append(formers, tableEdit{path: to[e.path], parts: parts, writes: true, run: func(t openTable) error { return t.merge(parts, former) }})
		}
	}
	r, texts := &transfer{from: d, tree: o, place: moves(to)}, map[*tomldoc.Node]string{}
	for _, t := range append(o.own.entities(), o.own.tables[syntax.Connect]...) {
		if !t.deletes() || to[t.path] == "" { // One that makes room for a top stays.
			maps.Copy(texts, r.texts(t))
		}
	}
	d.editor.SetStrings(texts)
	d.insert(syntax.Entity, first, syntax.NewTable(group))
	return group, d.editTables(newOutline(o.outliner, d.editor.Doc()), formers)
}

// extract moves the subtree at top, which the file declares, into the file name.
func (d *Document) extract(o *outline, top, name string) ([]byte, error) {
	all, declared := subtrees{top: true}, o.own.byNode[o.declarer(top).node]
	r := &transfer{from: d, tree: o, place: into(top), file: rebase(d.Name(), name)}
	excerpts := map[*table]*tomledit.Excerpt{}
	var (
		blocks []string
		edits  []tableEdit
	)
	for _, kind := range syntax.Tables() {
		r.byPath = func(name, p string) bool { return all.hold(p) || !isAlias(name) }
		for _, t := range o.within(kind, all) {
			outward := r.leaving(t, all.hold)
			if kind == syntax.Connect && (slices.ContainsFunc(o.ends(t), func(e end) bool { return !all.hold(e.path) }) || slices.Contains(slices.Collect(maps.Values(outward)), true)) {
				continue
			}
			x, p := r.excerpt(t), o.canonical(t.path)
			excerpts[t] = nil
			if kind != syntax.Connect {
				stays := staysBehind(p == top)
				edits = append(edits, merged(d.editor.Excerpt(t.node), p, func(parts []string, n *tomldoc.Node) bool {
					return stays(parts, n) || outward[tomldoc.Key(parts...)]
				})...)
				d.pruneKeeping(x, stays)
			}
			switch {
			case t == declared:
				x.Delete(x.At.Key(spelling(t.node, syntax.KeyPath)))
				blocks = slices.Insert(blocks, 0, x.As(string(syntax.Root), false).Text())
			case x.Table().Len > 1 || kind != syntax.Override:
				blocks = append(blocks, x.As(string(kind), true).Text())
			}
			if err := x.Err(); err != nil {
				return nil, err
			}
		}
	}
	old := d.editor.Excerpt(declared.node)
	instance := old.Emptied()
	instance.Set(instance.At.Key(syntax.KeyPath.Key()), tomldoc.NewString(top))
	instance.Comment(instance.At.Key(syntax.KeyPath.Key()), old.CommentAfter(syntax.KeyPath.In(old.Table())))
	instance.Set(instance.At.Key(syntax.KeyPrefab.Key()), tomldoc.NewString(codec.RelativePath(path.Dir(d.Name()), name)))
	excerpts[declared] = instance
	prefab := d.likeOwn(strings.Join(blocks, "\n"))
	d.replace(o, excerpts)
	if err := d.editor.Err(); err != nil {
		return nil, err
	}
	d.files = &overlay.FS{Memory: map[string][]byte{name: prefab}, Below: []fs.FS{d.files}}
	return prefab, d.editTables(d.outline(), edits)
}

// staysBehind returns the filter for the keys that a new prefab leaves to its first instance.
func staysBehind(isRoot bool) keyFilter {
	return func(parts []string, n *tomldoc.Node) bool {
		switch role, isSetting := roleOf(parts, n); {
		case !isSetting:
			return isRoot && isTransform(parts, "position")
		case role == syntax.KeyWas:
			return isRoot || slices.ContainsFunc(syntax.Texts(n), func(former string) bool { return strings.HasPrefix(former, "/") })
		default:
			return role == syntax.KeyID || role == syntax.KeyAlias && syntax.Alias(n.Text) != ""
		}
	}
}

// pruneKeeping is prune, but leaves the table of a component that loses all its keys.
func (d *Document) pruneKeeping(x *tomledit.Excerpt, chosen keyFilter) {
	for n := range x.Table().All() {
		emptied := syntax.IsTable(n) && n.Len > 0
		eachLeaf(n, []string{n.Key}, func(parts []string, leaf *tomldoc.Node) { emptied = emptied && chosen(parts, leaf) })
		if emptied {
			x.Set(x.At.Key(n.Key), &tomldoc.Node{})
		}
	}
	prune(x, chosen)
}

// likeOwn returns the bytes of a new file, with the line ends that d has.
func (d *Document) likeOwn(text string) []byte {
	if strings.Contains(d.editor.Doc().Text, "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(text)
}

// Variant returns the content of a new file name whose root builds on d and changes nothing.
func (d *Document) Variant(name string) []byte {
	base := tomldoc.Quote(codec.RelativePath(path.Dir(name), d.Name()))
	return d.likeOwn(syntax.Root.Header() + "\n" + syntax.KeyPrefab.Key() + " = " + base + "\n")
}
