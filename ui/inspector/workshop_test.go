package inspector_test

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/ect"
)

const level = "testdata/level"

func copyLevel(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(level)); err != nil {
		t.Fatal(err)
	}
	return dir
}

// edit opens a copy of the level in the editor.
func edit(t *testing.T, args ...string) *user {
	t.Helper()
	t.Parallel()
	dir := copyLevel(t)
	return start(t, config(), dir, append(args, "--edit", "--root", dir)...)
}

// at returns where a point of the level's world is in the window.
func (u *user) at(x, y float64) pixel.Vec { return u.look().InWorld(u.World().Root(), pixel.V(x, y)) }

func (u *user) find(search string) {
	u.control("F")
	u.Type(search)
	u.Tap("Enter")
}

func (u *user) holding(key string, do func()) {
	u.Press(key)
	do()
	u.Release(key)
}

func (u *user) selects(want string) {
	u.t.Helper()
	equal(u.t, "the selection", u.look().Selected(), want)
}

// savesLevel presses Ctrl-S, and holds a file against its first version with some replacements, given in pairs.
func (u *user) savesLevel(name string, replacements ...string) {
	u.t.Helper()
	u.control("S")
	want := (&user{t: u.t, dir: level}).file(name)
	for i := 0; i < len(replacements); i += 2 {
		if !strings.Contains(want, replacements[i]) {
			u.t.Fatalf("%s has no %q", name, replacements[i])
		}
		want = strings.Replace(want, replacements[i], replacements[i+1], 1)
	}
	if got := u.file(name); got != want {
		u.t.Errorf("%s is\n%s\nwant\n%s\nThe log is\n%s", name, got, want, u.Log())
	}
}

// isOneStep checks what the last gesture has done to main.toml, and that one undo takes all of it back.
func (u *user) isOneStep(replacements ...string) {
	u.t.Helper()
	u.savesLevel("main.toml", replacements...)
	u.control("Z")
	u.savesLevel("main.toml")
}

// shows reports whether a colour is anywhere in the scene's panel.
func (u *user) shows(want color.RGBA) bool {
	picture, box := u.Picture(), u.box("Game")
	for y := int(box.Min.Y); y < int(box.Max.Y); y++ {
		for x := int(box.Min.X); x < int(box.Max.X); x++ {
			if picture.RGBAAt(x, picture.Rect.Dy()-1-y) == want {
				return true
			}
		}
	}
	return false
}

func TestNoTickPassesUntilTheSceneIsPlayed(t *testing.T) {
	u := edit(t)
	still := u.Hash()
	u.Tap("J", "F7", "F12", "F6", "F9")
	u.Step(30)
	equal(t, "the tick", u.World().Tick(), 0)
	equal(t, "the hash", u.Hash(), still)
	for name, c := range map[string]color.RGBA{"a shape": {255, 0, 0, 255}, "a prefab": {0, 255, 0, 255}, "a widget": {255, 0, 255, 255}} {
		equal(t, "whether "+name+" shows", u.shows(c), true)
	}

	u.Tap("F5")
	u.Step(10)
	equal(t, "the crate's position", u.body("Level/Crate").Position, pixel.V(210, 100))
	equal(t, "the keys that the game heard", len(apptest.System[*DriftSystem](u.Game, "Level/Crate").Heard), 0)
	u.Tap("F9")
	u.Step(10)
	equal(t, "the tick in a pause", u.World().Tick(), 10)
	u.Tap("F8")
	u.Step(10)
	equal(t, "the hash after stopping", u.Hash(), still)
	u.savesLevel("main.toml")
}

func TestARunFromTheEditorIsARunOfTheSavedFiles(t *testing.T) {
	u := edit(t)
	u.find("crate")
	u.control("Up")
	u.enter("Top > Name", "Box")
	for range 2 {
		u.Tap("F5")
		u.Step(20)
		u.Tap("F5")
	}
	u.selects("Box")
	equal(t, "the position after stopping", u.body("Level/Box").Position, pixel.V(200, 101))
	u.control("S")
	u.Tap("F5")
	u.Step(20)
	plain := apptest.Start(t, config(), "--root", u.dir)
	plain.Step(20)
	equal(t, "the hash", u.Hash(), plain.Hash())
	u.Tap("F5")
	u.control("Z")
	u.control("Z")
	u.savesLevel("main.toml")
}

func TestStoppingKeepsEditsToFilesAndNothingElse(t *testing.T) {
	u := edit(t)
	u.Tap("F5")
	u.Step(5)
	u.Entity("Level/Coin1").Destroy()
	u.Entity("Level").NewChild("Spark")
	u.pick("Spark")
	u.enter("Top > Name", "Flame")
	u.pick("Crate")
	u.Tap("F4")
	u.control("Right")
	u.Tap("F5")
	equal(t, "whether the coin is back", u.has("Level/Coin1") && !u.has("Level/Flame"), true)
	u.isOneStep("[200, 100]", "[201, 100]")
}

// Quitter ends the game in its third tick.
type Quitter struct{}

func (Quitter) System() QuitterSystem { return QuitterSystem{} }

type QuitterSystem struct{ ect.System[Quitter] }

func (s *QuitterSystem) OnUpdate(float64) {
	if control, _ := ect.Service[*loop.Control](s.World()); s.World().Tick() == 3 {
		control.Quit()
	}
}

func TestAGameThatQuitsReturnsToTheEditor(t *testing.T) {
	t.Parallel()
	u, c := &user{t: t, dir: t.TempDir()}, config()
	u.write("main.toml", "[[entity]]\npath = \"End\"\nQuitter = {}\n")
	c.Components = append(c.Components, ect.Define(Quitter{}))
	u = start(t, c, u.dir, "--edit", "--root", u.dir)
	u.Tap("F5")
	u.Step(10)
	equal(t, "whether it has ended", u.Done(), false)
	equal(t, "the tick", u.World().Tick(), 0)
}

func TestAScriptEditsPlaysStopsAndSaves(t *testing.T) {
	t.Parallel()
	u := &user{t: t, dir: copyLevel(t)}
	u.write("script.txt", `event = [
		{tick = 1, press = "LeftControl"}, {tick = 1, tap = "F"}, {tick = 1, release = "LeftControl"},
		{tick = 2, text = "crate"}, {tick = 3, tap = "Enter"},
		{tick = 4, press = "LeftControl"}, {tick = 4, tap = "Right"}, {tick = 4, release = "LeftControl"},
		{tick = 5, tap = "F5"}, {tick = 15, tap = "F5"},
		{tick = 20, press = "LeftControl"}, {tick = 20, tap = "S"},
	]`)
	dump := filepath.Join(u.dir, "dump.json")
	u = start(t, config(), u.dir, "--edit", "--root", u.dir, "--input", filepath.Join(u.dir, "script.txt"), "--ticks", "20", "--dump", dump)
	u.Step(12)
	equal(t, "the tick", u.World().Tick(), 7)
	u.Step(7)
	equal(t, "whether it has ended early", u.Done(), false)
	u.Step(1)
	equal(t, "whether it has ended", u.Done(), true)
	u.Close()
	equal(t, "whether the file has the edit", strings.Contains(u.file("main.toml"), "[201, 100]"), true)
	equal(t, "whether the dump is of tick 0", strings.HasPrefix(u.file("dump.json"), `{"tick": 0,`), true)
}

func TestGoingIntoAPrefabAndBack(t *testing.T) {
	u := edit(t)
	u.pick("Coin3")
	u.control("Right")
	u.Move(u.at(0, 0))
	u.Scroll(3)
	seen := u.at(50, 50)
	u.control("E")
	equal(t, "the tree", u.read("Rows"), "coin|Face")
	equal(t, "whether it shows with no camera", u.shows(color.RGBA{0, 255, 0, 255}), true)
	u.ClickAt(u.at(10, 10))
	u.selects("Face")
	u.control("Up")
	u.holding("LeftAlt", func() { u.Tap("Left") })
	u.selects("Coin3")
	equal(t, "the view", u.at(50, 50), seen)
	equal(t, "another instance's face", u.body("Level/Coin1/Face").Position, pixel.V(0, 1))
	u.savesLevel("main.toml", "[0, 100]", "[1, 100]")
	u.savesLevel("coin.toml", "\"Face\"\nTransform = {}", "\"Face\"\nTransform = { position = [0, 1] }")
	u.control("Z")
	u.savesLevel("coin.toml")
}

func TestOpeningAndMakingFiles(t *testing.T) {
	u := edit(t)
	u.choose("Toolbar > File", "menu.toml")
	equal(t, "whether a hidden window shows when it is the open file", u.shows(color.RGBA{0, 255, 255, 255}), true)

	u.control("N")
	u.Type(`rooms\cave`)
	u.Tap("Enter")
	u.sees("Toolbar > File", "rooms/cave.toml")
	u.pick("World")
	u.choose("ViewBar > Stamp", "coin.toml")
	u.ClickAt(u.at(100, 200))
	u.control("S")
	equal(t, "the new scene", u.file("rooms/cave.toml"),
		"[[entity]]\npath = \"World\"\n\n[[entity]]\npath = \"World/coin\"\nprefab = \"../coin.toml\"\nTransform.position = [100, 200]\n")

	u.control("N")
	u.Type("gem")
	u.click(`Menu > "New prefab"`, "Tree > New")
	equal(t, "the new prefab's tree", u.read("Rows"), "gem|Entity")
	for name, fault := range map[string]string{"Coin": "there is such a file", "../out": "within the project", ".git/x": "within the project"} {
		u.control("N")
		u.Type(name)
		u.Tap("Enter")
		u.sees("Notice", fault)
	}

	u.write("broken.toml", "[root]\nTransfrom = {}\n")
	u.choose("Toolbar > File", "broken.toml")
	u.sees("Notice", "broken.toml:2:1")
	equal(t, "the tree after a file that does not load", u.read("Rows"), "gem|Entity")
}

func TestAnAnimatedSpriteShowsItsClipsFirstFrame(t *testing.T) {
	u := edit(t)
	u.choose("Toolbar > File", "flag.toml")
	sprite := apptest.System[*builtin.SpriteSystem](u.Game, "flag")
	equal(t, "the frame", sprite.Frame, 1)
	u.pick("flag")
	u.enter("Animator > clip > Value", "rest")
	equal(t, "the frame of another clip", sprite.Frame, 2)
	u.Move(u.at(0, 0))
	u.control("Left")
	equal(t, "the root's position", u.body("flag").Position, pixel.V(-1, 0))
}

func TestTheEditorLosesNoEditToACrashOrAChangedFile(t *testing.T) {
	u := edit(t)
	u.find("coin")
	u.control("Up")
	u.control("N")
	u.Type("cave")
	u.Tap("Enter")
	u.click("Tree > New")

	next := start(t, config(), u.dir, "--edit", "--root", u.dir) // The first has had no chance to tidy up.
	next.click("Leftovers > Restore")
	equal(t, "a restored position", next.body("Level/Coin2").Position, pixel.V(-150, 61))
	theirs := next.file("main.toml") + "# theirs\n"
	next.write("main.toml", theirs)
	next.Tap("F5", "F5")
	next.control("S")
	next.sees("Notice", "changed on disk")
	equal(t, "the changed file", next.file("main.toml"), theirs)
	equal(t, "whether the copy has the edit", strings.Contains(next.file(next.kept("main.toml")), "[-150, 61]"), true)
	equal(t, "whether the new file has its edit", strings.Contains(next.file("cave.toml"), "Entity"), true)
}

func TestTheEditorRefusesAnEditThatNoFileWouldHold(t *testing.T) {
	u := edit(t)
	if err := ect.Add[builtin.Transform](u.Entity("Level").NewChild("Spawned"), nil); err != nil {
		t.Fatal(err)
	}
	u.find("spawned")
	u.control("Right")
	u.sees("Notice", "Spawned is in no file")
	u.enter("rotation > Value", "5")
	u.sees("Notice", "no file holds that")
	equal(t, "the rotation", u.body("Level/Spawned").Rotation, 0)
}

func TestEditRefusesAnotherSourceOfTheWorld(t *testing.T) {
	t.Parallel()
	_, err := apptest.TryStart(t, config(), "--edit", "--record", filepath.Join(t.TempDir(), "x.replay"))
	if err == nil || !strings.Contains(err.Error(), "--edit cannot go with --record") {
		t.Errorf("the error is %v", err)
	}
}

func TestAnEditInAPrefabCannotBreakTheFileThatItWasOpenedFrom(t *testing.T) {
	u := edit(t)
	u.find("face")
	u.control("Up")
	u.control("E")
	u.pick("Face")
	u.Tap("Delete")
	u.sees("Notice", "main.toml would no longer load")
	u.pick("coin")
	u.Tap("Delete")
	u.sees("Notice", "the root of the open prefab")
	u.enter("Tags > Groups", "loot")
	u.savesLevel("coin.toml", "prey = \".\" }\n", "prey = \".\" }\ngroups = [\"loot\"]\n")
}

func TestFilesThatAreBuiltInCanBeEditedAndPlayed(t *testing.T) {
	t.Parallel()
	c := config()
	c.Files = fstest.MapFS{"main.toml": {Data: []byte("[[entity]]\npath = \"Dot\"\nTransform = {}\nDrift.step = 1\n")}}
	u := start(t, c, "", "--edit")
	u.find("dot")
	u.control("Up")
	u.Tap("F5")
	u.Step(2)
	equal(t, "the position", u.body("Dot").Position, pixel.V(2, 1))
}

func TestTheEditorFollowsAFileThatIsSavedElsewhere(t *testing.T) {
	u := edit(t, "--watch")
	u.write("coin.toml", strings.Replace(u.file("coin.toml"), "#00ff00", "#ffff00", 1))
	u.await(func() bool { return strings.Contains(u.Log(), "reloaded coin.toml") })
	equal(t, "whether the new colour shows", u.shows(color.RGBA{255, 255, 0, 255}), true)
	equal(t, "the tick", u.World().Tick(), 0)
}

func TestTheEditorLogsAWaitingSystemOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.toml"), []byte("[[entity]]\npath = \"Ghost\"\nShape.radius = 5\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	u := start(t, config(), dir, "--edit", "--root", dir)
	u.control("R")
	u.control("R")
	if n := strings.Count(u.Log(), "Shape is waiting"); n != 1 {
		t.Errorf("the log says so %d times:\n%s", n, u.Log())
	}
}
