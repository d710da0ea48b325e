package js

import (
	"slices"
	"syscall/js"

	"github.com/trellis/trellis/builtin/input"
)

func (w *window) listenToKeys() {
	w.on(js.Global(), "keydown", w.keyDown)
	w.on(js.Global(), "keyup", w.keyUp)
	w.on(js.Global(), "focus", func(js.Value) { w.setBlurred(false) })
	w.on(js.Global(), "blur", func(js.Value) { w.setBlurred(true) })
	w.on(document(), "visibilitychange", func(js.Value) {
		w.setBlurred(isHidden() || !document().Call("hasFocus").Bool())
	})
}

func (w *window) setBlurred(blurred bool) {
	if blurred == w.blurred {
		return
	}
	w.blurred, w.keys, w.fingers = blurred, nil, nil
	if blurred {
		w.emit(input.Event{Kind: input.Blur})
	} else {
		w.emit(input.Event{Kind: input.Focus})
	}
}

// takeFocus gives the game the keyboard, also in a frame of another page.
func (w *window) takeFocus() {
	target := w.canvas.element
	if w.field.active {
		target = w.field.element
	}
	js.Global().Call("focus")
	target.Call("focus", map[string]any{"preventScroll": true})
}

// isOurs reports whether an event is the game's, and not that of a form elsewhere on the page.
func (w *window) isOurs(e js.Value) bool {
	return slices.ContainsFunc([]js.Value{w.canvas.element, w.field.element, document().Get("body")}, e.Get("target").Equal)
}

// strokeOf reports false for what only looks like a key's event, as a browser's autofill sends.
func strokeOf(e js.Value) (stroke, bool) {
	if e.Get("code").Type() != js.TypeString {
		return stroke{}, false
	}
	return stroke{e.Get("code").String(), e.Get("key").String(), modsOf(e), e.Call("getModifierState", "AltGraph").Bool()}, true
}

func modsOf(e js.Value) (mods input.Mods) {
	for i, name := range [...]string{"shiftKey", "ctrlKey", "altKey", "metaKey"} {
		if e.Get(name).Truthy() {
			mods |= input.Shift << i
		}
	}
	return mods
}

func (w *window) keyDown(e js.Value) {
	const takenByIME = 229
	s, ok := strokeOf(e)
	if !ok || !w.isOurs(e) || e.Get("isComposing").Truthy() || e.Get("keyCode").Int() == takenByIME {
		return
	}
	w.gesture()
	key, typing := s.key(), e.Get("target").Equal(w.field.element)
	if s.mods == 0 && s.isCharacter() {
		w.labels[key] = s.label
	}
	if key != 0 {
		kind := input.Repeat
		if !slices.Contains(w.keys, key) {
			kind, w.keys = input.Press, append(w.keys, key)
		}
		w.emit(input.Event{Kind: kind, Key: key, Letter: s.letter(key), Mods: s.mods})
	}
	if typing && (s.types() || s.label == "Dead") {
		return // The field reports the text.
	}
	if s.types() {
		w.emit(input.Event{Kind: input.Text, Text: s.label})
	}
	if !s.isBrowsers(key) || key == input.KeyF11 && w.options.FullscreenKeys { // The browser's fullscreen would undo the game's.
		prevent(e)
	}
}

func (w *window) keyUp(e js.Value) {
	s, ok := strokeOf(e)
	if !ok {
		return
	}
	key := s.key()
	// On a Mac no key comes up while Command is down.
	command := key == input.KeyLeftSuper || key == input.KeyRightSuper
	w.keys = slices.DeleteFunc(w.keys, func(down input.Key) bool {
		up := down == key || command && down < input.KeyLeftShift
		if up {
			w.emit(input.Event{Kind: input.Release, Key: down, Mods: s.mods})
		}
		return up
	})
}
