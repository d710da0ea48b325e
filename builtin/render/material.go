package render

import (
	"math"
	"slices"

	"github.com/trellis/trellis/internal/gfx"
)

// Material is a shader with values for its uniforms. Those that it does not name have their defaults.
type Material struct {
	Shader   *Shader
	Uniforms []Uniform
	// Margin is how many pixels beyond a sprite's frame, a glyph or a shape the shader may draw. An outline has its width anyway.
	Margin float64
}

// Uniform is the value of one of a shader's uniforms: as many numbers as its type has, or an image.
// A colour is four numbers from 0 to 1, not premultiplied.
type Uniform struct {
	Name    string
	Type    string // as GLSL spells it. Only [Shader.Uniforms] gives it, and nothing reads it.
	Numbers [4]float64
	Image   *Image
}

// material is a [Material] as one frame holds it.
type material struct {
	shader *gfx.Shader
	values []gfx.Value
	margin float64
	slices gfx.Slices
}

// materials holds a frame's. Runs and views name one by its index plus one.
type materials struct {
	list   []material
	values []gfx.Value
}

// SetMaterial shades what is drawn after it. The zero Material shades nothing. Neighbours whose materials are equal share a draw call.
func (c *Canvas) SetMaterial(m Material) {
	c.material, c.dirty = c.materials.add(&m), true
	c.needsDevice = c.needsDevice || c.material != 0
}

// margin returns that of the current material.
func (c *Canvas) margin() float64 {
	if c.material == 0 {
		return 0
	}
	return c.materials.list[c.material-1].margin
}

func (ms *materials) add(m *Material) int32 {
	if m.Shader == nil || m.Shader.program == nil {
		return 0
	}
	shader, start := m.Shader.program, len(ms.values)
	for _, u := range shader.Uniforms {
		value := gfx.Value{Numbers: u.Default}
		if i := slices.IndexFunc(m.Uniforms, func(given Uniform) bool { return given.Name == u.Name }); i >= 0 {
			for j, x := range m.Uniforms[i].Numbers {
				value.Numbers[j] = float32(x)
			}
			if image := m.Uniforms[i].Image; image != nil {
				value.Texture = image.whole()
			}
		}
		ms.values = append(ms.values, value)
	}
	added := material{shader: shader, values: ms.values[start:], margin: max(m.Margin, 0)}
	if shader.Effect == gfx.Outline {
		added.margin = max(added.margin, math.Ceil(float64(added.values[0].Numbers[0])))
	}
	if last := len(ms.list); last > 0 && added.margin == ms.list[last-1].margin && added.drawsAs(&ms.list[last-1]) {
		ms.values = ms.values[:start]
	} else {
		ms.list = append(ms.list, added)
	}
	return int32(len(ms.list))
}

// sliced adds a copy of a material that has slices.
func (ms *materials) sliced(index int32, s gfx.Slices) int32 {
	m := ms.list[index-1]
	m.slices = s
	ms.list = append(ms.list, m)
	return int32(len(ms.list))
}

func (m *material) drawsAs(other *material) bool {
	return m.shader == other.shader && m.slices == other.slices && slices.Equal(m.values, other.values)
}

// alike reports whether two materials can share a draw call.
func (ms *materials) alike(a, b int32) bool {
	return a == b || a != 0 && b != 0 && ms.list[a-1].drawsAs(&ms.list[b-1])
}

func (ms *materials) reset() {
	clear(ms.list)
	clear(ms.values)
	ms.list, ms.values = ms.list[:0], ms.values[:0]
}
