package main

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/lang"
	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

func service[T any](b *bot) T {
	s, _ := ect.Service[T](b.World())
	return s
}

// push taps each of a gamepad's buttons in turn, and gives the menus time to follow.
func (b *bot) push(buttons string) {
	for button := range strings.FieldsSeq(buttons) {
		if len(button) > 1 && button != "Start" {
			button = "Dpad" + button
		}
		b.Tap("Button" + button)
		b.Step(12)
	}
}

func TestTheWholeGameIsPlayedWithAGamepad(t *testing.T) {
	t.Parallel()
	c, replay := config(), filepath.Join(t.TempDir(), "a.replay")
	c.SaveDir = t.TempDir()
	b := &bot{Game: apptest.Start(t, c, "--record", replay), tb: t}
	b.Step(60)
	b.photograph("title")

	b.push("Down Right A Left Down Down A Up A") // Options: less volume, and German
	b.push("Right A Y")                          // another button for down
	b.photograph("options")
	if s := service[*settings.File[settings.Standard]](b).Get(); s.Volume >= 1 || s.Language != "de" || len(s.Keys["down"]) == 0 {
		t.Fatalf("the settings are %+v", s)
	}
	b.push("B Left A X Down Down X") // Relics: carry the first to a hand
	b.Step(40)
	b.photograph("relics")
	b.push("B Up A") // Play
	if bonus := apptest.System[*HeroSystem](b.Game, "@hero").Bonus; bonus != (Bonus{Speed: 0.05}) {
		t.Fatalf("the hero starts with %+v", bonus)
	}
	b.Press("ButtonY")
	b.Step(20)
	b.Release("ButtonY")
	if b.place().Y > -10 {
		t.Errorf("the new button has taken her to %v", b.place())
	}
	b.push("Start Down A B Up A") // Pause, its options, and back
	if b.shows("Pause/Resume") {
		t.Fatal("the game is still paused")
	}
	for b.level() < 2 || b.shows("Choice/Cards") || !testing.Short() && !b.night().Over {
		way := pixel.ZV
		if b.level() < 2 {
			way = b.kite()
		}
		b.steer(way)
		if b.shows("Choice/Cards") {
			b.steer(pixel.ZV)
			b.push("Right A")
		}
	}
	if !testing.Short() {
		b.Step(30)
		b.photograph("ending")
		slain := b.night().Slain
		b.push("Down A") // to the title
		if p := service[*settings.File[Profile]](b).Get(); p.Nights != 1 || p.Slain != slain || !b.shows("Title/Menu") {
			t.Errorf("the profile is %+v after %d were slain, and the title shows: %v", p, slain, b.shows("Title/Menu"))
		}
		b.push("Down Down A") // Quit
		if !b.Done() {
			t.Error("the game goes on")
		}
	}
	hash := b.Hash()
	b.Close()
	if testing.Short() {
		watcher := apptest.Start(t, config(), "--replay", replay) // with no settings and no profile
		watcher.Step(math.MaxInt32)
		if watcher.Hash() != hash {
			t.Error("the replay went another way")
		}
	}
}

// steer holds the gamepad's buttons for a tenth of a second.
func (b *bot) steer(way pixel.Vec) {
	var held []string
	for i, share := range []float64{-way.X, way.X, -way.Y, way.Y} {
		if share > 0.3 {
			held = append(held, []string{"ButtonDpadLeft", "ButtonDpadRight", "ButtonY", "ButtonDpadUp"}[i])
		}
	}
	b.Press(held...)
	b.Step(6)
	b.Release(held...)
}

func TestRelicsAreUnlockedForGood(t *testing.T) {
	t.Parallel()
	c := config()
	c.SaveDir = t.TempDir()
	takeTheSecond := func(b *bot) [2]string {
		b.Step(2)
		b.Click("Layers/UI/Title/Menu/More/Relics")
		b.Step(20)
		row, _ := apptest.System[*ui.ListViewSystem](b.Game, "Layers/Personal/Satchel/Shelf").Row(1)
		b.Click(row.Path())
		b.Step(40)
		b.photograph("tooltip")
		b.push("B")
		return service[*settings.File[Profile]](b).Get().Hands
	}
	b := &bot{Game: apptest.Start(t, c), tb: t}
	if hands := takeTheSecond(b); hands != [2]string{} {
		t.Errorf("she has taken %q, which is locked", hands)
	}
	b.Click("Layers/UI/Title/Menu/Play")
	b.Step(3)
	b.night().Slain = 300
	b.night().End(true)
	b.Close()

	b = &bot{Game: apptest.Start(t, c), tb: t}
	if hands := takeTheSecond(b); hands != [2]string{"relics/horseshoe.toml"} {
		t.Errorf("in the next run she has %q", hands)
	}
}

// The command check knows the messages that widgets name. These are set from Go.
func TestEveryUpgradeAndRelicHasItsMessages(t *testing.T) {
	b := quiet(t)
	var messages []string
	for upgrade := range ect.All[*UpgradeSystem](b.World()) {
		messages = slices.Concat(messages, upgrade.Component().Notes, []string{upgrade.Component().Name})
	}
	for _, relic := range apptest.System[*SatchelSystem](b.Game, "@satchel").Shelf.All() {
		messages = append(messages, relic.Get().Name, relic.Get().Note)
	}
	for _, message := range messages {
		if service[*lang.Translator](b).Text(message, nil) == message {
			t.Errorf("there is no message %q", message)
		}
	}
}
