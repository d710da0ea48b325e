package builtin

import (
	"slices"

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
	world *ect.World
	size  pixel.Vec
	gui   GUI
	// online keeps events from the systems that all machines share, which get their input as commands.
	online    bool
	forwarded map[control]float64 // online, where each stick was when it was last sent

	dispatched actions.Action[input.Event] // after each event, handled or not
	handlers   layered[EventHandler]
	event      input.Event

	renderer  render.Renderer
	drawers   layered[Drawer]
	frame     uint64 // counts from 1
	tick, gap uint64 // the frame's tick, and the ticks since the frame before
	teleports map[ect.Entity]struct{}
}

// NewStage returns the stage for a world with a logical screen of a given size. It is for hosts: package app
// makes a game's stage, gives it as a service, and calls its Dispatch and Draw.
func NewStage(world *ect.World, size pixel.Vec) *Stage {
	s := &Stage{world: world, size: size, teleports: map[ect.Entity]struct{}{}}
	s.gui.taken = map[input.Key]struct{}{}
	return s
}

// Screen returns the logical screen, whose bottom left corner is (0, 0).
func (s *Stage) Screen() pixel.Rect { return pixel.Rect{Max: s.size} }

// View returns the matrix from the world to the screen for the layer that an entity is in, as of the latest tick.
// Its Unproject turns the mouse's position into a point in that layer.
func (s *Stage) View(e ect.Entity) pixel.Matrix {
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

// Dispatch sends an event to the debug panels and then down the layers, and reports whether it was handled.
// It is for hosts, which call it in a tick, before the update. A Resize sets the logical size.
func (s *Stage) Dispatch(e input.Event) (handled bool) {
	if e.Kind == input.Resize {
		s.size = e.Size
	}
	s.online = isOnline(s.world)
	broadcast := e.Kind == input.Resize || e.Kind == input.Focus || e.Kind == input.Blur
	s.event = e
	e.Handled = !broadcast && s.gui.handle(s, &s.event)
	for _, part := range slices.Backward(s.handlers.collect(s.world)) {
		for _, system := range slices.Backward(part.systems) {
			if !s.hears(system) || !broadcast && (e.Handled || system.Entity().Paused()) {
				continue
			}
			s.event = e // A copy, so that all a handler can pass on is Handled.
			ect.Call(system, func() { system.OnEvent(&s.event) })
			e.Handled = s.event.Handled && !broadcast
		}
	}
	if s.dispatched.Execute(e); s.online {
		s.forward(e)
	}
	return e.Handled
}

func (s *Stage) hears(system ect.AnySystem) bool {
	return ect.IsRunning(system) && (!s.online || system.Entity().Local())
}

// Draw draws a frame over a target of a size in pixels, with the logical screen scaled to fit. It is for hosts.
// The frame lies a fraction of the way from the previous tick to the latest.
func (s *Stage) Draw(target pixel.Target, size pixel.Vec, fraction float64) {
	s.frame++
	s.tick, s.gap = s.world.Tick(), s.world.Tick()-s.tick
	r := &s.renderer
	r.Begin(render.Viewport{Logical: s.size, Window: size}, fraction)
	intact := true // No hook has yet had the chance to stop a system.
	for _, part := range s.drawers.collect(s.world) {
		if r.Layer(pixel.IM); !part.foreground {
			s.beginLayer(part.layer, fraction)
		}
		for _, system := range part.systems {
			switch sprite, plain := system.(*SpriteSystem); {
			case !intact && !ect.IsRunning(system):
			case plain: // It neither panics nor changes the tree, and there may be very many.
				sprite.OnDraw(r.Canvas())
			default:
				intact = false
				ect.Call(system, func() { system.OnDraw(r.Canvas()) })
			}
		}
	}
	r.Layer(pixel.IM)
	s.gui.draw(s, r.Canvas())
	r.End(target)
	clear(s.teleports)
}

// beginLayer draws a layer's backgrounds and looks through its camera.
func (s *Stage) beginLayer(layer *LayerSystem, fraction float64) {
	r, view := &s.renderer, pixel.IM
	if camera := s.cameraOf(layer); camera != nil {
		pose := camera.pose()
		camera.motion.smooth(&pose, fraction, camera.transform.Get())
		view = camera.look(pose, parallaxOf(layer))
		if layerOf(camera.Entity()) == layer {
			r.Canvas().FillRect(s.Screen(), camera.Background)
		}
	}
	if layer != nil {
		r.Canvas().FillRect(s.Screen(), layer.Background)
	}
	r.Layer(view)
}

// cameraOf returns a layer's camera, or nil. The nil layer holds what is in no other.
func (s *Stage) cameraOf(layer *LayerSystem) (found *CameraSystem) {
	if layer != nil && ect.IsRunning(layer) {
		if camera, ok := layer.Camera.Get(); ok && ect.IsRunning(camera) {
			return camera
		}
	}
	for camera := range ect.All[*CameraSystem](s.world) {
		if layerOf(camera.Entity()) == layer {
			found = camera
		}
	}
	return found
}

func parallaxOf(layer *LayerSystem) pixel.Vec {
	if layer == nil {
		return pixel.V(1, 1)
	}
	return layer.Parallax
}
