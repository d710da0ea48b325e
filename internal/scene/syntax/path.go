package syntax

import (
	"path"
	"strings"

	"github.com/trellis/trellis/internal/engine"
)

// Top is the path of a prefab's root, and of what a scene is loaded under. A file spells it ".".
//
// A path in this package is clean: names joined by "/", from the top of a file. One that leaves the file starts with "..".
const Top = ""

// Clean returns the path that a text from the top of a file stands for, with or without a leading "/".
func Clean(written string) string { return Follow(Top, strings.TrimLeft(written, "/")) }

// SpellPath returns a path as a file writes it.
func SpellPath(p string) string {
	if p == Top {
		return "."
	}
	return p
}

// CheckPath says why a table's path holds something that cannot be an entity's name.
func CheckPath(p string) error {
	for name := range strings.SplitSeq(p, "/") {
		if err := engine.CheckName(name); err != nil {
			return err
		}
	}
	return nil
}

// Join returns the path of what lies at a path below parent.
func Join(parent, below string) string {
	if parent == Top || below == Top {
		return parent + below
	}
	return parent + "/" + below
}

// Split returns an entity's parent and its name.
func Split(p string) (parent, name string) {
	slash := strings.LastIndexByte(p, '/')
	return p[:max(slash, 0)], p[slash+1:]
}

// Parent returns the path of an entity's parent. The top is its own.
func Parent(p string) string {
	parent, _ := Split(p)
	return parent
}

// Names returns the names in a path, and none for the top.
func Names(p string) []string {
	if p == Top {
		return nil
	}
	return strings.Split(p, "/")
}

// Depth returns how many levels below the top a path is.
func Depth(p string) int {
	if p == Top {
		return 0
	}
	return strings.Count(p, "/") + 1
}

// Within reports whether p is ancestor or lies below it.
func Within(p, ancestor string) bool {
	rest, ok := strings.CutPrefix(p, ancestor)
	return ancestor == Top || ok && (rest == "" || rest[0] == '/')
}

// Leaves reports whether a path leads out of its file.
func Leaves(p string) bool { return Within(p, "..") }

// Follow returns where a reference by path leads from the entity that holds it. A leading "/" starts at the top.
func Follow(holder, reference string) string {
	if rest, absolute := strings.CutPrefix(reference, "/"); absolute {
		holder, reference = Top, rest
	}
	if p := path.Join(holder, reference); p != "." {
		return p
	}
	return Top
}

// Relative returns the reference that [Follow] takes from holder, which is within the file, to target.
func Relative(holder, target string) string {
	a, b := Names(holder), Names(target)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return path.Clean(strings.Repeat("../", len(a)) + strings.Join(b, "/"))
}

// Move is a subtree's change of path.
type Move struct{ From, To string }

// Apply returns the path that p has after the move.
func (m Move) Apply(p string) string {
	if Within(p, m.From) {
		return Join(m.To, strings.TrimPrefix(p[len(m.From):], "/"))
	}
	return p
}

// FormerPath reads one entry of the `was` of the entity at p. The entry is a former name under the same parent or, if it starts
// with "/", a former path, which means something only in the file that wrote it.
func FormerPath(p, was string) (former string, isPath bool) {
	former, isPath = strings.CutPrefix(was, "/")
	if isPath {
		return former, true
	}
	return Join(Parent(p), was), false
}

// SpellFormer returns the entry of `was` for an entity that is at p and used to be at former.
func SpellFormer(p, former string) string {
	if parent, name := Split(former); parent == Parent(p) {
		return name
	}
	return "/" + former
}

// Alias returns the name that the key `alias` gives, which may be written as a reference to it is.
func Alias(written string) string { return strings.TrimPrefix(written, "@") }
