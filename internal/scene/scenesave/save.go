// Package scenesave writes a live subtree as a prefab or a scene. It compares each instance with what its prefab holds now,
// so the file loads to the same tree whatever has happened to either.
package scenesave

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/files/atomicfile"
	"github.com/trellis/trellis/internal/files/overlay"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// saver writes one file.
type saver struct {
	top     engine.Entity
	name    string
	files   *overlay.FS
	project *scene.Project // of files
	broken  map[string]bool
	// excluded holds, for an entity, the files that would make a connection which its subtree no longer has.
	// No override can take a connection away.
	excluded map[engine.Entity][]string

	formerPaths               string // the line that lists them in the file that is replaced
	root, entities, overrides strings.Builder
	aliases                   map[string]engine.Entity // the one entity that keeps each
}

// Save is prefab.Save.
func Save(top engine.Entity, dir, name string) error {
	if err := save(top, dir, name); err != nil {
		return fmt.Errorf("cannot save %s: %w", name, err)
	}
	return nil
}

func save(top engine.Entity, dir, name string) error {
	if !top.Alive() {
		return fmt.Errorf("its entity: %w", engine.ErrDead)
	}
	name, err := codec.JoinPath(".", name)
	if err != nil {
		return err
	}
	s := &saver{top: top, name: name, broken: map[string]bool{}, excluded: map[engine.Entity][]string{}, aliases: map[string]engine.Entity{}}
	s.files = &overlay.FS{Memory: map[string][]byte{}, Below: []fs.FS{os.DirFS(filepath.Clean(dir))}}
	s.project = scene.NewProject(top.World().Catalog(), s.files)
	s.project.Limits = top.World().Limits()
	old, _ := tomldoc.ReadFile(s.files, name) // A new file has no former paths.
	if n := scene.FormerPathsIn(name, old); n != nil {
		s.formerPaths = fmt.Sprintf("%s = %s\n", syntax.FormerPathsKey, n)
	}
	s.scanSubtree()
	text, err := s.text()
	if err != nil {
		return err
	}
	if err := atomicfile.Write(filepath.Join(dir, filepath.FromSlash(name)), []byte(text)); err != nil {
		return err
	}
	scene.Of(top.World()).Forget(name)
	return nil
}

// scanSubtree finds the file systems that the subtree came from, for the files that dir lacks, and who keeps each alias:
// a file may give it only once.
func (s *saver) scanSubtree() {
	var projects []*scene.Project
	use := func(p *scene.Project) {
		if !slices.Contains(projects, p) {
			projects, s.files.Below = append(projects, p), append(s.files.Below, p.FS)
		}
	}
	for e := range s.top.Subtree() {
		if origin := scene.OriginOf(e.Origin()); origin != nil {
			use(origin.Scene.Project)
		}
		if alias := e.Alias(); alias != "" {
			if holder, _ := e.Find("@" + alias); holder == e || !s.aliases[alias].Alive() {
				s.aliases[alias] = e
			}
		}
	}
	use(scene.Of(s.top.World()))
}

func (s *saver) text() (string, error) {
	s.root.Reset()
	s.entities.Reset()
	s.overrides.Reset()
	var err error
	if s.isScene() {
		err = s.children(s.top, syntax.Top, nil)
	} else {
		err = s.declare(s.top, syntax.Top)
	}
	if err != nil {
		return "", err
	}
	text := fmt.Sprintf("%s = %d\n%s%s%s%s", syntax.FormatKey, syntax.Format, s.formerPaths, &s.root, &s.entities, &s.overrides)
	loaded, err := s.load(text)
	if err != nil {
		return "", err
	}
	connections, surplus, err := s.connections(loaded)
	if s.exclude(surplus) {
		return s.text()
	}
	if err == nil && connections != "" {
		text += connections
		_, err = s.load(text)
	}
	return text, err
}

// exclude rules out the prefabs that would make surplus connections, and reports whether any of them was not ruled out before.
func (s *saver) exclude(surplus []inherited) (more bool) {
	for _, c := range surplus {
		for e := c.from; e.Alive() && !slices.Contains(s.excluded[e], c.file); e = e.Parent() {
			s.excluded[e], more = append(s.excluded[e], c.file), true
		}
	}
	return more
}

// isScene reports whether the top is the world's root, with nothing of its own that only a [root] could hold.
func (s *saver) isScene() bool {
	return !s.top.Parent().Alive() && len(slices.Collect(s.top.Systems())) == 0
}

func (s *saver) load(text string) (*scene.Scene, error) {
	s.files.Memory[s.name] = []byte(text)
	s.project.Forget(s.name)
	loaded, err := s.project.Scene(s.name)
	if err != nil {
		return nil, fmt.Errorf("the file would not load:\n%w", err)
	}
	return loaded, nil
}

// dir returns the folder that the file's paths start at.
func (s *saver) dir() string { return path.Dir(s.name) }
