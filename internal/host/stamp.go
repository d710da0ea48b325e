package host

import (
	"slices"

	"github.com/trellis/trellis/internal/net/stamp"
	"github.com/trellis/trellis/internal/scene"
)

// stamp describes this build and the scene's files.
func (s *Session) stamp() stamp.Stamp {
	own := stamp.New(s.World.Catalog(), s.Executor.Registry().Shapes())
	project := scene.Of(s.World)
	if s.Scene == "" {
		return own
	}
	loaded, err := project.Scene(s.Scene)
	if err != nil {
		return own // Loading tells of it, if the scene is needed.
	}
	return own.WithFiles(project.FS, filesOf(loaded))
}

// filesOf lists what a scene is made of, with every prefab and level that it leads to. Those that the game has yet to load
// are read into a project of their own, so that it does not keep them.
func filesOf(first *scene.Scene) (files []string) {
	loaded := map[string]*scene.Scene{}
	for _, s := range first.Project.Cached() {
		loaded[s.Name] = s
	}
	later, seen := scene.NewProject(first.Project.Catalog, first.Project.FS), map[string]bool{first.Name: true}
	later.Limits = first.Project.Limits
	for queue := []*scene.Scene{first}; len(queue) > 0; queue = queue[1:] {
		files = append(files, queue[0].Files...)
		for _, name := range queue[0].Named {
			if seen[name] {
				continue
			}
			seen[name] = true
			s := loaded[name]
			if s == nil || s.Files == nil {
				s, _ = later.Examine(name) // Its faults are told when the game comes to it.
			}
			if s != nil {
				queue = append(queue, s)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
