package scene

import (
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Scene is a compiled scene or prefab. Its exported fields are read-only.
type Scene struct {
	Name     string // from the project's root
	Project  *Project
	Texts    []Text // the overrides that made it a variant of that file, if any
	Doc      *tomldoc.Doc
	IsPrefab bool
	Root     *Entity // of a prefab, or what stands for the top of a scene

	// These are set by [Project.Scene].
	Plan     *engine.Plan
	Files    []string       // sorted: itself, its prefabs, its assets and what those opened
	Named    []string       // sorted: what a prefab.Ref in it or in its prefabs names
	Warnings tomldoc.Faults // of all those files

	faults      tomldoc.Faults // its own
	broken      bool           // it has a fault, or one of its prefabs has
	includes    []*Scene
	reads       map[string]bool
	names       map[string]bool
	nesting     int         // levels of prefabs within it
	renames     bool        // it or one of its prefabs has a `was`
	referredIDs []uuid.UUID // ids that it both writes and refers to, and that are not redirected to paths
	instance    *Scene      // the same file with those redirected
	isInstance  bool        // it is another's instance

	planFaults   tomldoc.Faults
	sharing      tomldoc.Faults
	sharingKnown bool
	ready        bool // it and the prefabs that it names are known to be good
}

// Project is a set of files, with all that has been read of them. It is for one goroutine.
type Project struct {
	FS      fs.FS
	Catalog *engine.Catalog
	// Limits are the defaults, unless they are set before the first file is read.
	Limits engine.Limits
	// Display returns how faults spell a file, given its name from the root. It may be nil.
	Display func(name string) string
	// Same lists other file systems that stand for FS.
	Same []fs.FS
	// Revision counts the calls of [Project.Forget], for those who keep what they have read.
	Revision int
	// Unfit, in place of the log, hears why an optional text has been left out although its key meant something. It may be nil.
	Unfit func(message string)

	outlinesOnly bool // it is an [Outliner]'s, and has no Catalog

	main      *Project   // the game's own, if this is another
	others    []*Project // of the game's own: those that were used last
	scenes    map[string]*Scene
	assets    map[AssetKey]*asset
	digests   map[string]uint64   // of each scene's bytes
	renames   map[string][]string // the files that list each former path; nil until it is needed
	followed  map[string]string   // each former path that a file has named, and the file that it led to
	seed      maphash.Seed
	keyCaches map[*engine.Kind]*keyCache
	warned    map[tomldoc.Fault]bool
	stack     []string // the files being compiled
	last      *Scene   // what Scene returned last
	levels    map[engine.Entity]*Scene
}

// NewProject returns a project that belongs to no world. fsys may be nil.
func NewProject(catalog *engine.Catalog, fsys fs.FS) *Project {
	if fsys == nil {
		fsys = noFiles{}
	}
	return &Project{
		FS: fsys, Catalog: catalog, Limits: engine.Limits{}.WithDefaults(),
		scenes: map[string]*Scene{}, assets: map[AssetKey]*asset{}, digests: map[string]uint64{},
		seed: maphash.MakeSeed(), keyCaches: map[*engine.Kind]*keyCache{}, warned: map[tomldoc.Fault]bool{}, levels: map[engine.Entity]*Scene{},
	}
}

// Scene returns a file with its plan. The prefabs that it names are loaded too; the scenes, which may be a game's every level,
// are only parsed. The error is a tomldoc.Faults.
func (p *Project) Scene(name string) (*Scene, error) {
	if s := p.last; s != nil && s.Name == name {
		return s, nil
	}
	s := p.scenes[name]
	if s == nil {
		name = p.presentName(name)
		s = p.scenes[name]
	}
	if s == nil || !s.ready {
		var faults tomldoc.Faults
		s, faults = p.Examine(name)
		if faults.Err() != nil {
			p.ForgetFailures()
			return nil, faults.Err()
		}
		s.Warnings, s.ready = faults.Sorted(), true
	}
	p.last = s
	return s, nil
}

// Requested reports whether [Project.Scene] has returned s, as it does for a load or a spawn.
func (s *Scene) Requested() bool { return s.ready }

// Sound reports whether s can be built, whatever the state of the prefabs that it only names.
func (s *Scene) Sound() bool { return !s.broken && s.Plan != nil && len(s.planFaults) == 0 }

// Examine compiles and flattens a file and the prefabs that it names, and gathers their faults and warnings.
// The scene is nil if the file cannot be read.
func (p *Project) Examine(name string) (first *Scene, faults tomldoc.Faults) {
	gathered := map[*Scene]bool{}
	queued := map[string]bool{name: true}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		s, err := p.compiledIf(queue[0], func(isPrefab bool) bool { return isPrefab || first == nil })
		if err != nil {
			faults = append(faults, tomldoc.Fault{File: p.Spell(queue[0]), Message: p.explainWithoutName(err, queue[0])})
		}
		if s == nil {
			continue
		}
		if first == nil {
			first = s
		}
		s.plan()
		faults = append(s.collectFaults(faults, gathered), s.planFaults...)
		for _, named := range s.Named {
			if !queued[named] {
				queue, queued[named] = append(queue, named), true
			}
		}
	}
	return first, faults
}

func (s *Scene) plan() {
	if s.Files != nil {
		return
	}
	s.Files, s.Named = slices.Sorted(maps.Keys(s.reads)), slices.Sorted(maps.Keys(s.names))
	if s.Root != nil {
		s.Plan, s.planFaults = flatten(s)
	}
}

// collectFaults appends the faults of s and of its prefabs, but for those in seen.
func (s *Scene) collectFaults(faults tomldoc.Faults, seen map[*Scene]bool) tomldoc.Faults {
	if seen[s] {
		return faults
	}
	seen[s] = true
	faults = append(faults, s.faults...)
	for _, prefab := range s.includes {
		faults = prefab.collectFaults(faults, seen)
	}
	return faults
}

var errTooDeep = fmt.Errorf("prefabs nest more than %d levels deep here; build on fewer of them", maxNesting)

func (p *Project) compiled(name string) (*Scene, error) {
	return p.compiledIf(name, func(bool) bool { return true })
}

// compiledIf returns the tree of a file, which may be broken, or nil for a file that parses and is not wanted.
// The error tells why there is no such file, or why it cannot be included.
func (p *Project) compiledIf(name string, wanted func(isPrefab bool) bool) (*Scene, error) {
	if i := slices.Index(p.stack, name); i >= 0 {
		chain := append(slices.Clone(p.stack[i:]), name)
		return nil, fmt.Errorf("these files include each other in a cycle: %s; break it, or name one with a prefab.Ref and spawn it",
			strings.Join(chain, " -> "))
	}
	if s := p.scenes[name]; s != nil {
		return s, nil
	}
	if len(p.stack) > maxNesting {
		return nil, errTooDeep
	}
	data, err := tomldoc.ReadFile(p.FS, name)
	if err != nil {
		return nil, err
	}
	doc, err := tomldoc.Parse(p.Spell(name), data)
	if err == nil && !wanted(syntax.IsPrefab(doc)) {
		return nil, nil
	}
	s := p.newScene(name, doc)
	s.faults, _ = errors.AsType[tomldoc.Faults](err)
	p.build(s, false)
	p.scenes[name], p.digests[name] = s, maphash.Bytes(p.seed, data)
	return s, nil
}

func (p *Project) newScene(name string, doc *tomldoc.Doc) *Scene {
	return &Scene{Name: name, Project: p, Doc: doc, reads: map[string]bool{name: true}, names: map[string]bool{}}
}

func (p *Project) build(s *Scene, remap bool) {
	if s.Doc != nil {
		p.stack = append(p.stack, s.Name)
		defer func() { p.stack = p.stack[:len(p.stack)-1] }()
		if p.outlinesOnly {
			p.newCompiler(s, remap).outline()
			return
		}
		p.newCompiler(s, remap).compile()
	}
	s.broken = s.broken || slices.ContainsFunc(s.faults, func(f tomldoc.Fault) bool { return !f.Warning })
}

// remapped returns s in a form whose references by id stay within each copy.
func (p *Project) remapped(s *Scene) *Scene {
	if len(s.referredIDs) == 0 || s.broken {
		return s
	}
	if s.instance == nil {
		s.instance = p.newScene(s.Name, s.Doc)
		s.instance.isInstance = true
		p.build(s.instance, true)
	}
	return s.instance
}

// Spell returns the name of a file as faults show it.
func (p *Project) Spell(name string) string {
	if p.Display != nil {
		return p.Display(name)
	}
	return name
}
