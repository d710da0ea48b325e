package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/testkit/proctest"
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
	whole, file := apptest.Start(t, config(), "--input", meadowScript), filepath.Join(t.TempDir(), "save")
	args := []string{"--input", meadowScript, "--snapshot", file}
	// It is saved, closed and restored in the cutscene, on the raft and at the beacon.
	for _, tick := range []int{240, 1950, 2900, 3200} {
		g := apptest.Start(t, config(), args...)
		if g.Hash() != whole.Hash() {
			t.Fatalf("the game of tick %d was restored as another", whole.World().Tick())
		}
		ticks := tick - int(whole.World().Tick())
		whole.Step(ticks)
		g.Step(ticks)
		if g.Hash() != whole.Hash() {
			t.Fatalf("by tick %d, the restored game has gone another way", tick)
		}
		g.Close()
		args = append(args[:4], "--restore", file)
	}
}

func TestARecordedRunReplaysToTheSameHash(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "run.replay")
	p := play(t, "--record", file, "--seed", "7")
	p.listen()
	p.cross(gap{24, 28}, gap{39.5, 42})
	fox := p.fox()
	want, ticks := p.Hash(), p.World().Tick()
	p.Close()

	for range 2 {
		g := apptest.Start(t, config(), "--replay", file)
		g.Step(int(ticks))
		if g.Hash() != want || (&pilot{Game: g, t: t}).fox() != fox {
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
	err = errors.Join(err, json.Unmarshal(text, &dump))
	if err != nil || dump.Hash != want || dump.Tick != ticks {
		t.Errorf("a new process ends at %+v, want %s in tick %d; error %v", dump, want, ticks, err)
	}
}

func TestASavedGameGoesOnTheSameInANewProcess(t *testing.T) {
	t.Parallel()
	script, err := filepath.Abs(meadowScript)
	if err != nil {
		t.Fatal(err)
	}
	whole, file := apptest.Start(t, config(), "--input", script), filepath.Join(t.TempDir(), "game.save")
	whole.Step(200)
	command(t, "--headless", "--input", script, "--ticks", "100", "--snapshot", file)
	if dump := command(t, "--headless", "--input", script, "--restore", file, "--ticks", "100", "--dump", "-"); !strings.Contains(dump, whole.Hash()) {
		t.Errorf("100 ticks and 100 more gave\n%.100s\nand 200 gave the hash %s", dump, whole.Hash())
	}
}
