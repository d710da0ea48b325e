// Tiles is a digging game that plays alone with undo, from a replay and on a server, with no code that asks which.
// README.md is a tour of it.
package main

import (
	"embed"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/actions/netplay/natsstore"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/ect"
)

//go:embed main.toml prefabs
var files embed.FS

func main() { app.Main(config()) }

func config() app.Config {
	return app.Config{
		Title: "Tiles", Files: files, Scene: "main.toml", Size: pixel.V(960, 600),
		Display: display.Options{FullscreenKeys: true},
		Rooms:   netplay.Rooms{Store: natsstore.New()},
		Components: []ect.Definition{
			ect.Define(Cave{}),
			ect.Define(Tile{Rock: Dirt}),
			ect.Define(Miner{StepTicks: 8, SwingTicks: 12}),
			ect.Define(Inventory{}),

			ect.Define(Hand{}),
			ect.Define(HUD{}),
			ect.Define(Icon{Item: Gem}),
			ect.Define(Figure{}),
			ect.Define(Debris{}),
			ect.Define(Scenery{}),
		},
		Commands: []command.Definition{command.Define[DestroyTile](), command.Define[Drink]()},
	}
}
