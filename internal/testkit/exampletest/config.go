package exampletest

import (
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/ect"
)

// Config returns a game whose only file is a scene.
func Config(scene string, components ...ect.Definition) app.Config {
	return app.Config{Files: fstest.MapFS{"main.toml": {Data: []byte(scene)}}, Scene: "main.toml", Components: components}
}
