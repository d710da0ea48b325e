// Menus is the screens that most games have, around a level in which a ball swings for twenty seconds.
package main

import (
	"embed"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/ect"
)

//go:embed *.toml
var files embed.FS

func config() app.Config {
	return app.Config{Title: "Menus", Files: files, Scene: "main.toml", Components: []ect.Definition{ect.Define(Menu{Slot: "game"})}}
}

func main() { app.Main(config()) }
