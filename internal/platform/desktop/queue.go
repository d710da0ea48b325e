//go:build cgo && !nowindow

package desktop

import (
	"github.com/faiface/pixel"
	"github.com/faiface/pixel/pixelgl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/trellis/trellis/builtin/input"
)

// queue keeps each of GLFW's callbacks as an event. Pixel keeps only the state at the end of a
// frame, which loses a quick tap. Only the main thread touches a queue.
type queue struct {
	events  []input.Event
	keys    [pixelgl.KeyLast + 1]input.Key // by GLFW's code, mouse buttons included
	pointer pixel.Vec                      // as GLFW gives it, with y down
	blurred bool
}

func (q *queue) listen(w *glfw.Window) {
	for code := range q.keys {
		q.keys[code], _ = input.ParseKey(pixelgl.Button(code).String()) // a code with no key stays zero
	}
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
		if entered && q.pointer == pixel.ZV {
			x, y := w.GetCursorPos()
			q.move(w, x, y)
		}
	})
	w.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		q.blurred = !focused
		kind := input.Blur
		if focused {
			kind = input.Focus
		}
		q.events = append(q.events, input.Event{Kind: kind})
	})
}

func (q *queue) move(w *glfw.Window, x, y float64) {
	q.pointer = pixel.V(x, y)
	_, height := w.GetSize()
	q.events = append(q.events, input.Event{Kind: input.Move, Position: pixel.V(x, float64(height)-y)})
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

func (q *queue) drain(events []input.Event) []input.Event {
	events = append(events, q.events...)
	q.events = q.events[:0]
	return events
}
