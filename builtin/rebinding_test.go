package builtin_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
)

const twoSchemes = `entity = [
  { path = "One", Input.bindings = { jump = ["Space", "ButtonA"], fire = ["F"] } },
  { path = "Two", Input = { scheme = "two", bindings.jump = ["Enter"] } },
]`

// heldBy returns the bindings that a key holds.
func heldBy(g *apptest.Game, key string) (held string) {
	g.Press(key)
	g.Step(1)
	for _, b := range [][2]string{{"One", "jump"}, {"One", "fire"}, {"Two", "jump"}} {
		if apptest.System[*builtin.InputSystem](g, b[0]).Held(b[1]) {
			held += b[0] + "." + b[1] + " "
		}
	}
	g.Release(key)
	g.Step(1)
	return held
}

func TestAPlayersOwnKeysLieOverTheBindings(t *testing.T) {
	t.Parallel()
	config := exampletest.Config(twoSchemes)
	config.SaveDir = t.TempDir()
	g := apptest.Start(t, config)
	hash := g.Hash()
	apptest.System[*builtin.InputSystem](g, "One").Rebind("jump", input.KeyJ, input.KeyF)
	if g.Hash() != hash {
		t.Error("Rebind has changed state")
	}
	g.Close()

	g = apptest.Start(t, config)
	for key, want := range map[string]string{"J": "One.jump ", "F": "One.jump One.fire ", "Space": "", "Enter": "Two.jump "} {
		if got := heldBy(g, key); got != want {
			t.Errorf("in the next run %s holds %q, want %q", key, got, want)
		}
	}
	g.Press("J")
	g.Step(1)
	apptest.System[*builtin.InputSystem](g, "One").ResetKeys("jump")
	g.Release("J")
	if got := heldBy(g, "Q") + "/" + heldBy(g, "Space"); got != "/One.jump " {
		t.Errorf("after a reset with J down, no key and Space hold %q", got)
	}
}

func TestAReplayPlaysWithTheKeysThatItWasMadeWith(t *testing.T) {
	t.Parallel()
	config, replay := exampletest.Config(twoSchemes), filepath.Join(t.TempDir(), "a.replay")
	config.SaveDir = t.TempDir()
	g := apptest.Start(t, config)
	apptest.System[*builtin.InputSystem](g, "One").Rebind("jump", input.KeyJ)
	g.Close()
	g = apptest.Start(t, config, "--record", replay)
	g.Press("J")
	g.Step(3)
	g.Close()

	g = apptest.Start(t, exampletest.Config(twoSchemes), "--replay", replay)
	g.Step(2)
	if !apptest.System[*builtin.InputSystem](g, "One").Held("jump") {
		t.Error("J does not jump on another machine")
	}
}

func TestAPromptFollowsTheDevice(t *testing.T) {
	t.Parallel()
	g := apptest.Start(t, exampletest.Config(twoSchemes))
	in := apptest.System[*builtin.InputSystem](g, "One")
	for _, step := range [][2]string{{"Q", "Space F"}, {"ButtonY", "A F"}, {"MouseButtonLeft", "Space F"}} {
		g.Tap(step[0])
		g.Step(1)
		if got := in.Prompt("jump") + " " + in.Prompt("fire"); got != step[1] {
			t.Errorf("after %s the prompts are %q, want %q", step[0], got, step[1])
		}
	}
}

func TestASharedSystemCannotReadThePlayersKeys(t *testing.T) {
	t.Parallel()
	g := apptest.Start(t, exampletest.Config(`entity = [{ path = "Shared", Input.bindings.jump = ["Space"] }, { path = "Local", local = true, Transform = {} }]`))
	g.AllowFailures()
	in := apptest.System[*builtin.InputSystem](g, "Shared")
	prompts := ""
	ect.Call(apptest.System[*builtin.TransformSystem](g, "Local"), func() { prompts += in.Prompt("jump") })
	ect.Call(in, func() { prompts += in.Prompt("jump") })
	if prompts != "Space" || !strings.Contains(g.Log(), "a shared system cannot read the player's keys") {
		t.Errorf("the prompts are %q, and the log %q", prompts, g.Log())
	}
}

// The player's own key takes the place of the game's, on this machine.
func ExampleInputSystem_Rebind() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`entity = [{ path = "Hero", Input.bindings.jump = ["Space"] }]`))
	keys := apptest.System[*builtin.InputSystem](g, "Hero")
	keys.Rebind("jump", input.KeyJ)
	g.Press("J")
	g.Step(1)
	fmt.Printf("%v %v %v\n", keys.Prompt("jump"), keys.Held("jump"), keys.Bindings["jump"])
	// Output: J true [Space]
}
