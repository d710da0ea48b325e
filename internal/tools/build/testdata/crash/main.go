// Crash is a game that logs a line, and crashes in the method to which its timer is connected. GAME_FILES changes its files.
package main

import (
	"embed"
	"log"
	"os"
	"strings"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/ect"
)

type Bomb struct{}

func (Bomb) System() BombSystem { return BombSystem{} }

type BombSystem struct{ ect.System[Bomb] }

func (*BombSystem) OnStart() { log.Print("the fuse is lit") }

// GoOff is named only by the scene.
func (*BombSystem) GoOff() {
	go blast("boom")
	select {}
}

//go:noinline
func blast[T ~string](sound T) { log.Print(repeat(string(sound))) }

// repeat is inlined.
func repeat(sound string) string { return strings.Repeat(sound, -len(os.Args)) }

//go:embed main.toml
var files embed.FS

func main() {
	config := app.Config{Title: "<b>Crash</b> & burn", Files: files, Scene: "main.toml", Components: []ect.Definition{ect.Define(Bomb{})}}
	switch os.Getenv("GAME_FILES") {
	case "none":
		config.Files = nil
	case "disk":
		config.Files = os.DirFS(".")
	case "faulty":
		config.Scene = "lost.toml"
	}
	app.Main(config)
}
