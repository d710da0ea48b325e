package js

import (
	"slices"
	"syscall/js"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

// mouseButtons is indexed by a MouseEvent's button.
var mouseButtons = [...]input.Key{input.MouseButtonLeft, input.MouseButtonMiddle, input.MouseButtonRight, input.MouseButton4, input.MouseButton5}

// listenToMouse hears moves and releases all over the page, so that a drag may leave the canvas.
func (w *window) listenToMouse() {
	canvas := w.canvas.element
	w.on(js.Global(), "mousemove", w.moveMouse)
	w.on(canvas, "mousedown", func(e js.Value) {
		prevent(e) // It would select text, and take the focus from the field.
		w.takeFocus()
		w.gesture()
		w.mouseButton(e, input.Press)
	})
	w.on(js.Global(), "mouseup", func(e js.Value) { w.mouseButton(e, input.Release) })
	w.on(canvas, "contextmenu", prevent)
	w.on(canvas, "wheel", func(e js.Value) {
		if e.Get("ctrlKey").Bool() {
			return // It zooms the page.
		}
		prevent(e)
		perNotch := [...]float64{100, 3, 1}[min(e.Get("deltaMode").Int(), 2)] // pixels, lines or pages
		w.emit(input.Event{Kind: input.Scroll, Delta: pixel.V(0-e.Get("deltaX").Float()/perNotch, 0-e.Get("deltaY").Float()/perNotch)})
	})
}

func (w *window) moveMouse(e js.Value) {
	if w.isCaptured() {
		if by := pixel.V(e.Get("movementX").Float(), 0-e.Get("movementY").Float()); by != pixel.ZV {
			w.emit(input.Event{Kind: input.Move, Delta: by.ScaledXY(w.canvas.ratio())})
		}
		return
	}
	if at := w.canvas.pointOf(e); at != w.mouse || w.touched {
		w.mouse, w.touched = at, false
		w.emit(input.Event{Kind: input.Move, Position: at})
	}
}

func (w *window) isCaptured() bool {
	return document().Get("pointerLockElement").Equal(w.canvas.element)
}

func (w *window) mouseButton(e js.Value, kind input.Kind) {
	button := e.Get("button").Int()
	if button < 0 || button >= len(mouseButtons) {
		return
	}
	key := mouseButtons[button]
	if kind == input.Release && !slices.Contains(w.keys, key) {
		return
	}
	prevent(e) // The fourth button would leave the page.
	w.keys = slices.DeleteFunc(w.keys, func(down input.Key) bool { return down == key })
	if kind == input.Press {
		w.keys = append(w.keys, key)
	}
	w.moveMouse(e)
	w.emit(input.Event{Kind: kind, Key: key, Mods: modsOf(e)})
}

func (w *window) listenToFingers() {
	for name, kind := range map[string]input.Kind{
		"touchstart": input.TouchStart, "touchmove": input.TouchMove, "touchend": input.TouchEnd, "touchcancel": input.TouchEnd,
	} {
		w.on(w.canvas.element, name, func(e js.Value) {
			prevent(e) // The browser would scroll, or send the events of a mouse as well.
			if kind == input.TouchStart {
				w.takeFocus()
			}
			touches := e.Get("changedTouches")
			for i := range touches.Length() {
				w.touch(kind, touches.Index(i))
			}
		})
	}
	if js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool() {
		w.emit(input.Event{Kind: input.TouchScreen})
	}
}

// touch gives a finger that lands the lowest number that is free. The browser's own may be any.
func (w *window) touch(kind input.Kind, touch js.Value) {
	id, at := touch.Get("identifier").Float(), w.canvas.pointOf(touch)
	number := 0
	for n, held := range w.fingers {
		if held == id {
			number = n
		}
	}
	if number == 0 && kind != input.TouchStart {
		return
	}
	if w.fingers == nil {
		w.fingers = map[int]float64{}
	}
	for n := 1; number == 0; n++ {
		if _, taken := w.fingers[n]; !taken {
			number, w.fingers[n] = n, id
		}
	}
	w.touched = true
	w.emit(input.Event{Kind: kind, Finger: number, Position: at})
	if kind == input.TouchEnd {
		delete(w.fingers, number)
		w.gesture()
		w.raiseKeyboard(at)
	}
}
