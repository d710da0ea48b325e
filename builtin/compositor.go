package builtin

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// compositor is the part of a [Stage] that draws the layers, bottom to top, each through its camera.
type compositor struct {
	world    *ect.World
	renderer render.Renderer
	drawers  layered[Drawer]
	missing  map[rune]bool // the characters that logMissing has reported
}

// maxMissingLogged bounds the reports of missing characters, as a whole script may be missing.
const maxMissingLogged = 64

func newCompositor(world *ect.World) *compositor {
	c := &compositor{world: world, missing: map[rune]bool{}}
	c.renderer.OnMissing(c.logMissing)
	return c
}

// logMissing reports the characters of a text that no font has, each the first time that it is drawn.
func (c *compositor) logMissing(text *render.Text) {
	var fresh []rune
	for _, r := range text.Missing() {
		if !c.missing[r] && len(c.missing) < maxMissingLogged {
			c.missing[r], fresh = true, append(fresh, r)
		}
	}
	if len(fresh) > 0 {
		c.world.Logf("the font has no glyph for %q %U in the text %.40q; set a font that has them", string(fresh), fresh, text.String())
	}
}

// drawLayers begins a frame and calls every [Drawer]. It returns a canvas in screen space above all that they drew.
func (c *compositor) drawLayers(viewport render.Viewport, fraction float64) *render.Canvas {
	r := &c.renderer
	r.Begin(viewport, fraction)
	allRunning := true // until a hook of the game has been called, which may stop any system
	for _, part := range c.drawers.collect(c.world) {
		r.Layer(pixel.IM)
		if !part.foreground {
			c.beginLayer(part.layer, viewport.Screen(), fraction)
		}
		for _, system := range part.systems {
			switch sprite, plain := system.(*SpriteSystem); {
			case !allRunning && !ect.IsRunning(system):
			case plain: // It neither panics nor changes the tree, and there may be very many.
				sprite.OnDraw(r.Canvas())
			default:
				allRunning = false
				ect.Call(system, func() { system.OnDraw(r.Canvas()) })
			}
		}
	}
	r.Layer(pixel.IM)
	return r.Canvas()
}

// beginLayer draws a layer's backgrounds and looks through its camera.
func (c *compositor) beginLayer(layer *LayerSystem, screen pixel.Rect, fraction float64) {
	r, view := &c.renderer, pixel.IM
	if camera := cameraOf(c.world, layer); camera != nil {
		pose := camera.pose()
		camera.motion.smooth(&pose, fraction, camera.transform.Get())
		view = camera.look(pose, parallaxOf(layer))
		if layerOf(camera.Entity()) == layer {
			r.Canvas().FillRect(screen, camera.Background)
		}
	}
	if layer != nil {
		r.Canvas().FillRect(screen, layer.Background)
	}
	r.Layer(view)
}

// cameraOf returns a layer's camera, or nil. The nil layer holds what is in no other.
func cameraOf(world *ect.World, layer *LayerSystem) (found *CameraSystem) {
	if layer != nil && ect.IsRunning(layer) {
		if camera, ok := layer.Camera.Get(); ok && ect.IsRunning(camera) {
			return camera
		}
	}
	for camera := range ect.All[*CameraSystem](world) {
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
