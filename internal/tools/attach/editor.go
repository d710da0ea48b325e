package attach

import (
	"io/fs"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/tools/inspect"
)

// Editor returns the inspector as an editor: it holds the scene still until the user plays it. game is the Config before
// any flag has changed its files or its scene.
func Editor(game host.Config) host.Tool {
	return &editorTool{inspectorTool: inspectorTool{startOpen: true}, original: game.Files, workshop: inspect.Workshop{Main: game.Scene}}
}

type editorTool struct {
	inspectorTool
	original fs.FS // which the game's code may still name
	workshop inspect.Workshop
	quit     bool // the game that is being played has asked to
}

func (ed *editorTool) Open(s *host.Session) error {
	if project := scene.Of(s.World); ed.original != nil {
		project.Same = append(project.Same, ed.original)
	}
	s.Log = waitsOnce{s.Log, map[string]bool{}}
	ed.workshop.Empty, ed.workshop.Mixer = s.World.Capture(), s.Mixer
	return ed.inspectorTool.Open(s)
}

func (ed *editorTool) Start() error {
	ed.game = ed.newGame()
	ed.game.BeginEditing(&ed.workshop)
	ed.toggle()
	ed.follow()
	return nil
}

// Input keeps from a scene that stands still what a player does, which would otherwise wait for its first tick.
func (ed *editorTool) Input(e input.Event) (input.Event, bool) {
	wasEditing := ed.game.Editing
	if wasEditing && e.Key == input.KeyF12 {
		return e, false
	}
	e, pass := ed.inspectorTool.Input(e)
	ed.follow()
	if !wasEditing {
		return e, pass
	}
	switch e.Kind {
	case input.Resize:
		ed.session.Stage.Dispatch(e)
		ed.upToDate = false
	case input.Focus, input.Blur, input.Connect, input.Disconnect, input.TouchScreen:
	case input.Release: // Its press may have come while the game ran.
	default:
		pass = false
	}
	return e, pass
}

func (ed *editorTool) Frame(due int) (allowed int, paused bool) {
	if ed.quit {
		ed.quit = false
		if err := ed.game.Stop(); err != nil {
			ed.session.Logf("inspector: %v", err)
		}
	}
	ed.follow()
	allowed, paused = ed.inspectorTool.Frame(due)
	return allowed, paused || ed.game.Editing
}

// AfterTick has a game that quits return to the editor.
func (ed *editorTool) AfterTick() {
	ed.inspectorTool.AfterTick()
	if s := ed.session; s.Control.Quitting() && !s.World.Online() {
		*s.Control, ed.quit, s.ToolHoldsTime = loop.Control{}, true, true
	}
}

// follow tells the session whether the scene stands still, and shows the latest edits in it.
func (ed *editorTool) follow() {
	if ed.game.Editing != ed.session.ToolHoldsTime {
		ed.session.Feed.DropTaps()
	}
	ed.session.ToolHoldsTime = ed.game.Editing || ed.quit
	if ed.game.Editing && !ed.open {
		ed.toggle()
	}
	ed.game.ShowEdits()
}
