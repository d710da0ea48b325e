// Layers shows the layer stack: three cards that are layers, and a pause screen that is an overlay.
package main

import (
	"embed"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/ect"
)

//go:embed *.toml
var files embed.FS

func config() app.Config {
	return app.Config{
		Title: "Layers", Files: files, Scene: "main.toml", Size: pixel.V(960, 540),
		Display:    display.Options{FullscreenKeys: true},
		Components: []ect.Definition{ect.Define(Card{}), ect.Define(Spin{}), ect.Define(Pause{}), ect.Define(Controls{})},
	}
}

func main() { app.Main(config()) }
