package builtin

import (
	"errors"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// TouchButton is a button on the screen, which holds a key down while a finger is on it. It shows and hides as a
// [TouchStick] does. For several, give each a label: "TouchButton#pause".
type TouchButton struct {
	Key      input.Key    `help:"the key that it holds, of the keyboard or of gamepad 1"`
	Text     string       `help:"what is written on it"`
	Position pixel.Vec    `help:"its centre, in pixels from the screen's bottom left; a negative number counts from the right or the top"`
	Radius   float64      `min:"1" help:"its radius; a finger may land a little outside"`
	Color    render.Color `help:"the colour of its ring and text"`
	Always   bool         `help:"show it with no touch screen too, where the mouse works it"`
}

// Validate refuses no key, and a button of the mouse.
func (c TouchButton) Validate() error {
	switch {
	case c.Key == 0:
		return errors.New(`it has no key; name one that an Input binds, as in key = "Space"`)
	case c.Key.IsMouse():
		return errMouseKey
	}
	return nil
}

// System returns the state in which a TouchButton starts.
func (c TouchButton) System() TouchButtonSystem { return TouchButtonSystem{TouchButton: c} }

// TouchButtonSystem runs a [TouchButton].
type TouchButtonSystem struct {
	ect.System[TouchButton]
	TouchButton

	stage validation.Service[*Stage]
}

func (s *TouchButtonSystem) look() touchLook {
	return touchLook{position: s.Position, radius: s.Radius, reach: 1.4, color: s.Color, always: s.Always}
}

func (s *TouchButtonSystem) pushes(pixel.Vec) [4]push { return [4]push{{s.Key, 1}} }

// ClickPoint returns its centre.
func (s *TouchButtonSystem) ClickPoint() (at pixel.Vec, shown bool) {
	return s.look().centre(s.stage.Get().Screen()), s.stage.Get().shows(s)
}

// InForeground marks it as drawn on the screen, above its layer.
func (*TouchButtonSystem) InForeground() {}

// OnDraw draws the button.
func (s *TouchButtonSystem) OnDraw(c *render.Canvas) {
	centre, shown := s.ClickPoint()
	if !shown {
		return
	}
	s.look().drawDisc(c, centre, s.Radius, 0.6*s.stage.Get().touch.depths[s.Key])
	text := c.Layout(s.Text, render.TextStyle{Size: max(0.45*s.Radius, 20)})
	c.Text(text, centre.Sub(text.Size().Scaled(0.5)), s.Color)
}
