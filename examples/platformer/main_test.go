package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/proctest"
)

// TestMain lets a test run this binary as the game.
func TestMain(m *testing.M) {
	if proctest.Role() == "game" {
		main()
	}
	os.Exit(m.Run())
}

// command runs the game as a process, in an empty folder, and returns what it prints.
func command(t *testing.T, args ...string) string {
	t.Helper()
	cmd := proctest.Self(t, "game", args...)
	cmd.Dir = t.TempDir()
	game := proctest.Start(t, cmd)
	if status := game.Wait(); status != 0 {
		t.Fatalf("%q ended with status %d:\n%s", args, status, game.Output())
	}
	return game.Output()
}

func TestScriptedInputWinsTheFirstLevel(t *testing.T) {
	t.Parallel()
	g := apptest.Start(t, config(), "--input", meadowScript)
	game := apptest.System[*GameSystem](g, "@game")
	g.StepUntil(3600, func() bool { return game.Level.Get() == 2 })
	if game.Score.Falls != 0 || game.Score.Coins == 0 {
		t.Errorf("the score is %+v", game.Score)
	}
}

func TestTheBinaryPassesCheckByItself(t *testing.T) {
	t.Parallel()
	if out := command(t, "check"); strings.Contains(out, "warning") {
		t.Error(out)
	}
}

func TestASavedGameGoesOnTheSame(t *testing.T) {
	t.Parallel()
	const end = 3100
	whole := apptest.Start(t, config(), "--input", meadowScript)
	whole.Step(end)
	for moment, tick := range map[string]int{"in a cutscene": 200, "in mid-level": 1830, "at the beacon": 2900} {
		t.Run(moment, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "save")
			before := apptest.Start(t, config(), "--input", meadowScript, "--snapshot", file)
			before.Step(tick)
			saved := before.Hash()
			before.Close()

			after := apptest.Start(t, config(), "--input", meadowScript, "--restore", file)
			if after.Hash() != saved {
				t.Fatalf("saved %s, restored %s", saved, after.Hash())
			}
			if after.Step(end - tick); after.Hash() != whole.Hash() {
				t.Errorf("it ends at %s, and without a save at %s", after.Hash(), whole.Hash())
			}
		})
	}
}

func TestARecordedRunReplaysToTheSameHash(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "run.replay")
	p := play(t, "--record", file, "--seed", "7")
	p.winMeadow()
	want, ticks := p.Hash(), p.World().Tick()
	p.Close()

	for range 2 {
		g := apptest.Start(t, config(), "--replay", file)
		if g.Step(int(ticks)); g.Hash() != want || apptest.System[*GameSystem](g, "@game").Level.Get() != 2 {
			t.Errorf("the replay ends at %s in tick %d, want %s in tick %d", g.Hash(), g.World().Tick(), want, ticks)
		}
	}

	dumped := filepath.Join(t.TempDir(), "dump.json")
	command(t, "--headless", "--replay", file, "--dump", dumped)
	var dump struct {
		Tick uint64
		Hash string
	}
	text, err := os.ReadFile(dumped)
	if err = errors.Join(err, json.Unmarshal(text, &dump)); err != nil || dump.Hash != want || dump.Tick != ticks {
		t.Errorf("a new process ends at %+v, want %s in tick %d; error %v", dump, want, ticks, err)
	}
}
