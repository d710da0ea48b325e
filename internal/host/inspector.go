package host

import (
	"errors"
	"slices"
	"time"

	"github.com/faiface/pixel"
	"github.com/urfave/cli/v3"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/files/overlay"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/ui/inspector"
)

// inspectorFeature is --inspect and F12.
func inspectorFeature(*Program) Feature {
	var open bool
	return Feature{
		Flags: []cli.Flag{&cli.BoolFlag{Name: "inspect", Usage: "open the inspector, which F12 closes and opens", Destination: &open}},
		Attach: func(s *Session) error {
			if open || s.Inspector {
				(&inspection{session: s}).attach(open)
			}
			return nil
		},
	}
}

// inspection joins the inspector to a session. Until it is first opened it only listens for F12 and, in a window, records
// the past. A game's tests and headless runs do not pay for that.
type inspection struct {
	session *Session
	game    *inspect.Game
	view    inspect.View
	open    bool

	current  bool       // the view has been updated since the last tick
	area     pixel.Rect // the part of the window that the game has
	docked   overlay.Shifted
	bypassed bool // the events are in the game's own coordinates, and for it alone
}

func (in *inspection) attach(open bool) {
	s := in.session
	s.World.AddService(in)
	s.Feed.Intercepts = append(s.Feed.Intercepts, in.intercept(len(s.Feed.Intercepts)))
	drawStage := s.DrawStage
	s.DrawStage = func(target pixel.Target, size pixel.Vec, fraction float64) {
		if !in.open || size.X < 1 || size.Y < 1 {
			drawStage(target, size, fraction)
			return
		}
		in.update(size)
		began := time.Now()
		drawStage(in.docked.Over(target, in.area.Min), in.area.Size(), fraction)
		in.game.Drew(time.Since(began))
		in.view.Draw(target)
	}
	s.Started = append(s.Started, func() error {
		// These come after those of a replay or a connection, which are added as the session starts.
		s.Gates = append(s.Gates, in.gate)
		s.Pauses = append(s.Pauses, func() bool { return in.open && in.game.Paused })
		s.Passes = append([]func(){in.ifRecording((*inspect.Game).BeginTick)}, s.Passes...)
		s.AfterTick = append(s.AfterTick, in.ifRecording((*inspect.Game).AfterTick), func() { in.current = false })
		if !s.Headless {
			in.game = in.newGame()
		}
		if open {
			in.toggle()
		}
		return nil
	})
	s.AtEnd = append(s.AtEnd, func() error {
		if in.game == nil {
			return nil
		}
		for _, name := range in.game.Editor.Unsaved() {
			s.Logf("inspector: the edits to %s were not saved; %s", name, in.game.Editor.Rescue(name))
		}
		return nil
	})
}

func (in *inspection) ifRecording(hook func(*inspect.Game)) func() {
	return func() {
		if in.game != nil {
			hook(in.game)
		}
	}
}

func (in *inspection) toggle() {
	if in.game == nil {
		in.game = in.newGame()
	}
	if in.view == nil {
		in.view = inspector.New(in.game)
		in.session.World.AddService(in.view)
	}
	if in.open, in.current = !in.open, false; in.open {
		in.game.StartTiming()
	} else {
		in.view.Hide()
		in.game.StopTiming()
	}
}

func (in *inspection) newGame() *inspect.Game {
	s, refusal := in.session, in.refusal()
	// The game goes on running from its own files. A save checks that those on disk are the same.
	sources := s.Settings
	if sources.findSources(s.Program) != nil {
		sources.Root = ""
	}
	return &inspect.Game{
		World: s.World, Stage: s.Stage, Control: s.Control, Past: inspect.NewPast(s.World, refusal),
		Online: s.Executor.Online() && !in.given("replay"),
		Editor: &inspect.Editor{World: s.World, Files: s.Files, Scene: s.Scene, Dir: sources.Root, Refusal: refusal},
	}
}

func (in *inspection) refusal() error {
	switch {
	case in.given("replay"):
		return errors.New("a replay must play as it was recorded, so it cannot be edited or rewound here; run without --replay")
	case in.session.Executor.Online():
		return errors.New("an online game must be the same on every machine, so it cannot be edited or rewound; play it offline")
	case in.given("record"):
		return errors.New("a recording holds only input, so an edit or a rewind would spoil it; run without --record")
	}
	return nil
}

func (in *inspection) given(flag string) bool {
	for _, f := range in.session.Program.RunFlags() {
		if f.Names()[0] == flag {
			return f.IsSet()
		}
	}
	return false
}

// gate holds the ticks while the game is paused. Scripted input and --ticks count the held ones, or they would never end.
func (in *inspection) gate(due int) int {
	s := in.session
	if in.game == nil {
		return due
	}
	allowed := in.game.Due(due)
	for held := due - allowed; held > 0 && !s.Done() && (s.Headless || in.given("input")); held-- {
		call(s.BeforeTick)
		s.skew++
		s.ran++
	}
	return allowed
}

func (in *inspection) update(window pixel.Vec) {
	in.area, in.current = in.view.Update(window), true
}

// window returns how the game's screen would fill the window without the inspector, which is how events come.
func (in *inspection) window() render.Viewport {
	s := in.session
	if size := s.Stage.Screen().Size(); s.Headless {
		return render.Viewport{Logical: size, Window: size}
	}
	return s.Viewport
}

// intercept gives events to the inspector, and the rest to the game as if it had the whole window.
func (in *inspection) intercept(index int) func(input.Event) bool {
	s := in.session
	return func(e input.Event) bool {
		if in.open && in.game.Paused {
			defer in.dropTapsAtResume()
		}
		if e.Key == input.KeyF12 {
			if e.Kind == input.Press {
				in.toggle()
			}
			return true
		}
		window := in.window()
		if !in.open || in.bypassed || window.Window.X < 1 || window.Window.Y < 1 {
			return false
		}
		if !in.current {
			in.update(window.Window)
		}
		own, tick := e, s.World.Tick()
		own.Position = window.Matrix().Project(e.Position)
		taken := in.view.Event(own)
		if s.skew += tick - s.World.Tick(); taken {
			return true
		}
		docked := render.Viewport{Logical: s.Stage.Screen().Size(), Window: in.area.Size()}.Matrix().Moved(in.area.Min)
		e.Position = docked.Unproject(own.Position)
		if e.Kind == input.Move {
			e.Delta = e.Delta.Scaled(window.Matrix()[0] / docked[0])
		}
		in.pass(e, s.Feed.Intercepts[index+1:])
		return true
	}
}

// pass does for an event what the feed would have. The moves that pile up during a pause become one.
func (in *inspection) pass(e input.Event, intercepts []func(input.Event) bool) {
	for _, intercept := range intercepts {
		if intercept(e) {
			return
		}
	}
	f := &in.session.Feed
	if last := len(f.waiting) - 1; in.game.Paused && e.Kind == input.Move && last >= 0 && f.waiting[last].Kind == input.Move {
		e.Delta, f.waiting = e.Delta.Add(f.waiting[last].Delta), f.waiting[:last]
	}
	f.waiting = append(f.waiting, e)
}

// dropTapsAtResume keeps from a game that plays on all that was tapped, typed and scrolled while it stood still.
// What is still held stays, and so does the release of what was held before.
func (in *inspection) dropTapsAtResume() {
	if in.game.Paused {
		return
	}
	f := &in.session.Feed
	var kept []input.Event
	for _, e := range f.waiting {
		pressed := slices.IndexFunc(kept, func(p input.Event) bool { return p.Kind == input.Press && p.Key == e.Key && p.Gamepad == e.Gamepad })
		switch {
		case e.Kind == input.Release && pressed >= 0:
			kept = slices.Delete(kept, pressed, pressed+1)
		case e.Kind != input.Repeat && e.Kind != input.Text && e.Kind != input.Scroll:
			kept = append(kept, e)
		}
	}
	f.waiting = kept
}

// clickGame queues a click at a point of the game's screen, wherever the inspector has put that.
func (s *Session) clickGame(at pixel.Vec) {
	if in, ok := engine.ServiceOf[*inspection](s.World); ok {
		in.bypassed = true
		defer func() { in.bypassed = false }()
	}
	s.Feed.Click(at)
}
