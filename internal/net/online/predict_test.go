package online_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/testkit/nettest"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

// inBubble runs a test on a clock of its own, with a network in memory.
func inBubble(t *testing.T, test func(t *testing.T, c app.Config, network *nettest.Pipes)) {
	nettest.InBubble(t, func(t *testing.T, network *nettest.Pipes) {
		c := config()
		c.Network.Transport = network
		test(t, c, network)
	})
}

func (c *client) ownX() float64 {
	return apptest.System[*builtin.TransformSystem](c.Game, fmt.Sprint("Players/Player", int(c.Player()))).Position.X
}

// ticksToMove presses a key, and counts the ticks until the player's own walker has moved.
func (c *client) ticksToMove() (ticks int) {
	c.Press("Right")
	defer c.Release("Right")
	for from := c.ownX(); c.ownX() == from && ticks < 100; ticks++ {
		c.Step(1)
	}
	return ticks
}

func TestAKeyTakesEffectInTwoTicksOrAsSoonAsTheLimitAllows(t *testing.T) {
	for _, line := range []struct {
		lag         string
		predict     bool
		least, most int
	}{{"150ms", false, 10, 12}, {"150ms", true, 2, 2}, {"0s", true, 2, 2}, {"500ms", true, 16, 19}} {
		t.Run(fmt.Sprint(line), func(t *testing.T) {
			inBubble(t, func(t *testing.T, c app.Config, _ *nettest.Pipes) {
				s := serve(t, c)
				c.Network.Predict = line.predict
				g := join(t, c, s.url, "--lag", line.lag)
				g.Step(240)
				before, _ := g.Rollbacks()
				if got := g.ticksToMove(); got < line.least || got > line.most {
					t.Errorf("the key took %d ticks", got)
				}
				g.Step(60)
				want, _ := time.ParseDuration(line.lag)
				if after, _ := g.Rollbacks(); after != before || (g.RoundTrip()-want).Abs() > 5*time.Millisecond {
					t.Errorf("the commands caused %d rollbacks, and the round trip is %v", after-before, g.RoundTrip())
				}
				s.finish(g)
			})
		})
	}
}

func TestAClientWaitsAtItsLimit(t *testing.T) {
	inBubble(t, func(t *testing.T, c app.Config, _ *nettest.Pipes) {
		s := serve(t, c)
		c.Network.MaxPrediction = 100 * time.Millisecond
		g, furthest := join(t, c, s.url, "--predict", "--lag", "400ms", "--jitter", "200ms"), uint64(0)
		for range 300 {
			g.Step(1)
			furthest = max(furthest, g.World().Tick()-g.World().ConfirmedTick())
		}
		if furthest < 4 || furthest > 6 {
			t.Errorf("it was up to %d ticks ahead", furthest)
		}
		s.finish(g)
	})
}

// together runs a function for each client, side by side, as each would on its own machine.
func together(clients []*client, play func(i int, g *client)) {
	var all sync.WaitGroup
	for i, g := range clients {
		all.Go(func() { play(i, g) })
	}
	all.Wait()
}

func TestACommandThatTheServerRefusesIsWithdrawn(t *testing.T) {
	inBubble(t, func(t *testing.T, c app.Config, _ *nettest.Pipes) {
		s := serve(t, c)
		near, far := join(t, c, s.url), join(t, c, s.url, "--predict", "--lag", "150ms")
		both := []*client{near, far}
		together(both, func(_ int, g *client) { g.until(func() bool { return g.World().ConfirmedTick() > 200 }) })
		far.Submit(towertest.Build{})
		for range 3 {
			near.Submit(towertest.Build{})
		}
		far.Step(1)
		guessed := far.Entity("Town/tower")
		if len(far.refused) > 0 || far.town().Gold.Get() != 70 {
			t.Fatalf("at once there is %d gold, and it is refused: %q", far.town().Gold.Get(), far.refused)
		}
		together(both, func(_ int, g *client) { g.Step(40) })
		wantLines(t, "the refusals", far.refused, "a tower costs 30 gold")
		if towers := slices.Collect(far.Entity("Town").Children()); len(towers) != 3 || guessed.Alive() && !slices.Contains(towers, guessed) {
			t.Errorf("the towers are %v", towers)
		}
		s.finish(both...)
	})
}

func TestFourPredictingClientsOnBadLinesConfirmOnlyTheServersHashes(t *testing.T) {
	inBubble(t, func(t *testing.T, c app.Config, network *nettest.Pipes) {
		dir := t.TempDir()
		record := func(name int) string { return filepath.Join(dir, fmt.Sprint(name, ".replay")) }
		s := serve(t, c, "--record", record(0))
		var clients []*client
		for i := range 4 {
			args := []string{"--predict", "--lag", "150ms", "--jitter", "30ms", "--seed", fmt.Sprint(i)}
			if i%2 == 0 { // A recording has every tick run again and hashed.
				args = append(args, "--record", record(i+1))
			}
			clients = append(clients, join(t, c, s.url, args...))
		}
		together(clients, func(i int, g *client) {
			random := rand.New(rand.NewPCG(uint64(i), 0))
			for range 400 {
				switch key := []string{"Left", "Right", "G", "B"}[random.IntN(4)]; random.IntN(64) / 10 {
				case 0, 1:
					g.Press(key)
				case 2, 3:
					g.Release(key)
				case 4:
					g.Submit(towertest.Break{Early: random.IntN(2) == 0})
				case 5:
					for tower := range g.Entity("Town").Children() {
						g.Submit(&towertest.Sell{Tower: tower.ID()})
						break
					}
				default:
					if random.IntN(8) == 0 {
						network.Cut(random.IntN(4))
					}
				}
				g.Step(1 + random.IntN(4))
			}
		})
		s.finish(clients...)
		want := hashesByTick(t, c, record(0))
		for i, g := range clients {
			if count, _ := g.Rollbacks(); count < 100 || strings.Contains(g.Log(), "drifted") {
				t.Errorf("client %d has had %d rollbacks, and logged:\n%s", i, count, g.Log())
			}
			g.Close()
			if i%2 == 1 {
				continue
			}
			got := hashesByTick(t, c, record(i+1))
			for tick, hash := range got {
				if hash != want[tick] || len(got) < 900 {
					t.Fatalf("of client %d's %d ticks, %d differs from the server's", i, len(got), tick)
				}
			}
		}
		if !strings.Contains(s.log.String(), "is back") {
			t.Error("no link was cut")
		}
	})
}

// hashesByTick plays a replay, which holds it to the hashes that were recorded.
func hashesByTick(t *testing.T, c app.Config, name string) map[uint64]string {
	g, hashes := apptest.Start(t, c, "--replay", name), map[uint64]string{}
	for g.Step(1); !g.Done(); g.Step(1) {
		hashes[g.World().Tick()] = g.Hash()
	}
	return hashes
}

func TestAPredictingClientSavesAConfirmedTick(t *testing.T) {
	inBubble(t, func(t *testing.T, c app.Config, _ *nettest.Pipes) {
		s := serve(t, c)
		c.SaveDir = t.TempDir()
		g, saved := join(t, c, s.url, "--predict", "--lag", "150ms"), false
		g.Step(120)
		g.Submit(towertest.Say{Text: "guessed"})
		g.Step(1)
		prefab.SaveGame(g.World(), "slot", func(err error) { saved = err == nil })
		g.Step(3)
		wantLines(t, "the client has", g.town().Said, "1: guessed")
		alone := apptest.Start(t, c)
		if err := prefab.LoadGame(alone.World(), "slot"); err != nil || !saved {
			t.Fatalf("it is saved: %v; %v", saved, err)
		}
		wantLines(t, "the save has", apptest.System[*towertest.TownSystem](alone, "Town").Said)
		s.finish(g)
	})
}

func TestAHandlerThatIsYoungerThanAJoinStillHearsOfIt(t *testing.T) {
	inBubble(t, func(t *testing.T, c app.Config, _ *nettest.Pipes) {
		s := serve(t, c)
		far := join(t, c, s.url, "--predict", "--lag", "250ms")
		far.Step(200)
		near := join(t, c, s.url)
		heard, knew := 0, len(far.Players())
		far.Joined().Subscribe(nil, func(command.Player) { heard++ })
		both := []*client{near, far}
		together(both, func(_ int, g *client) { g.Step(60) })
		if knew != 1 || heard != 1 {
			t.Errorf("it knew %d players, and heard of %d more", knew, heard)
		}
		s.finish(both...)
	})
}
