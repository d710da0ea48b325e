// Prefabs is a garden of variants and nested overrides. A click spawns a flower, and two buttons save and load the game.
package main

import (
	"embed"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

//go:embed *.toml prefabs
var files embed.FS

func config() app.Config {
	return app.Config{
		Title: "Garden", Files: files, Scene: "main.toml", Size: pixel.V(960, 540),
		Display: display.Options{FullscreenKeys: true},
		Components: []ect.Definition{
			ect.Define(Plant{Size: 1, Growth: time.Second, Sway: 3}),
			ect.Define(Petals{Count: 8, Length: 30, Width: 12, Color: render.White}),
			ect.Define(Gardener{}),
			ect.Define(Saves{Slot: "garden"}),
			ect.Define(Sky{}),
		},
	}
}

func main() { app.Main(config()) }
