package fixturetest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/engine"
)

// rollbackWork bounds the ticks times the entities, since each tick runs nine times and is hashed as often.
const rollbackWork = 20_000

// checkRollbacks plays the stored input with --rollback-check 8. The game must end as it does without, and most ticks must have run again.
func checkRollbacks(t *testing.T, config app.Config, save string) {
	t.Helper()
	script := strings.TrimSuffix(save, ".save") + "-input.toml"
	for _, args := range [][]string{{"--input", script}, {"--input", script, "--restore", save}} {
		plain, checked := apptest.Start(t, config, args...), apptest.Start(t, config, append(args, "--rollback-check", "8")...)
		entities := len(slices.Collect((*engine.World)(plain.World()).Root().Subtree()))
		ticks := min(max(rollbackWork/entities, 10), 240)
		if testing.Short() {
			ticks /= 4
		}
		plain.Step(ticks)
		checked.Step(ticks)
		if !t.Failed() && checked.Hash() != plain.Hash() {
			t.Errorf("%q: the check has changed the game: %s", args, firstDifference(checked.Dump(), plain.Dump()))
		}
		checked.Close()
		if found := regexp.MustCompile(`(\d+) of \d+ ticks did not run again`).FindStringSubmatch(checked.Log()); found != nil {
			if skipped, _ := strconv.Atoi(found[1]); skipped > ticks*3/4 {
				t.Errorf("%q: %s", args, found[0])
			}
		}
	}
}
