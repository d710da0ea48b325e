package render

import (
	"maps"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
)

// Renderer turns what is drawn on its [Canvas] into draw calls: one for each run of an image and a material in z order,
// with plain shapes joining the run beside them. A game has one already. The zero value is ready;
// keep it from frame to frame, since it holds the glyph atlas and the pictures that lights and effects are drawn on.
type Renderer struct {
	canvas   Canvas
	viewport Viewport
	views    []view
	snap     bool      // of the current view
	up       pixel.Vec // likewise
	sorter   sorter
	sorting  int // the first run of the open y-sort
	passes   passBuilder
	foreign  foreignTarget
}

// View is how a layer is seen.
type View struct {
	// Camera maps the layer's coordinates to the screen's.
	Camera pixel.Matrix
	// Area is the part of the screen that the layer may draw on. If it is empty, that is all of it.
	Area pixel.Rect
	// Into, unless it is nil, stands for the screen, with a pixel for each unit. For this frame, whatever shows that image shows
	// the view instead. Such views are drawn before the others, and leave out what would show themselves.
	Into *Image
	// Snap moves the camera to the nearest whole pixel of the target.
	Snap bool
	// Up is the direction in the layer along which a y-sort orders. Zero means towards the top of the screen.
	Up pixel.Vec
	// Ambient is the light that falls on everything. Zero means White, and its opacity does not count.
	Ambient Color
	// Materials shade the whole layer, one after another.
	Materials []Material
	// Time is TIME in the layer's shaders, in seconds.
	Time float64
}

// view is a [View] with what was drawn in it: the runs, lights and materials from each first one to the next view's.
type view struct {
	into                   *gfx.Texture
	clip                   pixel.Rect
	ambient                Color
	time, scale            float32
	firstRun, endRun       int
	firstLight, endLight   int
	firstEffect, endEffect int // in the canvas's effects
}

// OnMissing has report called whenever a text is drawn that has [Text.Missing] characters. A game's own renderer logs them.
func (r *Renderer) OnMissing(report func(*Text)) { r.canvas.onMissing = report }

// OnShaderError has report called when a shader does not compile, or would not in a browser, or a [Software] target draws without one.
// It is called once for each shader, and so again for a file that has been reloaded. A game's own renderer logs them.
func (r *Renderer) OnShaderError(report func(error)) {
	type fault struct {
		shader *gfx.Shader
		text   string
	}
	reported := map[fault]bool{}
	r.passes.frame.Report = func(shader *gfx.Shader, err error) {
		if f := (fault{shader, err.Error()}); report != nil && !reported[f] {
			reported[f] = true
			report(err)
		}
	}
}

// Begin starts an empty frame with one layer, in screen space. [Canvas.Fraction] will return fraction.
func (r *Renderer) Begin(v Viewport, fraction float64) {
	c := &r.canvas
	r.viewport, r.views, r.passes.effects = v, r.views[:0], r.passes.effects[:0]
	c.fraction, c.needsDevice, c.sorting = fraction, false, false
	c.frame++
	c.mesh.reset()
	c.lights.reset()
	c.materials.reset()
	c.glyphs.trim()
	maps.DeleteFunc(c.printed, func(_ printKey, p *printed) bool { return c.frame-p.used > 1 })
	r.Layer(pixel.IM)
}

// Layer starts a layer above all that was drawn, whatever its z. The camera maps its coordinates to the screen's.
func (r *Renderer) Layer(camera pixel.Matrix) { r.View(View{Camera: camera}) }

// View is [Renderer.Layer] with all that a camera can do.
func (r *Renderer) View(v View) {
	c := &r.canvas
	r.endView()
	next := view{ambient: v.Ambient | 0xff, time: float32(v.Time), firstRun: c.mesh.close(), firstLight: c.lights.close()}
	if v.Ambient == 0 {
		next.ambient = White
	}
	c.viewport = r.viewport
	if v.Into != nil && v.Into.texture != nil {
		c.viewport = Viewport{Window: v.Into.Bounds().Max}
		next.into = v.Into.texture
	}
	window := c.viewport.Matrix()
	c.base = state{clip: snapRect(project(window, c.Screen())), tint: pixel.Alpha(1)}
	if c.viewport.hasLens() {
		c.base.clip = pixel.Rect{Max: c.viewport.Window}
	}
	if v.Area.Area() != 0 {
		c.base.clip = c.base.clip.Intersect(snapRect(project(window, v.Area)))
	}
	r.snap, r.up = v.Snap, v.Up.Scaled(window[3])
	r.Look(v.Camera)

	next.clip, next.scale, next.firstEffect = c.base.clip, float32(window[0]), len(r.passes.effects)
	for i := range v.Materials {
		if m := c.materials.add(&v.Materials[i]); m != 0 {
			r.passes.effects = append(r.passes.effects, m)
		}
	}
	next.endEffect = len(r.passes.effects)
	r.views = append(r.views, next)
}

// Look changes the current view's Camera for what is drawn after it.
func (r *Renderer) Look(camera pixel.Matrix) {
	c := &r.canvas
	c.base.matrix, c.dirty = camera.Chained(c.viewport.Matrix()), true
	c.base.up = r.up
	if r.up == pixel.ZV {
		c.base.up = pixel.V(c.base.matrix[1], c.base.matrix[3])
	}
	if r.snap {
		c.base.matrix[4], c.base.matrix[5] = snap(c.base.matrix[4]), snap(c.base.matrix[5])
	}
}

// endView puts the current view's runs in their final order.
func (r *Renderer) endView() {
	if len(r.views) == 0 {
		return
	}
	r.EndYSort()
	c, v := &r.canvas, &r.views[len(r.views)-1]
	v.endRun, v.endLight = c.mesh.close(), c.lights.close()
	r.sorter.byZ(c.mesh.runs[v.firstRun:v.endRun])
	c.needsDevice = c.needsDevice || v.isLit() || v.into != nil || v.endEffect > v.firstEffect
}

func (v *view) isLit() bool { return v.ambient != White || v.endLight > v.firstLight }

// BeginYSort has what is drawn from now on, at each z, come out from the top of the screen down, by [Canvas.SetFeet].
// That lasts until [Renderer.EndYSort] or the next layer.
func (r *Renderer) BeginYSort() {
	r.EndYSort()
	r.canvas.sorting, r.sorting = true, r.canvas.mesh.close()
}

// EndYSort ends what [Renderer.BeginYSort] began, if anything.
func (r *Renderer) EndYSort() {
	if c := &r.canvas; c.sorting {
		c.sorting = false
		r.sorter.byDepth(c.mesh.runs[r.sorting:c.mesh.close()])
	}
}

// Canvas returns the canvas, put back to the state in which the current layer began.
func (r *Renderer) Canvas() *Canvas {
	c := &r.canvas
	if c.dirty {
		c.state, c.saved, c.dirty = c.base, c.saved[:0], false
	}
	c.z, c.depth = 0, 0
	return c
}

// End draws the frame over what the target holds, and leaves the bars beside the viewport alone.
// The target must be comparable, as a pointer is, with its origin at the bottom left and no matrix or mask set.
//
// A game's window and a [Software] can do all that a Canvas offers. On any other target, a frame with lights, materials, flashes,
// a view into an image, or a blend other than adding, is drawn as a Software would draw it, and then shown as one picture.
func (r *Renderer) End(target pixel.Target) {
	r.endView()
	switch own := target.(type) {
	case *gfx.Screen:
		r.drawOn(own)
	case *Software:
		r.drawOn(own.screen)
	default:
		r.foreign.draw(r, target)
	}
}

func (r *Renderer) drawOn(screen *gfx.Screen) {
	screen.Draw(r.passes.build(&r.canvas, r.views, screen.Area()))
}
