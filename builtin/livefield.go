package builtin

import (
	"errors"
	"image/color"
	"math"
	"reflect"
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
}

var errNoBlend = errors.New("it is no number, vector or colour")

func fieldAt(v reflect.Value) (liveField, error) {
	if !v.CanSet() {
		return liveField{}, errNoBlend
	}
	switch v.Addr().Interface().(type) {
	case *pixel.Vec, *actions.Value[pixel.Vec]:
		return liveField{kind: vectorField, at: v}, nil
	case *render.Color, *color.RGBA, *color.NRGBA, *pixel.RGBA, *actions.Value[render.Color]:
		return liveField{kind: colorField, at: v}, nil
	case *actions.Value[float64], *actions.Value[int]:
	default:
		if !v.CanFloat() && !v.CanInt() && !v.CanUint() {
			return liveField{}, errNoBlend
		}
	}
	return liveField{kind: numberField, at: v}, nil
}

func uniformField(material *MaterialSystem, name string) (liveField, error) {
	declared, err := findUniform(material.Shader.get(), name)
	field := liveField{kind: numberField, material: material, uniform: declared}
	switch declared.Type {
	case "":
		return liveField{}, err
	case "sampler2D":
		return liveField{}, errNoBlend
	case "vec2":
		field.kind = vectorField
	case "vec3", "vec4":
		field.kind = colorField
	}
	return field, nil
}

func (f *liveField) get() fieldValue {
	if f.material != nil {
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
	if f.material != nil {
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

func (f *liveField) getUniform() fieldValue {
	numbers := f.uniform.Numbers
	if u, ok := f.material.Uniforms[f.uniform.Name]; ok {
		numbers = u.numbers()
	}
	if f.uniform.Type == "vec3" {
		numbers[3] = 1
	}
	v := fieldValue{number: numbers[0], vector: pixel.V(numbers[0], numbers[1])}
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
	if f.kind == vectorField {
		u.Vector = append(f.material.Uniforms[f.uniform.Name].Vector[:0], v.vector.X, v.vector.Y)
	}
	f.material.Uniforms[f.uniform.Name] = u
}
