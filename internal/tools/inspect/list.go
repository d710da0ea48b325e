package inspect

import (
	"io/fs"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/files/overlay"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// maxListed bounds the walk through a project's folder, which may be any folder.
const maxListed = 20_000

// List returns the project's files as edited, but for hidden ones, test data and copies of unsaved edits.
func (ed *Editor) List() []string {
	names := slices.DeleteFunc(list(ed.Files), func(name string) bool { return copyName.MatchString(name) || ed.files[name] != nil })
	for name, f := range ed.files {
		if f.edited != nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Edited returns the project's files with the edits that have been made, saved or not. Reading it holds no file in memory.
func (ed *Editor) Edited() fs.FS {
	changed := map[string][]byte{}
	for name, f := range ed.files {
		changed[name] = f.edited
	}
	return pendingFiles{changed, ed.Files}
}

// ReadDir implements fs.ReadDirFS.
func (p pendingFiles) ReadDir(name string) ([]fs.DirEntry, error) {
	return overlay.ReadDir(p.changed, p.below, name)
}

func list(files fs.FS) []string {
	var names []string
	if files == nil {
		return nil
	}
	seen := 0
	_ = fs.WalkDir(files, ".", func(name string, d fs.DirEntry, err error) error {
		seen++
		switch {
		case seen > maxListed:
			return fs.SkipAll
		case err != nil || name == ".":
		case d.IsDir() && (d.Name()[0] == '.' || d.Name() == "testdata"):
			return fs.SkipDir
		case !d.IsDir() && d.Name()[0] != '.':
			names = append(names, name)
		}
		return nil //nolint:nilerr // What cannot be read is not listed.
	})
	return names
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
	return slices.DeleteFunc(ed.List(), func(name string) bool {
		if !isTOML(name) {
			return true
		}
		data, err := tomldoc.ReadFile(ed.Edited(), name)
		if err != nil {
			return true
		}
		doc, err := tomldoc.Parse(name, data)
		return err != nil || !syntax.IsPrefab(doc)
	})
}
