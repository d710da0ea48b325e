package fixturetest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/snapshot"
	"github.com/trellis/trellis/ui"
)

var plays = flag.Uint64("plays", 2, "how many random plays each example is saved in")

const (
	playTicks  = 40 // the game is saved in so many
	checkTicks = 6  // and each save goes on for so many
)

// moment is the unbroken game after a tick.
type moment struct {
	tick     uint64
	hash     string
	commands string // that the player sent for this tick
	saved    string // a folder with the game and a copy of its own slots, or empty
}

// checkRandomSaves plays at random, saves on the way, and holds each save to the hashes that the unbroken game went on to.
// Every other play starts from a stored save, which is past any title screen. The presses are those of the stored replay.
func checkRandomSaves(t *testing.T, config app.Config, stored string, r replay) {
	t.Helper()
	var presses []input.Event
	for _, record := range r.records {
		presses = append(presses, slices.DeleteFunc(slices.Clone(record.Events), func(e input.Event) bool { return e.Kind != input.Press })...)
	}
	for seed := range *plays {
		if seed > 0 && testing.Short() {
			break
		}
		random := rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // It is play.
		args := []string{"--seed", fmt.Sprint(seed)}
		if seed%2 == 0 {
			args = append(args, "--restore", stored)
		}
		script := filepath.Join(t.TempDir(), "input.toml")
		if err := os.WriteFile(script, randomScript(random, presses, apptest.Start(t, config, args...).World()), 0o600); err != nil {
			t.Fatal(err)
		}
		moments := playAndSave(t, config, append(args, "--input", script), random)
		for i, m := range moments {
			if m.saved == "" {
				continue
			}
			if tick, same := goesOn(t, config, script, moments[i:min(i+checkTicks+1, len(moments))]); !same {
				t.Errorf("seed %d: saved after tick %d, the game differs after tick %d", seed, m.tick, tick)
			}
		}
	}
}

// goesOn restores the first moment and plays through the others. It stops early where the game depends on what no save holds:
// at an undo or a redo, and where a local system, which was built anew, makes other commands of the same keys.
func goesOn(t *testing.T, config app.Config, script string, moments []moment) (tick uint64, same bool) {
	t.Helper()
	config.SaveDir = filepath.Join(moments[0].saved, "slots")
	g := apptest.Start(t, config, "--restore", filepath.Join(moments[0].saved, "game.save"), "--input", script)
	defer g.Close()
	takeCommands := watchCommands(g)
	for i, m := range moments {
		if i > 0 {
			g.Step(1)
			sent := takeCommands() // Those of the first tick were waiting in the save.
			if i > 1 && sent != m.commands || strings.Contains(sent, "trellis.Undo") || strings.Contains(sent, "trellis.Redo") {
				break
			}
		}
		if g.Hash() != m.hash {
			return m.tick, false
		}
	}
	return 0, true
}

func watchCommands(g *apptest.Game) (take func() string) {
	var sent string
	runner, _ := ect.Service[*executor.Runner](g.World())
	runner.Observe(func(o executor.Outcome) {
		if !o.Simulated {
			sent += o.String() + "\n"
		}
	})
	return func() (taken string) {
		taken, sent = sent, ""
		return taken
	}
}

// playAndSave saves after every tick of a small game. A large one, and any under -short, is saved less often, unless it
// has commands, which wait for just one tick.
func playAndSave(t *testing.T, config app.Config, args []string, random *rand.Rand) (moments []moment) {
	t.Helper()
	config.SaveDir = t.TempDir()
	g := apptest.Start(t, config, args...)
	defer g.Close()
	world := (*engine.World)(g.World())
	period := 1 + len(slices.Collect(world.Root().Subtree()))/50
	if testing.Short() {
		period *= 8
	}
	period = min(period, playTicks)
	if len(config.Commands) > 0 {
		period = 1
	}
	takeCommands, phase := watchCommands(g), random.IntN(period)
	for i := range playTicks + checkTicks {
		before := world.Tick()
		g.Step(1)
		if g.Done() || world.Tick() != before+1 {
			break // It has quit, or has loaded a game, to which the script's ticks no longer apply.
		}
		m := moment{tick: world.Tick(), hash: g.Hash(), commands: takeCommands()}
		if i < playTicks && i%period == phase && !hasLocalWindowUp(g.World()) {
			m.saved = t.TempDir()
			if err := snapshot.WriteFile(world, filepath.Join(m.saved, "game.save")); err != nil {
				t.Fatal(err)
			}
			if err := os.CopyFS(filepath.Join(m.saved, "slots"), os.DirFS(config.SaveDir)); err != nil {
				t.Fatal(err)
			}
		}
		moments = append(moments, m)
	}
	if len(moments) == 0 {
		t.Fatal("the game ended in its first tick")
	}
	return moments
}

// hasLocalWindowUp reports whether the keys go to a window that no save holds.
func hasLocalWindowUp(w *ect.World) bool {
	return slices.ContainsFunc(slices.Collect(ect.All[*ui.WindowStackSystem](w)), func(s *ui.WindowStackSystem) bool { return s.Entity().Local() && s.IsModal() })
}

// randomScript taps, holds and lets go in about every other tick from the world's next on. In a game with debug panels it holds
// no mouse button, since a click that is half made on one is not saved.
func randomScript(random *rand.Rand, presses []input.Event, w *ect.World) (script []byte) {
	hasPanels := len(slices.Collect(ect.All[builtin.GUIDrawer](w))) > 0
	down := map[input.Key]bool{}
	for tick := w.Tick() + 1; tick <= w.Tick()+playTicks+checkTicks && len(presses) > 0; tick += random.Uint64N(4) {
		e, verb := presses[random.IntN(len(presses))], "tap"
		if e.Key.IsMouse() {
			script = fmt.Appendf(script, "[[event]]\ntick = %d\nmove = [%v, %v]\n", tick, e.Position.X, e.Position.Y)
		}
		if down[e.Key] {
			verb = "release"
		} else if random.IntN(3) == 0 && (!e.Key.IsMouse() || !hasPanels) {
			verb = "press"
		}
		down[e.Key] = verb == "press"
		script = fmt.Appendf(script, "[[event]]\ntick = %d\n%s = %q\n", tick, verb, e.Key)
	}
	return script
}
