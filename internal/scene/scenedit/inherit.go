package scenedit

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// copyArray prepares for a key that leads into an array of a prefab: an override replaces an array whole.
// A vector's x or y needs no copy, and so leaves the other to the prefab.
func (d *Document) copyArray(o *outline, e *entity, at tomledit.Path, parts []string) {
	for n := d.locate(d.editor.Get(at), at, parts).depth + 1; n < len(parts); n++ {
		if t, p := d.lastWritten(e, parts[:n]); t != nil && p.node.Kind == tomldoc.Array && !isAxis(parts[n]) {
			d.editor.Set(d.locate(d.editor.Get(at), at, parts[:n]).at, d.rebaseValue(o, e, t, p.node, p.scope))
			return
		}
	}
}

func isAxis(part string) bool { return names.Fold(part) == "x" || names.Fold(part) == "y" }

// lastWritten returns the table that has the last word on a key, or nil if the default has.
func (d *Document) lastWritten(e *entity, parts []string) (*table, place) {
	for _, t := range slices.Backward(e.tables) {
		if p := d.locate(t.node, nil, parts); p.node != nil {
			return t, p
		}
		if d.removes(t, parts) {
			break
		}
	}
	return nil, place{}
}

// rebaseValue returns a value of e's table t as the edited file must write it: file paths, and references that start with "/",
// are relative to the file that wrote them.
func (d *Document) rebaseValue(o *outline, e *entity, t *table, n *tomldoc.Node, s scope) *tomldoc.Node {
	own := *n
	switch n.Kind {
	case tomldoc.Table, tomldoc.Array:
		own = tomldoc.Node{Kind: n.Kind}
		for m := range n.All() {
			_, inner := s.enter(m.Key)
			own.Append(d.rebaseValue(o, e, t, m, inner))
		}
	case tomldoc.String:
		own = *tomldoc.NewString(d.rebaseText(o, e, t, n.Text, s))
	default:
	}
	own.Key, own.Next = n.Key, nil
	return &own
}

// rebaseText goes by the field's type. Without one, it takes a string for a path if something is there.
func (d *Document) rebaseText(o *outline, e *entity, t *table, written string, s scope) string {
	class := shape.String
	if s.data != nil {
		class = classOf(s.data)
	}
	if strings.HasPrefix(written, "/") {
		way := syntax.Relative(t.path, syntax.Clean(written))
		if class == shape.Address || s.data == nil && o.find(syntax.Follow(e.path, way)) != nil {
			return way
		}
		return written
	}
	name, err := codec.JoinPath(path.Dir(t.file.name), written)
	if err != nil || written == "" || path.Dir(t.file.name) == path.Dir(d.Name()) {
		return written
	}
	if info, err := fs.Stat(d.files, name); class == shape.Ref || class == shape.Asset || s.data == nil && err == nil && !info.IsDir() {
		return codec.RelativePath(path.Dir(d.Name()), name)
	}
	return written
}

// maxAliases keeps aliased quick on files that expand to more entities than would load.
const maxAliases = 100_000

// aliased lists the paths from e of the entities in its subtree that have an alias. Instances of one prefab share their
// subtrees, so known keeps the answer for each.
func aliased(e *scene.Entity, known map[*scene.Entity][]string) (paths []string) {
	if paths, ok := known[e]; ok || e == nil {
		return paths
	}
	if aliasOf(e) != "" {
		paths = append(paths, syntax.Top)
	}
	for _, child := range e.Children {
		below := aliased(child, known)
		for _, p := range below[:min(len(below), maxAliases-len(paths))] {
			paths = append(paths, syntax.Join(child.Name, p))
		}
	}
	known[e] = paths
	return paths
}
