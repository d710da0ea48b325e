package main

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

const screens = "Layers/UI/"

// click clicks a widget, and lets the windows' animations end.
func (p *pilot) click(path string) {
	p.t.Helper()
	p.Click(screens + path)
	p.Step(20)
}

func (p *pilot) key(name string) {
	p.Tap(name)
	p.Step(20)
}

// wantUp compares the windows that are shown, but for the HUD.
func (p *pilot) wantUp(want ...string) {
	p.t.Helper()
	var got []string
	for window := range ect.All[*ui.WindowSystem](p.World()) {
		if window.IsShown() && window.Layer != ui.LayerPersistent {
			got = append(got, window.Entity().Name())
		}
	}
	if !slices.Equal(got, want) {
		p.t.Fatalf("the windows that are up are %q, want %q", got, want)
	}
}

func TestTheTitleStaysUntilPlayOrQuit(t *testing.T) {
	t.Parallel()
	p := title(t)
	p.key("Escape")
	p.wantUp("Title")
	if p.Entity(screens + "HUD/Bar").Active() {
		t.Error("the HUD shows behind the title")
	}
	p.click("Title/Menu/Quit")
	if !p.Done() {
		t.Error("Quit did not end the game")
	}

	p = title(t)
	p.key("ButtonA")
	p.wantUp()
	if p.game().Level.Get() != 1 || !p.Entity(screens+"HUD/Bar").Active() {
		t.Error("a gamepad did not start the first level")
	}
}

func TestTheHUDFollowsEachLevelsFox(t *testing.T) {
	t.Parallel()
	p := at(t, 132.5, 4)
	p.put(pixel.V(19.5, 4))
	want := func(coins string, lastHeart bool) {
		t.Helper()
		p.Step(2)
		text := apptest.System[*ui.LabelSystem](p.Game, screens+"HUD/Bar/Coins").Text
		tint := apptest.System[*ui.ImageSystem](p.Game, screens+"HUD/Bar/Heart3").Tint
		if text != coins || (tint == render.White) != lastHeart {
			t.Errorf("the HUD shows %q coins, and a last heart in %v", text, tint)
		}
	}
	want("002", false)
	if err := p.game().Advance(); err != nil {
		t.Fatal(err)
	}
	want("002", true)
}

func TestPauseHoldsTheWorldAndKeepsItsKeys(t *testing.T) {
	t.Parallel()
	p := at(t, 8, 3)
	p.Press("Right")
	p.Step(10)
	p.key("Escape")
	p.wantUp("Pause")
	where, seconds := p.fox(), p.game().Score.Seconds
	p.Release("Right")
	p.Step(60)
	if p.fox() != where || p.game().Score.Seconds != seconds {
		t.Error("the game went on while it was paused")
	}
	p.key("Space") // on Resume
	p.Step(5)
	p.wantUp()
	if p.body().Velocity != pixel.ZV || p.fox().Y != where.Y {
		t.Errorf("the fox has the velocity %v", p.body().Velocity)
	}
}

func TestRestartingAndLeavingAskFirst(t *testing.T) {
	t.Parallel()
	p := at(t, 19.5, 4)
	fox := p.Entity("@fox")
	p.key("Escape")
	p.click("Pause/Restart")
	p.wantUp("Pause", "Confirm")
	p.click("Confirm/Answers/No")
	p.click("Pause/Leave")
	p.key("Escape")
	p.wantUp("Pause")
	if !fox.Alive() || p.game().Coins.Get() != 2 {
		t.Fatal("a question that was refused changed the game")
	}

	p.click("Pause/Restart")
	p.click("Confirm/Answers/Yes")
	p.wantUp()
	if fox.Alive() || p.game().Coins.Get() != 0 || p.game().Level.Get() != 1 {
		t.Error("the level did not start again")
	}

	p.key("ButtonStart")
	p.click("Pause/Leave")
	p.click("Confirm/Answers/Yes")
	p.wantUp("Title")
	if p.game().Level.Get() != 0 {
		t.Error("the level is still there")
	}
}

func TestTheSlidersSetTheMixer(t *testing.T) {
	t.Parallel()
	p := title(t)
	p.click("Title/Menu/Settings")
	for _, key := range []string{"Left", "Down", "Left", "Left", "Escape"} {
		p.key(key)
	}
	mixer, _ := ect.Service[*audio.Mixer](p.World())
	p.wantUp("Title")
	if math.Abs(mixer.Volume()-0.7) > 1e-9 || math.Abs(mixer.BusVolume("music")-0.4) > 1e-9 {
		t.Errorf("the volumes are %v and %v", mixer.Volume(), mixer.BusVolume("music"))
	}
}

func TestAKeyCanBeRebound(t *testing.T) {
	t.Parallel()
	p := at(t, 8, 3)
	p.key("Escape")
	p.click("Pause/Settings")
	for _, test := range []struct{ button, key, want string }{
		{"Jump", "Escape", "Left Right Space"},
		{"Jump", "Z", "Left Right Z"},
		{"Left", "Right", "Right Left Z"},
	} {
		p.click("Settings/Table/" + test.button)
		p.key(test.key)
		p.wantUp("Pause", "Settings")
		var got []string
		for _, name := range []string{"Left", "Right", "Jump"} {
			got = append(got, apptest.System[*ui.ButtonSystem](p.Game, screens+"Settings/Table/"+name).Text)
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("after %s for %s the keys are %q", test.key, test.button, got)
		}
	}
	p.click("Settings/Done")
	p.click("Pause/Resume")
	p.Press("Space")
	if p.apex() > 0 {
		t.Error("the old key still jumps")
	}
	p.Press("Z", "Left")
	if p.apex() < 3 || p.fox().X <= 8 {
		t.Errorf("the new keys took the fox to %v", p.fox())
	}
}

func TestTheEndingShowsTheScoreAndLeadsToANewGame(t *testing.T) {
	t.Parallel()
	p := at(t, 19.5, 4)
	for range 2 {
		p.put(p.place(p.thing("Beacon")))
		p.Step(240)
	}
	p.wantUp("Ending")
	if text := apptest.System[*ui.LabelSystem](p.Game, screens+"Ending/Card/Summary").Text; !strings.HasPrefix(text, "Coins: 2 of 142\nTime: 0:0") {
		t.Errorf("the ending says %q", text)
	}
	p.key("Enter")
	p.Step(40)
	p.key("Enter")
	p.wantUp()
	if p.game().Level.Get() != 1 || p.game().Coins.Get() != 0 {
		t.Errorf("the new game has the score %+v", p.game().Score)
	}
}

func TestTheSettingsFitALowScreen(t *testing.T) {
	t.Parallel()
	p := title(t, "--size", "640x400")
	p.click("Title/Menu/Settings")
	p.click("Settings/Done")
	p.wantUp("Title")
}
