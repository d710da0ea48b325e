package scenedit

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// cleanPath returns an entity's path from the top of its file, without a leading "/".
func cleanPath(p string) string { return path.Clean(strings.TrimLeft(p, "/")) }

func segments(p string) []string {
	if p == top {
		return nil
	}
	return strings.Split(p, "/")
}

// within reports whether p is ancestor or lies below it.
func within(p, ancestor string) bool {
	return ancestor == top || p == ancestor || strings.HasPrefix(p, ancestor+"/")
}

// Relative returns the way from one clean path to another. Both start at the same place, and from does not leave it.
func Relative(from, to string) string {
	a, b := segments(from), segments(to)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return path.Clean(strings.Repeat("../", len(a)) + strings.Join(b, "/"))
}

// relocation is a subtree's change of place.
type relocation struct{ from, to string }

func (r relocation) apply(p string) string {
	if within(p, r.from) {
		return r.to + p[len(r.from):]
	}
	return p
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
