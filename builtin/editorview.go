package builtin

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/viewpoint"
)

// These are no methods, so that a build without the editor does not hold even their names.

// editorBackdrop shows where the game draws nothing.
const editorBackdrop render.Color = 0x24272fff

// drawForEditor draws a frame through the editor's lens. Each layer lies where its first camera puts it, and goes on past the
// edges of the screen. What would get in the way of laying out a level is left out: a Fade, a Shake, a Parallax, and a camera's
// materials.
func drawForEditor(s *Stage, view *viewpoint.View, target pixel.Target, size pixel.Vec, fraction float64) {
	c, r := s.frames, &s.frames.renderer
	r.Begin(render.Viewport{Logical: s.size, Window: size, Lens: view.Lens}, fraction)
	c.fraction, c.allRunning = fraction, true
	c.shadows.beginFrame(fraction)
	fillAll(c, editorBackdrop)
	for _, part := range c.drawers.collect(s.world) {
		switch {
		case part.layer != nil && view.Hides != nil && view.Hides(part.entity()):
		case part.foreground:
			r.View(render.View{Camera: pixel.IM, Time: c.time()})
			c.drawPlain(slices.DeleteFunc(part.systems, func(d Drawer) bool { return isLeftOut(view, d) }))
		default:
			drawLayerForEditor(s, view, part)
		}
	}
	r.End(target)
}

func drawLayerForEditor(s *Stage, view *viewpoint.View, part layerPart[Drawer]) {
	c := s.frames
	c.cameras = appendCameras(c.cameras[:0], s.world, part.layer)
	c.styles.find(s.world, part)
	c.shadows.beginLayer(part.layer)
	part.systems = withoutDrawers(&c.styles, part.systems, func(d Drawer) bool { return isLeftOut(view, d) })

	var own *CameraSystem
	for _, camera := range c.cameras {
		switch {
		case !ect.IsRunning(camera):
		case camera.Image.Get() != nil:
			eye := c.beginView(camera, part.layer)
			c.drawSystems(part, &eye)
		case own == nil && layerOf(camera.Entity()) == part.layer:
			own = camera
		}
	}
	seen, top := render.View{Time: c.time()}, s.world.Root()
	if part.layer != nil {
		top = part.entity()
	}
	seen.Camera = s.ViewMatrix(top)
	if own != nil && !view.Unlit {
		seen.Ambient = own.Ambient
	}
	c.renderer.View(seen)
	if own != nil {
		fillAll(c, own.Background)
	}
	if background := part.layer.background(); uint8(background) == 0xff {
		fillAll(c, background)
	} else {
		c.fillBackground(background)
	}
	for i := range c.styles.stretches {
		c.styles.stretches[i].parallax = pixel.V(1, 1)
	}
	c.drawSystems(part, &eye{})
}

func isLeftOut(view *viewpoint.View, d Drawer) bool {
	switch d.(type) {
	case *SpriteSystem:
	case *FadeSystem:
		return true
	case *LightSystem:
		if view.Unlit {
			return true
		}
	case interface{ Reveal() }: // One widget draws all those of its layer, and leaves out the hidden ones itself.
		return false
	}
	return view.Hides != nil && view.Hides(d.Entity())
}

// fillAll is fillBackground for the whole target.
func fillAll(c *compositor, color render.Color) {
	canvas := c.renderer.Canvas()
	canvas.SetZ(math.Inf(-1))
	canvas.FillRect(canvas.Bounds(), color)
}

// withoutDrawers removes some of the drawers that find was given, from their slice and from the stretches.
func withoutDrawers(d *drawerStyles, systems []Drawer, drop func(Drawer) bool) []Drawer {
	kept := systems[:0]
	for i := range d.stretches {
		s, start := &d.stretches[i], len(kept)
		for _, system := range systems[s.start:s.end] {
			if !drop(system) {
				kept = append(kept, system)
			}
		}
		s.start, s.end = start, len(kept)
	}
	return kept
}
