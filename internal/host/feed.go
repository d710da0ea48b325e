package host

import (
	"slices"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/platform"
)

// maxPaste is the most bytes of the clipboard that a Paste carries.
const maxPaste = 16 << 10

// Feed holds events until a tick takes them. Whether they come from a window, a script or a test,
// it completes them alike: each gets the pointer's position and the modifiers, and a Blur is
// preceded by the release of all that is down.
type Feed struct {
	// filter may change each completed event as it is sent, or keep it from the game. It may be nil.
	filter func(input.Event) (input.Event, bool)
	// controls is builtin.Stage.WorkControls, or nil.
	controls func(input.Event) (keys []input.Event, taken bool)
	// clipboard is what is pasted at keys that come from no window. It may be nil.
	clipboard *string

	waiting, taken []input.Event
	down           []input.Event // the presses not yet released, oldest first
	fingers        []finger
	pointer        pixel.Vec
	blurred        bool
}

// Send queues an event for the next tick. Position is read only for a Move, a TouchStart and a TouchMove.
func (f *Feed) Send(e input.Event) {
	if e.Kind == input.Move {
		e.Delta = pixel.ZV
	}
	f.send(e, false)
	e.Mods = f.mods()
	if f.clipboard != nil && *f.clipboard != "" && platform.AsksToPaste(e) {
		f.send(input.Event{Kind: input.Paste, Text: *f.clipboard}, false)
	}
}

// sendFromWindow is Send for a real window, whose keys and mouse buttons come with the system's modifiers. Those are right
// where the keys that are down mislead: when a modifier is remapped, sticky, or was held before the window had the keyboard.
// A Move keeps its Delta, if it has one.
func (f *Feed) sendFromWindow(e input.Event) { f.send(e, e.Key != 0 && !e.Key.IsGamepad()) }

func (f *Feed) send(e input.Event, hasMods bool) {
	if e.Kind == input.TouchStart || e.Kind == input.TouchMove || e.Kind == input.TouchEnd {
		f.touch(e)
		return
	}
	f.offer(e, hasMods, true)
}

// offer completes and queues an event that is not a finger's. With toControls the on-screen controls may take it.
func (f *Feed) offer(e input.Event, hasMods, toControls bool) {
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
		if e.Delta == pixel.ZV {
			e.Delta = f.pointer.To(e.Position)
		}
		f.pointer = e.Position
	case input.Paste:
		e.Text = strings.ToValidUTF8(e.Text[:min(len(e.Text), maxPaste)], "")
	case input.Blur:
		for len(f.fingers) > 0 {
			f.Lift(f.fingers[0].number)
		}
		for len(f.down) > 0 {
			f.Send(input.Event{Kind: input.Release, Key: f.down[0].Key, Gamepad: f.down[0].Gamepad})
		}
		f.blurred = true
	case input.Focus:
		f.blurred = false
	}
	if hasMods {
		own := modifierOf(e.Key) // Systems differ on whether a modifier's own event counts it.
		e.Mods = e.Mods&^own | f.mods()&own
	} else {
		e.Mods = f.mods()
	}
	e.Position, e.Finger = f.pointer, 0
	f.queue(e, toControls)
	switch {
	case e.Shortcut(input.KeyC) || e.Shortcut(input.KeyInsert):
		f.offer(input.Event{Kind: input.Copy}, false, false)
	case e.Shortcut(input.KeyX):
		f.offer(input.Event{Kind: input.Cut}, false, false)
	}
}

// queue puts a completed event through the filter and among those that wait. It reports whether an on-screen control took
// it. Their keys then follow it, and stand in for a button of the mouse.
func (f *Feed) queue(e input.Event, toControls bool) (onControl bool) {
	e.Handled = false
	if f.filter != nil {
		var pass bool
		e, pass = f.filter(e)
		if !pass {
			return false
		}
	}
	var keys []input.Event
	if toControls && f.controls != nil {
		keys, onControl = f.controls(e)
	}
	if !onControl || !e.Key.IsMouse() {
		f.waiting = append(f.waiting, e)
	}
	for _, key := range keys {
		f.offer(key, false, false)
	}
	return onControl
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

// MergeMove is for a tool that is about to pass e on while no tick runs. If e and the last waiting event are both moves,
// it takes that one out and returns their sum, so that they do not pile up. Otherwise it returns e.
func (f *Feed) MergeMove(e input.Event) input.Event {
	if last := len(f.waiting) - 1; e.Kind == input.Move && last >= 0 && f.waiting[last].Kind == input.Move {
		e.Delta, f.waiting = e.Delta.Add(f.waiting[last].Delta), f.waiting[:last]
	}
	return e
}

// DropTaps forgets the waiting taps, text and scrolling. What is still held stays, and so does the release of what was
// held before.
func (f *Feed) DropTaps() {
	var kept []input.Event
	for _, e := range f.waiting {
		pressed := slices.IndexFunc(kept, func(p input.Event) bool { return p.Kind == input.Press && p.Key == e.Key && p.Gamepad == e.Gamepad })
		switch {
		case e.Kind == input.Release && pressed >= 0:
			kept = slices.Delete(kept, pressed, pressed+1)
		case e.Kind != input.Repeat && e.Kind != input.Text && !e.IsClipboard() && e.Kind != input.Scroll:
			kept = append(kept, e)
		}
	}
	f.waiting = kept
}

// take returns the waiting events and forgets them. The slice is good until the next call.
func (f *Feed) take() []input.Event {
	f.waiting, f.taken = f.taken[:0], f.waiting
	return f.taken
}

func (f *Feed) mods() (mods input.Mods) {
	for _, e := range f.down {
		mods |= modifierOf(e.Key)
	}
	return mods
}

func modifierOf(k input.Key) input.Mods {
	switch k {
	case input.KeyLeftShift, input.KeyRightShift:
		return input.Shift
	case input.KeyLeftControl, input.KeyRightControl:
		return input.Control
	case input.KeyLeftAlt, input.KeyRightAlt:
		return input.Alt
	case input.KeyLeftSuper, input.KeyRightSuper:
		return input.Super
	}
	return 0
}
