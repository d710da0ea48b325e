package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// selfChecker is a system that has checks of its own.
type selfChecker interface{ OnCheck() error }

// spawnRounds is how often the entities that OnCheck spawned are asked in turn. A map may spawn itself without end.
const spawnRounds = 4

// fileCheck is the check of one file.
type fileCheck struct {
	*checker
	scene *scene.Scene
	top   engine.Entity

	planned map[engine.Entity]bool // the file's own, and not what an OnCheck has spawned
	steered map[engine.Entity]bool // see steeredEntities
}

// finding is a message about a written value. One that a prefab has on its own is not repeated for its instances.
type finding struct {
	node    *tomldoc.Node
	message string
}

func (c *checker) checkFile(s *scene.Scene) {
	root := c.world.Root()
	c.sharing = append(c.sharing, s.SharingFaults()...)
	c.levels[s.Name] = !s.IsPrefab
	fc := &fileCheck{checker: c, scene: s, top: root}
	first, err := root.Instantiate(s.Plan, engine.Instance{KeepIDs: !s.IsPrefab})
	if err != nil {
		c.faults = append(c.faults, tomldoc.Fault{File: s.Doc.Name, Message: err.Error()})
	}
	if s.IsPrefab {
		fc.top = first
	}
	fc.planned, fc.steered = map[engine.Entity]bool{}, fc.steeredEntities()
	for e := range root.Subtree() {
		fc.planned[e] = true
	}
	fc.runOnCheck()
	for e := range root.Subtree() {
		if planned := e.Origin(); planned != nil && planned.Alias != "" && !slices.Contains(c.aliases[planned.Alias], s.Name) {
			c.aliases[planned.Alias] = append(c.aliases[planned.Alias], s.Name)
		}
		for system := range e.Systems() {
			if status, reason := system.Status(); status == engine.Failed {
				fc.report(system, nil, false, fmt.Sprintf("%s failed: %s", system.Key(), reason))
			}
			c.online = c.online || isForOnline(system.Kind())
			fc.noteSharing(system)
			fc.checkLinks(system)
			fc.checkAddresses(system)
			fc.checkGlyphs(system)
			fc.checkMessages(system)
			fc.checkLooks(system)
			fc.checkClasses(system)
			fc.checkSource(system)
			fc.noteNames(system)
		}
	}
	root.Destroy()
	c.world.Settle()
}

func isForOnline(kind *engine.Kind) bool {
	return slices.Contains([]string{"builtin.Players", "builtin.Owner", "builtin.Mine"}, kind.Qualified)
}

// reportSharing makes warnings of what only an online game refuses, unless the project is one.
func (c *checker) reportSharing() {
	for _, fault := range c.sharing {
		if !c.online {
			fault.Warning, fault.Message = true, "online, this file is refused: "+fault.Message
		}
		c.faults = append(c.faults, fault)
	}
}

// runOnCheck calls OnCheck on each system that has it and is bound.
func (fc *fileCheck) runOnCheck() {
	asked := map[*engine.System]bool{}
	defer func() { fc.project.Unfit = nil }()
	for range spawnRounds {
		var due []*engine.System
		for e := range fc.world.Root().Subtree() {
			for s := range e.Systems() {
				if _, ok := s.Self().(selfChecker); ok && !asked[s] && isBound(s) {
					due, asked[s] = append(due, s), true
				}
			}
		}
		if len(due) == 0 {
			return
		}
		for _, s := range due {
			var err error
			fc.project.Unfit = func(message string) { fc.report(s, nil, true, s.Key()+": "+message) }
			if own, ok := s.Self().(selfChecker); ok && s.Alive() && s.Call(func() { err = own.OnCheck() }) && err != nil {
				for line := range strings.SplitSeq(err.Error(), "\n") {
					fc.report(s, nil, false, s.Key()+": "+line)
				}
			}
		}
	}
}

func isBound(s *engine.System) bool {
	links := s.Links()
	for i := range links {
		if links[i].Field().Kind.IsRequired() && !links[i].Met() {
			return false
		}
	}
	return true
}

func label(s *engine.System, way []codec.Step) string {
	return codec.Label(append([]codec.Step{{Key: s.Key(), Index: -1}}, way...))
}

// report records a fault of a system, or of a value on a way within its table.
func (fc *fileCheck) report(s *engine.System, way []codec.Step, warning bool, message string) {
	if fault, own, ok := fc.fault(s, way, warning, message); ok {
		fc.faults, fc.reported[own] = append(fc.faults, fault), true
	}
}

// fault places a message where the value was written or, if that is in another file, where this file uses that one.
// own is the finding if the file wrote the value itself.
func (fc *fileCheck) fault(s *engine.System, way []codec.Step, warning bool, message string) (fault tomldoc.Fault, own finding, ok bool) {
	place, offset := fc.useOf(s.Entity())
	where := ""
	if written := scene.ComponentOf(s.Part()); written != nil {
		source, node := written.Locate(way...)
		if fc.reported[finding{node, message}] && source.File != fc.scene.Name {
			return fault, own, false
		}
		at := node.Start
		if node == source.Table {
			at = node.KeyStart
		}
		if source.File == fc.scene.Name {
			place, offset, own = &source.Place, at, finding{node, message}
		} else if source.Doc != nil {
			line, column := source.Doc.Position(at)
			where = fmt.Sprintf(" (from %s:%d:%d)", source.Doc.Name, line, column)
		}
	}
	fault = place.FaultAt(offset, "%s%s: %s", s.Entity().Path(), where, message)
	fault.Warning = warning
	return fault, own, true
}

// useOf returns the nearest table at or above e that the file wrote.
func (fc *fileCheck) useOf(e engine.Entity) (*scene.Place, int32) {
	for ; e.Alive(); e = e.Parent() {
		if written := scene.EntityOf(e.Origin()); written != nil && written.File == fc.scene.Name {
			return &written.Place, written.Table.Start
		}
	}
	return &fc.scene.Root.Place, 0
}
