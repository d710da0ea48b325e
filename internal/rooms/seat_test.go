package rooms_test

import (
	"context"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/testkit/roomtest"
)

// wantAccounted ends a bot's talk. Each of its lines must be in the room once and in order, or have been refused.
func (s *service) wantAccounted(b *roomtest.Bot) roomtest.State {
	s.Helper()
	b.Talk(false)
	now := b.Step(60)
	var said []int
	for _, line := range now.Heard {
		_, number, _ := strings.Cut(line, ": ")
		n, _ := strconv.Atoi(number)
		said = append(said, n)
	}
	if !slices.IsSorted(said) || len(slices.Compact(slices.Clone(said))) != len(said) || len(said)+now.Refused < now.Said {
		s.Errorf("of %d lines, %d were refused, and the room has %v", now.Said, now.Refused, said)
	}
	return now
}

func TestAPlayerWhoseSeatWasNeverStoredSendsAllAgain(t *testing.T) {
	inBubble(t, func(s *service) {
		a, _ := s.start("a"), s.start("b")
		time.Sleep(2 * time.Second)
		s.play("a/rooms/den").Step(30)
		a.full.Store(true)
		bob := s.talk("a/rooms/den")
		bob.Step(30)
		a.kill()
		bob.Until(func(now roomtest.State) bool { return now.Resyncs > 0 })
		s.verify("den", bob)
	})
}

func TestASeatIsKeptWhileAHostThatIsCutOffPlaysOn(t *testing.T) {
	inBubble(t, func(s *service) {
		a, ann := s.strand()
		s.play("b/rooms/den")
		ann.Until(func(now roomtest.State) bool { return now.Resyncs > 0 })
		if now := s.wantAccounted(ann); now.Refused > 0 || slices.Contains(now.Roster, "left 1") {
			s.Errorf("she had %d refusals, and has seen %q", now.Refused, now.Roster)
		}
		a.cutOff.Store(false)
	})
}

func TestAnOlderSeatInTheStoreCountsNoNewerCommands(t *testing.T) {
	for _, talk := range []time.Duration{time.Second, 10 * time.Second} {
		t.Run(talk.String(), func(t *testing.T) {
			inBubble(t, func(s *service) {
				var away atomic.Bool
				s.config.Authorize = func(_ context.Context, v netplay.Visitor) (netplay.Identity, error) {
					if away.Load() && v.Token == "" {
						return netplay.Identity{}, netplay.ErrTryAgain
					}
					return netplay.Identity{}, nil
				}
				a := s.start("a")
				ann := s.talk("a/rooms/den")
				s.play("a/rooms/den", "--token", "bob")
				ann.Step(300)
				a.full.Store(true)
				away.Store(true)
				s.network.Cut(1)
				s.awaitLog("player 1 did not come back")
				away.Store(false)
				ann.Step(10)
				time.Sleep(talk)
				a.kill()
				s.start("a")
				time.Sleep(10 * time.Second)
				s.wantAccounted(ann)
			})
		})
	}
}

func TestPlayGoesOnFromAStoreThatHasGoneBackInTime(t *testing.T) {
	inBubble(t, func(s *service) {
		a := s.start("a")
		ann := s.talk("a/rooms/den")
		ann.Step(60)
		old, err := os.ReadFile(s.file("den"))
		s.must(err)
		ann.Step(120)
		a.kill()
		s.must(os.WriteFile(s.file("den"), old, 0o600))
		s.start("a")
		ann.Until(func(now roomtest.State) bool { return now.Resyncs > 0 })
		ann.Talk(false)
		say(ann, "still here")
	})
}
