package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/ui"
)

// vocabulary is names of one kind that any file may bring in, such as bindings, and the places that use them.
type vocabulary struct {
	known map[string]bool
	uses  []nameUse
}

type nameUse struct {
	name  string
	fault tomldoc.Fault // a warning, without its fix
}

func (v *vocabulary) add(name string) {
	if v.known == nil {
		v.known = map[string]bool{}
	}
	v.known[name] = true
}

// noteNames collects the bindings and buses that a built-in has, or asks for.
func (fc *fileCheck) noteNames(s *engine.System) {
	use := func(v *vocabulary, key, lack, name string) {
		if fault, own, ok := fc.fault(s, wayTo(key), true, fmt.Sprintf("%s.%s: %s %q", s.Key(), key, lack, name)); ok {
			v.uses, fc.reported[own] = append(v.uses, nameUse{name, fault}), true
		}
	}
	const noBinding = "no Input in these files has the binding"
	switch system := s.Self().(type) {
	case *builtin.InputSystem:
		for name := range system.Bindings {
			fc.bindings.add(name)
		}
	case *builtin.SoundSystem:
		fc.buses.add(system.Bus)
	case *ui.KeyBinderSystem:
		if _, named := system.Input.Get(); !named { // OnCheck asks the one that it names.
			use(&fc.bindings, "binding", noBinding, system.Binding)
		}
	case *ui.KeyPromptSystem:
		use(&fc.bindings, "binding", noBinding, system.Binding)
	case *ui.SettingSystem:
		if first, bus, ok := strings.Cut(system.Component().Name, "."); ok && names.Equal(first, "buses") {
			use(&fc.buses, "name", "no Sound in these files has the bus", bus)
		}
	}
}

// resolveVocabularies reports the names that no file has. Go may supply one, so only a likely misspelling of a binding is a fault.
func (c *checker) resolveVocabularies() {
	c.resolveNames(c.bindings, false, "; add it to one, with [] for its keys if Go gives them")
	c.resolveNames(c.buses, true, "; set that as a Sound's bus, unless Go plays on it")
}

func (c *checker) resolveNames(v vocabulary, onlyWarn bool, fix string) {
	known := slices.Sorted(maps.Keys(v.known))
	for _, use := range v.uses {
		mayHaveIt := func(s *scene.Scene) bool { return s.Doc == nil || strings.Contains(s.Doc.Text, use.name) }
		if v.known[use.name] || slices.ContainsFunc(c.broken, mayHaveIt) {
			continue
		}
		hint := names.DidYouMean(use.name, known)
		use.fault.Message += cmp.Or(hint, fix)
		use.fault.Warning = onlyWarn || hint == ""
		c.faults = append(c.faults, use.fault)
	}
}
