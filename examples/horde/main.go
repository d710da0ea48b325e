// Wicklight is a game of survival: a witch holds out until dawn against thousands of monsters. README.md is a tour of it.
package main

import (
	"embed"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/actions/netplay/natsstore"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

//go:generate go run ./gen

//go:embed main.toml art lang prefabs relics scenes screens sounds
var files embed.FS

func main() { app.Main(config()) }

func config() app.Config {
	return app.Config{
		Title: "Wicklight", Files: files, Scene: "main.toml", Size: pixel.V(1280, 720),
		Display:  display.Options{FullscreenKeys: true, Icon: "art/icon.png"},
		Settings: []settings.Definition{settings.Define(Profile{})},
		Commands: []command.Definition{command.Define[Begin](), command.Define[Pick]()},
		Network: netplay.Options{
			Predict: true, Limits: netplay.Limits{Clients: 4},
			Transport: netplay.WebSocket{Origins: []string{"*"}}, // A friend may play from a page anywhere.
		},
		Rooms: netplay.Rooms{Store: natsstore.New()},
		Components: []ect.Definition{
			ect.Define(Game{}),
			ect.Define(Night{Length: 5 * time.Minute, Limit: 3000}),
			ect.Define(Arena{}),
			ect.Define(Clearing{Size: pixel.V(1600, 1200)}),
			ect.Define(Wave{Pack: 1, Distance: 390}),
			ect.Define(Figure{}),
			ect.Define(Effect{}),

			ect.Define(Hero{Speed: 72}),
			ect.Define(Health{Max: 100, Reach: 7, Grace: 0.5, Rest: 15}),
			ect.Define(Magnet{Radius: 40}),
			ect.Define(Experience{Patience: 10}),
			ect.Define(Upgrade{}),
			ect.Define(Charm{}),

			ect.Define(Weapon{}),
			ect.Define(Aim{}),
			ect.Define(Scatter{}),
			ect.Define(Surround{}),
			ect.Define(Shot{}),
			ect.Define(Blast{}),

			ect.Define(Monster{Health: 10}),
			ect.Define(Charge{}),
			ect.Define(Loot{}),
			ect.Define(Pickup{}),

			ect.Define(HUD{}),
			ect.Define(Counter{}),
			ect.Define(Kit{}),
			ect.Define(Choice{}),
			ect.Define(Card{}),
			ect.Define(Ending{}),
			ect.Define(Quit{}),

			prefab.DefineData(Relic{}),
			ect.Define(Satchel{}),
			ect.Define(Slot{}),

			ect.Define(Lobby{Listen: "0.0.0.0:7777"}),
			ect.Define(Rooms{}),
			ect.Define(Signal{}),
			ect.Define(RoomRow{}),
			ect.Define(Hunt{}),
			ect.Define(Tag{}),
			ect.Define(Chooser{}),
		},
	}
}
