package reload

import (
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
)

// Renames returns the new name of each scene or prefab that a change of files removes. The new file lists the old one's path
// or, as when a rename is undone, the old file lists the new one's. In both maps nil stands for no file.
func Renames(before, after map[string][]byte) map[string]string {
	renamed := map[string]string{}
	for name, data := range after {
		switch {
		case data == nil:
			for _, former := range formerPaths(name, before[name]) {
				if after[former] != nil && before[former] == nil {
					renamed[name] = former
				}
			}
		case before[name] == nil:
			for _, former := range formerPaths(name, data) {
				if now, changes := after[former]; changes && now == nil {
					renamed[former] = name
				}
			}
		}
	}
	return renamed
}

func formerPaths(name string, data []byte) (paths []string) {
	if !strings.EqualFold(path.Ext(name), ".toml") {
		return nil
	}
	for _, written := range syntax.Texts(scene.FormerPathsIn(name, data)) {
		former, _ := codec.JoinPath(path.Dir(name), written) // Loading reports one that is no path.
		paths = append(paths, former)
	}
	return slices.Compact(paths)
}
