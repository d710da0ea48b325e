//go:build cgo && !nowindow

package desktop

import (
	"image"

	"github.com/faiface/pixel"
	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/image/draw"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/gfx"
	"github.com/trellis/trellis/internal/platform"
)

// window implements [platform.Window]. Its exported methods run on the game's goroutine, and wait while the main thread
// runs the others, so the two never touch it at once.
type window struct {
	thread     mainThread
	swap, poll func() // for the thread
	handle     *glfw.Window
	screen     *gfx.Screen

	options   platform.Options
	placement placement
	queue     queue
	pads      pads
	events    []input.Event // what poll appends to
	cursor    *glfw.Cursor  // nil for the arrow
}

func (w *window) Target() (pixel.BasicTarget, pixel.Vec) { return w.screen, w.screen.Size() }

func (w *window) Present() {
	w.thread.call(w.swap)
	w.screen.SetColorMask(nil)
	w.beginPicture()
}

func (w *window) beginPicture() {
	size := w.placement.pixels
	w.screen.Resize(int(size.X), int(size.Y))
	w.screen.Clear(pixel.RGB(0, 0, 0))
}

func (w *window) Picture() *image.RGBA { return w.screen.Read() }

func (w *window) Events(events []input.Event) []input.Event {
	w.events = events
	w.thread.call(w.poll)
	if w.placement.pixels != w.screen.Size() {
		w.beginPicture()
	}
	return w.events
}

func (w *window) pollEvents() {
	unit := w.placement.unit
	glfw.PollEvents()
	if w.placement.stale {
		w.placement.measure()
	}
	if w.placement.unit != unit {
		w.setCursorPicture()
	}
	w.events = w.pads.poll(w.queue.drain(w.events), !w.queue.blurred)
}

func (w *window) Closed() bool {
	asked := w.queue.closeAsked
	w.queue.closeAsked = false
	return asked
}

func (w *window) Status() display.Status {
	status := w.placement.status
	status.Captured = w.queue.captured && !w.queue.blurred
	return status
}

func (w *window) Monitors() (monitors []display.Monitor) {
	w.thread.call(func() { monitors = listMonitors() })
	return monitors
}

func (w *window) Copy(text string) { w.thread.call(func() { glfw.SetClipboardString(text) }) }

func (w *window) Change(from, to platform.Options) { w.thread.call(func() { w.change(from, to) }) }

func (w *window) change(from, to platform.Options) {
	w.options = to
	if to.Title != from.Title {
		w.handle.SetTitle(to.Title)
	}
	if to.IconPicture != from.IconPicture {
		w.setIcon(to.IconPicture)
	}
	w.placement.change(from.Options, to.Options)
	if to.NoVSync != from.NoVSync || to.Fullscreen != from.Fullscreen { // Some drivers forget it at a change of mode.
		glfw.SwapInterval(glfwBool(!to.NoVSync))
	}
	if to.CursorPicture != from.CursorPicture || to.CursorHotspot != from.CursorHotspot {
		w.setCursorPicture()
	}
	if to.Cursor != from.Cursor {
		w.setCursorMode(to.Cursor)
	}
}

// setIcon does nothing on macOS, where the icon is the bundle's.
func (w *window) setIcon(icon *image.NRGBA) {
	if icon == nil {
		w.handle.SetIcon(nil)
		return
	}
	w.handle.SetIcon([]image.Image{icon})
}

func (w *window) setCursorMode(mode display.CursorMode) {
	modes := [...]int{display.CursorShown: glfw.CursorNormal, display.CursorHidden: glfw.CursorHidden, display.CursorCaptured: glfw.CursorDisabled}
	w.handle.SetInputMode(glfw.CursorMode, modes[mode])
	w.queue.capture(w.handle, mode == display.CursorCaptured)
}

// setCursorPicture shows the options' cursor, with a point for each of its pixels.
func (w *window) setCursorPicture() {
	old := w.cursor
	w.cursor = nil
	if picture, unit := w.options.CursorPicture, w.placement.unit; picture != nil {
		scaled := image.NewNRGBA(image.Rect(0, 0, int(float64(picture.Rect.Dx())*unit), int(float64(picture.Rect.Dy())*unit)))
		draw.NearestNeighbor.Scale(scaled, scaled.Rect, picture, picture.Rect, draw.Src, nil)
		hotspot := w.options.CursorHotspot.Scaled(unit)
		w.cursor = glfw.CreateCursor(scaled, int(hotspot.X), int(hotspot.Y))
	}
	w.handle.SetCursor(w.cursor)
	if old != nil {
		old.Destroy()
	}
}

// Labels implements [platform.Labeler].
func (w *window) Labels() (labels map[input.Key]string) {
	w.thread.call(func() { labels = w.queue.labels() })
	return labels
}
