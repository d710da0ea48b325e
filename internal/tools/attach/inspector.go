package attach

import (
	"errors"
	"strings"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/gfx"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/internal/viewpoint"
	"github.com/trellis/trellis/ui/inspector"
)

// Inspector returns the tool that F12 opens and closes, and that starts open or not. Until it is first opened it only
// listens for F12 and, in a window, records the past. A game's tests and headless runs do not pay for that.
//
// Put it after the tools whose drawing belongs to the game's part of the window.
func Inspector(open bool) host.Tool { return &inspectorTool{startOpen: open} }

type inspectorTool struct {
	session   *host.Session
	startOpen bool
	game      *inspect.Game // nil until it records the past
	view      inspect.View  // nil until it is first opened
	open      bool
	online    bool // as the world was when game last got its refusal

	upToDate bool       // the view has been updated since the last tick
	area     pixel.Rect // the part of the window that the game has
}

func (in *inspectorTool) Open(s *host.Session) error {
	in.session = s
	if in.startOpen {
		in.finishSave()
	}
	return nil
}

// finishSave completes a save that a crash has cut short. It must come before the scene is loaded.
func (in *inspectorTool) finishSave() {
	sources := in.session.Settings
	if UseSources(&sources) != nil {
		return
	}
	saved, err := inspect.FinishSave(sources.Root)
	if len(saved) > 0 {
		in.session.Logf("inspector: finished the save of %s, which was cut short", strings.Join(saved, ", "))
	}
	if err != nil {
		in.session.Logf("inspector: %v", err)
	}
}

func (in *inspectorTool) Start() error {
	if in.session.Windowed {
		in.game = in.newGame()
	}
	if in.startOpen {
		in.toggle()
	}
	return nil
}

// Input gives events to the inspector, and passes the rest on as if the game had the whole window.
func (in *inspectorTool) Input(e input.Event) (input.Event, bool) {
	in.followLobby()
	wasPaused := in.paused()
	e, pass := in.route(e)
	if wasPaused && !in.game.Paused {
		in.session.Feed.DropTaps() // The game should not act on what was tapped while it stood still.
	}
	return e, pass
}

func (in *inspectorTool) route(e input.Event) (_ input.Event, pass bool) {
	if e.Key == input.KeyF12 {
		if e.Kind == input.Press {
			in.toggle()
		}
		return e, false
	}
	s, window := in.session, in.window()
	if !in.open || window.Window.X < 1 || window.Window.Y < 1 {
		return e, true
	}
	if !in.upToDate {
		in.update(window.Window)
	}
	own := e
	own.Position = window.Matrix().Project(e.Position)
	if in.view.Event(own) {
		return e, false
	}
	fitted := s.Stage.Viewport(in.area.Size())
	if view := viewpoint.Of((*ect.World)(s.World)); view != nil {
		fitted.Lens = view.Lens
	}
	docked := fitted.Matrix().Moved(in.area.Min)
	e.Position = docked.Unproject(own.Position)
	if e.Kind == input.Move {
		e.Delta = e.Delta.Scaled(window.Matrix()[0] / docked[0])
	}
	if in.game.Paused {
		e = s.Feed.MergeMove(e)
	}
	return e, true
}

func (in *inspectorTool) Frame(due int) (allowed int, paused bool) {
	if in.game == nil {
		return due, false
	}
	return in.game.Due(due), in.paused()
}

func (in *inspectorTool) BeforeTick() {
	in.followLobby()
	if in.game != nil {
		in.game.BeginTick()
	}
}

func (in *inspectorTool) AfterTick() {
	if in.game != nil {
		in.game.AfterTick()
	}
	in.upToDate = false
}

func (in *inspectorTool) Draw(below host.DrawFunc, target pixel.Target, size pixel.Vec, fraction float64) {
	in.followLobby()
	screen, own := target.(*gfx.Screen)
	if !in.open || !own || size.X < 1 || size.Y < 1 {
		below(target, size, fraction)
		return
	}
	in.update(size)
	began := time.Now()
	screen.Shift(in.area.Min)
	below(screen, in.area.Size(), fraction)
	screen.Shift(in.area.Min.Scaled(-1))
	in.game.Drew(time.Since(began))
	in.view.Draw(target)
}

func (in *inspectorTool) End() error {
	if in.game == nil {
		return nil
	}
	for _, name := range in.game.Editor.Unsaved() {
		in.session.Logf("inspector: the edits to %s were not saved; %s", name, in.game.Editor.Rescue(name))
	}
	return nil
}

func (in *inspectorTool) paused() bool { return in.open && in.game.Paused }

func (in *inspectorTool) toggle() {
	if in.game == nil {
		in.game = in.newGame()
	}
	if in.view == nil {
		in.view = inspector.New(in.game) //nolint:staticcheck // It is deprecated for games, and is there for this.
		// The inspector's tests have only the game's world to find the view by.
		in.session.World.AddService(in.view)
	}
	in.open, in.upToDate = !in.open, false
	in.session.ToolHasMouse = in.open
	if in.open {
		in.game.StartTiming()
	} else {
		in.view.Hide()
		in.game.StopTiming()
	}
}

func (in *inspectorTool) newGame() *inspect.Game {
	s, refusal := in.session, in.refusal()
	in.online = s.World.Online()
	// The game goes on running from its own files. A save checks that those on disk are the same.
	sources := s.Settings
	if UseSources(&sources) != nil {
		sources.Root = ""
	}
	return &inspect.Game{
		World: s.World, Stage: s.Stage, Control: s.Control, Past: inspect.NewPast(s.World, refusal),
		Replay: s.Replays(),
		Editor: &inspect.Editor{World: s.World, Files: s.Files, Scene: s.Scene, Dir: sources.Root, Refusal: refusal},
	}
}

// followLobby begins the past anew when the game has gone online or left.
func (in *inspectorTool) followLobby() {
	if w := in.session.World; in.game != nil && in.online != w.Online() {
		refusal := in.refusal()
		in.online, in.game.Past, in.game.Editor.Refusal = w.Online(), inspect.NewPast(w, refusal), refusal
	}
}

// refusal says why the game may be neither edited nor rewound, or is nil.
func (in *inspectorTool) refusal() error {
	switch s := in.session; {
	case s.Replays():
		return errors.New("a replay must play as it was recorded, so it cannot be edited or rewound here; run without --replay")
	case s.World.Online():
		return errors.New("an online game must be the same on every machine, so it cannot be edited or rewound; play it offline")
	case s.Record != nil:
		return errors.New("a recording holds only input, so an edit or a rewind would spoil it; run without --record")
	}
	return nil
}

func (in *inspectorTool) update(window pixel.Vec) {
	in.area, in.upToDate = in.view.Update(window), true
}

// window returns how the game's screen would fill the window without the inspector. Events arrive in those coordinates.
func (in *inspectorTool) window() render.Viewport {
	s := in.session
	if s.Windowed {
		return s.Viewport
	}
	size := s.Stage.Screen().Size()
	return render.Viewport{Logical: size, Window: size}
}
