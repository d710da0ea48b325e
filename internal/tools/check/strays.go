package check

import (
	"fmt"
	"path"
	"slices"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/messages"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Strays looks among TOML files that are neither scenes nor data for those that were meant to be data, which prefab.ListData
// would pass over. r is the report on the project's other files.
func (r Report) Strays(project *scene.Project, others map[string]*tomldoc.Doc) (faults tomldoc.Faults) {
	for name, doc := range others {
		dir := path.Dir(name)
		if r.used[name] || dir == messages.Folder {
			continue
		}
		beside := r.dataIn[dir]
		if dir == "." { // The root holds files of every kind.
			beside = nil
		}
		if fault, ok := strayFault(project, dir, doc, beside); ok {
			faults = append(faults, fault)
		}
	}
	return faults
}

// strayFault says why a file is not the data that it looks like. beside is a kind of data in its folder, or nil.
func strayFault(project *scene.Project, dir string, doc *tomldoc.Doc, beside *engine.Kind) (tomldoc.Fault, bool) {
	var kinds []string
	for _, kind := range project.Catalog.DataKinds() {
		kinds = append(kinds, kind.Name)
	}
	for n := range doc.Root.All() {
		near, ok := names.Suggest(n.Key, kinds)
		switch {
		case !ok:
		case beside == nil && n.Key[0] != near[0] && !hasKeysOf(project, near, n): // Other programs' tables are seldom capitalised.
		case n.Kind == tomldoc.Array && n.Form == tomldoc.Header:
			return doc.Faultf(n.KeyStart, "a data file holds one %s; write [%[1]s] in single brackets, and give each a file of its own", near), true
		case n.Kind == tomldoc.Table:
			return doc.Faultf(n.KeyStart, "there is no type of data %q; did you mean %q?", n.Key, near), true
		}
	}
	if base := syntax.Member(doc.Root, syntax.BaseKey); base != nil && base.Kind == tomldoc.String {
		name, _ := codec.JoinPath(dir, base.Text) // A path that is refused names no data.
		if kind, _ := project.DataKindOf(name); kind != nil {
			return doc.Faultf(base.KeyStart, "a variant needs its table too, even an empty one; write [%s] below %s", kind.Name, base.Key), true
		}
	}
	switch {
	case beside == nil:
		return tomldoc.Fault{}, false
	case hasKeysOf(project, beside.Name, doc.Root):
		return doc.Faultf(doc.Root.First.KeyStart, "these keys are in no table, so the file is not %s; write [%s] above them",
			names.WithArticle(beside.Name), beside.Name), true
	}
	return tomldoc.Fault{File: doc.Name, Warning: true,
		Message: fmt.Sprintf("this file is among data, but ListData passes over it; give it a table such as [%s], or move it", beside.Name)}, true
}

// hasKeysOf reports whether a table has keys, and a kind of data has them all.
func hasKeysOf(project *scene.Project, kindName string, table *tomldoc.Node) bool {
	kind, _ := project.Catalog.DataNamed(kindName)
	return table.Kind == tomldoc.Table && table.First != nil && !slices.ContainsFunc(slices.Collect(table.All()), func(n *tomldoc.Node) bool {
		i, _ := kind.Data.Keys.Find(n.Key)
		return i < 0
	})
}
