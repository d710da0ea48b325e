package inspect

import (
	"bytes"
	"errors"
	"maps"

	"github.com/trellis/trellis/internal/scene/scenedit"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/tools/assetpaths"
)

// A rename or a move leaves `was`, by which other files and saved games find what has moved. For a path that was never saved there
// are none, and the key is litter. But a reload goes by it too, to keep the entity. So the world passes through the version with
// the key, in either direction, and the file ends up without.

// dropNeedlessWas takes those keys out of a step, and keeps the versions that have them in its marked.
func (ed *Editor) dropNeedlessWas(s *step) error {
	texts := map[string][][]byte{} // of the unsaved files: each version that may name what has moved
	for name, data := range s.after {
		texts[name] = [][]byte{data, s.before[name]}
	}
	for name, f := range ed.files {
		if _, changes := s.after[name]; changes || f.modified() {
			texts[name] = append(texts[name], f.saved, f.edited)
		}
	}
	tidied := map[string][]byte{}
	for name, data := range s.after {
		if !isTOML(name) || !assetpaths.Mentions(data, syntax.FormerPathsKey) {
			continue
		}
		d, err := scenedit.Read(ed.filesAfter(s), name)
		if err != nil {
			continue // It has only been moved.
		}
		err = errors.Join(
			d.DropFormerFiles(func(former string) bool {
				return s.before[former] != nil && s.after[former] == nil && ed.files[former] != nil && ed.files[former].isNew()
			}),
			d.DropNewFormerPaths(ed.savedFiles(), func(word string) bool { return othersMention(texts, name, word) }))
		if err != nil {
			return err
		}
		if !bytes.Equal(d.Bytes(), data) {
			tidied[name] = d.Bytes()
		}
	}
	if len(tidied) > 0 {
		s.marked = maps.Clone(s.after)
		maps.Copy(s.after, tidied)
	}
	return nil
}

// othersMention reports whether a word is in any version of a TOML file but one.
func othersMention(texts map[string][][]byte, except, word string) bool {
	for name, versions := range texts {
		for _, text := range versions {
			if name != except && isTOML(name) && assetpaths.Mentions(text, word) {
				return true
			}
		}
	}
	return false
}
