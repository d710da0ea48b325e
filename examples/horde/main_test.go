package main

import (
	"math"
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

func TestTheBinaryPassesCheckByItself(t *testing.T) {
	t.Parallel()
	cmd := proctest.Self(t, "game", "check")
	cmd.Dir = t.TempDir()
	game := proctest.Start(t, cmd)
	if status := game.Wait(); status != 0 || strings.Contains(game.Output(), "warning") {
		t.Errorf("status %d:\n%s", status, game.Output())
	}
}

func TestStandingStillLosesAndKitingGetsOn(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays for minutes")
	}
	t.Parallel()
	still, moving := play(t, config()), play(t, config())
	still.until(301, standStill)
	if still.life() > 0 {
		t.Fatal("standing still won")
	}
	moving.until(75, moving.kite)
	if moving.life() == 0 || moving.level() < 5 {
		t.Errorf("kiting lasted %.0f s, and reached level %d", moving.night().Seconds, moving.level())
	}
}

// The random play of the fixtures is early in the night. This has every weapon and monster, and the boss in each of its steps.
func TestAGameSavedInTheBossFightGoesOnTheSame(t *testing.T) {
	if testing.Short() {
		t.Skip("it saves a thousand monsters")
	}
	t.Parallel()
	for _, ticks := range []int{200, 270, 330} {
		file := filepath.Join(t.TempDir(), "game.save")
		fight := func(args ...string) *bot {
			b := play(t, config(), args...)
			b.night().Seconds = 240
			apptest.System[*ExperienceSystem](b.Game, "@hero").Points = math.MinInt32
			b.arm(3)
			b.Press("D")
			b.Step(ticks)
			return b
		}
		fight("--snapshot", file).Close()
		whole, restored := fight(), apptest.Start(t, config(), "--restore", file)
		whole.Step(90)
		restored.Step(90)
		if restored.Hash() != whole.Hash() || whole.night().Slain == 0 {
			t.Errorf("saved after %d ticks, the game went another way, or slew nothing", ticks)
		}
	}
}
