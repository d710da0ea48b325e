package scenedit

import (
	"cmp"
	"path"
	"slices"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// RenameFiles mends the paths in a scene, a prefab or a data asset for new names of the project's files, which may include its own.
// A scene or a prefab that is renamed lists its former path, by which saved games and Go code still find it. Any other TOML file
// stays as it is.
func (d *Document) RenameFiles(renamed map[string]string) error {
	doc, now := d.editor.Doc(), cmp.Or(renamed[d.Name()], d.Name())
	texts := map[*tomldoc.Node]string{}
	mend := func(class shape.Class, n *tomldoc.Node) {
		if class == shape.Ref || class == shape.Asset {
			texts[n] = respellPath(n.Text, d.Name(), now, renamed)
		}
	}
	if kind, table := scene.NewProject(d.catalog, nil).DataIn(doc); kind != nil {
		if base := syntax.Member(doc.Root, syntax.BaseKey); syntax.Text(base) != "" {
			mend(shape.Asset, base)
		}
		eachString(table, scope{data: kind.Component}, mend)
		d.editor.SetStrings(texts)
		return d.editor.Err()
	}
	f := readFile(doc)
	for _, t := range append(f.entities(), f.tables[syntax.Connect]...) {
		eachValue(d.catalog, t.kind, t.node, mend)
	}
	d.editor.SetStrings(texts)
	if len(f.byNode) > 0 || !slices.ContainsFunc(slices.Collect(doc.Root.All()), func(n *tomldoc.Node) bool { return !containsFolded(syntax.FileKeys(), n.Key) }) {
		d.mendFormerPaths(renamed, now)
	}
	return d.editor.Err()
}

// mendFormerPaths adds the file's old name to its list. A path that a rename leaves or takes leads to this file no longer.
func (d *Document) mendFormerPaths(renamed map[string]string, now string) {
	var list []string
	for _, entry := range syntax.Texts(d.formerFiles()) {
		former, _ := codec.JoinPath(path.Dir(d.Name()), entry) // One that is no path stays, for check to report.
		if former != now && renamed[former] == "" {
			list = append(list, respellPath(entry, d.Name(), now, nil))
		}
	}
	if now != d.Name() {
		list = append(list, "/"+d.Name())
	}
	d.setFormerFiles(list)
}
