// Windows shows the window stack: a HUD and a minimap, a fullscreen settings page, a passport and a question in popups,
// and a voyage in an overlay.
package main

import (
	"embed"
	"time"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/ect"
)

//go:embed main.toml prefabs views
var files embed.FS

func config(registry Registry) app.Config {
	return app.Config{
		Title: "Windows", Files: files, Scene: "main.toml", FitWindow: true,
		Display:  display.Options{FullscreenKeys: true},
		Services: []any{registry},
		Components: []ect.Definition{
			ect.Define(Island{Radius: 420, Trees: 70}), ect.Define(Player{Speed: 30, Color: 0xffffffff}), ect.Define(Diary{}),
			ect.Define(Chart{}), ect.Define(Minimap{}),
			ect.Define(Passport{}), ect.Define(Badges{}), ect.Define(Portrait{}), ect.Define(Greeter{}),
			ect.Define(Confirm{}), ect.Define(Ferry{}), ect.Define(Voyage{Duration: 2 * time.Second}), ect.Define(Boat{}),
		},
	}
}

func main() { app.Main(config(slowRegistry{delay: 900 * time.Millisecond})) }
