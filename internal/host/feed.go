package host

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

// Feed holds events until a tick takes them. Whether they come from a window, a script or a test,
// it completes them alike: each gets the pointer's position and the modifiers, and a Blur is
// preceded by the release of all that is down.
type Feed struct {
	// Intercepts see each completed event as it is sent, even while no tick runs. One that returns true keeps it
	// from the game.
	Intercepts []func(input.Event) bool

	waiting, taken []input.Event
	down           []input.Event // the presses not yet released, oldest first
	pointer        pixel.Vec
	blurred        bool
}

// Send queues an event for the next tick. Only a Move's Position is read.
func (f *Feed) Send(e input.Event) {
	if e.Key.IsGamepad() && e.Gamepad == 0 {
		e.Gamepad = 1
	}
	switch e.Kind {
	case input.Press:
		if f.isDown(e) {
			e.Kind = input.Repeat
		} else {
			f.down = append(f.down, e)
		}
	case input.Release:
		if f.blurred && !f.isDown(e) {
			return // the Blur released it
		}
		f.down = slices.DeleteFunc(f.down, func(d input.Event) bool { return d.Key == e.Key && d.Gamepad == e.Gamepad })
	case input.Move:
		e.Delta, f.pointer = f.pointer.To(e.Position), e.Position
	case input.Blur:
		for len(f.down) > 0 {
			f.Send(input.Event{Kind: input.Release, Key: f.down[0].Key, Gamepad: f.down[0].Gamepad})
		}
		f.blurred = true
	case input.Focus:
		f.blurred = false
	}
	e.Position, e.Mods, e.Handled = f.pointer, f.mods(), false
	for _, intercept := range f.Intercepts {
		if intercept(e) {
			return
		}
	}
	f.waiting = append(f.waiting, e)
}

func (f *Feed) isDown(e input.Event) bool {
	return slices.ContainsFunc(f.down, func(d input.Event) bool { return d.Key == e.Key && d.Gamepad == e.Gamepad })
}

// Tap queues a press and a release.
func (f *Feed) Tap(k input.Key) {
	f.Send(input.Event{Kind: input.Press, Key: k})
	f.Send(input.Event{Kind: input.Release, Key: k})
}

// Click queues a move to a point and a tap of the left button.
func (f *Feed) Click(at pixel.Vec) {
	f.Send(input.Event{Kind: input.Move, Position: at})
	f.Tap(input.MouseButtonLeft)
}

// Type queues a Text event for each character, as a keyboard does.
func (f *Feed) Type(text string) {
	for _, r := range text {
		f.Send(input.Event{Kind: input.Text, Text: string(r)})
	}
}

// Take returns the waiting events and forgets them. The slice is good until the next Take.
func (f *Feed) Take() []input.Event {
	f.waiting, f.taken = f.taken[:0], f.waiting
	return f.taken
}

func (f *Feed) mods() (mods input.Mods) {
	for _, e := range f.down {
		switch e.Key {
		case input.KeyLeftShift, input.KeyRightShift:
			mods |= input.Shift
		case input.KeyLeftControl, input.KeyRightControl:
			mods |= input.Control
		case input.KeyLeftAlt, input.KeyRightAlt:
			mods |= input.Alt
		case input.KeyLeftSuper, input.KeyRightSuper:
			mods |= input.Super
		}
	}
	return mods
}
