package main

import (
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ui"
)

func click(g *apptest.Game, path string) {
	g.Click(path)
	g.Step(1)
}

func TestSaveQuitAndContinue(t *testing.T) {
	game := config()
	game.SaveDir = t.TempDir()

	g := apptest.Start(t, game)
	if !apptest.System[*ui.ButtonSystem](g, "UI/Title/Continue").Locked {
		t.Error("Continue is offered with no saved game")
	}
	click(g, "UI/Title/Play")
	g.Step(90)
	g.Tap("Escape")
	g.Step(1)
	left := apptest.System[*builtin.TimerSystem](g, "Level").Remaining()
	g.Step(30)
	click(g, "UI/Pause/Save")
	if note := apptest.System[*ui.LabelSystem](g, "UI/Pause/Note").Text; note != "Saved" {
		t.Errorf("the note reads %q", note)
	}
	click(g, "UI/Pause/Title")
	click(g, "UI/Title/Quit")
	if !g.Done() {
		t.Error("the game has not quit")
	}

	g = apptest.Start(t, game)
	click(g, "UI/Title/Continue")
	if now := apptest.System[*builtin.TimerSystem](g, "Level").Remaining(); now != left {
		t.Errorf("%v is left, want the %v at which it was paused", now, left)
	}
	g.StepUntil(20*60, apptest.System[*ui.WindowSystem](g, "UI/Over").IsShown)
	click(g, "UI/Over/Again")
	if now := apptest.System[*builtin.TimerSystem](g, "Level").Remaining(); now.Seconds() != 20 {
		t.Errorf("a new level has %v left", now)
	}
}
