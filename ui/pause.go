package ui

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/names"
)

// The errors in Window.Pauses that check reports. A name that is only missing is not one: the game may add that layer later.
var (
	errPausesItself = errors.New("that is the window itself, which could then never be closed")
	errMisspelt     = errors.New("did you mean")
)

// pauseTarget returns the layer with a name, or else the entity at that path from the root or from the window.
func (s *WindowSystem) pauseTarget(name string) (ect.Entity, error) {
	e, ok := layerNamed(s.World(), name)
	if !ok {
		e, ok = s.World().Find(name)
	}
	if !ok {
		e, ok = s.Entity().Find(name)
	}
	if !ok {
		var err error
		e, err = findStoppedLayer(s.World().Root(), name)
		if err != nil {
			return e, fmt.Errorf("pauses: there is no layer %q; %w", name, err)
		}
	}
	if e == s.Entity() {
		return e, fmt.Errorf("pauses: cannot pause %q: %w", name, errPausesItself)
	}
	return e, nil
}

func layerNamed(world *ect.World, name string) (ect.Entity, bool) {
	for stack := range ect.All[*builtin.LayerStackSystem](world) {
		for child := range stack.Entity().Children() {
			if child.Name() == name {
				return child, true
			}
		}
	}
	return ect.Entity{}, false
}

// findStoppedLayer finds a layer whose stack does not run. Its error says what to write instead.
func findStoppedLayer(root ect.Entity, name string) (ect.Entity, error) {
	layers := layersUnder(nil, root)
	if i := slices.IndexFunc(layers, func(e ect.Entity) bool { return e.Name() == name }); i >= 0 {
		return layers[i], nil
	}
	if meant := misspelt(name, slices.AppendSeq(layers, root.Children())); meant != "" {
		return ect.Entity{}, fmt.Errorf("%w %q?", errMisspelt, meant)
	}
	return ect.Entity{}, errors.New("give a layer's name or an entity's path")
}

// layersUnder appends the children of each layer stack on or below e, running or not, as none is during a check.
func layersUnder(found []ect.Entity, e ect.Entity) []ect.Entity {
	if _, ok := ect.Lookup[*builtin.LayerStackSystem](e); ok {
		return slices.AppendSeq(found, e.Children())
	}
	for child := range e.Children() {
		found = layersUnder(found, child)
	}
	return found
}

// misspelt returns the name among the entities' that name is a misspelling of, or "". Since that is a fault, it asks for a
// closer match than a hint does. Names that differ in their numbers alone, as Level2 does from Level1, are taken to be meant.
func misspelt(name string, entities []ect.Entity) string {
	stem := func(s string) string { return strings.TrimRight(s, "0123456789") }
	limit := min(2, utf8.RuneCountInString(name)/2)
	var near []string
	for _, e := range entities {
		if stem(name) != stem(e.Name()) && names.Distance(strings.ToLower(name), strings.ToLower(e.Name())) <= limit {
			near = append(near, e.Name())
		}
	}
	meant, _ := names.Suggest(name, near)
	return meant
}

func (s *WindowSystem) pause() {
	for _, name := range s.Pauses {
		e, err := s.pauseTarget(name)
		if err != nil {
			s.World().Logf("%s: Window.%v", s.Entity(), err)
			continue
		}
		s.paused = append(s.paused, e)
		s.setPausedBy(e, true)
	}
}

func (s *WindowSystem) resume() {
	paused := s.paused
	s.paused = nil
	for _, e := range paused {
		s.setPausedBy(e, false)
	}
}

// setPausedBy pauses e on the window's behalf, or lets it go on unless something else keeps it paused.
func (s *WindowSystem) setPausedBy(e ect.Entity, on bool) {
	if isWithin(s.Entity(), e) {
		s.Entity().SetAwake(on)
	}
	if layer, ok := ect.Lookup[*builtin.LayerSystem](e); ok {
		layer.Hold(s.Entity(), on)
		return
	}
	for other := range ect.All[*WindowSystem](s.World()) {
		on = on || slices.Contains(other.paused, e)
	}
	e.SetPaused(on)
}

// isWithin reports whether e is top or lies below it.
func isWithin(e, top ect.Entity) bool {
	for e != top && e.Alive() {
		e = e.Parent()
	}
	return e == top
}
