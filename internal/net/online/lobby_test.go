package online_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/nettest"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

// alone is a game that has been played for a while with no flags, and has said something.
func alone(t *testing.T, c app.Config, says string, args ...string) *client {
	g := &client{Game: apptest.Start(t, c, args...)}
	g.Executor, _ = ect.Service[command.Executor](g.World())
	g.Session, _ = ect.Service[netplay.Session](g.World())
	g.say(says)
	return g
}

// reach runs some games until each has a status. One that plays alone has no clock to wait for, so it rests between its ticks.
func reach(status netplay.Status, g *client, others ...*client) {
	done := make(chan struct{})
	together(append([]*client{g}, others...), func(i int, other *client) {
		other.until(func() bool {
			if !other.World().Online() {
				time.Sleep(time.Second / 60)
			}
			select {
			case <-done:
				return true
			default:
				return i == 0 && g.World().Tick() > 0 && g.Status().Get() == status
			}
		})
		if i == 0 {
			close(done)
		}
	})
}

func stepAll(ticks int, games ...*client) { together(games, func(_ int, g *client) { g.Step(ticks) }) }

func TestHostingJoiningAndLeavingFromGo(t *testing.T) {
	inBubble(t, func(t *testing.T, c app.Config, _ *nettest.Pipes) {
		c.Network.Predict = true
		ann, bob := alone(t, c, "mine"), alone(t, c, "his own", "--lag", "80ms")
		ann.Host("den", " Ann\nof the\u202e  den ")
		reach(netplay.Serving, ann)
		wantLines(t, "the host's name at once", []string{ann.Name(1)}, "Ann of the den")
		bob.Join(ann.URL(), strings.Repeat("ö", 40))
		reach(netplay.Connected, bob, ann)
		bob.Submit(towertest.Say{Text: "hello"})
		ann.Press("Right")
		stepAll(60, ann, bob)
		for _, g := range []*client{ann, bob} {
			wantLines(t, "what was said", g.town().Said, "1: mine", "2: hello")
			wantLines(t, "the names", []string{g.Name(1), g.Name(2), g.Name(3)}, "Ann of the den", strings.Repeat("ö", 32), "Player 3")
		}
		if ann.ownX() < 30 || bob.ownX() != 0 || bob.URL() != "den" || ann.Player() != 1 {
			t.Errorf("Ann is player %d at %v, and Bob at %v on %q", ann.Player(), ann.ownX(), bob.ownX(), bob.URL())
		}

		bob.Leave()
		reach(netplay.Alone, bob, ann)
		ann.Step(20)
		bob.say("again")
		wantLines(t, "Bob's game", bob.town().Said, "1: his own", "1: again")
		wantLines(t, "the roster", ann.town().Roster, "joined 1", "joined 2", "left 2")
		wantLines(t, "the name of who has left", []string{ann.Name(2)}, strings.Repeat("ö", 32))

		bob.Join("den", "")
		reach(netplay.Connected, bob, ann)
		stepAll(20, ann, bob)
		wantLines(t, "the name of the next in that seat", []string{ann.Name(2)}, "Player 2")
		ann.Leave()
		reach(netplay.Alone, bob, ann)
		ann.say("quiet")
		wantLines(t, "Ann's game", ann.town().Said, "1: mine", "2: hello", "1: quiet")
		walkers := slices.Collect(ann.Entity("Players").Children())
		if got := fmt.Sprint(bob.Failure().Get().Cause, ann.Status().Get(), ann.World().Online(), walkers); got != "ended alone false [/Players/Player1]" {
			t.Errorf("in the end: %s", got)
		}
		if log := ann.Log() + bob.Log(); strings.Contains(log, "drifted") {
			t.Error(log)
		}
	})
}

func TestWhatFailsComesAsAValueAndTheGameGoesOn(t *testing.T) {
	inBubble(t, func(t *testing.T, c app.Config, network *nettest.Pipes) {
		c.Network.Limits = netplay.Limits{Clients: 2, Grace: time.Second}
		host, guest := alone(t, c, "a"), alone(t, c, "b")
		host.Host("den", "")
		reach(netplay.Serving, host)
		fails := func(g *client, want netplay.Cause, others ...*client) {
			t.Helper()
			g.Step(1)
			reach(netplay.Alone, g, others...)
			if got := g.Failure().Get(); got.Cause != want || got.Detail == "" || len(g.town().Said) != 1 {
				t.Errorf("the failure is %q (%s), want %q; the game has %q", got.Cause, got.Detail, want, g.town().Said)
			}
		}
		guest.Host("den", "")
		fails(guest, netplay.CannotHost)
		guest.Join("nowhere", "")
		fails(guest, netplay.Unreachable)

		other := c
		other.TickRate = 30
		odd := alone(t, other, "c")
		odd.Join("den", "")
		fails(odd, netplay.OtherVersion, host)

		guest.Join("den", "")
		reach(netplay.Connected, guest, host)
		if guest.Failure().Get() != (netplay.Failure{}) {
			t.Errorf("after a join that worked, the failure is %v", guest.Failure().Get())
		}
		late := alone(t, c, "d")
		late.Join("den", "")
		fails(late, netplay.Full, host)

		network.Hide("den")
		network.Cut(1)
		fails(guest, netplay.Lost, host)
	})
}

func TestAClientThatJoinedByAFlagLeavesForItsScene(t *testing.T) {
	inBubble(t, func(t *testing.T, c app.Config, _ *nettest.Pipes) {
		g := join(t, c, serve(t, c).url)
		g.say("online")
		g.Leave()
		g.Step(1)
		g.say("alone")
		wantLines(t, "what was said", g.town().Said, "1: alone")
	})
}
