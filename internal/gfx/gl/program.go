package gl

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/gfx"
)

var (
	//go:embed vertex.glsl
	vertexSource string
	//go:embed fragment.glsl
	fragmentSource string
)

// The uniforms that every program has. fragment.glsl says what they hold.
const (
	areaUniform = iota
	wholeUniform
	pageUniform
	keepUniform
	litUniform
	passUniform
	texelsXUniform
	texelsYUniform
	cutsXUniform
	cutsYUniform
)

var ownUniforms = [...]string{
	"trellis_area", "trellis_whole", "trellis_page", "trellis_keep", "trellis_lit", "trellis_pass",
	"trellis_texels_x", "trellis_texels_y", "trellis_cuts_x", "trellis_cuts_y",
}

// WebHeader is the [API.ShaderHeader] of WebGL2.
const WebHeader = "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"

// neutralSource is a shader that changes nothing.
const neutralSource = "vec4 shade(vec2 uv) { return source(uv); }"

// programs compiles each shader once.
type programs struct {
	api      API
	compiled map[programKey]*program
	lastGood map[string]*program // by the shader's name
	current  *program
	neutral  *gfx.Shader // draws slices in place of a shader that has never compiled
}

type programKey struct {
	shader   *gfx.Shader
	lighting bool
}

type program struct {
	api    API
	id     uint32      // 0 if it did not compile
	shader *gfx.Shader // nil for one with no material
	slots  []slot      // ownUniforms, and then the shader's
	used   uint64
	fault  error // why it did not compile
}

// slot is a uniform with the value that it has, which in a new program is zero.
type slot struct {
	location int32
	value    [4]float32
}

func newPrograms(api API) programs {
	return programs{api: api, compiled: map[programKey]*program{}, lastGood: map[string]*program{}, neutral: &gfx.Shader{Source: neutralSource}}
}

// use makes a call's program the current one. In place of a shader that does not compile it takes the last good one of that name,
// or else none. It returns nil if even that fails.
func (ps *programs) use(f *gfx.Frame, c *gfx.Call, picture uint64) *program {
	p := ps.find(programKey{c.Shader, c.Blend == gfx.BlendLight}, picture, f.Report)
	if p.fault != nil && !slices.Contains(f.Faults, p.fault) {
		f.Faults = append(f.Faults, p.fault)
	}
	if p.id == 0 && c.Shader != nil {
		p = ps.lastGood[c.Shader.Name]
		if p == nil && c.Slices.IsSet() {
			p = ps.find(programKey{shader: ps.neutral}, picture, f.Report)
		} else if p == nil {
			p = ps.find(programKey{}, picture, f.Report)
		}
	}
	if p.id == 0 {
		return nil
	}
	if p != ps.current {
		ps.current = p
		ps.api.Bind(Program, p.id)
	}
	return p
}

func (ps *programs) find(key programKey, picture uint64, report func(*gfx.Shader, error)) *program {
	p := ps.compiled[key]
	if p == nil {
		p = &program{api: ps.api, shader: key.shader}
		ps.compiled[key], ps.current = p, nil
		var complaint error
		log := p.compile(key.lighting)
		if p.id == 0 {
			p.fault = compileError(key.shader, log)
			complaint = p.fault
		} else if key.shader != nil {
			ps.lastGood[key.shader.Name] = p
			complaint = ps.tryForWeb(key.shader)
		}
		if complaint != nil && report != nil {
			report(key.shader, complaint)
		}
	}
	p.used = picture
	return p
}

// tryForWeb returns a warning if a user's shader, which OpenGL has taken, would not compile in a browser. Only a driver that also
// compiles WebGL2's GLSL can tell.
func (ps *programs) tryForWeb(shader *gfx.Shader) error {
	if shader.Effect != 0 || ps.api.ShaderHeader() == WebHeader {
		return nil
	}
	try := func(s *gfx.Shader) (log string, ok bool) {
		id, log := ps.api.CompileShader(glFragmentShader, WebHeader+fragmentWith(s))
		if id != 0 {
			ps.api.Delete(Shader, id)
		}
		return log, id != 0
	}
	log, ok := try(shader)
	if ok {
		return nil
	}
	if _, canTell := try(ps.neutral); !canTell {
		return nil
	}
	return fmt.Errorf("warning: this shader runs here, but not in a browser, where a float is 4.0 and never 4: %w", compileError(shader, log))
}

// free frees the programs of shaders that have been replaced, if they were last used before a picture.
func (ps *programs) free(before uint64) {
	for key, p := range ps.compiled {
		if key.shader != nil && p.used < before && ps.lastGood[key.shader.Name] != p {
			ps.api.Delete(Program, p.id)
			delete(ps.compiled, key)
		}
	}
}

// fragmentWith returns the fragment shader for a material's shader, without a header.
func fragmentWith(shader *gfx.Shader) string {
	defines := "#define trellis_shaded\n"
	if shader.Effect != 0 {
		defines += "#define trellis_effect\n"
	}
	return defines + fragmentSource + "#line 1\n" + shader.Source + "\n"
}

// compile sets id and leaves the program in use, or returns the log.
func (p *program) compile(lighting bool) (log string) {
	header, source := p.api.ShaderHeader(), fragmentSource
	switch {
	case lighting:
		source = "#define trellis_lighting\n" + source
	case p.shader != nil:
		source = fragmentWith(p.shader)
	}
	vertex, log := p.api.CompileShader(glVertexShader, header+vertexSource)
	if vertex == 0 {
		return log
	}
	defer p.api.Delete(Shader, vertex)
	fragment, log := p.api.CompileShader(glFragmentShader, header+source)
	if fragment == 0 {
		return log
	}
	defer p.api.Delete(Shader, fragment)
	p.id, log = p.api.LinkProgram(vertex, fragment)
	if p.id != 0 {
		p.locate()
	}
	return log
}

// locate finds the uniforms, and gives each image its unit.
func (p *program) locate() {
	p.api.Bind(Program, p.id)
	setUnit := func(name string, unit int) {
		if location := p.api.UniformLocation(p.id, name); location >= 0 {
			p.api.UniformInt(location, int32(unit))
		}
	}
	setUnit("trellis_picture", pictureUnit)
	setUnit("trellis_lights", lightsUnit)
	for _, name := range ownUniforms {
		p.slots = append(p.slots, slot{location: p.api.UniformLocation(p.id, name)})
	}
	if p.shader == nil {
		return
	}
	unit := firstImageUnit
	for _, u := range p.shader.Uniforms {
		p.slots = append(p.slots, slot{location: p.api.UniformLocation(p.id, u.Name)})
		if u.Type == gfx.Image {
			setUnit(u.Name, unit)
			unit++
		}
	}
}

func (p *program) set(uniform int, value [4]float32) { p.setAs(uniform, gfx.Vec4, value) }

func (p *program) setAs(uniform int, kind gfx.Type, value [4]float32) {
	s := &p.slots[uniform]
	if s.location < 0 || s.value == value {
		return
	}
	s.value = value
	if kind <= gfx.Vec4 {
		p.api.UniformFloats(s.location, int(kind), value)
	} else {
		p.api.UniformInt(s.location, int32(value[0]))
	}
}

func (p *program) setSlices(s *gfx.Slices) {
	p.set(texelsXUniform, s.X.Texels)
	p.set(texelsYUniform, s.Y.Texels)
	p.set(cutsXUniform, [4]float32{s.X.MiddleStart, s.X.MiddleEnd, s.X.Length, s.X.Period})
	p.set(cutsYUniform, [4]float32{s.Y.MiddleStart, s.Y.MiddleEnd, s.Y.Length, s.Y.Period})
}

// setValues gives the shader's uniforms the values of a call, whose own shader may be a later one that did not compile.
func (p *program) setValues(c *gfx.Call, sample func(unit int, t *gfx.Texture)) {
	if p.shader == nil {
		return
	}
	unit := firstImageUnit
	for i, u := range p.shader.Uniforms {
		given, value := i, gfx.Value{Numbers: u.Default}
		if c.Shader != p.shader {
			given = slices.IndexFunc(c.Shader.Uniforms, func(later gfx.Uniform) bool { return later.Name == u.Name })
		}
		if given >= 0 {
			value = c.Values[given]
		}
		if u.Type == gfx.Image {
			sample(unit, value.Texture)
			unit++
		} else {
			p.setAs(len(ownUniforms)+i, u.Type, value.Numbers)
		}
	}
}

// compileError words the first complaint in a compiler's log with the user's file and line. Drivers write the place
// as "0:12(5):", "ERROR: 0:12:" or "0(12) :".
func compileError(shader *gfx.Shader, log string) error {
	log = strings.TrimSpace(strings.TrimRight(log, "\x00"))
	if shader == nil {
		return errors.New("the graphics driver cannot compile Trellis's own shader: " + log)
	}
	for line := range strings.Lines(log) {
		place := strings.TrimPrefix(strings.TrimSpace(line), "ERROR: ")
		if rest, ok := strings.CutPrefix(place, "0("); ok {
			place = "0:" + rest
		}
		number := 0
		if _, err := fmt.Sscanf(place, "0:%d", &number); err != nil {
			continue
		}
		if _, cause, ok := strings.Cut(place, ": "); ok && !strings.HasPrefix(cause, "warning") {
			return fmt.Errorf("%s:%d: %s", shader.Name, number, strings.TrimPrefix(cause, "error: "))
		}
	}
	return fmt.Errorf("%s: %s", shader.Name, log)
}
