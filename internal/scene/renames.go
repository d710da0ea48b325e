package scene

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// A file lists its former paths at its top. Nothing leads from an old path to that file, so the first time that a scene or a
// prefab is missing, all of the project's TOML files are searched.

// maxSearched bounds that search, since a project may be any folder.
const maxSearched = 50_000

// renamedTo lists the files that used to be at a path.
func (p *Project) renamedTo(former string) []string {
	if p.renames != nil {
		return p.renames[former]
	}
	p.renames = map[string][]string{}
	seen := 0
	_ = fs.WalkDir(p.FS, ".", func(name string, d fs.DirEntry, err error) error {
		seen++
		switch {
		case seen > maxSearched:
			return fs.SkipAll
		case err != nil || name == ".":
		case d.IsDir() && (d.Name()[0] == '.' || slices.Contains([]string{"testdata", "vendor", "node_modules"}, d.Name())):
			return fs.SkipDir
		case !d.IsDir() && d.Name()[0] != '.' && strings.EqualFold(path.Ext(name), ".toml"):
			for _, former := range p.formerPaths(name) {
				p.renames[former] = slices.Compact(append(p.renames[former], name))
			}
		}
		return nil //nolint:nilerr // What cannot be read names no former path.
	})
	return p.renames[former]
}

// formerPaths returns those that a file lists, from the project's root. Its faults are reported when it is compiled.
func (p *Project) formerPaths(name string) (paths []string) {
	data, err := tomldoc.ReadFile(p.FS, name)
	if err != nil {
		return nil
	}
	for _, written := range syntax.Texts(FormerPathsIn(name, data)) {
		if former, err := codec.JoinPath(path.Dir(name), written); err == nil {
			paths = append(paths, former)
		}
	}
	return paths
}

// FormerPathsIn returns the value of a file's list of former paths, or nil.
func FormerPathsIn(name string, data []byte) *tomldoc.Node {
	doc, _ := tomldoc.Parse(name, data)
	if doc == nil {
		return nil
	}
	return syntax.Member(doc.Root, syntax.FormerPathsKey)
}

// presentName returns the file that a name stands for: the one that is there, or else the only one that used to be.
func (p *Project) presentName(name string) string {
	if errors.Is(p.exists(name), fs.ErrNotExist) && len(p.renamedTo(name)) == 1 {
		return p.renamedTo(name)[0]
	}
	return name
}

// followRename is presentName for a path that the file being compiled has at an offset, with a warning about a former one.
func (c *compiler) followRename(name string, at func() int32) string {
	present := c.project.presentName(name)
	if present != name {
		c.scene.reads[present] = true
		if c.project.followed == nil {
			c.project.followed = map[string]string{}
		}
		c.project.followed[name] = present
		c.Warnf(at(), "%q is now %q; write the new path", codec.RelativePath(c.Dir, name), codec.RelativePath(c.Dir, present))
	}
	return present
}

// checkFormerPaths reports the entries of the file's own list that are no paths.
func (c *compiler) checkFormerPaths(n *tomldoc.Node) {
	if n == nil {
		return
	}
	for _, written := range c.texts(n, syntax.FormerPathsKey) {
		if _, err := codec.JoinPath(c.Dir, written.Text); err != nil {
			c.Faultf(written.Start, "was: %v", err)
		}
	}
}

// RenameFaults returns the former paths of s that would not lead to it. It may search the whole project.
func (s *Scene) RenameFaults() (faults tomldoc.Faults) {
	if s.Doc == nil {
		return nil
	}
	list, _ := syntax.List(syntax.Member(s.Doc.Root, syntax.FormerPathsKey))
	for _, written := range list {
		former, err := codec.JoinPath(path.Dir(s.Name), syntax.Text(written))
		if err != nil {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(s.Project.renamedTo(former)), func(name string) bool { return name == s.Name })
		if s.Project.exists(former) == nil {
			fault := s.Doc.Faultf(written.Start, "was: there is a file %q, so old saved games get that and not this one; rename it, or drop the former path", former)
			fault.Warning = true
			faults = append(faults, fault)
		} else if len(others) > 0 {
			faults = append(faults, s.Doc.Faultf(written.Start, "was: %s lists %q too, so it leads to neither; keep it in one file", others[0], former))
		}
	}
	return faults
}
