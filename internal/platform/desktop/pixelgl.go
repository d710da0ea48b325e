//go:build cgo && !nowindow

package desktop

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/faiface/mainthread"
	"github.com/faiface/pixel"
	"github.com/faiface/pixel/pixelgl"
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/platform"
	"github.com/trellis/trellis/internal/platform/gamepad"
	"github.com/trellis/trellis/internal/platform/paged"
)

type glWindow struct {
	pixel  *pixelgl.Window
	target *glTarget
	handle *glfw.Window
	queue  queue
	pads   gamepad.Set
}

// glTarget is the window, for pictures of any size.
type glTarget struct {
	*pixelgl.Window
	maxTexture int32 // the graphics card's limit on a side
}

func (t *glTarget) MakePicture(p pixel.Picture) pixel.TargetPicture {
	return paged.MakePicture(t.Window, p, int(t.maxTexture))
}

func run(o platform.Options, play func(platform.Window) error) (err error) {
	if err := probe(); err != nil {
		return err
	}
	if err := checkRace(); err != nil {
		return err
	}
	pixelgl.Run(func() {
		var w *glWindow
		w, err = open(o.Title, o.Size)
		if err == nil {
			defer w.close()
			err = play(w)
		}
	})
	return err
}

// probe finds a missing display here, where Pixel would panic on the main thread. The GLFW
// binding sends the cause to the standard logger, and fails only at the next call.
func probe() (err error) {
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

func open(title string, size pixel.Vec) (*glWindow, error) {
	// The window stays invisible until the queue is in place, so that it misses no event.
	win, err := pixelgl.NewWindow(pixelgl.WindowConfig{
		Title: title, Bounds: pixel.Rect{Max: size}, Resizable: true, VSync: true, Invisible: true,
	})
	if err != nil {
		return nil, fmt.Errorf("cannot open a window: %w; it needs OpenGL 3.3, or run with --headless", err)
	}
	w := &glWindow{pixel: win, target: &glTarget{Window: win}}
	mainthread.Call(func() {
		w.handle = glfw.GetCurrentContext()
		gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &w.target.maxTexture)
		w.queue.listen(w.handle)
	})
	win.Clear(color.Black)
	win.Show()
	return w, nil
}

func (w *glWindow) close() {
	runtime.SetFinalizer(w.pixel, nil) // Pixel's would destroy the window a second time
	w.pixel.Destroy()
}

func (w *glWindow) Target() (pixel.BasicTarget, pixel.Vec) {
	return w.target, w.pixel.Bounds().Size()
}

func (w *glWindow) Present() {
	w.pixel.SwapBuffers()
	w.pixel.SetColorMask(nil)
	w.pixel.Clear(color.Black)
}

func (w *glWindow) Change(_, _ platform.Options) {}
func (w *glWindow) Monitors() []display.Monitor  { return nil }
func (w *glWindow) Copy(string)                  {}
func (w *glWindow) Status() display.Status {
	return display.Status{Size: w.pixel.Bounds().Size(), PixelRatio: 1}
}

func (w *glWindow) Closed() bool { return w.pixel.Closed() }

func (w *glWindow) Events(events []input.Event) []input.Event {
	mainthread.Call(func() {
		glfw.PollEvents()
		events = w.queue.drain(events)
		var slots [glfw.JoystickLast + 1]gamepad.Reading
		for i := range slots {
			slots[i] = poll(glfw.Joystick(i), !w.queue.blurred)
		}
		events = w.pads.Update(events, slots[:])
	})
	return events
}

// poll reads a gamepad, which is at rest while another window has the keyboard.
func poll(j glfw.Joystick, focused bool) (r gamepad.Reading) {
	if !j.IsGamepad() {
		return r
	}
	r.Present, r.Model = true, j.GetGUID()
	if state := j.GetGamepadState(); state != nil && focused {
		r.Live = true
		for i, action := range state.Buttons {
			r.Buttons[i] = action == glfw.Press
		}
		axis := func(a glfw.GamepadAxis) float64 { return float64(state.Axes[a]) }
		r.Sticks[0] = pixel.V(axis(glfw.AxisLeftX), -axis(glfw.AxisLeftY))
		r.Sticks[1] = pixel.V(axis(glfw.AxisRightX), -axis(glfw.AxisRightY))
		r.Triggers = [2]float64{axis(glfw.AxisLeftTrigger), axis(glfw.AxisRightTrigger)}
	}
	return r
}

func (w *glWindow) Picture() *image.RGBA {
	canvas := w.pixel.Canvas()
	pixels := canvas.Pixels()
	img := image.NewRGBA(image.Rect(0, 0, canvas.Texture().Width(), canvas.Texture().Height()))
	for y := range img.Rect.Dy() {
		copy(img.Pix[y*img.Stride:][:img.Stride], pixels[len(pixels)-(y+1)*img.Stride:])
	}
	return img
}
