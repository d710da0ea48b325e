package inspect

import (
	"io/fs"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// maxListed bounds the walk through a project's folder, which may be any folder.
const maxListed = 20_000

// List returns the project's files as edited, but for hidden ones, test data and copies of unsaved edits.
func (ed *Editor) List() []string {
	names, _ := ed.listAll()
	return names
}

// listAll is List, and reports whether the project is small enough for that to be all.
func (ed *Editor) listAll() (names []string, complete bool) {
	names, complete = walk(ed.Files, isHidden)
	names = slices.DeleteFunc(names, func(name string) bool { return copyName.MatchString(name) || ed.files[name] != nil })
	for name, f := range ed.files {
		if f.edited != nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, complete
}

// Edited returns the project's files with the edits that have been made, saved or not. Reading it holds no file in memory.
func (ed *Editor) Edited() fs.FS {
	changed := map[string][]byte{}
	for name, f := range ed.files {
		changed[name] = f.edited
	}
	return pendingFiles{changed, ed.Files}
}

// isHidden reports whether //go:embed or check passes over a file or a folder with a name.
func isHidden(base string) bool { return base[0] == '.' || base == "testdata" }

func list(files fs.FS) []string {
	names, _ := walk(files, isHidden)
	return names
}

// walk lists the files but for those with a part of their path that is skipped. It stops short after maxListed.
func walk(files fs.FS, skipped func(base string) bool) (names []string, complete bool) {
	if files == nil {
		return nil, true
	}
	seen := 0
	_ = fs.WalkDir(files, ".", func(name string, d fs.DirEntry, err error) error {
		seen++
		switch {
		case seen > maxListed:
			return fs.SkipAll
		case err != nil || name == ".":
		case d.IsDir() && skipped(d.Name()):
			return fs.SkipDir
		case !d.IsDir() && !skipped(d.Name()):
			names = append(names, name)
		}
		return nil //nolint:nilerr // What cannot be read is not listed.
	})
	return names, seen <= maxListed
}

// DataFiles lists the project's data assets of a type. It reports false if that is no type of data.
func (ed *Editor) DataFiles(t reflect.Type) ([]string, bool) {
	wanted, ok := ed.project().Catalog.DataOf(t)
	if !ok {
		return nil, false
	}
	return slices.DeleteFunc(ed.List(), func(name string) bool {
		kind, _ := ed.project().DataKindOf(name)
		return kind != wanted
	}), true
}

// Prefabs lists the project's files that have a [root].
func (ed *Editor) Prefabs() []string {
	return ed.listTOML(syntax.IsPrefab)
}

// Openable lists the project's scenes and prefabs.
func (ed *Editor) Openable() []string {
	return ed.listTOML(func(doc *tomldoc.Doc) bool {
		return syntax.IsPrefab(doc) || syntax.Entity.In(doc) != nil || isBlank(doc) && !isLanguage(doc.Name)
	})
}

// isBlank reports whether a file has no more than an empty scene may.
func isBlank(doc *tomldoc.Doc) bool {
	return !slices.ContainsFunc(slices.Collect(doc.Root.All()), func(n *tomldoc.Node) bool {
		return n != syntax.Member(doc.Root, syntax.FormatKey) && n != syntax.Member(doc.Root, syntax.FormerPathsKey)
	})
}

// listTOML lists the TOML files that parse, and are wanted.
func (ed *Editor) listTOML(wanted func(*tomldoc.Doc) bool) []string {
	files := ed.Edited()
	return slices.DeleteFunc(ed.List(), func(name string) bool {
		if !isTOML(name) {
			return true
		}
		doc, err := parseFile(files, name)
		return err != nil || !wanted(doc)
	})
}

func parseFile(files fs.FS, name string) (*tomldoc.Doc, error) {
	data, err := tomldoc.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	return tomldoc.Parse(name, data)
}
