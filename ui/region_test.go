package ui_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/render"
)

func TestWidgetsShowRegions(t *testing.T) {
	const atlas = `{"meta": {"image": "page.png"}, "frames": {"first": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}},
		"coin": {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}},
		"box": {"frame": {"x": 1, "y": 0, "w": 2, "h": 1}, "scale9Borders": {"x": 1, "y": 0, "w": 1, "h": 1}}}}`
	start := func(keys string) (*apptest.Game, error) {
		return apptest.TryStart(t, app.Config{Scene: "main.toml", Size: pixel.V(100, 100), Files: fstest.MapFS{
			"main.toml": scene("It: " + keys), "page.png": picture("rgb"), "ui.json": {Data: []byte(atlas)},
		}})
	}
	const sized = "; Size = {width = 40, height = 30}"
	// Of a box, only the one column of its border is green.
	for keys, want := range map[string][2]int{
		`Image = {image = "ui.json", region = "coin", scale = 10}`:                     {100, 0},
		`Image = {image = "ui.json", region = "box", stretch = true}` + sized:          {30, 39 * 30},
		`Panel.skin = {image = "ui.json", region = "box"}` + sized:                     {30, 39 * 30},
		`Button = {}; Theme.button_skin = {image = "ui.json", region = "box"}` + sized: {30, 39 * 30},
		`RichText = {markup = "[icon=ui:coin]", icons.ui = "ui.json", size = 10}`:      {100, 0},
	} {
		g, err := start(keys)
		if err != nil {
			t.Fatal(err)
		}
		g.Step(1)
		shot, counts := g.Picture(), map[render.Color]int{}
		for i := range 100 * 100 {
			counts[render.ColorOf(shot.At(i%100, i/100))]++
		}
		if got := [2]int{counts[green], counts[blue]}; got != want || counts[red] > 0 {
			t.Errorf("%s: %v green and blue pixels and %d red, want %v", keys, got, counts[red], want)
		}
		_, err = start(strings.NewReplacer("coin", "cion", "box", "cion").Replace(keys))
		if !strings.Contains(fmt.Sprint(err), `no region "cion"; did you mean "coin"?`) {
			t.Errorf("%s with a wrong name gave %v", keys, err)
		}
	}
}
