package check

import (
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/ui"
)

// doubt is a warning of a key that a file leaves unset. If other files include that one, it is judged in those instead.
type doubt struct {
	fault tomldoc.Fault
	file  string
}

func (fc *fileCheck) doubt(s *engine.System, key, message string) {
	if fault, _, ok := fc.fault(s, wayTo(key), true, message); ok && fc.planned[s.Entity()] {
		fc.doubts = append(fc.doubts, doubt{fault, fc.scene.Name})
	}
}

func (c *checker) resolveDoubts() {
	for _, d := range c.doubts {
		if !c.included[d.file] {
			c.faults = append(c.faults, d.fault)
		}
	}
}

// checkSource warns of a Binding or a ListView with no source. It is no fault, since Go may set one.
func (fc *fileCheck) checkSource(s *engine.System) {
	switch s.Self().(type) {
	case *ui.BindingSystem, *ui.ListViewSystem:
	default:
		return
	}
	links := s.Links()
	for i := range links {
		if links[i].Field().Key == "source" && !slices.ContainsFunc(links[i].Targets(), isSet) {
			fc.doubt(s, "source", fmt.Sprintf(`%s would wait: %[1]s.source is not set; point it at an entity, as in source = "@hero" or "."`, s.Key()))
		}
	}
}

func isSet(t engine.Target) bool { return t.Address.Kind() != engine.NoAddress || t.Entity.Alive() }

// steeredEntities returns those whose widgets the game's own systems are likely to set: their own, and the ones that they refer to.
func (fc *fileCheck) steeredEntities() map[engine.Entity]bool {
	steered := map[engine.Entity]bool{}
	for e := range fc.world.Root().Subtree() {
		for s := range e.Systems() {
			if s.Kind().Qualified != "" {
				continue
			}
			steered[e] = true
			links := s.Links()
			for i := range links {
				if links[i].Field().Kind.IsReference() {
					for _, target := range links[i].Targets() {
						steered[target.Entity] = true
					}
				}
			}
		}
	}
	return steered
}

// isCounted reports whether a connection of the file sets a widget's Count.
func (fc *fileCheck) isCounted(s *engine.System) bool {
	plan := fc.scene.Plan
	return slices.ContainsFunc(plan.Connections, func(c engine.PlanConnection) bool {
		return c.Wiring.Method.Name == "SetCount" && &plan.Entities[c.To.Entity] == s.Entity().Origin()
	})
}
