package main

import (
	"os"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

func TestKeysMoveTheShape(t *testing.T) {
	g := apptest.Start(t, app.Config{Files: files, Scene: "main.toml", Components: []ect.Definition{ect.Define(Move{})}})
	g.Press("Right")
	g.Step(30)
	g.Release("Right")
	g.Press("W")
	g.Step(15)

	want := pixel.V(480+120, 270+60)
	if got := apptest.System[*builtin.TransformSystem](g, "Player").Position; got.To(want).Len() > 1e-6 {
		t.Errorf("it is at %v, want %v", got, want)
	}
	if got := render.ColorOf(g.Picture().At(int(want.X), 540-int(want.Y))); got != 0xff6347ff {
		t.Errorf("the picture there is %v, want tomato", got)
	}
}

func TestItStaysShort(t *testing.T) {
	for name, limit := range map[string]int{"main.go": 25, "main.toml": 10} {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		lines := 0
		for line := range strings.Lines(string(source)) {
			if strings.TrimSpace(line) != "" {
				lines++
			}
		}
		if lines > limit {
			t.Errorf("%s has %d lines that are not blank, want at most %d", name, lines, limit)
		}
	}
}
