package main

import (
	"fmt"
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/proctest"
	"github.com/trellis/trellis/internal/testkit/xvfbtest"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
)

func TestMain(m *testing.M) {
	if proctest.Role() == "" {
		os.Exit(m.Run())
	}
	scene, err := files.ReadFile("main.toml")
	if err != nil {
		panic(err)
	}
	c := config(slowRegistry{})
	c.Files = withScene{fstest.MapFS{"main.toml": {Data: append(scene, "\n[[entity]]\npath = 'Witness'\nWitness.you = '@you'\n"...)}}}
	c.Components = append(c.Components, ect.Define(Witness{}))
	app.Main(c)
}

// withScene is the example's files with another main.toml.
type withScene struct{ scene fs.FS }

func (w withScene) Open(name string) (fs.File, error) {
	if name == "main.toml" {
		return w.scene.Open(name)
	}
	return files.Open(name)
}

// Witness prints the focused window and its right edge, the clicks, and the player's name and diary, whenever they change.
type Witness struct{}

func (Witness) System() WitnessSystem { return WitnessSystem{} }

type WitnessSystem struct {
	ect.System[Witness]
	You    scenerefs.Ref[*PlayerSystem]
	Clicks int // presses and releases that got past the UI
	said   string
}

func (s *WitnessSystem) OnEvent(e *input.Event) {
	if e.Key == input.MouseButtonLeft {
		s.Clicks++
	}
}

func (s *WitnessSystem) OnLateUpdate(float64) {
	var focused *ui.WindowSystem
	for w := range ect.All[*ui.WindowSystem](s.World()) {
		if w.State == ui.StateFocused && focused == nil {
			focused = w
		}
	}
	if focused == nil {
		return
	}
	diary, _ := ect.Lookup[*DiarySystem](s.You.Get().Entity())
	now := fmt.Sprintf("%s %v, %d, %s: %s", focused.Entity().Name(), focused.Rect().Max.X, s.Clicks, s.You.Get().Name.Get(), diary.Line.Get())
	if now != s.said {
		s.said = now
		fmt.Println(now)
	}
}

func TestClickingThroughTheRealWindow(t *testing.T) {
	w := xvfbtest.Open(t, proctest.As(xvfbtest.Binary(t), "game"), "Windows")
	twin := apptest.Start(t, config(slowRegistry{})) // tells where the widgets are
	press := func(path string) {
		w.Click(apptest.System[ui.Widget](twin, path).Rect().Center())
		click(twin, path)
	}
	const first, waved, rested = "Pick a neighbour to see their passport.\n", "You waved to the fox.\n", "The sea air has done you good.\n"
	w.Await("Hud 960, 0, Otter: " + first)
	w.Resize(800, 600)
	twin.Resize(pixel.V(800, 600))
	twin.Step(1)
	w.Await("Hud 800, 0, Otter: " + first)

	press("UI/Hud/Neighbours/Fox")
	w.Await("Passport 644, 0, Otter: " + first)
	press(passport + "Buttons/Wave")
	w.Await("Hud 800, 0, Otter: " + waved)

	press("UI/Hud/Bar/Settings")
	w.Await("Settings 800, 0, Otter: " + waved)
	w.Tap("s")
	w.Await("Settings 800, 0, Otters: " + waved)
	press("UI/Settings/Page/Buttons/Ferry")
	w.Await("Confirm 590, 0, Otters: " + waved)
	w.Tap("Return")
	w.Await("Hud 800, 0, Otters: " + rested)

	press("UI/Hud/Bar/Ferry")
	w.Await("Confirm 590, 0, Otters: " + rested)
	w.Click(pixel.V(20, 120)) // on the backdrop
	w.Await("Confirm 590, 0, Otters: " + rested + "Hud 800, 0, Otters: " + rested)
	w.Click(pixel.V(400, 120)) // on the island
	w.Await("Hud 800, 2, Otters: " + rested)

	w.Close()
	if w.Wait() != 0 {
		t.Errorf("the game did not end well:\n%s", w.Output())
	}
}
