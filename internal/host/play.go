package host

import (
	"cmp"
	"image"
	"math"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/platform"
)

const (
	// idle is how long a headless loop rests when it has no tick to run.
	idle = time.Millisecond
	// defaultFPS keeps a window from spinning where nothing waits for the display.
	defaultFPS = 250
	// hiddenFPS is how often the loop turns while the window is hidden.
	hiddenFPS = 60
)

// Run runs a headless session until it is [Session.Done]: as fast as it can, unless it is paced or has a server.
func (s *Session) Run() {
	pace, last := Pace{Rate: s.TickRate}, time.Now()
	for !s.Done() {
		due := 1
		if s.Paced {
			now := time.Now()
			due, last = pace.Advance(now.Sub(last), s.Control.Speed()), now
		}
		if s.Frame(due) == 0 {
			time.Sleep(idle)
		}
	}
}

// RunIn runs the session in a window until it is [Session.Done] or the user closes the window, which was opened with
// [Display.WindowOptions].
// From now on [Session.Picture] is the window's, so end the session before the window is gone.
func (s *Session) RunIn(w platform.Window) { s.runIn(w, time.Now) }

func (s *Session) runIn(w platform.Window, clock func() time.Time) {
	s.picture = func() *image.RGBA {
		target, size := w.Target()
		s.Draw(target, size, 1)
		return w.Picture()
	}
	s.Display.attach(w)
	defer func() { s.Display.window = nil }()
	s.releaseStaleKeys()
	var events []input.Event
	pace, last, fraction := Pace{Rate: s.TickRate}, clock(), 1.0
	limit := frameLimit{next: last}
	for !s.Done() {
		events = w.Events(events[:0])
		s.Display.read()
		s.receive(w, events)
		if w.Closed() {
			s.AskToClose()
		}
		now := clock()
		due := pace.Advance(now.Sub(last), s.speed())
		last = now
		if s.waitsUnseen(w) {
			s.sound.paused.Store(true)
			time.Sleep(limit.rest(clock(), hiddenFPS))
			continue
		}
		ran := s.Frame(due)
		s.Display.apply()
		// While the ticks are held, the picture rests on the latest. So does the last one, which a page goes on showing.
		if ran == 0 && (due > 0 || fraction == 1) || s.Done() {
			fraction = 1
		} else {
			fraction = pace.Alpha()
		}
		fps := hiddenFPS
		if !s.Display.status.Hidden {
			target, size := w.Target()
			s.Draw(target, size, fraction)
			s.tellOfTyping(w)
			w.Present()
			fps = cmp.Or(s.Display.wanted.MaxFPS, defaultFPS)
		}
		time.Sleep(limit.rest(clock(), fps))
	}
}

// receive feeds a window's events to the game, in logical pixels.
func (s *Session) receive(w platform.Window, events []input.Event) {
	_, size := w.Target()
	s.Viewport = s.Stage.Viewport(size)
	if logical := s.fittedSize(size); s.FitWindow && logical != s.fitted && logical.X >= 1 && logical.Y >= 1 {
		s.Viewport.Logical, s.fitted = logical, logical
		s.Feed.Send(input.Event{Kind: input.Resize, Size: logical})
	}
	matrix, screen := s.Viewport.Matrix(), s.Viewport.Screen().Max
	for _, e := range events {
		e.Position = matrix.Unproject(e.Position)
		if e.Kind == input.Move && e.Delta != pixel.ZV { // The cursor is captured.
			e.Delta = e.Delta.Scaled(1 / matrix[0])
			to := s.Feed.pointer.Add(e.Delta)
			e.Position = pixel.V(pixel.Clamp(to.X, 0, screen.X), pixel.Clamp(to.Y, 0, screen.Y))
		}
		s.Feed.sendFromWindow(e)
	}
}

// fittedSize returns the logical size that fills a window of so many pixels: its points, or under WholeScale what the
// nearest whole ratio makes of it.
func (s *Session) fittedSize(pixels pixel.Vec) pixel.Vec {
	status := s.Display.status
	if s.Viewport.WholeScale {
		ratio := max(1, math.Round(status.PixelRatio))
		return pixel.V(pixels.X/ratio, pixels.Y/ratio).Floor()
	}
	return status.Size
}

// AskToClose is the player closing the window. The session ends, unless the game wants to be asked and can answer. It cannot
// while it is paused in the inspector, or has run no tick since it was last asked.
func (s *Session) AskToClose() {
	if !s.Display.WindowOptions().AskBeforeClosing || s.closeAsked || s.sound.paused.Load() {
		s.Control.Quit()
		return
	}
	s.closeAsked = true
	s.Feed.waiting = append(s.Feed.waiting, input.Event{Kind: input.Close, Position: s.Feed.pointer, Mods: s.Feed.mods()})
}

// switchesFullscreen acts on Alt-Enter and F11, and reports whether e is to be kept from the game: such a press, and its
// repeats and release, even once Alt is up.
func (d *Display) switchesFullscreen(e input.Event) bool {
	if e.Key != 0 && e.Key == d.switchKey {
		if e.Kind == input.Release {
			d.switchKey = 0
		}
		return true
	}
	enter := (e.Key == input.KeyEnter || e.Key == input.KeyKPEnter) && e.Mods == input.Alt
	if !d.wanted.FullscreenKeys || e.Kind != input.Press || !enter && e.Key != input.KeyF11 {
		return false
	}
	d.switchKey, d.wanted.Fullscreen = e.Key, !d.wanted.Fullscreen
	return true
}
