package builtin

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// On-screen controls are a device, as a gamepad is. They turn fingers into the events of keys before a tick takes them, so
// replays, bindings and online play see ordinary keys, and which finger holds what is no part of the game's state.

// Modal is a [Foreground] that can keep all input from the game, as a stack of windows does while a menu is up. Meanwhile
// every [TouchStick] and [TouchButton] is hidden.
type Modal interface {
	Foreground
	IsModal() bool
}

// touchControl is a TouchStick or a TouchButton.
type touchControl interface {
	ect.AnySystem
	look() touchLook
	// pushes returns how far a finger pushes each key, given where it is in radii from the centre.
	pushes(offset pixel.Vec) [4]push
}

// touchLook is what every on-screen control has.
type touchLook struct {
	position pixel.Vec // negative from the right and the top
	radius   float64
	reach    float64 // how far from the centre a finger may land, in radii
	color    render.Color
	always   bool
}

func (l touchLook) centre(screen pixel.Rect) pixel.Vec {
	at := l.position
	if at.X < 0 {
		at.X += screen.W()
	}
	if at.Y < 0 {
		at.Y += screen.H()
	}
	return at
}

// drawDisc draws a disc that can be seen on a dark ground and on a light one.
func (l touchLook) drawDisc(c *render.Canvas, centre pixel.Vec, radius, fill float64) {
	c.FillCircle(centre, radius, render.Black.Lerp(l.color, fill).Fade(0.25+0.35*fill))
	c.StrokeCircle(centre, radius, 3, l.color.Fade(0.6))
}

// push is how far a key is pushed, from 0 to 1.
type push struct {
	key   input.Key
	depth float64
}

// hold is a finger on a control. The mouse is finger 0.
type hold struct {
	finger  int
	control ect.Entity // with system, what it holds
	system  touchControl
	pushes  [4]push
	down    [4]bool
}

// A key is pressed and released at different depths, as a real stick's is.
const pressDepth, releaseDepth = 0.5, 0.4

// set returns the events that take the keys to new depths.
func (h *hold) set(pushes [4]push) (events []input.Event) {
	for i, p := range pushes {
		old := &h.pushes[i]
		if old.key == 0 { // A control that is changed while it is held keeps its keys until it is let go.
			old.key = p.key
		}
		if old.key == 0 || p.depth == old.depth {
			continue
		}
		old.depth = p.depth
		if isAxis(old.key) {
			events = append(events, input.Event{Kind: input.Axis, Key: old.key, Value: p.depth})
		}
		down := p.depth >= pressDepth || h.down[i] && p.depth > releaseDepth
		if down && !h.down[i] {
			events = append(events, input.Event{Kind: input.Press, Key: old.key})
		} else if !down && h.down[i] {
			events = append(events, input.Event{Kind: input.Release, Key: old.key})
		}
		h.down[i] = down
	}
	return events
}

func isAxis(k input.Key) bool { return input.AxisLeftXMinus <= k && k <= input.AxisRightTrigger }

// touchControls is the part of a [Stage] that works the on-screen controls.
type touchControls struct {
	shown  bool // the player has touched the screen since last pressing a key
	holds  []hold
	depths [math.MaxUint8 + 1]float64 // of each key as the game has heard of it, which the controls show
}

// watch follows the events of the ticks, so that a replay shows the controls at work.
func (t *touchControls) watch(e input.Event) {
	switch {
	case e.Kind == input.TouchStart || e.Kind == input.TouchScreen:
		t.shown = true
	case e.Kind == input.Axis:
		t.depths[e.Key] = e.Value
	case e.Kind == input.Press && !isAxis(e.Key):
		t.depths[e.Key] = 1
	case e.Kind == input.Release && !isAxis(e.Key):
		t.depths[e.Key] = 0
	}
}

// shows reports whether a control is on the screen.
func (s *Stage) shows(c touchControl) bool {
	if !ect.IsRunning(c) || !s.touch.shown && !c.look().always || c.Entity().Paused() {
		return false
	}
	for modal := range ect.All[Modal](s.world) {
		if receivesEvents(modal, s.world.Online()) && !modal.Entity().Paused() && modal.IsModal() {
			return false
		}
	}
	return true
}

// WorkControls offers an event to the on-screen controls. It returns the events of their keys, and whether one took
// it. It is for hosts, which call it between ticks with each event as it comes from the player.
func (s *Stage) WorkControls(e input.Event) (keys []input.Event, taken bool) {
	t, left := &s.touch, e.Key == input.MouseButtonLeft
	if e.Kind == input.TouchStart || e.Kind == input.Press && !e.Key.IsMouse() {
		t.shown = e.Kind == input.TouchStart
	}
	if e.Kind == input.TouchStart || e.Kind == input.Press && left {
		if control, ok := s.controlAt(e.Position); ok {
			if slices.ContainsFunc(t.holds, func(h hold) bool { return h.system == control }) {
				return nil, true // One finger works it, and a second does nothing.
			}
			t.holds = append(t.holds, hold{finger: e.Finger, control: control.Entity(), system: control})
		}
	}
	i := slices.IndexFunc(t.holds, func(h hold) bool { return h.finger == e.Finger })
	if i < 0 || e.Finger == 0 && !left && e.Kind != input.Move {
		return nil, false
	}
	h, lifted := &t.holds[i], e.Kind == input.TouchEnd || e.Kind == input.Release
	var pushes [4]push
	// The entity is asked first, since the place of a dead system may be another's by now.
	if !lifted && h.control.Alive() && h.system.Entity() == h.control && s.shows(h.system) {
		look := h.system.look()
		pushes = h.system.pushes(look.centre(s.Screen()).To(e.Position).Scaled(1 / look.radius))
	}
	keys = h.set(pushes)
	if lifted {
		t.holds = slices.Delete(t.holds, i, i+1)
	}
	return keys, true
}

// controlAt returns the control that a finger lands on. Of several it is the one whose edge is nearest.
func (s *Stage) controlAt(at pixel.Vec) (found touchControl, ok bool) {
	nearest := math.Inf(1)
	for control := range ect.All[touchControl](s.world) {
		look := control.look()
		away := look.centre(s.Screen()).To(at).Len()
		if away < look.radius*look.reach && away-look.radius < nearest && s.shows(control) {
			found, nearest = control, away-look.radius
		}
	}
	return found, found != nil
}
