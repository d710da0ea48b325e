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
		d.dropWas(o, func(p, entry string) bool { return !old[p] && !inUse(path.Base(entry)) })
		return nil
	})
}

// DropClaimsTo comes before a rename or a move. If an earlier version of the project has an entity at the path, those that had left it
// by then lose it from their `was`, so that it goes on leading to the entity that had it last.
func (d *Document) DropClaimsTo(entityPath string, earlier fs.FS) error {
	claims := func(p, entry string) bool {
		former, _ := syntax.FormerPath(p, entry)
		return former == entityPath
	}
	claimants := func(o *outline) []*table {
		return slices.DeleteFunc(o.own.entities(), func(t *table) bool {
			return !slices.ContainsFunc(syntax.Texts(syntax.KeyWas.In(t.node)), func(entry string) bool { return claims(t.path, entry) })
		})
	}
	return d.change(func(o *outline) error {
		if len(claimants(o)) == 0 {
			return nil
		}
		older := map[string]bool{}
		if before, err := Read(earlier, d.Name()); err == nil && before.outline().at(entityPath) != nil { // Otherwise the path is new.
			for _, t := range claimants(before.outline()) {
				older[o.canonical(t.path)] = true
			}
		}
		d.dropWas(o, func(p, entry string) bool { return older[p] && claims(p, entry) })
		return nil
	})
}

// dropWas takes some entries out of the `was` of each entity, which drops gets by its path.
func (d *Document) dropWas(o *outline, drops func(p, entry string) bool) {
	excerpts := map[*table]*tomledit.Excerpt{}
	for _, t := range o.own.entities() {
		was := syntax.Texts(syntax.KeyWas.In(t.node))
		if kept := slices.DeleteFunc(slices.Clone(was), func(entry string) bool { return drops(o.canonical(t.path), entry) }); len(kept) < len(was) {
			x := d.editor.Excerpt(t.node)
			small := Document{editor: x.Editor}
			small.setList(x.At, syntax.KeyWas, kept)
			x.Editor, excerpts[t] = small.editor, x
		}
	}
	d.replace(o, excerpts)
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
