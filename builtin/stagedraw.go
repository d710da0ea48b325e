package builtin

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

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
