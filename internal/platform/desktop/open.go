//go:build cgo && !nowindow

package desktop

import (
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/trellis/trellis/internal/gfx"
	"github.com/trellis/trellis/internal/platform"
)

func run(options platform.Options, play func(platform.Window) error) error {
	if err := startGLFW(); err != nil {
		return err
	}
	defer glfw.Terminate()
	w, err := open(options)
	if err != nil {
		return fmt.Errorf("cannot open a window: %w; it needs OpenGL 3.3, or run with --headless", err)
	}
	w.thread.serve(func() {
		w.beginPicture()
		err = play(w)
	})
	return err
}

// startGLFW says why there is no display to be had. The GLFW binding sends the cause to the standard logger, and
// panics at the next call.
func startGLFW() (err error) {
	var cause strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&cause)
	defer func() {
		if recover() == nil && err == nil {
			return
		}
		if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
			cause.Reset()
			cause.WriteString("there is no display (DISPLAY is not set)")
		} else if err != nil {
			cause.WriteString(err.Error())
		}
		text := strings.TrimSpace(cause.String())
		if _, after, ok := strings.Cut(text, "PlatformError: "); ok {
			text = after
		}
		err = fmt.Errorf("cannot open a window: %s; to run without one, add --headless --ticks 60 --screenshot game.png", text)
	}()
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.DefaultWindowHints()
	return nil
}

func open(o platform.Options) (*window, error) {
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor: 3, glfw.ContextVersionMinor: 3,
		glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
		glfw.DepthBits: 0, glfw.StencilBits: 0,
		glfw.ScaleToMonitor: glfwBool(!o.Unscaled), glfw.CocoaRetinaFramebuffer: glfwBool(!o.Unscaled),
		glfw.Visible: glfw.False, // until it is in its place and the queue listens, so that it misses no event
	} {
		glfw.WindowHint(hint, value)
	}
	handle, err := createWindow(o)
	if err != nil {
		return nil, err
	}
	handle.MakeContextCurrent()
	device, err := newDevice()
	if err != nil {
		return nil, err
	}
	w := &window{thread: newMainThread(), handle: handle}
	w.screen = gfx.NewScreen(newThreadDevice(w.thread, device))
	w.swap, w.poll = handle.SwapBuffers, w.pollEvents
	w.placement.watch(handle, o.Unscaled)
	w.queue.listen(handle, &w.placement)
	w.pads.watch()
	w.placement.centre(monitorAt(o.Monitor), o.Size)
	w.setIcon(o.IconPicture)
	handle.Show()
	// A new window has the zero options, but for those that were set above.
	opened := platform.Options{IconPicture: o.IconPicture}
	opened.Title, opened.Size, opened.Monitor, opened.NoVSync = o.Title, o.Size, o.Monitor, !o.NoVSync
	w.change(opened, o)
	w.placement.measure()
	return w, nil
}

// createWindow returns every failure as an error. The binding returns some, panics for others, and logs the rest.
func createWindow(o platform.Options) (handle *glfw.Window, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		} else if handle == nil && err == nil {
			err = errors.New("the system refused")
		}
	}()
	return glfw.CreateWindow(int(o.Size.X), int(o.Size.Y), o.Title, nil, nil)
}

func glfwBool(b bool) int {
	if b {
		return glfw.True
	}
	return glfw.False
}
