package ui

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/portable"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui/internal/layout"
)

// Slider picks a number in a range, by a drag or with left and right.
type Slider struct {
	Value  float64 `help:"where the knob is"`
	Min    float64 `help:"the value at the left end"`
	Max    float64 `help:"the value at the right end"`
	Step   float64 `min:"0" help:"values are this far apart; with 0 a drag is free, and a key moves a twentieth"`
	Locked bool    `help:"dimmed, and cannot be changed"`
}

// Validate refuses an empty range.
func (s Slider) Validate() error {
	if s.Min >= s.Max {
		return fmt.Errorf("min is %v and max is %v; make max the larger", s.Min, s.Max)
	}
	return nil
}

// System returns the state in which a Slider starts.
func (s Slider) System() SliderSystem {
	return SliderSystem{Value: clamp(s.Value, s.Min, s.Max), Min: s.Min, Max: s.Max, Step: s.Step, Locked: s.Locked}
}

// SliderSystem runs a [Slider].
type SliderSystem struct {
	controlBase[Slider]
	Value, Min, Max, Step float64
	Locked                bool
	// Changed is executed when the player changes it, and not when the game does.
	Changed actions.Action[float64]
}

// SetValue moves the knob, within the range.
func (s *SliderSystem) SetValue(value float64) { s.Value = clamp(value, s.Min, s.Max) }

func (s *SliderSystem) isUsable() bool { return !s.Locked }

func (s *SliderSystem) slide(to float64) {
	if s.Step > 0 && to < s.Max {
		to = s.Min + math.Round((to-s.Min)/s.Step)*s.Step
	}
	// Three steps of 0.1 are 0.3, and one step back from 0.1 is 0.
	digits := int(clamp(12-portable.Log10(s.Max-s.Min), 0, 300))
	to, _ = strconv.ParseFloat(strconv.FormatFloat(to, 'f', digits, 64), 64)
	to = clamp(to+0, s.Min, s.Max)
	if to != s.Value {
		s.Value = to
		s.Changed.Execute(to)
	}
}

// track returns the stretch that the knob's centre travels, and the knob's radius.
func track(n *node) (from, to, radius float64) {
	radius = min(n.theme.TextSize*0.6, n.rect.H()/2)
	return n.rect.Min.X + radius, n.rect.Max.X - radius, radius
}

func (s *SliderSystem) handle(n *node, e *ControlEvent) bool {
	step := cmp.Or(s.Step, (s.Max-s.Min)/20)
	switch intent := e.Intent; {
	case e.isDrag():
		from, to, _ := track(n)
		s.slide(s.Min + (s.Max-s.Min)*clamp((e.Position.X-from)/(to-from), 0, 1))
	case intent == IntentLeft && s.Step > 0:
		const slop = 1e-9 // Max need not be a whole number of steps, and the step back from it is then a short one.
		s.slide(s.Min + (math.Ceil((s.Value-s.Min)/step-slop)-1)*step)
	case intent == IntentLeft:
		s.slide(s.Value - step)
	case intent == IntentRight:
		s.slide(s.Value + step)
	case e.Key == input.KeyHome:
		s.slide(s.Min)
	case e.Key == input.KeyEnd:
		s.slide(s.Max)
	default:
		return false
	}
	return true
}

func (*SliderSystem) measure(n *node, a layout.Axis) (natural, least float64) {
	unit := n.theme.ControlHeight
	if a == layout.X {
		return barLength * unit, 2 * unit
	}
	return unit * 0.8, unit * 0.8
}

func (s *SliderSystem) paint(n *node, c *render.Canvas) {
	from, to, radius := track(n)
	knob := pixel.V(from+(to-from)*clamp((s.Value-s.Min)/(s.Max-s.Min), 0, 1), math.Round(n.rect.Center().Y))
	bar := centered(pixel.V(n.rect.Center().X, knob.Y), pixel.V(n.rect.W(), 2*math.Round(radius*0.4)))
	n.fadeIfLocked(c)
	paintBar(c, bar, n.theme, (knob.X-bar.Min.X)/bar.W(), n.theme.Accent)
	c.FillCircle(knob, radius, n.hoverColor(n.theme.Accent))
	c.FillCircle(knob, radius*0.55, n.theme.AccentText)
	n.paintRing(c, centered(knob, pixel.V(2*radius, 2*radius)), radius)
	c.Restore()
}
