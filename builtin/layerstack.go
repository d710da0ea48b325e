package builtin

import (
	"errors"
	"fmt"
	"slices"

	"github.com/trellis/trellis/ect"
)

// LayerStack orders the children that have a [Layer]: bottom to top as they are written or pushed, with overlays
// above the rest. What is in no layer forms one more, below them all.
type LayerStack struct{}

// System returns the state in which a LayerStack starts.
func (LayerStack) System() LayerStackSystem { return LayerStackSystem{} }

// LayerStackSystem pushes and pops layers, which is legal in any hook. The stack is the tree itself: its order is
// that of the children, and a popped layer is a disabled one. The [Stage] service has the same methods.
type LayerStackSystem struct {
	ect.System[LayerStack]

	joined int `ect:"-"` // layers that have started since the last pass ended
}

// PushLayer puts an entity above the other layers and below every overlay. It becomes an enabled child of the
// stack, and gets a Layer if it has none. One that is on the stack already only moves.
// It fails for a dead entity, and for one that holds the stack.
func (s *LayerStackSystem) PushLayer(layer ect.Entity) error { return s.push(layer, false) }

// PushOverlay puts an entity on top of the stack, and is otherwise like PushLayer.
func (s *LayerStackSystem) PushOverlay(overlay ect.Entity) error { return s.push(overlay, true) }

// PopLayer takes a layer off the stack. It keeps its state, and can be pushed again. For an overlay, or
// anything that is not on this stack, PopLayer changes nothing and returns false.
func (s *LayerStackSystem) PopLayer(layer ect.Entity) bool { return s.pop(layer, false) }

// PopOverlay is PopLayer for an overlay.
func (s *LayerStackSystem) PopOverlay(overlay ect.Entity) bool { return s.pop(overlay, true) }

// Push pushes the child of that name, as an overlay if it is one. It is there for connections,
// and panics if no such child has a Layer.
func (s *LayerStackSystem) Push(name string) { s.raise(s.named(name)) }

// Pop pops the child of that name, and is otherwise like Push.
func (s *LayerStackSystem) Pop(name string) { s.named(name).Entity().SetEnabled(false) }

// DeleteAllLayers destroys every layer and overlay, top first, the popped ones too.
func (s *LayerStackSystem) DeleteAllLayers() {
	for _, child := range slices.Backward(slices.Collect(s.Entity().Children())) {
		if rank(child) > 0 {
			child.Destroy()
		}
	}
}

// Layers returns the layers and overlays that are on the stack, bottom first.
func (s *LayerStackSystem) Layers() []ect.Entity {
	return slices.DeleteFunc(slices.Collect(s.Entity().Children()), func(e ect.Entity) bool { return rank(e) == 0 || !e.Enabled() })
}

// join adds a layer that starts. However many start in one pass, the children are sorted twice at most: for the first,
// and when the pass ends.
func (s *LayerStackSystem) join(layer *LayerSystem) {
	layer.sorted = layer.Overlay
	s.joined++
	if s.joined == 1 {
		s.arrange()
	}
	ect.AfterPass(s, s.finishJoins)
}

func (s *LayerStackSystem) finishJoins() {
	if s.joined > 1 {
		s.arrange()
	}
	s.joined = 0
}

// running yields the stack's own layers that run.
func (s *LayerStackSystem) running(yield func(*LayerSystem) bool) {
	for layer := range ect.Under[*LayerSystem](s.Entity()) {
		if layer.stack.Get() == s && !yield(layer) {
			return
		}
	}
}

// applyWrites acts on what was written to the layers' fields, and on the holders that have been destroyed.
func (s *LayerStackSystem) applyWrites() {
	s.finishJoins() // A restore drops the calls after its pass.
	for layer := range s.running {
		layer.applyPause()
		if layer.sorted != layer.Overlay {
			s.arrange()
		}
	}
}

func (s *LayerStackSystem) push(e ect.Entity, overlay bool) error {
	if !e.Alive() {
		return errors.New("cannot push a layer that was destroyed")
	}
	if e.Parent() != s.Entity() {
		if err := e.SetParent(s.Entity()); err != nil {
			return fmt.Errorf("cannot push %s: %w", e.Path(), err)
		}
	}
	if rank(e) == 0 {
		if err := ect.Add[Layer](e, nil); err != nil {
			return fmt.Errorf("cannot push %s: %w", e.Path(), err)
		}
	}
	layer, _ := ect.Lookup[*LayerSystem](e)
	layer.Overlay = overlay
	s.raise(layer)
	return nil
}

func (s *LayerStackSystem) raise(layer *LayerSystem) {
	last := -1
	for range s.Entity().Children() {
		last++
	}
	layer.Entity().SetIndex(last)
	s.arrange()
	layer.Entity().SetEnabled(true)
}

func (s *LayerStackSystem) pop(e ect.Entity, overlay bool) bool {
	layer, ok := ect.Lookup[*LayerSystem](e)
	if !ok || layer.Overlay != overlay || e.Parent() != s.Entity() || !e.Enabled() {
		return false
	}
	e.SetEnabled(false)
	return true
}

func (s *LayerStackSystem) named(name string) *LayerSystem {
	for child := range s.Entity().Children() {
		if layer, ok := ect.Lookup[*LayerSystem](child); ok && child.Name() == name {
			return layer
		}
	}
	panic(fmt.Sprintf("%s: LayerStack has no child %q with a Layer", s.Entity().Path(), name))
}

// arrange sorts the children by rank, so that tree order, which is the order of updates, is the stack's.
func (s *LayerStackSystem) arrange() {
	for layer := range s.running {
		layer.sorted = layer.Overlay
	}
	children := slices.Collect(s.Entity().Children())
	byRank := func(a, b ect.Entity) int { return rank(a) - rank(b) }
	if slices.IsSortedFunc(children, byRank) {
		return
	}
	slices.SortStableFunc(children, byRank)
	for i, child := range children {
		child.SetIndex(i)
	}
}

// rank is 0 for an entity that is no layer, 1 for a layer and 2 for an overlay.
func rank(e ect.Entity) int {
	layer, ok := ect.Lookup[*LayerSystem](e)
	switch {
	case !ok:
		return 0
	case layer.Overlay:
		return 2
	}
	return 1
}
