// Hello moves a shape with the keys.
package main

import (
	"embed"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

type Move struct{ Speed float64 }

func (Move) System() MoveSystem { return MoveSystem{} }

type MoveSystem struct {
	ect.System[Move]
	Body validation.Sibling[*builtin.TransformSystem]
	Keys validation.Sibling[*builtin.InputSystem]
}

func (s *MoveSystem) OnUpdate(dt float64) {
	body, way := s.Body.Get(), s.Keys.Get().Vector("left", "right", "down", "up")
	body.Position = body.Position.Add(way.Scaled(s.Component().Speed * dt))
}

//go:embed main.toml
var files embed.FS

var config = app.Config{Title: "Hello", Files: files, Scene: "main.toml", Components: []ect.Definition{ect.Define(Move{})}, Display: display.Options{FullscreenKeys: true}}

func main() { app.Main(config) }
