package inspector

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/tools/inspect"
)

// widestSlider is the widest range that gets a slider. A wider one is only there to keep out absurd values.
const widestSlider = 100_000

// number is a text field whose label can be dragged, after a slider if it has a range.
func (f form) number(row, label *element, x value) {
	all := func(change inspect.Change) inspect.Change { return change }
	f.scrub(label, x.key, x.Value, x.field, all)
	width := 0.0
	if low, high := x.field.Min, x.field.Max; low != nil && high != nil && *low < *high && *high-*low <= widestSlider {
		step := max(math.Pow(10, math.Floor(math.Log10((*high-*low)/100))), leastStep(x.Value))
		row.slider("Slider", numberOf(x.Value), *low, *high, step, func(to float64) { f.slide(x.key, setNumber(to)) })
		width = 48
	}
	f.input(row, "Value", x.key, whole, f.editor.Spell(x.Value), func(text string) { f.set(x.key, f.editor.Parse(strings.TrimSpace(text))) }).sized(width, 0)
}

func (f form) vector(row *element, x value) {
	for i, axis := range []string{"x", "y"} {
		part := func(change inspect.Change) inspect.Change {
			return func(v reflect.Value) error { return change(reflect.Indirect(v).Field(i)) }
		}
		color := []render.Color{0xf08a8aff, 0x86d69cff}[i]
		f.scrub(row.line("Drag"+axis, " "+axis, smallSize, color).sized(11, rowHeight), x.key, x.Field(i), x.field, part)
		f.input(row, axis, x.key, i, f.editor.Spell(x.Field(i)), func(text string) { f.set(x.key, part(f.editor.Parse(strings.TrimSpace(text)))) })
	}
}

// scrub has a drag to the side change a number, by steps that suit its size.
func (f form) scrub(handle *element, k inspect.Key, number reflect.Value, field *shape.Field, part func(inspect.Change) inspect.Change) {
	now, least := numberOf(number), leastStep(number)
	handle.withHint(describe(field) + "   Drag to change it.").drags(drag{
		press: func(pixel.Vec) { f.gesture.startValue = now },
		move: func(p pixel.Vec) {
			g := &f.gesture
			if !g.dragging {
				return
			}
			step := 1.0
			if size := math.Abs(g.startValue); size > 0 && size < 20 {
				step = math.Pow(10, math.Floor(math.Log10(size/2))-1)
			} else if size == 0 && least == time.Millisecond.Seconds() {
				step = 0.01
			}
			to := g.startValue + (p.X-g.pressedAt.X)*max(step, least/4)
			step = max(step, least)
			to, _ = strconv.ParseFloat(strconv.FormatFloat(math.Round(to/step)*step, 'g', 12, 64), 64)
			if field.Min != nil {
				to = max(to, *field.Min)
			}
			if field.Max != nil {
				to = min(to, *field.Max)
			}
			f.slide(k, part(setNumber(to)))
		},
	})
}

func isDuration(v reflect.Value) bool { return v.Type() == reflect.TypeFor[time.Duration]() }

// numberOf gives a duration in seconds.
func numberOf(v reflect.Value) float64 {
	switch {
	case isDuration(v):
		return time.Duration(v.Int()).Seconds()
	case v.CanInt():
		return float64(v.Int())
	case v.CanUint():
		return float64(v.Uint())
	}
	return v.Float()
}

func leastStep(v reflect.Value) float64 {
	switch {
	case isDuration(v):
		return time.Millisecond.Seconds()
	case v.CanFloat():
		return 0
	}
	return 1
}

// setNumber keeps within what the type can hold.
func setNumber(to float64) inspect.Change {
	return func(v reflect.Value) error {
		v = reflect.Indirect(v)
		switch {
		case isDuration(v):
			v.SetInt(int64(time.Duration(math.Round(to*1000)) * time.Millisecond))
		case v.CanInt():
			limit := math.Ldexp(1, min(v.Type().Bits(), 53)-1)
			v.SetInt(int64(min(max(math.Round(to), -limit), limit-1)))
		case v.CanUint():
			v.SetUint(uint64(min(max(math.Round(to), 0), math.Ldexp(1, min(v.Type().Bits(), 53))-1)))
		default:
			v.SetFloat(to + 0)
		}
		return nil
	}
}
