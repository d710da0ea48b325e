package main

import (
	"flag"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

var pictures = flag.String("pictures", "", "a folder to write a picture of each screen into")

func TestEveryScreenFitsTwoWindowSizes(t *testing.T) {
	for _, size := range []pixel.Vec{pixel.V(640, 440), pixel.V(1280, 720)} {
		registry := heldRegistry{release: make(chan struct{})}
		g := apptest.Start(t, config(registry))
		g.Resize(size)
		screen := func(name string, clicks ...string) {
			t.Helper()
			for _, path := range clicks {
				click(g, path)
			}
			g.Step(30)
			for w := range ect.All[ui.Widget](g.World()) {
				r := w.Rect()
				if _, scrolled := ect.Lookup[*ui.ScrollViewSystem](w.Entity().Parent()); !scrolled && r.Intersect(pixel.Rect{Max: size}) != r {
					t.Errorf("%s at %v: %s is at %v, not wholly on the screen", name, size, w.Entity(), r)
				}
			}
			if *pictures != "" {
				save(t, g, fmt.Sprintf("%s-%v.png", name, size.X))
			}
		}
		screen("hud")
		screen("loading", "UI/Hud/Neighbours/Fox")
		close(registry.release)
		awaitName(t, g, "Fox")
		screen("passport")
		screen("badges", passport+"Tabs/Badges")
		screen("sought", passport+"Pages/Badges/Tabs/Sought")
		screen("settings", passport+"Buttons/Wave", "UI/Hud/Bar/Settings")
		screen("confirm", "UI/Settings/Page/Buttons/Ferry")
		screen("voyage", "UI/Confirm/Buttons/Yes")
	}
}

func save(t *testing.T, g *apptest.Game, name string) {
	t.Helper()
	file, err := os.Create(filepath.Join(*pictures, name))
	if err != nil {
		t.Fatal(err)
	}
	if err := png.Encode(file, g.Picture()); err != nil {
		t.Error(err)
	}
	if err := file.Close(); err != nil {
		t.Error(err)
	}
}
