package builtin_test

import (
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

// pauser pauses one layer and one plain entity.
type pauser struct{}

func (pauser) System() pauserSystem { return pauserSystem{} }

type pauserSystem struct{ ect.System[pauser] }

func (s *pauserSystem) OnUpdate(float64) {
	for layer := range ect.All[*builtin.LayerSystem](s.World()) {
		layer.SetPaused(true)
	}
	plain, _ := s.World().Find("Plain")
	plain.SetPaused(true)
}

func TestASavedGameKeepsNoLocalSystemsPauseButALayersOwn(t *testing.T) {
	for local, wantPlain := range map[string]bool{"true": false, "false": true} {
		config := app.Config{Scene: "main.toml", Components: []ect.Definition{ect.Define(pauser{})}, Files: fstest.MapFS{"main.toml": {Data: []byte(
			`entity = [{ path = "Plain" }, { path = "Game", LayerStack = {} }, { path = "Game/World", Layer = {} },
			{ path = "Menu", pauser = {}, local = ` + local + ` }]`)}}}
		save := filepath.Join(t.TempDir(), "game.save")
		g := apptest.Start(t, config, "--snapshot", save)
		g.Step(1)
		hash := g.Hash()
		if !g.Entity("Plain").Paused() {
			t.Fatalf("local = %s: nothing was paused", local)
		}
		g.Close()

		g = apptest.Start(t, config, "--restore", save)
		if plain, layer := g.Entity("Plain").Paused(), g.Entity("Game/World").Paused(); plain != wantPlain || !layer || g.Hash() != hash {
			t.Errorf("local = %s: the entity's pause is %v and the layer's %v; the hash went from %s to %s", local, plain, layer, hash, g.Hash())
		}
	}
}
