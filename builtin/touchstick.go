package builtin

import (
	"errors"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// TouchStick is a stick on the screen, for a thumb. It works the left stick of gamepad 1, or any four keys, so an [Input]
// that binds those needs no change. It shows on a touch screen until a real key is pressed, and hides while its layer is
// paused or a menu is up.
type TouchStick struct {
	Position pixel.Vec    `help:"its centre, in pixels from the screen's bottom left; a negative number counts from the right or the top"`
	Radius   float64      `min:"1" help:"how far the thumb goes for a full push"`
	Left     input.Key    `help:"the key that a push to the left works"`
	Right    input.Key    `help:"the key that a push to the right works"`
	Down     input.Key    `help:"the key that a push down works"`
	Up       input.Key    `help:"the key that a push up works"`
	Color    render.Color `help:"the colour of its ring and knob"`
	Always   bool         `help:"show it with no touch screen too, where the mouse works it"`
}

// Validate refuses a button of the mouse.
func (c TouchStick) Validate() error {
	if c.Left.IsMouse() || c.Right.IsMouse() || c.Down.IsMouse() || c.Up.IsMouse() {
		return errMouseKey
	}
	return nil
}

var errMouseKey = errors.New("it cannot work a button of the mouse; give it a key of the keyboard or a gamepad, and bind that too")

// System returns the state in which a TouchStick starts.
func (c TouchStick) System() TouchStickSystem { return TouchStickSystem{TouchStick: c} }

// TouchStickSystem runs a [TouchStick].
type TouchStickSystem struct {
	ect.System[TouchStick]
	TouchStick

	stage validation.Service[*Stage]
}

func (s *TouchStickSystem) look() touchLook {
	return touchLook{position: s.Position, radius: s.Radius, reach: 2, color: s.Color, always: s.Always}
}

func (s *TouchStickSystem) pushes(offset pixel.Vec) [4]push {
	const deadZone, steps = 0.15, 64
	v := offset.Unit().Scaled(within((offset.Len()-deadZone)/(1-deadZone), 0, 1))
	depth := func(along float64) float64 { return math.Round(max(0, along)*steps) / steps }
	return [4]push{{s.Left, depth(-v.X)}, {s.Right, depth(v.X)}, {s.Down, depth(-v.Y)}, {s.Up, depth(v.Y)}}
}

// ClickPoint returns its centre.
func (s *TouchStickSystem) ClickPoint() (at pixel.Vec, shown bool) {
	return s.look().centre(s.stage.Get().Screen()), s.stage.Get().shows(s)
}

// InForeground marks it as drawn on the screen, above its layer.
func (*TouchStickSystem) InForeground() {}

// OnDraw draws the ring and the knob.
func (s *TouchStickSystem) OnDraw(c *render.Canvas) {
	centre, shown := s.ClickPoint()
	if !shown {
		return
	}
	depths := &s.stage.Get().touch.depths
	push := pixel.V(depths[s.Right]-depths[s.Left], depths[s.Up]-depths[s.Down])
	push = push.Unit().Scaled(min(push.Len(), 1))
	s.look().drawDisc(c, centre, s.Radius, 0)
	s.look().drawDisc(c, centre.Add(push.Scaled(0.7*s.Radius)), 0.45*s.Radius, 0.6+0.4*push.Len())
}
