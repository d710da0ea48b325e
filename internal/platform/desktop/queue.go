//go:build cgo && !nowindow

package desktop

import (
	"github.com/faiface/pixel"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/platform"
)

// queue keeps each of GLFW's callbacks as an event, so that not even a quick tap is lost.
type queue struct {
	events    []input.Event
	keys      keyTable
	placement *placement
	pointer   pixel.Vec // as GLFW gives it, with y down

	blurred, captured, closeAsked bool
}

func (q *queue) listen(w *glfw.Window, p *placement) {
	q.keys, q.placement = newKeyTable(), p
	w.SetCloseCallback(func(*glfw.Window) { q.closeAsked = true })
	w.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		q.button(int(key), action, mods)
	})
	w.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		q.button(int(button), action, mods)
	})
	w.SetCharCallback(func(_ *glfw.Window, r rune) {
		q.events = append(q.events, input.Event{Kind: input.Text, Text: string(r)})
	})
	w.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		q.events = append(q.events, input.Event{Kind: input.Scroll, Delta: pixel.V(x, y)})
	})
	w.SetCursorPosCallback(q.move)
	w.SetCursorEnterCallback(func(w *glfw.Window, entered bool) {
		// A window that opens under the pointer can be clicked before the pointer moves.
		if entered && q.pointer == pixel.ZV && !q.captured {
			x, y := w.GetCursorPos()
			q.move(w, x, y)
		}
	})
	w.SetFocusCallback(func(w *glfw.Window, focused bool) {
		q.blurred = !focused
		if q.captured {
			q.pointer = pixel.V(w.GetCursorPos())
		}
		kind := input.Blur
		if focused {
			kind = input.Focus
		}
		q.events = append(q.events, input.Event{Kind: kind})
	})
}

func (q *queue) move(_ *glfw.Window, x, y float64) {
	p, from := q.placement, q.pointer
	if p.stale {
		p.measure()
	}
	q.pointer = pixel.V(x, y)
	switch scale := p.pixels.X / p.size.X; {
	case !q.captured:
		q.events = append(q.events, input.Event{Kind: input.Move, Position: pixel.V(x, p.size.Y-y).Scaled(scale)})
	case q.pointer != from:
		q.events = append(q.events, input.Event{Kind: input.Move, Delta: pixel.V(x-from.X, from.Y-y).Scaled(scale)})
	}
}

// capture is told that the cursor's mode has changed. A cursor that is let go is back where it was caught.
func (q *queue) capture(w *glfw.Window, captured bool) {
	was := q.captured
	q.captured, q.pointer = captured, pixel.V(w.GetCursorPos())
	if was && !captured {
		q.move(w, q.pointer.X, q.pointer.Y)
	}
}

func (q *queue) button(code int, action glfw.Action, mods glfw.ModifierKey) {
	if code < 0 || code >= len(q.keys) || q.keys[code] == 0 {
		return
	}
	kinds := [...]input.Kind{glfw.Release: input.Release, glfw.Press: input.Press, glfw.Repeat: input.Repeat}
	e := input.Event{Kind: kinds[action], Key: q.keys[code], Mods: modsOf(mods)}
	if input.KeyApostrophe <= e.Key && e.Key <= input.KeyWorld2 {
		e.Letter = letterAt(e.Key, q.labels())
	}
	q.events = append(q.events, e)
}

// labels reads the layout anew for each key, since the player may switch layouts at any time.
func (q *queue) labels() map[input.Key]string {
	labels := map[input.Key]string{}
	for code := glfw.KeyApostrophe; code <= glfw.KeyWorld2; code++ {
		if key := q.keys[code]; key != 0 && glfw.GetKeyScancode(code) > 0 { // GLFW fails for a key that the keyboard lacks.
			labels[key] = glfw.GetKeyName(code, 0)
		}
	}
	return labels
}

func modsOf(held glfw.ModifierKey) (mods input.Mods) {
	for theirs, ours := range map[glfw.ModifierKey]input.Mods{
		glfw.ModShift: input.Shift, glfw.ModControl: input.Control, glfw.ModAlt: input.Alt, glfw.ModSuper: input.Super,
	} {
		if held&theirs != 0 {
			mods |= ours
		}
	}
	return mods
}

// drain reads the clipboard for each key that asks to paste. That must not be done inside a callback.
func (q *queue) drain(events []input.Event) []input.Event {
	for _, e := range q.events {
		events = append(events, e)
		if !platform.AsksToPaste(e) {
			continue
		}
		if text := glfw.GetClipboardString(); text != "" {
			events = append(events, input.Event{Kind: input.Paste, Text: text})
		}
	}
	q.events = q.events[:0]
	return events
}
