package js

import (
	"strings"
	"syscall/js"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

// field is an unseen <input> that lies over the game's text field and has the focus while that does. An input method and a
// phone's keyboard work only on such an element. It is seen while a word is being composed, and is emptied into the game
// when that is done.
type field struct {
	element js.Value
	active  bool
	area    pixel.Rect // in the canvas's pixels
	box     pixel.Rect // in CSS pixels, as last set
}

// filler is all that the field holds at rest. A phone's Backspace sends no key, and shows only in deleting it.
const filler = "\u200b"

func (w *window) openField() {
	// Under 16 pixels an iPhone zooms in.
	e := element("input", "position:fixed;display:none;opacity:0;pointer-events:none;box-sizing:border-box;border:0;padding:0 6px;font-size:16px")
	for _, name := range []string{"autocomplete", "autocorrect", "autocapitalize"} {
		e.Call("setAttribute", name, "off")
	}
	e.Set("spellcheck", false)
	w.field.element = e
	w.on(e, "compositionstart", func(js.Value) { e.Get("style").Set("opacity", 1) })
	w.on(e, "compositionend", func(js.Value) { w.emptyField() })
	w.on(e, "input", func(event js.Value) {
		if !event.Get("isComposing").Truthy() {
			w.emptyField()
		}
	})
}

// emptyField gives the game what has been typed.
func (w *window) emptyField() {
	e := w.field.element
	value := e.Get("value").String()
	if value == "" {
		w.emit(input.Event{Kind: input.Press, Key: input.KeyBackspace})
		w.emit(input.Event{Kind: input.Release, Key: input.KeyBackspace})
	}
	for _, r := range strings.ReplaceAll(value, filler, "") {
		w.emit(input.Event{Kind: input.Text, Text: string(r)})
	}
	e.Set("value", filler)
	e.Get("style").Set("opacity", 0)
}

// SetTyping implements [platform.Page].
func (w *window) SetTyping(area pixel.Rect, typing bool) {
	f, c := &w.field, w.canvas
	style := f.element.Get("style")
	box := pixel.R(area.Min.X/c.ratio().X, -area.Max.Y/c.ratio().Y, area.Max.X/c.ratio().X, -area.Min.Y/c.ratio().Y).Moved(pixel.V(c.box.Min.X, c.box.Max.Y))
	if typing && box != f.box {
		f.area, f.box = area, box
		for property, n := range map[string]float64{"left": box.Min.X, "top": box.Min.Y, "width": box.W(), "height": box.H()} {
			style.Set(property, cssPixels(n))
		}
	}
	if typing == f.active {
		return
	}
	focused := document().Get("activeElement")
	hadKeyboard := document().Call("hasFocus").Bool() && (focused.Equal(c.element) || focused.Equal(f.element) || focused.Equal(document().Get("body")))
	f.active = typing
	f.element.Set("value", filler)
	style.Set("opacity", 0)
	style.Set("display", "block")
	if hadKeyboard {
		w.takeFocus()
	}
	if !typing {
		style.Set("display", "none")
	}
}

// raiseKeyboard is called as a finger lifts, which is the only time at which some phones show their keyboard.
func (w *window) raiseKeyboard(at pixel.Vec) {
	if w.field.active && w.field.area.Contains(at) {
		w.field.element.Call("blur")
		w.takeFocus()
	}
}
