package scenedit

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// Copied entities are their tables as the file has them, with paths that still start at its top. So a reference that leaves them
// still says where it led. Only the paths of files change: they start at the project's root.

// Copy returns subtrees as TOML, with the overrides and the connections that concern them. What a prefab brings is written out.
func (d *Document) Copy(paths []string) (string, error) {
	c := *d
	o, all, err := c.declare(paths)
	if err != nil {
		return "", fmt.Errorf("%s: cannot copy: %w", d.Name(), err)
	}
	r := &transfer{from: &c, tree: o, place: moves(nil), file: func(written string) string {
		if name, err := codec.JoinPath(path.Dir(d.Name()), written); err == nil && written != "" {
			return "/" + name
		}
		return written
	}}
	var blocks []string
	for _, kind := range syntax.Tables() {
		// A reference keeps an alias, but the end of a connection must be told to lie within the text or outside it.
		r.byPath = func(name, _ string) bool { return kind == syntax.Connect || !isAlias(name) }
		for _, t := range o.within(kind, all) {
			x := r.excerpt(t).As(string(kind), true)
			x.Delete(x.At.Key(spelling(x.Table(), syntax.KeyWas)))
			if x.Table().Len > 1 || kind != syntax.Override {
				blocks = append(blocks, x.Text())
			}
		}
	}
	return strings.Join(blocks, "\n"), nil
}

// spelling returns one of an entity's own keys as its table has it.
func spelling(t *tomldoc.Node, key syntax.Role) string {
	if n := key.In(t); n != nil {
		return n.Key
	}
	return key.Key()
}

// declare unpacks instances until the file itself declares each of some entities.
func (d *Document) declare(paths []string) (*outline, subtrees, error) {
	for {
		o := d.outline()
		tops, all, err := o.choose(paths)
		if err != nil {
			return nil, nil, err
		}
		i := slices.IndexFunc(tops, func(e *entity) bool { return o.declarer(e.path).path != e.path })
		if i < 0 {
			return o, all, nil
		}
		if err := errors.Join(d.unpack(o, tops[i]), d.editor.Err()); err != nil {
			return nil, nil, err
		}
	}
}

// Pasted is what [Document.Paste] has done.
type Pasted struct {
	Paths []string // of the new entities that are below no other
	Notes []string // what could not be kept
}

// Paste adds the entities in a text such as [Document.Copy] returns, as the last children of parent. A name that is taken gets
// a number, and an alias or an id that is taken is dropped.
func (d *Document) Paste(text, parent string) (Pasted, error) {
	var pasted Pasted
	err := d.edit("paste into", syntax.SpellPath(parent), func(o *outline, e *entity) error {
		source, tops, err := d.readCopied(text)
		if err != nil {
			return err
		}
		p := placing{from: source, tree: source.outline(), to: map[string]string{}, all: subtrees{}}
		free := o.namer()
		for _, top := range tops {
			p.to[top], p.all[top] = free(syntax.Join(e.path, path.Base(top))), true
			pasted.Paths = append(pasted.Paths, p.to[top])
		}
		end := o.endOf(e.path)
		p.index = func(kind syntax.Table, _ string) int {
			if kind == syntax.Entity {
				return end
			}
			return len(o.own.tables[kind])
		}
		pasted.Notes, err = d.place(o, p, pasted.Paths)
		return err
	})
	if err != nil {
		return Pasted{}, err
	}
	return pasted, nil
}

// readCopied checks a text, and returns it as a file beside d, with the paths of its outermost entities.
func (d *Document) readCopied(text string) (source *Document, tops []string, err error) {
	const wanted = "copy entities, or TOML that has [[entity]] tables"
	if _, err := tomldoc.Parse("clipboard", []byte(text)); err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		return nil, nil, fmt.Errorf("the clipboard holds no TOML (%s); %s", first, wanted)
	}
	source = &Document{files: d.files, catalog: d.catalog}
	source.editor, _ = tomledit.New(d.Name(), []byte(text)) // It has just parsed.
	doc := source.editor.Doc()
	for n := range doc.Root.All() {
		switch {
		case n == syntax.Root.In(doc):
			return nil, nil, errors.New("the clipboard holds a whole prefab; save it as a file, and drag that in")
		case n == syntax.Member(doc.Root, syntax.FormatKey) && n.Kind == tomldoc.Integer && n.Int() == syntax.Format:
		case !slices.ContainsFunc(syntax.Tables(), func(kind syntax.Table) bool { return n == kind.In(doc) }):
			return nil, nil, fmt.Errorf("the clipboard has the key %q, which is no entity; %s", n.Key, wanted)
		default:
			for range syntax.Elements(n, func(_ int32, format string, args ...any) { err = fmt.Errorf(format, args...) }) {
			}
		}
	}
	if err != nil {
		return nil, nil, fmt.Errorf("in the clipboard, %w", err)
	}
	tops, err = topsOf(readFile(doc))
	if err == nil && len(tops) == 0 {
		err = errors.New("the clipboard holds no entity; " + wanted)
	}
	return source, tops, err
}

// topsOf returns the paths of the entities that are below no other, and refuses a table that cannot be placed.
func topsOf(f *file) (tops []string, err error) {
	all := subtrees{}
	for _, t := range f.entities() {
		written, _ := t.kind.Path(syntax.Text(syntax.KeyPath.In(t.node)))
		switch err := syntax.CheckPath(written); {
		case err != nil:
			return nil, fmt.Errorf("the path %.80q of an %s in the clipboard is unfit: %w", written, t.kind.Header(), err)
		case t.kind == syntax.Override && !all.hold(t.path):
			return nil, fmt.Errorf("the clipboard overrides %q, and does not hold that entity; copy its instance", t.path)
		case t.kind == syntax.Entity && all[t.path]:
			return nil, fmt.Errorf("the clipboard has two entities %q; give each its own path", t.path)
		case t.kind == syntax.Entity:
			tops, all[t.path] = append(tops, t.path), true
		}
	}
	return slices.DeleteFunc(tops, func(p string) bool { return all.hold(syntax.Parent(p)) }), nil
}
