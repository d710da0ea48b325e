package js

import (
	"image"
	"syscall/js"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/platform"
	"github.com/trellis/trellis/internal/platform/gamepad"
)

// window is the page as a [platform.Page].
type window struct {
	labels map[input.Key]string // of the keys, as far as they are known

	listeners
	canvas *canvas
	frames frames
	field  field
	events []input.Event
	shown  bool     // the first frame
	lost   js.Value // the note that is up while WebGL's context is lost

	options        platform.Options
	fullscreenOwed bool // the browser has not granted it yet
	icon           js.Value

	blurred  bool
	keys     []input.Key     // that are down, mouse buttons included
	mouse    pixel.Vec       // where it last was
	touched  bool            // a finger may have moved the game's pointer since
	fingers  map[int]float64 // the browser's identifier for each number
	gamepads gamepad.Set
	readings []gamepad.Reading
}

var _ platform.Page = (*window)(nil)

func open(options platform.Options) (*window, error) {
	c, err := openCanvas()
	if err != nil {
		return nil, err
	}
	w := &window{canvas: c}
	w.listenToContext()
	w.askForLayout()
	w.frames.start(&w.listeners)
	w.openField()
	w.takeFocus()
	w.listenToKeys()
	w.listenToMouse()
	w.listenToFingers()
	w.listenToPage()
	w.Change(platform.Options{}, options)
	return w, nil
}

// listenToContext tells the player of a lost context, which a browser may never give back.
func (w *window) listenToContext() {
	w.on(w.canvas.element, "webglcontextlost", func(e js.Value) {
		prevent(e) // or the browser would never restore it
		w.lost = note("The browser has taken the game's graphics away. If they do not come back, reload the page.")
	})
	w.on(w.canvas.element, "webglcontextrestored", func(js.Value) {
		try(w.lost, "remove")
		w.lost = js.Undefined()
	})
}

// close leaves the last picture on the canvas, and gives the player the rest of the page back.
func (w *window) close() {
	w.removeAll()
	w.frames.stop()
	w.field.element.Call("remove")
	try(w.lost, "remove")
	w.Change(w.options, platform.Options{Options: display.Options{Title: w.options.Title}, IconPicture: w.options.IconPicture})
}

func (w *window) emit(e input.Event) { w.events = append(w.events, e) }

// Target implements [platform.Window].
func (w *window) Target() (pixel.BasicTarget, pixel.Vec) {
	return w.canvas.screen, w.canvas.screen.Size()
}

// Present implements [platform.Window]. The browser shows the picture as soon as the game waits.
func (w *window) Present() {
	w.canvas.begin()
	if !w.shown {
		w.shown = true
		tellPage("ready")
	}
	w.frames.wait()
	w.canvas.begun = false
}

// Events implements [platform.Window].
func (w *window) Events(events []input.Event) []input.Event {
	w.frames.check()
	w.canvas.measure()
	events = append(events, w.events...)
	w.events = w.events[:0]
	return w.pollGamepads(events)
}

// Closed implements [platform.Window]. A page that is closed just ends.
func (*window) Closed() bool { return false }

// Picture implements [platform.Window].
func (w *window) Picture() *image.RGBA { return w.canvas.Read() }

// Status implements [platform.Window].
func (w *window) Status() display.Status {
	size := w.canvas.box.Size()
	return display.Status{
		Fullscreen: isFullscreen(), Captured: w.isCaptured(), Hidden: w.frames.unseen || w.lost.Truthy(),
		Size: size.Add(pixel.V(0.5, 0.5)).Floor(), PixelRatio: w.canvas.density,
	}
}

// Monitors implements [platform.Window]. A page knows only of the one that it is on.
func (*window) Monitors() []display.Monitor {
	screen := js.Global().Get("screen")
	return []display.Monitor{{Name: "screen", Size: pixel.V(screen.Get("width").Float(), screen.Get("height").Float())}}
}
