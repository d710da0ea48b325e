package browsertest

import (
	"fmt"
	"testing"
)

// In these tests the browser's own keys and fingers play a game, which records itself. The recording is played on this machine
// with its hashes checked, and that tells what has happened.

func newRecordedTab(t *testing.T, game string) *tab {
	t.Helper()
	return newTab(t, setup{Game: game, Args: []string{"--record", "game.replay"}, Stepped: true})
}

// run lets the game run so many ticks and the rest of that frame, which is at most five more. It then stands still.
func (b *tab) run(ticks int) {
	b.t.Helper()
	b.holds("ready || exit !== null")
	b.eval(fmt.Sprintf("tickLimit = tick + %d; held = false", ticks))
	b.holds("held || exit !== null")
}

func (b *tab) replay(game string) outcome {
	b.t.Helper()
	return runNatively(b.t, game, map[string]string{"game.replay": b.eval("recording")}, "--replay", "game.replay")
}

func TestThePlatformerIsPlayedWithKeys(t *testing.T) {
	const fox = "/Layers/World/Level/meadow/Map/Fox"
	b := newRecordedTab(t, "platformer")
	b.resize(256, 144, 1) // A small picture gets through the opening scene sooner.
	b.open("/")
	b.run(30)
	b.tap("Enter")
	b.run(560)
	x, y := b.replay("platformer").position(fox)

	b.key("keyDown", "ArrowRight", "ArrowRight", 0)
	b.run(20)
	b.key("keyDown", "Space", " ", 0)
	b.run(10)
	b.tap("Escape")
	b.run(30)
	paused := b.replay("platformer")
	if x2, y2 := paused.position(fox); x2 < x+20 || y2 < y+15 || !paused.shows("/Layers/UI/Pause") {
		t.Errorf("the fox has gone from %v,%v to %v,%v, and the pause menu shows: %v", x, y, x2, y2, paused.shows("/Layers/UI/Pause"))
	}
	b.resize(576, 324, 2)
	b.holds("innerWidth == 576 && devicePixelRatio == 2")
	b.run(1)
	b.looksLike("platformer-played", paused.picture)
}

func TestTheHordeIsPlayedOnAPhone(t *testing.T) {
	const hero, pause = "/Layers/World/Scene/night/Hero", "/Layers/UI/Pause"
	b := newRecordedTab(t, "horde")
	phone := func(width, ratio int) {
		b.call("Emulation.setDeviceMetricsOverride", params{"width": width, "height": 360, "deviceScaleFactor": ratio, "mobile": true})
	}
	phone(780, 1) // The game's 1280x720 lie in the middle, at half their size.
	b.call("Emulation.setTouchEmulationEnabled", params{"enabled": true, "maxTouchPoints": 5})
	finger := func(id, x, y int) [3]int { return [3]int{id, 70 + x/2, 360 - y/2} }
	tap := func(x, y int) {
		b.touch("touchStart", finger(1, x, y))
		b.run(1)
		b.touch("touchEnd")
		b.run(15)
	}
	b.open("/")
	b.run(1)
	tap(640, 214) // Play
	x, y := b.replay("horde").position(hero)

	thumb := finger(1, 120, 140)
	b.touch("touchStart", finger(1, 190, 210))
	b.touch("touchMove", thumb)
	b.run(30)
	b.picture("horde-phone")
	b.touch("touchStart", thumb, finger(2, 1216, 580))
	b.run(1)
	b.touch("touchEnd")
	b.run(15)
	paused := b.replay("horde")
	x2, y2 := paused.position(hero)
	if x2 > x-15 || y2 > y-15 || !paused.shows(pause) {
		t.Fatalf("the hero has gone from %v,%v to %v,%v, and the pause menu shows: %v", x, y, x2, y2, paused.shows(pause))
	}
	phone(640, 2)
	b.holds("innerWidth == 640 && devicePixelRatio == 2")
	b.run(1)
	b.looksLike("horde-played", paused.picture)

	phone(780, 1)
	b.holds("innerWidth == 780 && devicePixelRatio == 1")
	b.run(1)
	tap(640, 388) // Resume
	resumed := b.replay("horde")
	if x3, y3 := resumed.position(hero); resumed.shows(pause) || x3 < x2-5 || y3 < y2-5 {
		t.Errorf("with no finger down the hero has gone on from %v,%v to %v,%v, or the menu has stayed", x2, y2, x3, y3)
	}
}
