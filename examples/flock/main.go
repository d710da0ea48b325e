// Flock flies 10,000 boids. Each is an ordinary entity; its steering is worked out on all cores and applied in one batch.
package main

import (
	"embed"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/ect"
)

//go:embed *.toml boid.png
var files embed.FS

func config() app.Config {
	return app.Config{
		Title: "Flock", Files: files, Scene: "main.toml", Size: pixel.V(1280, 720),
		Display: display.Options{FullscreenKeys: true},
		Components: []ect.Definition{
			ect.Define(Flock{Count: 10000, Sight: 18, Speed: 90, Alignment: 5, Cohesion: 6, Separation: 14}),
			ect.Define(Boid{}),
			ect.Define(Stopwatch{}),
		},
	}
}

func main() { app.Main(config()) }
