// Starfall is the game that the tutorial builds: catch all the stars that you can before time runs out.
package main

import (
	"embed"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/ect"
)

//go:embed *.toml all:prefabs
var files embed.FS

func config() app.Config {
	return app.Config{
		Title:   "Starfall",
		Files:   files,
		Scene:   "main.toml",
		Display: display.Options{FullscreenKeys: true},
		Components: []ect.Definition{
			ect.Define(Player{Speed: 240}),
			ect.Define(Fall{Speed: 100}),
			ect.Define(Round{}),
		},
	}
}

func main() { app.Main(config()) }
