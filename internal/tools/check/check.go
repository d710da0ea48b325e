// Package check finds the faults of a project without running it.
//
// Each file is built in a world in which nothing starts, so what is checked is the engine's own binding.
package check

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Report is what was found.
type Report struct {
	Files  int // how many were checked
	Faults tomldoc.Faults
	// Shared tells for each component in those files, by its name, whether it is used outside local subtrees.
	Shared map[string]bool

	used   map[string]bool
	dataIn map[string]*engine.Kind
}

// checker holds what is known across files.
type checker struct {
	world   *engine.World
	project *scene.Project
	faults  tomldoc.Faults

	queue    []string
	queued   map[string]bool
	used     map[string]bool     // files that others name or include
	named    map[string]bool     // files that a prefab.Ref names
	aliases  map[string][]string // the files in which each is held
	pending  []pendingFault
	broken   []*scene.Scene // files that cannot be built, and so are not checked further
	sharing  tomldoc.Faults
	online   bool // a file has a component that is for online games
	reported map[finding]bool
	values   map[any][]value // within each component's data

	included  map[string]bool         // files that are part of others
	dataIn    map[string]*engine.Kind // a kind of data that each folder holds
	arguments map[string][]string     // those that widgets give each message
	doubts    []doubt
	bindings  vocabulary
	buses     vocabulary

	placed      map[*engine.Kind]bool  // the components that are in a file
	sharedParts map[string]*sharedPart // by file
	levels      map[string]bool        // the files that are no prefabs
}

// Files checks those files, and the ones that they name, in the project of w. The world must be empty, and is left so.
// first is the scene that the game starts with, if any. Nothing is around it then, even if another level leads back to it.
func Files(w *engine.World, known []string, first string) Report {
	c := &checker{
		world: w, project: scene.Of(w),
		queued: map[string]bool{}, used: map[string]bool{}, named: map[string]bool{},
		aliases: map[string][]string{}, reported: map[finding]bool{}, values: map[any][]value{},
		placed: map[*engine.Kind]bool{}, sharedParts: map[string]*sharedPart{}, levels: map[string]bool{},
		included: map[string]bool{}, dataIn: map[string]*engine.Kind{}, arguments: map[string][]string{},
	}
	for _, name := range known {
		c.enqueue(name)
	}
	for len(c.queue) > 0 {
		scenes := c.load()
		// A prefab reads fewer files than whatever includes it, so it is checked first, and its faults are not repeated for each instance.
		slices.SortStableFunc(scenes, func(a, b *scene.Scene) int { return cmp.Compare(len(a.Files), len(b.Files)) })
		for _, s := range scenes {
			c.checkFile(s)
		}
	}
	delete(c.used, first)
	c.resolvePending()
	c.resolveDoubts()
	c.resolveVocabularies()
	c.checkLanguages()
	c.reportSharing()
	return Report{Files: len(c.queued), Faults: c.faults.Sorted(), Shared: c.sharedKinds(), used: c.used, dataIn: c.dataIn}
}

func (c *checker) enqueue(name string) {
	if !c.queued[name] {
		c.queue, c.queued[name] = append(c.queue, name), true
	}
}

// load empties the queue, and returns those of its files that can be built.
func (c *checker) load() (scenes []*scene.Scene) {
	for ; len(c.queue) > 0; c.queue = c.queue[1:] {
		if kind, _ := c.project.DataKindOf(c.queue[0]); kind != nil && !c.named[c.queue[0]] {
			c.checkData(kind, c.queue[0])
			continue
		}
		s, faults := c.project.Examine(c.queue[0])
		c.faults = append(c.faults, faults...)
		if s == nil {
			continue
		}
		c.faults = append(c.faults, s.RenameFaults()...)
		for _, name := range s.Named {
			c.enqueue(name)
			c.named[name] = true
		}
		for _, name := range slices.Concat(s.Named, s.Files) {
			c.used[name] = c.used[name] || name != s.Name
		}
		for _, name := range s.Files {
			c.included[name] = c.included[name] || name != s.Name
		}
		if s.Sound() {
			scenes = append(scenes, s)
		} else {
			c.broken = append(c.broken, s)
		}
	}
	return scenes
}

// Definitions returns the warnings about the components themselves: methods that nearly are hooks.
func Definitions(catalog *engine.Catalog) (faults tomldoc.Faults) {
	for _, kind := range catalog.Kinds() {
		for _, warning := range kind.Warnings {
			faults = append(faults, tomldoc.Fault{Message: warning, Warning: true})
		}
		system := reflect.PointerTo(kind.System)
		for m := range system.Methods() {
			if names.Fold(m.Name) == "oncheck" && !system.Implements(reflect.TypeFor[selfChecker]()) {
				faults = append(faults, tomldoc.Fault{Message: kind.System.Name() + "." + m.Name + " is never called; declare it as OnCheck() error", Warning: true})
			}
		}
	}
	return faults
}

// value is an address or a prefab.Ref within a component's data.
type value struct {
	way     []codec.Step
	address engine.Address
	late    bool
}

// valuesOf returns the addresses within a system's data. The prefabs that the data names are checked too, since a default
// from Go is in no file.
func (fc *fileCheck) valuesOf(s *engine.System) []value {
	c, data := fc.checker, s.Data()
	values, known := c.values[data]
	if known {
		return values
	}
	codec.Walk(reflect.ValueOf(data).Elem(), func(way []codec.Step, field *shape.Field, class shape.Class, v reflect.Value) {
		if class == shape.Address {
			values = append(values, value{slices.Clone(way), codec.AddressOf(v), field.Late})
		} else if name := codec.FileOf(v).Name; class == shape.Asset {
			c.enqueueData(v)
		} else if class == shape.Ref && name != "" {
			file, err := c.project.Prefab(name)
			if err != nil {
				fc.report(s, way, false, fmt.Sprintf("%s: there is no file %q; mend the default in Go, or set the key", label(s, way), name))
				return
			}
			name = file.Name
			if err := c.lacksSystem(v, name); err != nil {
				fc.report(s, way, false, fmt.Sprintf("%s: %v", label(s, way), err))
			}
			c.enqueue(name)
			c.named[name], c.used[name] = true, c.used[name] || name != fc.scene.Name
		}
	})
	c.values[data] = values
	return values
}
