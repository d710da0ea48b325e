package inspector_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/testkit/proctest"
)

const bat = "prefabs/bat.toml"

func TestAnEditIsAnOverrideThatCanBeUndoneAndReverted(t *testing.T) {
	u := open(t)
	u.Step(3)
	u.pick("Bat")
	u.sees("Hunt > speed", "speed|5|bat")
	u.enter("speed > Value", "9")
	equal(t, "the bat's speed", u.speed("Yard/Bat"), 9)
	equal(t, "its state", apptest.System[*HuntSystem](u.Game, "Yard/Bat").Ticks, 3)
	u.sees("Hunt > speed", "speed|9|main")
	u.saves("main.toml", `"../Mouse"`+"\n", `"../Mouse"`+"\nHunt.speed = 9\n")
	u.saves(bat)

	u.control("Z")
	equal(t, "the speed after undo", u.speed("Yard/Bat"), 5)
	u.saves("main.toml")
	u.control("Y")
	equal(t, "the speed after redo", u.speed("Yard/Bat"), 9)
	u.choose("speed > Source", "Revert")
	equal(t, "the speed after revert", u.speed("Yard/Bat"), 5)
	u.saves("main.toml")
}

func TestAnEditToThePrefabReachesEveryInstance(t *testing.T) {
	u := open(t)
	spawned := u.spawn(bat, pixel.ZV).Path()
	u.pick("Bat")
	u.choose("Place > Choice", bat+", all instances")
	u.enter("speed > Value", "6")
	equal(t, "the speeds", [3]float64{u.speed("Yard/Bat"), u.speed(spawned), u.speed("Yard/Owl")}, [3]float64{6, 6, 7})
	u.saves(bat, "5 #", "6 #")

	u.pick("Owl")
	u.choose("speed > Source", "Write to "+bat)
	equal(t, "the other's speed", u.speed("Yard/Bat"), 7)
	u.saves(bat, "5 #", "7 #")
	u.saves("main.toml", "speed = 7, ", "")
	u.control("Z")
	u.saves(bat, "5 #", "6 #")
	u.saves("main.toml")
}

func TestAPartOfAPrefabGetsAnOverrideTable(t *testing.T) {
	u := open(t)
	u.enter("Search", "wing")
	u.pick("Wing")
	u.enter("rotation > Value", "45")
	equal(t, "the rotations", [2]float64{u.body("Yard/Bat/Wing").Rotation, u.body("Yard/Owl/Wing").Rotation}, [2]float64{45, 0})
	u.control("S")
	if text := u.file("main.toml"); !strings.Contains(text, "[[override]]\npath = \"Yard/Bat/Wing\"\nTransform.rotation = 45") {
		t.Errorf("main.toml is\n%s", text)
	}
}

func TestWhatGameplayDidIsNeverSaved(t *testing.T) {
	u := open(t)
	u.pick("Mouse")
	u.enter("step > Value", "2")
	u.spawn(bat, pixel.ZV)
	u.Entity("Yard/Owl").Destroy()
	u.Step(10)
	u.sees("Transform > state position", "[620, 200]")
	u.enter("rotation > Value", "30")
	equal(t, "the position", u.body("Yard/Mouse").Position, pixel.V(620, 200))
	u.saves("main.toml", "Drift = {}", "Drift = { step = 2 }", "[600, 200]\n", "[600, 200]\nTransform.rotation = 30\n")
}

func TestABadValueIsRefusedAndEscapeDiscards(t *testing.T) {
	u := open(t)
	u.pick("Bat")
	u.enter("speed > Value", "-1")
	u.sees("Notice", "cannot set Hunt.speed: Hunt.speed must be at least 0, not -1")
	u.enter("speed > Value", "fast")
	u.sees("Notice", `a number`)
	u.click("speed > Value")
	u.Type("8")
	u.Tap("Escape")
	u.sees("Hunt > speed", "speed|5|")
	u.saves("main.toml")
	u.sees("Notice", "There is nothing to save")
}

func TestTypingIsEnteredInItsOwnEntityWhenAnotherIsClicked(t *testing.T) {
	u := open(t)
	u.pick("Bat")
	u.click("speed > Value")
	u.Type("8")
	u.pick("Owl")
	equal(t, "the speeds", [2]float64{u.speed("Yard/Bat"), u.speed("Yard/Owl")}, [2]float64{8, 7})
}

func TestBuiltInFilesAreEditedButNotSaved(t *testing.T) {
	t.Parallel()
	c := config()
	c.Scene, c.Files = "built-in.toml", fstest.MapFS{"built-in.toml": {Data: []byte("[[entity]]\npath = 'Bat'\nHunt = {}\n")}}
	u := start(t, c, "", "--inspect")
	u.pick("Bat")
	u.enter("speed > Value", "8")
	equal(t, "the speed", u.speed("Bat"), 8)
	u.control("S")
	u.sees("Notice", "cannot save: the game's files are built into it; run it in their folder, or give --root DIR")
	if _, err := os.Stat("built-in.toml"); err == nil {
		t.Error("the file was written to the working directory")
	}
}

func TestASpawnedEntityIsEditedAloneOrInItsPrefab(t *testing.T) {
	u := open(t)
	path := u.spawn(bat, pixel.V(500, 300)).Path()
	u.pick("bat")
	u.sees("Transform > position", "500| y|300|own")
	u.sees("Place", bat+", all instances")
	u.enter("position > x", "501")
	u.saves(bat)
	u.control("Z")
	u.choose("Place > Choice", "this instance, not saved")
	u.enter("speed > Value", "11")
	equal(t, "the speeds", [2]float64{u.speed(path), u.speed("Yard/Bat")}, [2]float64{11, 5})
	u.sees("Notice", "in this run only")
	u.saves(bat)

	u.control("D")
	equal(t, "the copy's place", u.body("Yard/bat2").Position, pixel.V(500, 300))
	equal(t, "the copy's speed", u.speed("Yard/bat2"), 11)
	u.Tap("Delete")
	equal(t, "the copy exists", u.has("Yard/bat2"), false)
	u.control("Z")
	equal(t, "the copy is back", u.has("Yard/bat2/Wing"), true)
	u.control("Z")
	u.control("Z")
	equal(t, "the speed after undoing all", u.speed(path), 5)
	equal(t, "the copy exists", u.has("Yard/bat2"), false)
	u.saves("main.toml")
}

func TestUndoingARemovalGivesBackWhatTheInstanceHadOfItsOwn(t *testing.T) {
	u := open(t)
	e := u.spawn(bat, pixel.ZV)
	apptest.System[*HuntSystem](u.Game, e.Path()).Prey.Set(u.Entity("@mouse"))
	u.pick("bat")
	u.choose("Place > Choice", "this instance, not saved")
	u.enter("speed > Value", "11")
	u.choose("Hunt > More", "Remove")
	u.control("Z")
	equal(t, "the speed", u.speed(e.Path()), 11)
	equal(t, "the prey", apptest.System[*HuntSystem](u.Game, e.Path()).Prey.Get(), u.body("@mouse"))
}

func TestReplaysAndRecordingsRefuseEdits(t *testing.T) {
	t.Parallel()
	dir := copyGame(t)
	for _, mode := range [][2]string{{"--record", "run without --record"}, {"--replay", "run without --replay"}} {
		u := start(t, config(), dir, "--inspect", "--root", dir, mode[0], dir+"/run.replay")
		u.Step(10)
		hash := u.Hash()
		u.pick("Bat")
		for _, try := range []func(){
			func() { u.enter("speed > Value", "9") },
			func() { u.drag(u.look().OnScreen(pixel.V(100, 100)), u.look().OnScreen(pixel.V(200, 200))) },
			func() { u.Tap("Delete") },
			func() { u.click("Back") },
			func() { u.click("New") },
		} {
			u.click("Select")
			try()
			u.sees("Notice", mode[1])
		}
		equal(t, "the speed", u.speed("Yard/Bat"), 5)
		equal(t, "the hash", u.Hash(), hash)
		u.Step(5)
		u.Close()
	}
}

func TestAnOnlineGameRefusesEditsAndPauses(t *testing.T) {
	t.Parallel()
	server := proctest.Start(t, proctest.Self(t, "game", "serve", "--listen", "127.0.0.1:0"))
	server.Await("listening on ")
	_, rest, _ := strings.Cut(server.Output(), "listening on ")
	u := start(t, config(), "", "--inspect", "--join", strings.Fields(rest)[0])
	u.pick("Bat")
	u.enter("speed > Value", "9")
	u.sees("Notice", "an online game must be the same on every machine")
	equal(t, "the speed", u.speed("Yard/Bat"), 5)
	u.click("Pause")
	u.sees("Notice", "it cannot be paused or slowed here")
	tick := u.World().Tick()
	u.StepUntil(1000, func() bool { return u.World().Tick() > tick })
}

func TestSwitchingOffAndOnLeavesNoTrace(t *testing.T) {
	u := open(t)
	u.pick("Owl")
	u.click("Top > Enabled", "Hunt > Enabled")
	u.saves("main.toml", `"@mouse" }`, `"@mouse", enabled = false }`+"\nenabled = false")
	u.click("Top > Enabled", "Hunt > Enabled")
	u.saves("main.toml")
}

// Whatever a user clicks, the files still load, and undoing it all gives them back byte for byte.
func TestAnyClicksCanBeUndone(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		dir, random := copyGame(t), rand.New(rand.NewPCG(seed, 0))
		u := start(t, config(), dir, "--inspect", "--root", dir)
		u.AllowFailures()
		within := func(path string) pixel.Vec {
			box := u.box(path)
			return box.Min.Add(box.Size().ScaledXY(pixel.V(random.Float64(), random.Float64())))
		}
		anyRow := func() pixel.Vec { return pixel.V(90, 470-float64(random.IntN(120))) }
		for range 40 {
			switch random.IntN(8) {
			case 0:
				u.drag(anyRow(), anyRow())
			case 1:
				u.drag(u.box(`Prefabs > "bat"`).Center(), anyRow())
			case 2:
				u.control("D")
			case 3:
				u.Step(3)
				u.Tap([]string{"F5", "F6", "Delete"}[random.IntN(3)])
			default:
				u.ClickAt(anyRow())
				from := within("Details")
				u.drag(from, from.Add(pixel.V(float64(random.IntN(2)*30), 0)))
				if u.read("Menu") != "" {
					u.ClickAt(within("Menu"))
				}
				u.Type("3")
				u.Tap("Enter", "Escape")
			}
		}
		u.control("S")
		if u.file("main.toml") == (&user{t: t, dir: "testdata/game"}).file("main.toml") {
			t.Errorf("seed %d edits nothing", seed)
		}
		apptest.Start(t, config(), "--root", dir).AllowFailures()
		for range 100 {
			u.control("Z")
			if strings.Contains(u.read("Notice"), "nothing to undo") {
				break
			}
		}
		u.saves("main.toml")
		u.saves(bat)
	}
}
