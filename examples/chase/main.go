// Chase is a small game: catch the gem while the turrets try to catch you.
package main

import (
	"embed"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/ect"
)

//go:embed main.toml prefabs
var files embed.FS

func config() app.Config {
	return app.Config{
		Title: "Chase", Files: files, Scene: "main.toml", Size: pixel.V(960, 540),
		Display: display.Options{FullscreenKeys: true},
		Components: []ect.Definition{
			ect.Define(Movement{Speed: 300, Grip: 14, Gravity: 2000}),
			ect.Define(Jump{Height: 120}),
			ect.Define(Squash{Recovery: 12}),
			ect.Define(Mortal{Radius: 14}),
			ect.Define(Respawn{Delay: time.Second}),
			ect.Define(Ledge{}),
			ect.Define(Gun{Reload: 2 * time.Second, Range: 500}),
			ect.Define(Bullet{Speed: 280, Range: 900}),
			ect.Define(Gem{Reach: 32, Shyness: 60}),
			ect.Define(Score{}),
			ect.Define(Sky{}),
		},
	}
}

func main() { app.Main(config()) }
