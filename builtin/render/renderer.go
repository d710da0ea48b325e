package render

import (
	"maps"

	"github.com/faiface/pixel"
)

const (
	// keepFrames is how long an unused picture stays on the target.
	keepFrames = 600
	// maxBuffers bounds the target's vertex buffers; further draw calls take turns with them.
	maxBuffers = 64
)

// Renderer turns what is drawn on its [Canvas] into draw calls: one for each run of an image in z order,
// with plain shapes joining the run beside them. A game has one already. The zero value is ready;
// keep it from frame to frame, since it holds the target's textures and the glyph atlas.
type Renderer struct {
	canvas   Canvas
	target   pixel.Target
	pictures map[*pixel.PictureData]*uploaded
	buffers  []pixel.TargetTriangles
	gathered pixel.TrianglesData
	call     pixel.TrianglesData // a field, so that handing the target its address does not allocate
}

type uploaded struct {
	picture pixel.TargetPicture
	version int
	used    uint64
}

// OnMissing has report called whenever a text is drawn that has [Text.Missing] characters. A game's own renderer logs them.
func (r *Renderer) OnMissing(report func(*Text)) { r.canvas.onMissing = report }

// Begin starts an empty frame with one layer, in screen space. [Canvas.Fraction] will return fraction.
func (r *Renderer) Begin(v Viewport, fraction float64) {
	c := &r.canvas
	c.viewport, c.fraction = v, fraction
	c.frame++
	c.reset()
	c.glyphs.trim()
	maps.DeleteFunc(c.printed, func(_ printKey, p *printed) bool { return c.frame-p.used > 1 })
	r.Layer(pixel.IM)
}

// Layer starts a layer above all that was drawn, whatever its z. The camera maps its coordinates to the screen's.
func (r *Renderer) Layer(camera pixel.Matrix) {
	c := &r.canvas
	c.seal()
	window := c.viewport.Matrix()
	c.base = state{matrix: camera.Chained(window), clip: snapRect(project(window, c.Screen())), tint: pixel.Alpha(1)}
	c.dirty = true
}

// Canvas returns the canvas, put back to the state in which the current layer began.
func (r *Renderer) Canvas() *Canvas {
	c := &r.canvas
	if c.dirty {
		c.state, c.saved, c.dirty = c.base, c.saved[:0], false
	}
	c.z = 0
	return c
}

// End draws the frame over what the target holds, and leaves the bars beside the viewport alone.
// The target must be comparable, as a pointer is, with its origin at the bottom left and no matrix or mask set.
func (r *Renderer) End(target pixel.Target) {
	c := &r.canvas
	c.seal()
	if target != r.target {
		r.target, r.buffers, r.pictures = target, nil, map[*pixel.PictureData]*uploaded{}
	}
	for runs, calls := c.runs, 0; len(runs) > 0; calls++ {
		n, t := nextCall(runs)
		r.gather(runs[:n])
		r.draw(calls%maxBuffers, t)
		runs = runs[n:]
	}
	if c.frame%keepFrames == 0 {
		maps.DeleteFunc(r.pictures, func(_ *pixel.PictureData, u *uploaded) bool { return c.frame-u.used > keepFrames })
	}
}

// nextCall returns how many leading runs can share a draw call, and its texture.
func nextCall(runs []run) (n int, t texture) {
	for i := range runs {
		switch next := runs[i].texture; {
		case t.image == nil:
			t = next
		case next.image != nil && next != t:
			return i, t
		}
	}
	return len(runs), t
}

// gather points r.call at the vertices of runs, copying them only if sorting moved the runs.
func (r *Renderer) gather(runs []run) {
	vertices := r.canvas.vertices
	if !r.canvas.shuffled || len(runs) == 1 {
		r.call = vertices[runs[0].start:runs[len(runs)-1].end]
		return
	}
	r.gathered = r.gathered[:0]
	for _, part := range runs {
		r.gathered = append(r.gathered, vertices[part.start:part.end]...)
	}
	r.call = r.gathered
}

func (r *Renderer) draw(buffer int, t texture) {
	if buffer == len(r.buffers) {
		r.buffers = append(r.buffers, r.target.MakeTriangles(&r.call))
	} else {
		r.buffers[buffer].SetLen(len(r.call))
		r.buffers[buffer].Update(&r.call)
	}
	if t.image == nil {
		r.buffers[buffer].Draw()
		return
	}
	if target, ok := r.target.(interface{ SetSmooth(bool) }); ok {
		target.SetSmooth(t.smooth)
	}
	u := r.pictures[t.image.data]
	if u == nil || u.version != t.image.version {
		u = &uploaded{picture: r.target.MakePicture(t.image.data), version: t.image.version}
		r.pictures[t.image.data] = u
	}
	u.used = r.canvas.frame
	u.picture.Draw(r.buffers[buffer])
}
