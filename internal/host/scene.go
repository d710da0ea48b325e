package host

import (
	"path/filepath"

	"github.com/trellis/trellis/internal/scene"
)

// loadScene is the Load hook until a feature replaces it.
func (s *Session) loadScene() error {
	switch {
	case s.Scene == "" && s.Program.sceneOptional:
		return nil
	case s.Scene == "":
		return Usagef("there is no scene to play; name one, as in: %s run main.toml", s.Program.Name)
	}
	_, err := scene.Of(s.World).Load(s.World.Root(), s.Scene)
	return err
}

// attachProject gives the world its files. Faults spell those on disk so that an editor can open them.
func attachProject(s *Session) error {
	project := scene.Attach(s.World, s.Files)
	if s.Root == "" {
		return nil
	}
	root := s.Root
	if _, name, ok := within(".", root); ok {
		root = name
	}
	project.Display = func(name string) string { return filepath.Join(root, filepath.FromSlash(name)) }
	return nil
}
