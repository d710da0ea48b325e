package main

import (
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
)

func wantStack(t *testing.T, g *apptest.Game, want string) {
	t.Helper()
	var names []string
	for _, layer := range apptest.System[*builtin.LayerStackSystem](g, "Stack").Layers() {
		names = append(names, layer.Name())
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("the stack is %q, want %q", got, want)
	}
}

func TestTheTopCardTakesTheClick(t *testing.T) {
	g := apptest.Start(t, config())
	wantStack(t, g, "Table Coral Gold Mint Hints")
	g.ClickAt(pixel.V(500, 340)) // Gold covers Coral here.
	g.Step(1)
	wantStack(t, g, "Table Coral Mint Gold Hints")
	g.Tap("MouseButtonRight")
	g.Step(1)
	wantStack(t, g, "Table Coral Mint Hints")

	g.ClickAt(pixel.V(60, 400)) // Gold's checkbox "on the stack".
	g.Step(1)
	wantStack(t, g, "Table Coral Mint Gold Hints")
	for card, want := range map[string]string{"Gold": "Gold\nclicks 2, attached 2", "Coral": "Coral\nclicks 0, attached 1"} {
		if got := apptest.System[*builtin.TextSystem](g, "Stack/"+card+"/Label").Text; got != want {
			t.Errorf("the label is %q, want %q", got, want)
		}
	}
}

func TestPauseHoldsTheCards(t *testing.T) {
	g := apptest.Start(t, config())
	wheel := apptest.System[*builtin.TransformSystem](g, "Stack/Mint/Wheel")
	g.Tap("Escape")
	g.Step(10)
	wantStack(t, g, "Table Coral Gold Mint Hints Pause")
	if wheel.Rotation != 0 {
		t.Errorf("a paused wheel turned to %v", wheel.Rotation)
	}
	g.Click("Stack/Coral")
	g.Step(10)
	wantStack(t, g, "Table Coral Gold Mint Hints")
	if wheel.Rotation != 15 {
		t.Errorf("the wheel is at %v, want 15", wheel.Rotation)
	}
}
