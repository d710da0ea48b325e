package host

import (
	"cmp"
	"image"
	"time"

	"github.com/trellis/trellis/app/window"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
)

const (
	// idle is how long a headless loop rests when it has no tick to run.
	idle = time.Millisecond
	// minFrame keeps a window from spinning where nothing waits for the display.
	minFrame = time.Second / 250
)

func (s *Session) playHeadless() {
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

// playInWindow ends the session before the window closes, so that a screenshot is the window's own picture.
// Its error is why there is no window.
func (s *Session) playInWindow() error {
	return window.Run(cmp.Or(s.Title, s.Program.Name), s.Size, func(w window.Window) error {
		s.playIn(w, time.Now)
		_ = s.End() // Play asks again.
		return nil
	})
}

func (s *Session) playIn(w window.Window, clock func() time.Time) {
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
		// While a gate holds the ticks, the picture rests on the latest.
		if ran := s.Frame(due); ran == 0 && (due > 0 || fraction == 1) {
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
func (s *Session) receive(w window.Window, events []input.Event) {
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
		s.Feed.Send(e)
	}
}
