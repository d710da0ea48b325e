package render

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
)

// The pictures that a view draws on before it reaches its target.
const (
	lightPicture = iota
	layerPicture
	otherLayerPicture
	glowPicture
	otherGlowPicture
	scratchPictures
)

const (
	// lightTexel is the pixels to a side of a texel of light, which softens the edges of shadows.
	lightTexel = 2
	// blurTaps is how many texels the blur reaches to each side.
	blurTaps = 6
)

// passBuilder turns a frame's views into passes. It keeps its slices and pictures, so that a steady frame allocates nothing.
type passBuilder struct {
	frame   gfx.Frame
	effects []int32 // the materials of views

	canvas   *Canvas
	calls    []gfx.Call
	values   []gfx.Value
	cleared  []*gfx.Texture
	standIns []standIn
	scratch  []*[scratchPictures]gfx.Texture // for each view that needs them, since their sizes differ
	taken    int
}

// build returns the frame for a screen with a [gfx.Pass.Area].
func (b *passBuilder) build(c *Canvas, views []view, screen pixel.Rect) *gfx.Frame {
	f := &b.frame
	b.canvas, b.calls, b.values, b.cleared, b.taken = c, b.calls[:0], b.values[:0], b.cleared[:0], 0
	f.Indices, f.Passes = f.Indices[:0], f.Passes[:0]
	b.substitute(c, views)
	// The lights' quads follow the others in one list.
	shift := int32(len(c.mesh.vertices) / 4)
	c.mesh.vertices = append(c.mesh.vertices, c.lights.vertices...)
	for i := range c.lights.runs {
		c.lights.runs[i].start += shift
		c.lights.runs[i].end += shift
	}
	c.lights.vertices = c.lights.vertices[:0]
	for i := range views {
		if v := &views[i]; v.into != nil {
			first := !slices.Contains(b.cleared, v.into)
			if first {
				b.cleared = append(b.cleared, v.into)
				b.begin(gfx.Pass{Target: v.into, Area: v.into.Bounds(), Clear: true})
			}
			b.view(v, gfx.Pass{Target: v.into, Area: v.into.Bounds()})
		}
	}
	for i := range views {
		if v := &views[i]; v.into == nil {
			b.view(v, gfx.Pass{Area: screen})
		}
	}
	f.Vertices = c.mesh.vertices
	return f
}

// view adds the passes that draw a view on a target.
func (b *passBuilder) view(v *view, target gfx.Pass) {
	runs, effects := b.canvas.mesh.runs[v.firstRun:v.endRun], b.effects[v.firstEffect:v.endEffect]
	if v.clip.Area() == 0 || len(runs) == 0 && len(effects) == 0 {
		return
	}
	target.Time, target.Scale = v.time, v.scale
	if !v.isLit() && len(effects) == 0 {
		b.begin(target)
		b.draw(runs, v.into)
		return
	}
	if b.taken == len(b.scratch) {
		b.scratch = append(b.scratch, new([scratchPictures]gfx.Texture))
	}
	pictures := b.scratch[b.taken]
	b.taken++

	layer := target
	if len(effects) > 0 {
		layer = offscreen(v, &pictures[layerPicture], 1)
	}
	if v.isLit() {
		lights := offscreen(v, &pictures[lightPicture], lightTexel)
		lights.Background = v.ambient.premultiplied().Scaled(gfx.FullLight)
		b.begin(lights)
		b.draw(b.canvas.lights.runs[v.firstLight:v.endLight], v.into)
		layer.Lights, layer.LightArea = lights.Target, lights.Area
	}
	b.begin(layer)
	b.draw(runs, v.into)

	for i, effect := range effects {
		from, to, m := &pictures[layerPicture+i%2], target, b.canvas.materials.list[effect-1]
		if m.shader.Effect == gfx.Bloom {
			m.values = b.keep(m.values[0], m.values[1], m.values[2], gfx.Value{Texture: b.glow(v, from, m.values, pictures)})
		}
		if i < len(effects)-1 {
			to = offscreen(v, &pictures[layerPicture+(i+1)%2], 1)
		}
		b.cover(to, v.clip, from, m.shader, m.values)
	}
}

// offscreen returns a pass that clears a picture of a view, with about so many pixels to a side of a texel.
func offscreen(v *view, picture *gfx.Texture, texel float64) gfx.Pass {
	picture.Resize(int(math.Ceil(v.clip.W()/texel)), int(math.Ceil(v.clip.H()/texel)))
	return gfx.Pass{Target: picture, Area: v.clip, Clear: true, Time: v.time, Scale: v.scale}
}

// glow returns a small, blurred picture of what is bright in a layer, for bloom's values.
func (b *passBuilder) glow(v *view, layer *gfx.Texture, bloom []gfx.Value, pictures *[scratchPictures]gfx.Texture) *gfx.Texture {
	texel := float64(bloom[2].Numbers[0]*v.scale) / blurTaps
	if !(texel >= 1) {
		texel = 1
	}
	texel = min(texel, max(v.clip.W(), v.clip.H()))
	glow, other := offscreen(v, &pictures[glowPicture], texel), offscreen(v, &pictures[otherGlowPicture], texel)
	x, y := 1/float32(glow.Target.Width), 1/float32(glow.Target.Height)
	step := func(x, y float32) gfx.Value { return gfx.Value{Numbers: [4]float32{x, y}} }
	b.cover(glow, v.clip, layer, gfx.Bright.Shader(), b.keep(step(x, y), bloom[1]))
	b.cover(other, v.clip, glow.Target, gfx.Blur.Shader(), b.keep(step(x, 0)))
	b.cover(glow, v.clip, other.Target, gfx.Blur.Shader(), b.keep(step(0, y)))
	return glow.Target
}

// keep returns a copy that lasts for the frame.
func (b *passBuilder) keep(values ...gfx.Value) []gfx.Value {
	b.values = append(b.values, values...)
	return b.values[len(b.values)-len(values):]
}

// cover adds a pass that stretches a whole picture over a box, through a shader.
func (b *passBuilder) cover(p gfx.Pass, box pixel.Rect, picture *gfx.Texture, shader *gfx.Shader, values []gfx.Value) {
	m, size := &b.canvas.mesh, picture.Bounds().Max
	start := int32(len(m.vertices) / 4)
	for _, side := range [4]pixel.Vec{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}} {
		v := gfx.Vertex{Kind: gfx.Layer, Intensity: 255, Color: gfx.Color(pixel.Alpha(1)), Params: frameParams(picture.Bounds())}
		place(&v, box.Min.Add(box.Size().ScaledXY(side)), size.X*side.X, size.Y*side.Y)
		m.vertices = append(m.vertices, v)
	}
	b.begin(p)
	b.call(gfx.Call{Texture: picture, Smooth: true, Shader: shader, Values: values}, []run{{start: start, end: start + 1}})
}

func (b *passBuilder) begin(p gfx.Pass) { b.frame.Passes = append(b.frame.Passes, p) }

// draw adds the calls for runs to the latest pass. It leaves out those that would sample the view's own target.
func (b *passBuilder) draw(runs []run, target *gfx.Texture) {
	materials := &b.canvas.materials
	isTarget := func(v gfx.Value) bool { return v.Texture == target }
	for len(runs) > 0 {
		n, s := nextCall(runs, materials, target)
		call := gfx.Call{Texture: s.texture, Smooth: s.smooth, Blend: s.blend}
		if s.material != 0 {
			m := &materials.list[s.material-1]
			call.Shader, call.Values, call.Slices = m.shader, m.values, m.slices
		}
		if target == nil || s.texture != target && !slices.ContainsFunc(call.Values, isTarget) {
			b.call(call, runs[:n])
		}
		runs = runs[n:]
	}
}

func (b *passBuilder) call(c gfx.Call, runs []run) {
	f := &b.frame
	c.First = len(f.Indices)
	for i := range runs {
		f.Indices = appendIndices(f.Indices, &runs[i])
	}
	c.Count = len(f.Indices) - c.First
	b.calls = append(b.calls, c)
	p := &f.Passes[len(f.Passes)-1]
	p.Calls = b.calls[len(b.calls)-len(p.Calls)-1:]
}

// nextCall returns how many leading runs can share a draw call, and its style. Runs with the texture apart share none with others.
func nextCall(runs []run, ms *materials, apart *gfx.Texture) (n int, s style) {
	s = runs[0].style
	for i := 1; i < len(runs); i++ {
		switch next := runs[i].style; {
		case next == s:
		case next.blend != s.blend || !ms.alike(next.material, s.material) || apart != nil && (s.texture == apart || next.texture == apart):
			return i, s
		case s.texture == nil:
			s = next
		case next.texture != nil && (next.texture != s.texture || next.smooth != s.smooth):
			return i, s
		}
	}
	return len(runs), s
}
