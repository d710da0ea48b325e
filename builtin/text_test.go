package builtin_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
)

func TestTextStandsAtItsTransform(t *testing.T) {
	for align, want := range map[string]float64{"left": 0, "center": 0.5, "right": 1} {
		g := startStage(t, pixel.V(200, 40), stageScene(fmt.Sprintf(`A: Transform.position = [100, 20]; Text = {text = "HЖΩH", align = %q}`, align)))
		box := inked(g.draw())
		if anchor := float64(box.Min.X) + want*float64(box.Dx()); math.Abs(anchor-100) > 3 || box.Min.Y > 16 || box.Max.Y < 24 {
			t.Errorf("aligned %s, the text covers %v", align, box)
		}
	}
}

func TestTextFollowsItsFields(t *testing.T) {
	g := startStage(t, pixel.V(200, 80), stageScene(`A: Transform.position = [100, 40]; Text = {text = "ii ii", font = "mono.ttf", size = 20}`))
	text := onStage[*builtin.TextSystem](g, "A")
	line, ink := text.Bounds(), inked(g.draw())
	if math.Abs(line.W()-5*12) > 1 {
		t.Errorf("five letters of the monospaced font are %v wide, want 60", line.W())
	}
	text.Width = 40
	if box := inked(g.draw()); text.Bounds().H() < 1.9*line.H() || box.Dx() > ink.Dx()/2 {
		t.Errorf("wrapped, it has the bounds %v and covers %v", text.Bounds(), box)
	}
	text.SetText("")
	if !inked(g.draw()).Empty() {
		t.Error("an empty text drew something")
	}
}
