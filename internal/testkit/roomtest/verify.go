package roomtest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
)

// Finish has the bots fall silent, waits until each has heard all that it said, and has them leave.
func Finish(bots ...*Bot) {
	for _, b := range bots {
		b.Talk(false)
	}
	for _, b := range bots {
		b.Until(func(s State) bool { return len(linesOf(s, s.Heard)) >= s.Said })
		b.Step(40) // A guess has been confirmed by then.
	}
	for _, b := range bots {
		b.Leave()
	}
}

func linesOf(s State, heard []string) (lines []string) {
	for _, line := range heard {
		if text, own := strings.CutPrefix(line, fmt.Sprint(s.Player, ": ")); own {
			lines = append(lines, text)
		}
	}
	return lines
}

// Verify plays a replay of the room that the bots have finished in. Their worlds must have had its hashes, and each of their
// commands must have run once, in order.
func Verify(t testing.TB, c app.Config, replay string, bots ...*Bot) {
	t.Helper()
	var log Log
	s, err := cli.NewProgram("game", host.Config(c), &log, &log).StartHeadless(context.Background(), []string{"--replay", replay})
	if err != nil {
		t.Fatal(err)
	}
	compared := make([]int, len(bots))
	for !s.Done() {
		if s.Frame(1) == 0 {
			continue
		}
		tick, hash := s.World.Tick(), s.World.Hash()
		for i, b := range bots {
			if had, ran := b.hashes[tick]; ran && had != hash {
				t.Fatalf("at tick %d player %d had %s, and the replay has %s", tick, b.state.Player, had, hash)
			} else if ran {
				compared[i]++
			}
		}
	}
	heard := slices.Clone(townOf(s).Said)
	if err := s.End(); err != nil {
		t.Fatal(err)
	}
	for i, b := range bots {
		if compared[i] != len(b.hashes) {
			t.Errorf("the replay has %d of player %d's %d ticks", compared[i], b.state.Player, len(b.hashes))
		}
		var want []string
		for n := range b.state.Said {
			want = append(want, fmt.Sprint(n+1))
		}
		if got := linesOf(b.state, heard); !slices.Equal(got, want) || len(want) == 0 {
			t.Errorf("player %d said 1 to %d, and the room has %s", b.state.Player, b.state.Said, got)
		}
		if b.Log.Has("drifted") || b.state.Err != nil {
			t.Errorf("player %d ended with %v:\n%s", b.state.Player, b.state.Err, &b.Log)
		}
	}
}
