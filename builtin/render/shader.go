package render

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/trellis/trellis/builtin/internal/assetfile"
	"github.com/trellis/trellis/internal/gfx"
)

// Shader is GLSL that colours what is drawn. docs/looks.md says how to write one.
type Shader struct {
	program  *gfx.Shader
	uniforms []Uniform
}

func newShader(program *gfx.Shader) *Shader {
	s := &Shader{program: program}
	for _, u := range program.Uniforms {
		if program.Effect == gfx.Bloom && u.Type == gfx.Image { // The renderer makes that one.
			continue
		}
		declared := Uniform{Name: u.Name, Type: u.Type.String()}
		for i, x := range u.Default {
			declared.Numbers[i] = float64(x)
		}
		s.uniforms = append(s.uniforms, declared)
	}
	return s
}

// LoadAsset reads a GLSL file. Only a graphics card can find all of its faults, so those show when it is first drawn.
func (s *Shader) LoadAsset(fsys fs.FS, name string) error {
	source, err := assetfile.Read(fsys, name)
	if err != nil {
		return err
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(source))
	if err != nil {
		return err
	}
	program, err := gfx.ParseShader(name, text)
	if err != nil {
		return err
	}
	*s = *newShader(program)
	return nil
}

// Uniforms returns those that the shader declares, with their defaults. Do not change them. A nil Shader has none.
func (s *Shader) Uniforms() []Uniform {
	if s == nil {
		return nil
	}
	return s.uniforms
}

// Effect is a shader that comes with Trellis. A file spells it by its name, such as "outline". The zero Effect is none.
type Effect uint8

// The effects. docs/looks.md lists their uniforms.
const (
	EffectOutline  = Effect(gfx.Outline)
	EffectDissolve = Effect(gfx.Dissolve)
	EffectVignette = Effect(gfx.Vignette)
	EffectBloom    = Effect(gfx.Bloom) // only for a whole [View]
)

var effectNames = [...]string{"", EffectOutline: "outline", EffectDissolve: "dissolve", EffectVignette: "vignette", EffectBloom: "bloom"}

var effectShaders = sync.OnceValue(func() (shaders [len(effectNames)]*Shader) {
	for e := EffectOutline; e <= EffectBloom; e++ {
		shaders[e] = newShader(gfx.Effect(e).Shader())
	}
	return shaders
})

// Shader returns the effect's shader, or nil for none.
func (e Effect) Shader() *Shader {
	if int(e) >= len(effectNames) {
		return nil
	}
	return effectShaders()[e]
}

// String returns the effect as a file spells it.
func (e Effect) String() string {
	if int(e) >= len(effectNames) {
		return fmt.Sprintf("Effect(%d)", uint8(e))
	}
	return effectNames[e]
}

// MarshalText returns the effect's name.
func (e Effect) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads an effect's name, whatever its case.
func (e *Effect) UnmarshalText(text []byte) error {
	i := slices.Index(effectNames[:], strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf(`there is no built-in shader %q; use one of %s, or name a file such as "wave.glsl"`, text, strings.Join(effectNames[1:], ", "))
	}
	*e = Effect(i)
	return nil
}
