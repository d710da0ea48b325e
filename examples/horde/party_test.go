package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/nettest"
)

const lobby = "Layers/Personal/Lobby/"

// party is some players, each on a machine of their own.
type party []*bot

// run has each play until a function is true for all. It is called after each of that player's ticks. A machine that has no server to
// wait for rests between two.
func (p party) run(done func(i int, b *bot) bool) {
	var all sync.WaitGroup
	var mu sync.Mutex
	finished := make([]bool, len(p))
	for i, b := range p {
		all.Go(func() {
			for ticks, over := 0, false; !over && !b.Done(); ticks++ {
				if !b.World().Online() {
					time.Sleep(time.Second / 60)
				}
				b.Step(1)
				isDone := done(i, b)
				mu.Lock()
				finished[i] = finished[i] || isDone || ticks > 3600
				over = !slices.Contains(finished, false)
				mu.Unlock()
				if ticks == 3600 {
					b.tb.Errorf("player %d has waited for a minute", i+1)
				}
			}
		})
	}
	all.Wait()
}

func (p party) step(ticks int) {
	ran := make([]int, len(p))
	p.run(func(i int, _ *bot) bool {
		ran[i]++
		return ran[i] >= ticks
	})
}

// gather has the first host from the title screen, and the others join from theirs over bad lines.
func gather(t *testing.T, network *nettest.Pipes, names ...string) (p party) {
	for i, name := range names {
		c := config()
		c.Network.Transport, c.Network.Limits.Clients = network, len(names)
		c.Commands = append(c.Commands, command.Define[Cheat]())
		b := &bot{Game: apptest.Start(t, c, "--lag", "150ms", "--jitter", "30ms", "--seed", fmt.Sprint(i)), tb: t, held: map[string]bool{}}
		b.Step(2)
		b.Click("Layers/UI/Title/Menu/More/Together")
		b.Step(12)
		b.Click(lobby + "Setup/Name/Value")
		b.Type(name)
		b.Click(lobby + "Setup/Address/Value")
		b.Type("0.0.0.0:7777") // only a name, in this network
		b.Step(2)
		b.photograph("together")
		b.Click(lobby + "Setup/" + []string{"Host", "Join"}[min(i, 1)])
		p = append(p, b)
		p.run(func(_ int, b *bot) bool {
			return b.World().Online() && len(service[netplay.Session](b).Players()) == len(p)
		})
	}
	p.step(30)
	return p
}

func (b *bot) own() string {
	return fmt.Sprint(b.Entity("@night").Path(), "/Players/Player", int(service[command.Executor](b).Player()))
}

func (p party) setOut() {
	p[len(p)-1].photograph("room")
	p[len(p)-1].Click(lobby + "Room/Play")
	p.step(60)
}

func TestFourPlayANightOnBadLinesAndNoneDrifts(t *testing.T) {
	nettest.InBubble(t, func(t *testing.T, network *nettest.Pipes) {
		p, ticks := gather(t, network, "Ann", "Bea", "Cleo", "Dot"), uint64(1500)
		if testing.Short() {
			ticks = 200
		}
		p.setOut()
		end, picks := p[0].World().Tick()+ticks, make([]int, len(p))
		p.run(func(i int, b *bot) bool {
			random := rand.New(rand.NewPCG(b.World().Tick(), uint64(i)))
			switch {
			case b.Entity(b.own()+"/Own/Choice/Cards").Active() && random.IntN(20) == 0:
				b.photograph("party-choice")
				b.Tap("Enter")
				picks[i]++
			case random.IntN(15) == 0:
				b.walk(pixel.Unit(7 * random.Float64()))
			case i > 0 && b.World().Tick() == end-ticks/2+uint64(20*i):
				network.Cut(random.IntN(3))
			}
			return b.World().Tick() >= end
		})
		p[1].photograph("party")
		for i, b := range p {
			rollbacks, _ := service[netplay.Session](b).Rollbacks()
			if strings.Contains(b.Log(), "drifted") || i > 0 && rollbacks < 10 || b.night().Slain == 0 && !testing.Short() {
				t.Errorf("player %d has had %d rollbacks, has seen %d slain, and logged:\n%s", i+1, rollbacks, b.night().Slain, b.Log())
			}
		}
		if !strings.Contains(p[0].Log(), "is back") || slices.Max(picks) == 0 && !testing.Short() {
			t.Errorf("no link was cut, or nobody had a choice: %v", picks)
		}
	})
}

// Cheat sets a hero up for a test, on every machine.
type Cheat struct {
	Points int
	Life   float64
}

func (c Cheat) Execute(ctx *command.Context) error {
	experience := experienceOf(ctx)
	health, _ := ect.Lookup[*HealthSystem](experience.Entity())
	experience.Points += c.Points
	health.hurt(health.Left - c.Life)
	return nil
}

func TestEachChoosesForHerselfAndTheNightEndsWhenNoneStands(t *testing.T) {
	nettest.InBubble(t, func(t *testing.T, network *nettest.Pipes) {
		p := gather(t, network, "Ann", "Bea")
		ann, bea := p[0], p[1]
		p.setOut()
		service[command.Executor](bea).Submit(Cheat{Points: 4, Life: 100})
		p.step(50)
		hero := bea.own() + "/Hero"
		offer := apptest.System[*ExperienceSystem](ann.Game, hero).Offer
		if !bea.Entity(bea.own()+"/Own/Choice/Cards").Active() || ann.Entity(ann.own()+"/Own/Choice/Cards").Active() {
			t.Fatal("the choice should show for Bea alone")
		}
		bea.photograph("party-choice")
		upgrade, _ := ect.Lookup[*UpgradeSystem](offer[1])
		rank := upgrade.Rank
		bea.Click(bea.own() + "/Own/Choice/Cards/2")
		p.step(50)
		if upgrade.Rank != rank+1 && !upgrade.Component().Endless || apptest.System[*ExperienceSystem](ann.Game, hero).IsChoosing() {
			t.Errorf("on the host, %s has not been taken", offer[1])
		}

		service[command.Executor](ann).Submit(Cheat{})
		p.step(30)
		if bea.night().Over {
			t.Fatal("the night is over while Bea stands")
		}
		service[command.Executor](bea).Submit(Cheat{})
		p.step(60)
		for _, b := range p {
			if !b.Entity("Layers/Personal/Ending/Card/Lost").Active() || service[*settings.File[Profile]](b).Get().Nights != 1 {
				t.Fatal("the ending does not show, or was not counted once")
			}
		}
		bea.Tap("Enter")
		p.step(80)
		if ann.night().Over || ann.Entity("Layers/Personal/Ending/Card").Active() {
			t.Fatal("Bea has not begun another night for both")
		}

		ann.Tap("Escape")
		p.step(20)
		ann.Click("Layers/Personal/Menu/Leave")
		p.run(func(_ int, b *bot) bool { return !b.World().Online() })
		p.step(30)
		bea.photograph("ended")
		status := apptest.System[*LobbySystem](bea.Game, lobby[:len(lobby)-1]).Status.Get()
		if _, playing := ann.World().Find("@night"); playing || !ann.shows("Title/Menu") || !status.Entity().Active() || status.Message != "lobby.ended" {
			t.Errorf("Ann should be at the title, and Bea be told so; she has %q", status.Message)
		}
	})
}
