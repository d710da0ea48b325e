package inspector_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/tools/inspect"
)

func TestPauseStepAndSlowMotion(t *testing.T) {
	u := open(t)
	control, _ := ect.Service[*loop.Control](u.World())
	u.Step(5)
	u.click("Pause")
	u.Step(5)
	equal(t, "the tick while paused", u.World().Tick(), 5)
	u.click("Step")
	u.Tap("F7")
	u.Step(5)
	equal(t, "the tick after two steps", u.World().Tick(), 7)
	u.choose("Speed", "0.25×")
	equal(t, "the speed", control.Speed(), 0.25)
	u.Tap("F12")
	u.Step(1)
	equal(t, "the tick once it is closed", u.World().Tick(), 8)
	equal(t, "the speed once it is closed", control.Speed(), 1)
}

func TestRewindAndPlayOn(t *testing.T) {
	u := open(t)
	hashes := map[uint64]string{}
	for range 700 {
		u.Step(1)
		hashes[u.World().Tick()] = u.Hash()
	}
	u.pick("Bat")
	bar := u.box("Rewind")
	u.drag(bar.Center(), bar.Min)
	equal(t, "the oldest tick", u.World().Tick(), 100)
	u.drag(bar.Center(), bar.Max)
	equal(t, "the latest tick", u.World().Tick(), 700)
	u.click("Rewind", "Back")
	u.Step(3)
	equal(t, "the tick half way", u.World().Tick(), 399)
	equal(t, "its hash", u.Hash(), hashes[399])
	u.sees("Hunt > state ticks", "399")

	u.Tap("F5")
	u.Step(50)
	equal(t, "the hash after playing on", u.Hash(), hashes[449])
	u.drag(bar.Center(), bar.Max)
	equal(t, "the latest tick now", u.World().Tick(), 449)
}

func TestEditsOutlastARewind(t *testing.T) {
	u := open(t)
	u.Step(20)
	u.pick("Owl")
	u.Tap("Delete")
	u.pick("Mouse")
	u.enter("step > Value", "1")
	u.Step(20)
	bar := u.box("Rewind")
	u.drag(bar.Center(), bar.Min)
	u.Tap("F5")
	u.Step(5)
	equal(t, "the position", u.body("@mouse").Position, pixel.V(605, 200))
	equal(t, "the owl exists", u.has("Yard/Owl"), false)
	u.control("Z")
	u.control("Z")
	equal(t, "the owl is back", u.has("Yard/Owl/Wing"), true)
}

func TestTimePerSystem(t *testing.T) {
	u := open(t)
	u.Step(2)
	names := u.look().Texts("Time > List")
	for name, want := range map[string]bool{"Drift": true, "Hunt": true, "Space": true, "Kit": false} {
		equal(t, name+" is listed", slices.Contains(names, name), want)
	}
}

func TestLookingChangesNothing(t *testing.T) {
	u, plain := open(t), apptest.Start(t, config())
	for _, g := range []*apptest.Game{u.Game, plain} {
		g.Tap("Space")
		g.Click("Yard/Mouse")
		g.Step(30)
	}
	u.pick("Mouse")
	u.enter("Search", "bat")
	u.Picture()
	u.Step(30)
	plain.Step(30)
	equal(t, "the dump", string(u.Dump()), string(plain.Dump()))
}

func TestTheGameGetsWhatTheInspectorHasNoUseFor(t *testing.T) {
	u := open(t)
	u.ClickAt(u.look().OnScreen(pixel.V(600, 200)))
	u.Tap("Left", "Escape")
	u.click("Search")
	u.Tap("A", "Enter", "B")
	u.click("Play")
	u.ClickAt(u.look().OnScreen(pixel.V(50, 70)))
	u.Step(1)
	drift := apptest.System[*DriftSystem](u.Game, "@mouse")
	equal(t, "the keys", fmt.Sprint(drift.Heard), "[Left Escape B MouseButtonLeft]")
	equal(t, "the click", inspect.Rounded(drift.Clicked), pixel.V(50, 70))
}

func TestTapsDuringAPauseReachOnlyAStep(t *testing.T) {
	u := open(t)
	u.Press("W")
	u.Step(1)
	u.Tap("F5", "A", "F7")
	u.Step(1)
	u.Tap("Escape", "B")
	u.Release("W")
	u.Press("B")
	u.Tap("F5")
	u.Step(1)
	equal(t, "the keys", fmt.Sprint(apptest.System[*DriftSystem](u.Game, "@mouse").Heard), "[W A B]")
}

func TestF12OpensItOnlyWhereTheGameAllows(t *testing.T) {
	t.Parallel()
	for _, allowed := range []bool{false, true} {
		c := config()
		c.Inspector = allowed
		g := apptest.Start(t, c)
		plain := g.Picture()
		g.Tap("F12")
		equal(t, "the picture has changed", !slices.Equal(g.Picture().Pix, plain.Pix), allowed)
		g.Tap("F12")
		equal(t, "the picture is as before", slices.Equal(g.Picture().Pix, plain.Pix), true)
	}
}

func TestAScriptAndTicksGoOnThroughAPauseAndARewind(t *testing.T) {
	t.Parallel()
	u := &user{t: t, dir: copyGame(t)}
	var script strings.Builder
	for tick, key := range map[int]string{10: "F5", 15: "F6", 16: "F6", 20: "F5"} {
		fmt.Fprintf(&script, "[[event]]\ntick = %d\ntap = %q\n", tick, key)
	}
	u.write("script.toml", script.String())
	g := apptest.Start(t, config(), "--inspect", "--input", u.dir+"/script.toml", "--ticks", "30")
	g.StepUntil(30, g.Done)
	equal(t, "the tick", g.World().Tick(), 10-2+10)
}
