package host

import (
	"image"
	"time"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/platform"
)

const (
	// idle is how long a headless loop rests when it has no tick to run.
	idle = time.Millisecond
	// minFrame keeps a window from spinning where nothing waits for the display.
	minFrame = time.Second / 250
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

// RunIn runs the session in a window until it is [Session.Done] or the user closes the window.
// From now on [Session.Picture] is the window's, so end the session before the window is gone.
func (s *Session) RunIn(w platform.Window) { s.runIn(w, time.Now) }

func (s *Session) runIn(w platform.Window, clock func() time.Time) {
	s.picture = func() *image.RGBA {
		target, size := w.Target()
		s.Draw(target, size, 1)
		return w.Picture()
	}
	s.releaseStaleKeys()
	var events []input.Event
	pace, last, fraction := Pace{Rate: s.TickRate}, clock(), 1.0
	for !s.Done() && !w.Closed() {
		events = w.Events(events[:0])
		s.receive(w, events)
		now := clock()
		due := pace.Advance(now.Sub(last), s.Control.Speed())
		last = now
		ran := s.Frame(due)
		// While the ticks are held, the picture rests on the latest.
		if ran == 0 && (due > 0 || fraction == 1) {
			fraction = 1
		} else {
			fraction = pace.Alpha()
		}
		target, size := w.Target()
		s.Draw(target, size, fraction)
		w.Present()
		time.Sleep(minFrame - clock().Sub(now))
	}
}

// receive feeds a window's events to the game, in logical pixels.
func (s *Session) receive(w platform.Window, events []input.Event) {
	_, size := w.Target()
	resized := size != s.Viewport.Window
	s.Viewport = render.Viewport{Logical: s.Stage.Screen().Size(), Window: size}
	if resized && s.FitWindow && size.X >= 1 && size.Y >= 1 {
		s.Viewport.Logical = size
		s.Feed.Send(input.Event{Kind: input.Resize, Size: size})
	}
	matrix := s.Viewport.Matrix()
	for _, e := range events {
		e.Position = matrix.Unproject(e.Position)
		s.Feed.sendFromWindow(e)
	}
}
