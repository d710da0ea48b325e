package builtin

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/names"
)

// Material shades what is drawn beside it, on the same entity. Beside a [Camera] it shades the whole layer instead, and several
// there follow each other in the order written.
type Material struct {
	Shader   ShaderSource       `help:"a GLSL file, or outline, dissolve, vignette or bloom"`
	Uniforms map[string]Uniform `help:"values for the shader's uniforms: numbers, vectors, colours and images"`
	Margin   float64            `min:"0" max:"1024" help:"pixels beyond the picture's edge that the shader may draw on"`
}

// ShaderSource is a built-in shader or a file. TOML has the one that is set, alone: "outline" or "wave.glsl".
type ShaderSource struct {
	Effect render.Effect               `trellis:"oneof" help:"the name of a built-in shader"`
	File   prefab.Asset[render.Shader] `help:"a file's path"`
}

func (s ShaderSource) get() *render.Shader {
	if file := s.File.Get(); file != nil {
		return file
	}
	return s.Effect.Shader()
}

// Uniform is a value for a shader. Set one field. TOML has that one alone: 0.3, [1, 0], "#ff8800", "noise.png" or true.
type Uniform struct {
	Number float64                    `trellis:"oneof" help:"a number"` // for a float or an int, or for a bool that is true unless it is 0
	Vector []float64                  `help:"an array of numbers"`
	Color  render.Color               `help:"a colour"` // for a vec3 or a vec4
	Image  prefab.Asset[render.Image] `help:"an image's path"`
	Bool   bool                       `help:"true or false"`
}

func (u Uniform) numbers() (numbers [4]float64) {
	switch {
	case u.Bool:
		numbers[0] = 1
	case u.Color != 0:
		for i := range numbers {
			numbers[i] = float64(uint8(u.Color>>(24-8*i))) / 255
		}
	case len(u.Vector) > 0:
		copy(numbers[:], u.Vector)
	default:
		numbers[0] = u.Number
	}
	return numbers
}

// fits reports whether u suits a GLSL type, and says what would.
func (u Uniform) fits(glsl string) (wanted string, ok bool) {
	blank := u.Number == 0 && len(u.Vector) == 0 && u.Color == 0 && u.Image.Get() == nil && !u.Bool
	switch glsl {
	case "bool":
		return "true or false", blank || u.Bool || u.Number != 0
	case "sampler2D":
		return "an image's path", blank || u.Image.Get() != nil
	case "vec2":
		return "two numbers, such as [1, 0]", blank || len(u.Vector) == 2
	case "vec3":
		return "a colour or three numbers", blank || len(u.Vector) == 3 || u.Color != 0
	case "vec4":
		return "a colour or four numbers", blank || len(u.Vector) == 4 || u.Color != 0
	}
	return "a number", blank || u.Number != 0
}

// Validate refuses a uniform that the shader does not have, or whose value does not suit it.
func (m Material) Validate() error {
	shader := m.Shader.get()
	if shader == nil {
		return nil
	}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(m.Uniforms)) {
		declared, err := findUniform(shader, name)
		if wanted, ok := m.Uniforms[name].fits(declared.Type); err == nil && !ok {
			err = fmt.Errorf("the uniform %s is a %s; write %s", name, declared.Type, wanted)
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

func findUniform(shader *render.Shader, name string) (render.Uniform, error) {
	declared := shader.Uniforms()
	if i := slices.IndexFunc(declared, func(u render.Uniform) bool { return u.Name == name }); i >= 0 {
		return declared[i], nil
	}
	var known []string
	for _, u := range declared {
		known = append(known, u.Name)
	}
	return render.Uniform{}, fmt.Errorf("the shader has no uniform %q%s", name, names.Choices(name, known, "uniforms"))
}

// System returns the state in which a Material starts.
func (m Material) System() MaterialSystem {
	if m.Uniforms == nil {
		m.Uniforms = map[string]Uniform{}
	}
	return MaterialSystem{Material: m}
}

// MaterialSystem holds a [Material]'s live values. A uniform that is not in Uniforms has the shader's default.
type MaterialSystem struct {
	ect.System[Material]
	Material
}

// OnCheck refuses a material that would not show as it is written.
func (s *MaterialSystem) OnCheck() error {
	_, onCamera := ect.Lookup[*CameraSystem](s.Entity())
	drawn := false
	for system := range s.Entity().Systems() {
		_, draws := system.(Drawer)
		_, inFront := system.(Foreground)
		_, isLight := system.(*LightSystem)
		drawn = drawn || draws && !inFront && !isLight
		if other, ok := system.(*MaterialSystem); ok && other != s && !onCamera && ect.IsEnabled(s) && ect.IsEnabled(other) {
			return errors.New("only a Camera takes several materials at a time; give the others enabled = false")
		}
	}
	switch {
	case s.Shader.get() == nil:
		return errors.New(`it has no shader; write shader = "FILE.glsl", or the name of a built-in one`)
	case onCamera:
		return nil
	case s.Shader.Effect == render.EffectBloom:
		return errors.New("bloom works on a whole layer; put the Material beside a Camera")
	case !drawn:
		return errors.New("there is nothing for it to shade; put it beside a Camera, or a Sprite or something else that is drawn and is no widget or light")
	}
	return nil
}

// forDrawing returns the material with its uniforms appended to a list.
func (s *MaterialSystem) forDrawing(list *[]render.Uniform) render.Material {
	shader, first := s.Shader.get(), len(*list)
	for _, declared := range shader.Uniforms() {
		if u, ok := s.Uniforms[declared.Name]; ok {
			*list = append(*list, render.Uniform{Name: declared.Name, Numbers: u.numbers(), Image: u.Image.Get()})
		}
	}
	return render.Material{Shader: shader, Uniforms: (*list)[first:], Margin: s.Margin}
}

// materialOn returns the material that shades what an entity draws, or nil. Of several that run, that is the last.
func materialOn(e ect.Entity) (found *MaterialSystem) {
	if _, ok := ect.Lookup[*MaterialSystem](e); !ok {
		return nil
	}
	for system := range e.Systems() {
		switch s := system.(type) {
		case *CameraSystem:
			return nil
		case *MaterialSystem:
			if ect.IsRunning(s) {
				found = s
			}
		}
	}
	return found
}
