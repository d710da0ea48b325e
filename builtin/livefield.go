package builtin

import (
	"encoding"
	"errors"
	"fmt"
	"image/color"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/render"
)

type fieldKind uint8

const (
	noField fieldKind = iota
	numberField
	vectorField
	colorField
)

// fieldValue holds the value of a [liveField], in the one field that suits its kind.
type fieldValue struct {
	number float64
	vector pixel.Vec
	color  render.Color
}

// liveField is a number, a vector or a colour in a system. A duration counts in seconds. It is good until the tree changes.
type liveField struct {
	kind fieldKind
	at   reflect.Value

	material *MaterialSystem // in place of at, for a uniform
	uniform  render.Uniform  // as the shader declares it
	part     int             // which number of a uniform that is a vector, if the kind is numberField
}

var errNotTweenable = errors.New("it is no number, vector or colour")

func fieldAt(v reflect.Value) (liveField, error) {
	if !v.CanSet() {
		return liveField{}, errNotTweenable
	}
	switch v.Addr().Interface().(type) {
	case *pixel.Vec, *actions.Value[pixel.Vec]:
		return liveField{kind: vectorField, at: v}, nil
	case *render.Color, *color.RGBA, *color.NRGBA, *pixel.RGBA, *actions.Value[render.Color]:
		return liveField{kind: colorField, at: v}, nil
	case *actions.Value[float64], *actions.Value[int]:
	case encoding.TextUnmarshaler: // A whole number with a name, such as a blend, has none between or beyond those.
		if !v.CanFloat() {
			return liveField{}, errNotTweenable
		}
	default:
		if !v.CanFloat() && !v.CanInt() && !v.CanUint() {
			return liveField{}, errNotTweenable
		}
	}
	return liveField{kind: numberField, at: v}, nil
}

// uniformField returns a uniform, or with one key after its name, such as "x" or "g", one number of it.
func uniformField(material *MaterialSystem, name string, keys []string) (liveField, error) {
	declared, err := findUniform(material.Shader.get(), name)
	field := liveField{kind: numberField, material: material, uniform: declared}
	switch declared.Type {
	case "":
		return liveField{}, err
	case "sampler2D":
		return liveField{}, errNotTweenable
	case "vec2":
		field.kind = vectorField
	case "vec3", "vec4":
		field.kind = colorField
	}
	if len(keys) == 0 {
		return field, nil
	}
	size := vectorSize(declared.Type)
	field.kind = numberField
	field.part = max(slices.Index([]string{"x", "y", "z", "w"}[:size], keys[0]), slices.Index([]string{"r", "g", "b", "a"}[:size], keys[0]))
	if field.part < 0 || len(keys) > 1 {
		return liveField{}, fmt.Errorf("the uniform %s is a %s, which has no part %q", name, declared.Type, strings.Join(keys, "."))
	}
	return field, nil
}

// vectorSize returns how many numbers a GLSL type has, or 0 if it is no vector.
func vectorSize(glsl string) int {
	switch glsl {
	case "vec2":
		return 2
	case "vec3":
		return 3
	case "vec4":
		return 4
	}
	return 0
}

func (f *liveField) get() fieldValue {
	if hasExtras && f.material != nil {
		return f.getUniform()
	}
	switch p := f.at.Addr().Interface().(type) {
	case *pixel.Vec:
		return fieldValue{vector: *p}
	case *actions.Value[pixel.Vec]:
		return fieldValue{vector: p.Get()}
	case *actions.Value[render.Color]:
		return fieldValue{color: p.Get()}
	case *render.Color:
		return fieldValue{color: *p}
	case color.Color:
		return fieldValue{color: render.ColorOf(p)}
	case *actions.Value[float64]:
		return fieldValue{number: p.Get()}
	case *actions.Value[int]:
		return fieldValue{number: float64(p.Get())}
	case *time.Duration:
		return fieldValue{number: p.Seconds()}
	}
	return fieldValue{number: f.at.Convert(reflect.TypeFor[float64]()).Float()}
}

func (f *liveField) set(v fieldValue) {
	if hasExtras && f.material != nil {
		f.setUniform(v)
		return
	}
	switch p := f.at.Addr().Interface().(type) {
	case *pixel.Vec:
		*p = v.vector
	case *actions.Value[pixel.Vec]:
		p.Set(v.vector)
	case *actions.Value[render.Color]:
		p.Set(v.color)
	case *render.Color:
		*p = v.color
	case *color.NRGBA:
		*p = color.NRGBA{R: uint8(v.color >> 24), G: uint8(v.color >> 16), B: uint8(v.color >> 8), A: uint8(v.color)}
	case *color.RGBA:
		r, g, b, a := v.color.RGBA()
		*p = color.RGBA{R: uint8(r >> 8), G: uint8(g >> 8), B: uint8(b >> 8), A: uint8(a >> 8)}
	case *pixel.RGBA:
		*p = pixel.ToRGBA(v.color)
	case *actions.Value[float64]:
		p.Set(v.number)
	case *actions.Value[int]:
		p.Set(int(wholeWithin(v.number, 64, true)))
	case *time.Duration:
		*p = time.Duration(wholeWithin(v.number*float64(time.Second), 64, true))
	default:
		f.setNumber(v.number)
	}
}

func (f *liveField) setNumber(x float64) {
	switch {
	case f.at.CanInt():
		f.at.SetInt(wholeWithin(x, f.at.Type().Bits(), true))
	case f.at.CanUint():
		f.at.SetUint(uint64(wholeWithin(x, f.at.Type().Bits(), false))) //nolint:gosec // It is not negative.
	default:
		f.at.SetFloat(x)
	}
}

// wholeWithin rounds x to what an integer of so many bits can hold. Converting any more would differ between machines.
func wholeWithin(x float64, bits int, signed bool) int64 {
	if math.IsNaN(x) {
		return 0
	}
	low, size := 0.0, math.Ldexp(1, min(bits, 53))
	if signed {
		low = -size / 2
	}
	return int64(pixel.Clamp(math.Round(x), low, low+size-1))
}

func (f *liveField) uniformNumbers() [4]float64 {
	if u, ok := f.material.Uniforms[f.uniform.Name]; ok {
		return u.numbers()
	}
	return f.uniform.Numbers
}

func (f *liveField) getUniform() fieldValue {
	numbers := f.uniformNumbers()
	if f.uniform.Type == "vec3" {
		numbers[3] = 1
	}
	v := fieldValue{number: numbers[f.part], vector: pixel.V(numbers[0], numbers[1])}
	for _, x := range numbers {
		v.color = v.color<<8 | render.Color(wholeWithin(x*255, 8, false)) //nolint:gosec // It is a byte.
	}
	return v
}

func (f *liveField) setUniform(v fieldValue) {
	if f.material.Uniforms == nil {
		f.material.Uniforms = map[string]Uniform{}
	}
	u := Uniform{Number: v.number, Color: v.color}
	room := f.material.Uniforms[f.uniform.Name].Vector[:0]
	if size := vectorSize(f.uniform.Type); f.kind == vectorField {
		u.Vector = append(room, v.vector.X, v.vector.Y) //nolint:gocritic // It reuses the old value's room.
	} else if f.kind == numberField && size > 0 {
		numbers := f.uniformNumbers()
		numbers[f.part] = v.number
		u = Uniform{Vector: append(room, numbers[:size]...)}
	}
	f.material.Uniforms[f.uniform.Name] = u
}
