//go:build cgo && !nowindow

package desktop

import (
	"image"
	"runtime"

	"github.com/trellis/trellis/internal/gfx"
)

// GLFW must be called on the thread that the process started with, and only an init can keep the main goroutine there.
func init() { runtime.LockOSThread() } //nolint:gochecknoinits // See above.

// mainThread runs functions for other goroutines, on the thread that has the window and its OpenGL context.
type mainThread struct {
	calls chan func()
	done  chan struct{}
}

func newMainThread() mainThread { return mainThread{make(chan func()), make(chan struct{})} }

// serve runs f on another goroutine, and answers calls until f has ended.
func (t mainThread) serve(f func()) {
	go func() {
		f()
		close(t.calls) // Deferred, it would let the process end in good order before a panic in f is reported.
	}()
	for call := range t.calls {
		call()
		t.done <- struct{}{}
	}
}

// call waits while the main thread runs f. Making a closure allocates, so what is called in every frame keeps its own.
func (t mainThread) call(f func()) {
	t.calls <- f
	<-t.done
}

// threadDevice is a device that belongs to the main thread, for use from another.
type threadDevice struct {
	thread mainThread
	device gfx.Device
	frame  *gfx.Frame
	draw   func()
}

func newThreadDevice(thread mainThread, device gfx.Device) *threadDevice {
	d := &threadDevice{thread: thread, device: device}
	d.draw = func() { d.device.Draw(d.frame) }
	return d
}

func (d *threadDevice) Draw(f *gfx.Frame) {
	d.frame = f
	d.thread.call(d.draw)
}

func (d *threadDevice) Read() (picture *image.RGBA) {
	d.thread.call(func() { picture = d.device.Read() })
	return picture
}
