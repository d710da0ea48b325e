package builtin_test

import (
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
)

func TestValuesThatCannotWorkAreFaults(t *testing.T) {
	for keys, want := range map[string]string{
		"Particles.life = 0":         "Particles.life must be at least 0.001",
		"Camera.lag = -1":            "Camera.lag must be at least 0",
		"Camera.dead_zone = [-3, 2]": "must be at least 0",
		`Input.bindings.fire = [""]`: `binding "fire" has a key with no name; to leave it unbound, write []`,

		"Sprite.border = 8":                "Sprite.border must be an array, not 8 (write [left, top, right, bottom], in pixels)",
		"Camera.viewport = [0, 0, 0.5, 1]": "Camera.viewport must be a table such as { min = [x, y], max = [x, y] }, not an array of 4",
		"Camera.viewport.max = [480, 1]":   "must be at most 1, not 480 (these are shares of the screen",
		`Camera.image = "nothere.png"`:     "(make a placeholder picture of the size that you want",

		`Sprite = {image = "swatch.png", sheet.size = [8, 8]}`: "no frame of the sheet fits in the 4x2 image; sheet.size is the width and height of one frame",
	} {
		_, err := apptest.TryStart(t, stageConfig(t, pixel.V(1, 1), stageScene("A: Transform = {};"+keys)))
		if err == nil || !strings.HasPrefix(err.Error(), "main.toml:4:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a fault on line 4 with %q", keys, err, want)
		}
	}
}

func TestCheckFindsAnUnboundActionAndAMisplacedLayer(t *testing.T) {
	g := startStage(t, pixel.V(1, 1), stageScene(`A: Input.bindings.jump = []; InputAction.binding = "jupm"`,
		`B: Input.bindings.jump = []; InputAction.binding = "jump"`,
		"S: LayerStack = {}", "S/Good: Layer = {}", "S/Good/Deep: Layer = {}", "S/Good/Spare: enabled = false; Layer = {}"))
	for _, c := range []struct {
		got  error
		want string
	}{
		{onStage[*builtin.InputActionSystem](g, "A").OnCheck(), `Input has no binding "jupm"; add it to the bindings, which are ["jump"]`},
		{onStage[*builtin.InputActionSystem](g, "B").OnCheck(), ""},
		{onStage[*builtin.LayerSystem](g, "S/Good").OnCheck(), ""},
		{onStage[*builtin.LayerSystem](g, "S/Good/Deep").OnCheck(), "a Layer must be on a child of the LayerStack; move it directly under /S"},
		{onStage[*builtin.LayerSystem](g, "S/Good/Spare").OnCheck(), ""},
	} {
		if (c.got == nil) != (c.want == "") || c.got != nil && c.got.Error() != c.want {
			t.Errorf("got %v, want %q", c.got, c.want)
		}
	}
}
