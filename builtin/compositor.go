package builtin

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// shaderPeriod is the seconds after which a shader's TIME starts again, so that a float of 32 bits stays precise.
const shaderPeriod = 3600

// compositor is the part of a [Stage] that draws the layers, bottom to top, each through its cameras.
type compositor struct {
	world    *ect.World
	renderer render.Renderer
	drawers  layered[Drawer]
	styles   drawerStyles
	shadows  shadowCasters
	log      drawLog

	fraction   float64
	allRunning bool // until a hook of the game has been called in this frame, which may stop any system
	cameras    []*CameraSystem
	materials  []render.Material
	uniforms   []render.Uniform
}

// eye is how one camera sees a layer in this frame. With no camera the layer is in screen space.
type eye struct {
	camera *CameraSystem
	pose   pixel.Matrix
	shake  pixel.Matrix
}

// look returns the matrix from the world to the screen, for what follows a share of the camera's movement.
func (e *eye) look(parallax pixel.Vec) pixel.Matrix {
	if e.camera == nil {
		return pixel.IM
	}
	return e.camera.look(e.pose, parallax).Chained(e.shake)
}

func newCompositor(world *ect.World) *compositor {
	c := &compositor{world: world, log: newDrawLog(world)}
	c.renderer.OnMissing(c.log.missingGlyphs)
	c.renderer.OnShaderError(c.log.shaderError)
	return c
}

// drawLayers begins a frame and calls every [Drawer]. It returns a canvas in screen space above all that they drew.
func (c *compositor) drawLayers(viewport render.Viewport, fraction float64) *render.Canvas {
	r := &c.renderer
	r.Begin(viewport, fraction)
	c.fraction, c.allRunning = fraction, true
	c.shadows.beginFrame(fraction)
	for _, part := range c.drawers.collect(c.world) {
		if !part.foreground {
			c.drawLayer(part)
		} else if len(part.systems) > 0 {
			r.View(render.View{Camera: pixel.IM, Time: c.time()})
			c.drawPlain(part.systems)
		}
	}
	r.Layer(pixel.IM)
	return r.Canvas()
}

func (c *compositor) time() float64 {
	return math.Mod(max(float64(c.world.Tick())-1+c.fraction, 0)*c.world.TickLength(), shaderPeriod)
}

// drawLayer draws what is not in a layer's foreground, once for each camera.
func (c *compositor) drawLayer(part layerPart[Drawer]) {
	c.cameras = appendCameras(c.cameras[:0], c.world, part.layer)
	c.styles.find(c.world, part)
	c.shadows.beginLayer(part.layer)
	if len(c.cameras) == 0 || !c.cameras[0].hasScreen() {
		c.renderer.View(render.View{Camera: pixel.IM, Time: c.time()})
		c.fillBackground(part.layer.background())
	}
	if len(c.cameras) == 0 {
		c.drawSystems(part, &eye{})
	}
	for _, camera := range c.cameras {
		if c.allRunning || ect.IsRunning(camera) {
			eye := c.beginView(camera, part.layer)
			c.drawSystems(part, &eye)
		}
	}
}

// beginView looks at a layer through a camera. One of another layer lends only its place.
func (c *compositor) beginView(camera *CameraSystem, layer *LayerSystem) eye {
	e, own := eye{camera, camera.pose(), pixel.IM}, layerOf(camera.Entity()) == layer
	camera.motion.smooth(&e.pose, c.fraction, camera.transform.Get())
	view := render.View{Area: camera.Area(), Into: camera.Image.Get(), Snap: camera.PixelSnap, Time: c.time()}
	unshaken := e.look(parallaxOf(layer))
	view.Up = pixel.V(unshaken[1], unshaken[3])
	c.materials, c.uniforms = c.materials[:0], c.uniforms[:0]
	for system := range camera.Entity().Systems() {
		if shake, ok := system.(*ShakeSystem); hasExtras && ok && ect.IsRunning(shake) && shake.camera.Get() == camera {
			e.shake = shake.displace(e.shake, view.Area.Center(), c.fraction)
		} else if material, ok := system.(*MaterialSystem); hasExtras && ok && own && ect.IsRunning(material) {
			c.materials = append(c.materials, material.forDrawing(&c.uniforms))
		}
	}
	view.Camera, view.Materials = e.look(parallaxOf(layer)), c.materials
	if own {
		view.Ambient = camera.Ambient
	}
	c.renderer.View(view)
	if split := !c.cameras[0].hasScreen() && view.Into == nil; split && uint8(layer.background()) == 0xff {
		c.fillBackground(layer.background()) // The screen has it already, but without this view's lights and materials.
	}
	if own {
		c.fillBackground(camera.Background)
	}
	if camera.hasScreen() {
		c.fillBackground(layer.background())
	}
	return e
}

func (c *compositor) fillBackground(color render.Color) {
	canvas := c.renderer.Canvas()
	canvas.ScreenSpace()
	canvas.SetZ(math.Inf(-1))
	canvas.FillRect(canvas.Screen(), color)
}

// drawSystems draws a layer's systems, in stretches that have one style.
func (c *compositor) drawSystems(part layerPart[Drawer], e *eye) {
	r, feet := &c.renderer, feetFinder{}
	parallax := pixel.V(1, 1)
	for _, s := range c.styles.stretches {
		if s.parallax != parallax {
			parallax = s.parallax
			r.Look(e.look(parallaxOf(part.layer).ScaledXY(parallax)))
		}
		if s.sortedBy != feet.top {
			r.EndYSort()
			if s.isSorted() {
				r.BeginYSort()
			}
		}
		feet = feetFinder{top: s.sortedBy}
		if systems := part.systems[s.start:s.end]; s.isSorted() || c.styles.hasMaterials {
			c.drawStyled(systems, &feet, s.isSorted())
		} else {
			c.drawPlain(systems)
		}
	}
}

func (c *compositor) drawPlain(systems []Drawer) {
	for _, system := range systems {
		switch sprite, plain := system.(*SpriteSystem); {
		case !c.allRunning && !ect.IsRunning(system):
		case plain: // It neither panics nor changes the tree, and there may be very many.
			sprite.OnDraw(c.renderer.Canvas())
		default:
			c.call(system, c.renderer.Canvas())
		}
	}
}

// drawStyled is drawPlain for systems that may have a material, or a place in a y-sort.
func (c *compositor) drawStyled(systems []Drawer, feet *feetFinder, sorted bool) {
	for _, system := range systems {
		if !c.allRunning && !ect.IsRunning(system) {
			continue
		}
		canvas := c.renderer.Canvas()
		if c.styles.hasMaterials {
			c.shade(canvas, system.Entity())
		}
		if sprite, plain := system.(*SpriteSystem); plain {
			if sorted {
				canvas.SetFeet(feet.of(sprite.transform.Get()))
			}
			sprite.OnDraw(canvas)
			continue
		}
		if sorted {
			canvas.SetFeet(feet.ofDrawer(system))
		}
		c.call(system, canvas)
	}
}

func (c *compositor) shade(canvas *render.Canvas, e ect.Entity) {
	if material := materialOn(e); material != nil {
		c.uniforms = c.uniforms[:0]
		canvas.SetMaterial(material.forDrawing(&c.uniforms))
	}
}

func (c *compositor) call(system Drawer, canvas *render.Canvas) {
	c.allRunning = false
	ect.Call(system, func() { system.OnDraw(canvas) })
}
