package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/nettest"
)

// chooseAbbey picks the second entry of a list of arenas.
func (b *bot) chooseAbbey(list string) {
	b.Click(list)
	b.Tap("Down", "Enter")
}

// playAbbey starts a game, chooses the abbey and presses Play.
func playAbbey(tb testing.TB, args ...string) *bot {
	tb.Helper()
	b := &bot{Game: apptest.Start(tb, config(), args...), tb: tb, held: map[string]bool{}}
	b.Step(2)
	b.chooseAbbey("Layers/UI/Title/Arena")
	b.Step(2)
	b.Click("Layers/UI/Title/Menu/Play")
	b.Step(3)
	return b
}

func TestTheAbbeyIsChosenWithAGamepadAndItsReplayNeedsNoProfile(t *testing.T) {
	t.Parallel()
	c, replay := config(), filepath.Join(t.TempDir(), "a.replay")
	c.SaveDir = t.TempDir()
	b := &bot{Game: apptest.Start(t, c, "--record", replay), tb: t}
	b.Step(30)
	b.push("Up A Down A Down A")
	apptest.System[*ClearingSystem](b.Game, "@arena")
	hash, ticks := b.Hash(), int(b.World().Tick())
	b.Close()
	again := apptest.Start(t, config(), "--replay", replay)
	again.Step(ticks)
	if again.Hash() != hash {
		t.Error("the replay has gone another way")
	}
}

func TestTheAbbeyIsFencedInAndEachShrineCanBeReached(t *testing.T) {
	t.Parallel()
	b := playAbbey(t)
	ground, space := apptest.System[*ClearingSystem](b.Game, "@arena"), service[*builtin.Space](b)
	shrines := 0
	for shrine := range ect.Under[*builtin.SpawnerSystem](ground.Entity()) {
		shrines++
		place, _ := ect.Lookup[*builtin.TransformSystem](shrine.Entity())
		before := place.WorldPosition().Add(pixel.V(0, -22))
		if _, ok := space.Path(b.place(), before, 7.5, walls); !ok || !ground.IsOpen(before) || ground.IsOpen(place.WorldPosition()) {
			t.Errorf("a gourd has no way to %s, or can be put inside it", shrine.Entity().Path())
		}
	}
	if shrines != 4 {
		t.Errorf("there are %d shrines, want 4", shrines)
	}
	for _, outside := range []pixel.Vec{{X: 1250}, {X: -1250}, {Y: 1100}, {Y: -1100}} {
		if _, ok := space.Path(b.place(), outside, 4, walls); ok || ground.IsOpen(outside) || ground.IsOpen(outside.Scaled(0.7)) {
			t.Errorf("the hero can leave for %v, or monsters can be put there or in the forest", outside)
		}
	}
}

func TestAShrineHealsOnceAndGoesDark(t *testing.T) {
	t.Parallel()
	b := playAbbey(t)
	b.clearWaves()
	shrine := b.Entity("@arena").Path() + "/Circle/shrine"
	hero := apptest.System[*builtin.TransformSystem](b.Game, "@hero")
	apptest.System[*HealthSystem](b.Game, "@hero").Left = 10
	for range 2 {
		hero.Teleport(apptest.System[*builtin.TransformSystem](b.Game, shrine).WorldPosition().Add(pixel.V(0, -60)))
		b.Press("W")
		b.Step(100)
		b.Release("W")
		if light := apptest.System[*builtin.LightSystem](b.Game, shrine); b.life() != 35 || light.Intensity != 0 {
			t.Fatalf("the hero has %v life and the shrine a light of %v, want 35 and 0", b.life(), light.Intensity)
		}
	}
}

func TestANightInTheAbbeyPlaysAndTheNextIsThereToo(t *testing.T) {
	t.Parallel()
	b := playAbbey(t)
	b.until(20, b.kite)
	if b.life() == 0 || b.night().Slain < 20 {
		t.Errorf("after 20 s the hero has %v life, and has slain %d", b.life(), b.night().Slain)
	}
	b.until(20.5, standStill)
	b.night().End(true)
	b.Step(40)
	b.Click("Layers/UI/Ending/Card/Again")
	b.Step(30)
	if _, ok := ect.Find[*ClearingSystem](b.World().Root(), "@arena"); !ok || b.night().Over {
		t.Error("another night has not begun in the abbey")
	}
}

func TestWhoeverBeginsChoosesTheArenaForAll(t *testing.T) {
	nettest.InBubble(t, func(t *testing.T, network *nettest.Pipes) {
		p := gather(t, network, "Ann", "Bea")
		p[1].chooseAbbey(lobby + "Room/Arena")
		p.step(5)
		p.setOut()
		p[1].Press("D")
		p.step(120)
		for i, b := range p {
			if _, ok := ect.Find[*ClearingSystem](b.World().Root(), "@arena"); !ok || b.night().Alive == 0 || strings.Contains(b.Log(), "drifted") {
				t.Errorf("player %d is not among monsters in the abbey, or has drifted:\n%s", i+1, b.Log())
			}
		}
	})
}
