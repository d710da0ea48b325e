package host

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

// finger is one that is on the screen.
type finger struct {
	number  int
	at      pixel.Vec
	pointer bool // it also works the pointer
}

// Touch queues the landing of a finger, or its move if it is down already.
func (f *Feed) Touch(finger int, at pixel.Vec) {
	f.Send(input.Event{Kind: input.TouchStart, Finger: finger, Position: at})
}

// Lift queues the lifting of a finger, if it is down.
func (f *Feed) Lift(finger int) { f.Send(input.Event{Kind: input.TouchEnd, Finger: finger}) }

// touch queues a finger's event. A finger that lands beside the on-screen controls also works the pointer and its left
// button, unless another does already.
func (f *Feed) touch(e input.Event) {
	e.Finger = max(e.Finger, 1)
	i := slices.IndexFunc(f.fingers, func(down finger) bool { return down.number == e.Finger })
	switch {
	case i < 0 && e.Kind != input.TouchStart:
		return
	case i < 0:
		i, f.fingers = len(f.fingers), append(f.fingers, finger{number: e.Finger, at: e.Position})
	case e.Kind == input.TouchEnd:
		e.Position = f.fingers[i].at
	default:
		e.Kind = input.TouchMove
	}
	this := &f.fingers[i]
	e.Delta, this.at, e.Mods = this.at.To(e.Position), e.Position, f.mods()
	onControl := f.queue(e, true)
	point := func(kind input.Kind, key input.Key) {
		f.offer(input.Event{Kind: kind, Key: key, Position: e.Position}, false, false)
	}
	switch {
	case e.Kind == input.TouchEnd:
		if this.pointer {
			point(input.Release, input.MouseButtonLeft)
		}
		f.fingers = slices.Delete(f.fingers, i, i+1)
	case this.pointer:
		point(input.Move, 0)
	case e.Kind == input.TouchStart && !onControl && !slices.ContainsFunc(f.fingers, func(other finger) bool { return other.pointer }):
		this.pointer, f.pointer = true, e.Position // It comes from nowhere, so the move has no Delta.
		point(input.Move, 0)
		point(input.Press, input.MouseButtonLeft)
	}
}
