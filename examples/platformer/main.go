// Foxglow is a platformer: a fox runs through two levels to light their beacons. README.md is a tour of it.
package main

import (
	"embed"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/ect"
)

//go:generate go run ./gen

//go:embed main.toml art levels prefabs screens sounds
var files embed.FS

func main() { app.Main(config()) }

func config() app.Config {
	return app.Config{
		Title: "Foxglow", Files: files, Scene: "main.toml", Size: pixel.V(1152, 648),
		Display: display.Options{FullscreenKeys: true, Icon: "art/icon.png"},
		Components: []ect.Definition{
			ect.Define(Game{}),
			ect.Define(Framing{Height: 216, Slack: 60}),

			ect.Define(Runner{Speed: 105, Grip: 1100, AirGrip: 750}),
			ect.Define(Jump{Height: 54, Cut: 0.45, Coyote: 0.1, Buffer: 0.12}),
			ect.Define(Controls{}),
			ect.Define(Pose{Squash: 0.25}),
			ect.Define(Health{Hearts: 3, Grace: 1.5}),
			ect.Define(Respawn{}),

			ect.Define(Hazard{}),
			ect.Define(Patrol{Speed: 26}),
			ect.Define(Hop{Velocity: pixel.V(55, 250)}),
			ect.Define(Pickup{}),
			ect.Define(Checkpoint{}),
			ect.Define(Spring{Height: 125}),
			ect.Define(Glow{Radius: 32}),

			ect.Define(Act{}),
			ect.Define(Walk{Within: 30, Pace: 0.6}),
			ect.Define(Say{Rate: 45, Linger: 1.3}),
			ect.Define(Finish{}),

			ect.Define(HUD{}),
			ect.Define(Confirm{}),
			ect.Define(Ask{}),
			ect.Define(Quit{}),
			ect.Define(Volume{}),
			ect.Define(Rebind{}),
			ect.Define(Ending{}),
		},
	}
}
