package main

import (
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
)

func TestAWholeRound(t *testing.T) {
	g := apptest.Start(t, config())
	round := apptest.System[*RoundSystem](g, "Round")
	player := apptest.System[*builtin.TransformSystem](g, "@player")

	g.Step(60)
	for star := range g.World().Group("stars") {
		player.Position = apptest.System[*builtin.TransformSystem](g, star.Path()).Position
		g.Step(1)
		if star.Alive() {
			t.Errorf("%s was not caught", star)
		}
	}
	if round.Score != 2 {
		t.Errorf("the score is %d, want the first second's 2 stars", round.Score)
	}

	g.StepUntil(30*60, func() bool { return round.Clock.Get().Stopped })
	g.Tap("Space")
	g.Step(2)
	if board := apptest.System[*builtin.TextSystem](g, "Board"); board.Text != "Stars 0    Time 30" {
		t.Errorf("after a restart, the board reads %q", board.Text)
	}
}
