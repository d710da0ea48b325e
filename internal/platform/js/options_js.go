package js

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"syscall/js"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/platform"
)

func (w *window) listenToPage() {
	w.on(js.Global(), "beforeunload", func(e js.Value) {
		if w.options.AskBeforeClosing {
			prevent(e)
		}
	})
	w.on(document(), "fullscreenchange", func(js.Value) { w.fullscreenOwed = false })
	w.on(document(), "paste", func(e js.Value) {
		if data := e.Get("clipboardData"); data.Truthy() && w.isOurs(e) {
			prevent(e)
			if text := data.Call("getData", "text/plain").String(); text != "" {
				w.emit(input.Event{Kind: input.Paste, Text: text})
			}
		}
	})
	for _, name := range []string{"copy", "cut"} {
		w.on(w.field.element, name, prevent) // The game copies its own text.
	}
}

// Change implements [platform.Window]. The page decides the size, and the browser the monitor and vsync.
func (w *window) Change(from, to platform.Options) {
	w.options = to
	if to.Title != from.Title {
		document().Set("title", to.Title)
	}
	if to.IconPicture != from.IconPicture {
		w.setIcon(to.IconPicture)
	}
	if to.Cursor != from.Cursor || to.CursorPicture != from.CursorPicture || to.CursorHotspot != from.CursorHotspot {
		w.canvas.element.Get("style").Set("cursor", cursorStyle(to))
	}
	if to.Fullscreen != from.Fullscreen {
		w.fullscreenOwed = to.Fullscreen && !isFullscreen()
		if !to.Fullscreen && isFullscreen() {
			try(document(), "exitFullscreen")
		}
	}
	if to.Cursor != display.CursorCaptured && w.isCaptured() {
		try(document(), "exitPointerLock")
	}
	if to.Cursor != from.Cursor || to.Fullscreen != from.Fullscreen {
		if activation := js.Global().Get("navigator").Get("userActivation"); !activation.Truthy() || activation.Get("isActive").Bool() {
			w.gesture()
		}
	}
}

// gesture asks for what a browser grants only at a click or a key, or just after one.
func (w *window) gesture() {
	if w.options.Cursor == display.CursorCaptured && !w.isCaptured() { // first, since fullscreen uses the gesture up
		try(w.canvas.element, "requestPointerLock")
	}
	if w.fullscreenOwed {
		// The whole page, since the field and the page's messages lie outside the canvas.
		try(document().Get("documentElement"), "requestFullscreen")
	}
}

func isFullscreen() bool { return document().Get("fullscreenElement").Truthy() }

// setIcon puts an icon after those of the page, or with nil takes it away again.
func (w *window) setIcon(picture *image.NRGBA) {
	try(w.icon, "remove")
	if picture != nil {
		w.icon = document().Call("createElement", "link")
		w.icon.Set("rel", "icon")
		w.icon.Set("href", dataURL(picture))
		document().Get("head").Call("appendChild", w.icon)
	}
}

func cursorStyle(o platform.Options) string {
	switch {
	case o.Cursor == display.CursorHidden:
		return "none"
	case o.CursorPicture != nil:
		return fmt.Sprintf(`url("%s") %d %d, auto`, dataURL(o.CursorPicture), int(o.CursorHotspot.X), int(o.CursorHotspot.Y))
	}
	return ""
}

func dataURL(picture *image.NRGBA) string {
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // It was read from a PNG.
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())
}

// Copy implements [platform.Window]. It uses the old command, since the Clipboard API is missing from a page without TLS
// and is refused to a frame.
func (*window) Copy(text string) {
	var once listeners
	once.on(js.Global(), "copy", func(e js.Value) {
		prevent(e)
		e.Get("clipboardData").Call("setData", "text/plain", text)
	})
	copied := try(document(), "execCommand", "copy").Truthy()
	once.removeAll()
	if !copied { // Some browsers allow the command only while they are handling the key.
		try(js.Global().Get("navigator").Get("clipboard"), "writeText", text)
	}
}
