package builtin

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// Stage is the service that joins a world to the screen. Through it any system reaches the scene's layer stack,
// which is the first running [LayerStack] in tree order:
//
//	Stage validation.Service[*builtin.Stage]
type Stage struct {
	world   *ect.World
	size    pixel.Vec
	pointer pixel.Vec // as of the latest event
	gui     GUI
	// online keeps events from the systems that all machines share, which get their input as commands.
	online    bool
	forwarded map[control]float64 // online, where each stick was when it was last sent

	dispatched actions.Action[input.Event] // after each event, handled or not
	handlers   layered[EventHandler]
	event      input.Event
	kept       map[control][]ect.Entity // the keys whose press a foreground handled, and the layers that heard it first

	renderer  render.Renderer
	drawers   layered[Drawer]
	frame     uint64 // counts from 1
	tick, gap uint64 // the frame's tick, and the ticks since the frame before
	teleports map[ect.Entity]struct{}

	echoes echoes
}

// NewStage returns the stage for a world with a logical screen of a given size. It is for hosts: package app
// makes a game's stage, gives it as a service, and calls its Dispatch and Draw.
func NewStage(world *ect.World, size pixel.Vec) *Stage {
	s := &Stage{world: world, size: size, teleports: map[ect.Entity]struct{}{}, kept: map[control][]ect.Entity{}}
	s.gui.taken = map[input.Key]struct{}{}
	return s
}

// Screen returns the logical screen, whose bottom left corner is (0, 0).
func (s *Stage) Screen() pixel.Rect { return pixel.Rect{Max: s.size} }

// ViewMatrix returns the matrix from the world to the screen for the layer that an entity is in, as of the latest tick.
// Its Unproject turns the mouse's position into a point in that layer.
func (s *Stage) ViewMatrix(e ect.Entity) pixel.Matrix {
	layer := layerOf(e)
	if camera := s.cameraOf(layer); camera != nil {
		return camera.look(camera.pose(), parallaxOf(layer))
	}
	return pixel.IM
}

// LayerOf returns the layer that an entity is in, if that is on the stack.
func (s *Stage) LayerOf(e ect.Entity) (*LayerSystem, bool) {
	layer := layerOf(e)
	return layer, layer != nil
}

// PushLayer is [LayerStackSystem.PushLayer] on the scene's stack. A scene with none gets one, named Layers.
func (s *Stage) PushLayer(layer ect.Entity) error { return s.push(layer, false) }

// PushOverlay is [LayerStackSystem.PushOverlay] on the scene's stack. A scene with none gets one, named Layers.
func (s *Stage) PushOverlay(overlay ect.Entity) error { return s.push(overlay, true) }

// PopLayer is [LayerStackSystem.PopLayer] on the scene's stack.
func (s *Stage) PopLayer(layer ect.Entity) bool {
	stack, ok := s.stack()
	return ok && stack.PopLayer(layer)
}

// PopOverlay is [LayerStackSystem.PopOverlay] on the scene's stack.
func (s *Stage) PopOverlay(overlay ect.Entity) bool {
	stack, ok := s.stack()
	return ok && stack.PopOverlay(overlay)
}

// DeleteAllLayers is [LayerStackSystem.DeleteAllLayers] on the scene's stack.
func (s *Stage) DeleteAllLayers() {
	if stack, ok := s.stack(); ok {
		stack.DeleteAllLayers()
	}
}

// BeforeUpdate lets writes to the layers take hold in a pass of their own, so in time for this tick. The world calls it.
func (s *Stage) BeforeUpdate() {
	for stack := range ect.All[*LayerStackSystem](s.world) {
		stack.applyWrites()
	}
}

func (s *Stage) stack() (*LayerStackSystem, bool) {
	for stack := range ect.All[*LayerStackSystem](s.world) {
		return stack, true
	}
	return findStack(s.world.Root())
}

// findStack finds a stack that is yet to start, as in the OnInit of a system that came before it.
func findStack(e ect.Entity) (*LayerStackSystem, bool) {
	if !e.Enabled() {
		return nil, false
	}
	if stack, ok := ect.Lookup[*LayerStackSystem](e); ok {
		return stack, true
	}
	for child := range e.Children() {
		if stack, ok := findStack(child); ok {
			return stack, true
		}
	}
	return nil, false
}

func (s *Stage) push(e ect.Entity, overlay bool) error {
	if stack, ok := s.stack(); ok {
		return stack.push(e, overlay)
	}
	holder := s.world.Root().NewChild("Layers")
	err := ect.Add[LayerStack](holder, nil)
	if stack, ok := ect.Lookup[*LayerStackSystem](holder); ok {
		err = stack.push(e, overlay)
	}
	if err != nil {
		holder.Destroy()
	}
	return err
}
