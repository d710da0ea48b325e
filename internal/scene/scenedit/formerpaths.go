package scenedit

import (
	"io/fs"
	"path"
	"slices"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// DropNewFormerPaths takes `was` from the entities that an earlier version of the project lacks, since nothing made for that can
// name them. An entry stays if its last name is in use.
func (d *Document) DropNewFormerPaths(earlier fs.FS, inUse func(name string) bool) error {
	return d.change(func(o *outline) error {
		old := map[string]bool{} // by today's paths
		var visit func(e *scene.Entity, p string)
		visit = func(e *scene.Entity, p string) {
			if present, ok := o.top.Resolve(p); ok {
				old[present] = true
			}
			for _, child := range e.Children {
				visit(child, syntax.Join(p, child.Name))
			}
		}
		if before, err := Read(earlier, d.Name()); err == nil { // Otherwise the file is new.
			visit(before.outline().top, syntax.Top)
		}
		excerpts := map[*table]*tomledit.Excerpt{}
		for _, t := range o.own.entities() {
			was := syntax.Texts(syntax.KeyWas.In(t.node))
			if len(was) == 0 || old[o.canonical(t.path)] {
				continue
			}
			if kept := slices.DeleteFunc(slices.Clone(was), func(entry string) bool { return !inUse(path.Base(entry)) }); len(kept) < len(was) {
				x := d.editor.Excerpt(t.node)
				small := Document{editor: x.Editor}
				small.setList(x.At, syntax.KeyWas, kept)
				x.Editor, excerpts[t] = small.editor, x
			}
		}
		d.replace(o, excerpts)
		return nil
	})
}

// DropFormerFiles takes some paths, from the project's root, out of the file's own list of former paths.
func (d *Document) DropFormerFiles(drops func(name string) bool) error {
	d.setFormerFiles(slices.DeleteFunc(syntax.Texts(d.formerFiles()), func(entry string) bool {
		former, err := codec.JoinPath(path.Dir(d.Name()), entry)
		return err == nil && drops(former)
	}))
	return d.editor.Err()
}

func (d *Document) formerFiles() *tomldoc.Node {
	return syntax.Member(d.editor.Doc().Root, syntax.FormerPathsKey)
}

func (d *Document) setFormerFiles(list []string) {
	at, written := tomledit.Path{}.Key(syntax.FormerPathsKey), d.formerFiles()
	if written != nil {
		at = tomledit.Path{}.Key(written.Key)
	}
	switch {
	case slices.Equal(list, syntax.Texts(written)):
	case len(list) == 0:
		d.editor.Delete(at)
	default:
		d.editor.Set(at, tomldoc.NewStrings(list))
	}
}
