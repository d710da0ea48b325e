package builtin

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/viewpoint"
)

// Stage is the service that joins a world to the screen. Through it any system reaches the scene's layer stack,
// which is the first running [LayerStack] in tree order:
//
//	Stage validation.Service[*builtin.Stage]
type Stage struct {
	world *ect.World
	size  pixel.Vec

	events    dispatcher      // sends input down the layers
	frames    *compositor     // draws the layers
	clock     frameClock      // relates frames to ticks, for [Motion]
	gui       GUI             // the debug panels, which lie above the layers for both input and drawing
	touch     touchControls   // the sticks and buttons on the screen
	lingering lingeringSounds // that ring on after their Sound has stopped
}

// NewStage returns the stage for a world with a logical screen of a given size. It is for hosts: package app
// makes a game's stage, gives it as a service, and calls its Dispatch and Draw.
func NewStage(world *ect.World, size pixel.Vec) *Stage {
	return &Stage{
		world:  world,
		size:   size,
		events: newDispatcher(world),
		frames: newCompositor(world),
		clock:  frameClock{world: world, teleports: map[ect.Entity]struct{}{}},
		gui:    GUI{world: world, taken: map[input.Key]struct{}{}},
	}
}

// Screen returns the logical screen, whose bottom left corner is (0, 0).
func (s *Stage) Screen() pixel.Rect { return pixel.Rect{Max: s.size} }

// Viewport returns how [Stage.Draw] fits the logical screen into a target of a size in pixels.
func (s *Stage) Viewport(size pixel.Vec) render.Viewport {
	window, ok := ect.Service[display.Control](s.world)
	return render.Viewport{Logical: s.size, Window: size, WholeScale: ok && window.Options().WholeScale}
}

// Dispatch sends an event to the debug panels and then down the layers, and reports whether it was handled.
// It is for hosts, which call it in a tick, before the update. A Resize sets the logical size,
// and an event of no kind only says where the pointer is.
func (s *Stage) Dispatch(e input.Event) (handled bool) {
	if e.Finger == 0 {
		s.events.pointer = e.Position
	}
	if e.Kind == 0 {
		return false
	}
	if e.Kind == input.Resize {
		s.size = e.Size
	}
	s.touch.watch(e)
	s.events.online = s.world.Online()
	e.Handled = !isBroadcast(e.Kind) && e.Finger == 0 && s.gui.handle(e, s.Screen(), s.events.online)
	return s.events.dispatch(e)
}

// Draw draws a frame over a target of a size in pixels, with the logical screen scaled to fit. It is for hosts.
// The frame lies a fraction of the way from the previous tick to the latest.
func (s *Stage) Draw(target pixel.Target, size pixel.Vec, fraction float64) {
	s.clock.beginFrame()
	if view := viewpoint.Of(s.world); viewpoint.Built && view != nil {
		drawForEditor(s, view, target, size, fraction)
		s.clock.endFrame()
		return
	}
	above := s.frames.drawLayers(s.Viewport(size), fraction)
	s.gui.draw(above, s.events.online)
	s.frames.renderer.End(target)
	s.clock.endFrame()
}
