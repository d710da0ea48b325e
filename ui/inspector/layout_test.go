package inspector_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Guard needs a Hunt above it, and Squire needs a Guard.
type (
	Guard  struct{}
	Squire struct{}

	GuardSystem struct {
		ect.System[Guard]
		Hunt validation.Ancestor[*HuntSystem]
	}
	SquireSystem struct {
		ect.System[Squire]
		Guard validation.Sibling[*GuardSystem]
	}
)

func (Guard) System() GuardSystem   { return GuardSystem{} }
func (Squire) System() SquireSystem { return SquireSystem{} }

// editWith opens the level with more text at the end of its scene.
func editWith(t *testing.T, more string) *user {
	t.Helper()
	t.Parallel()
	u, c := &user{t: t, dir: copyLevel(t)}, config()
	u.write("main.toml", u.file("main.toml")+more)
	u.write("guard.toml", "[root]\nGuard = {}\nSquire = {}\n")
	c.Components = append(c.Components, ect.Define(Guard{}), ect.Define(Squire{}))
	return start(t, c, u.dir, "--edit", "--root", u.dir)
}

func (u *user) savesWith(want string) {
	u.t.Helper()
	u.control("S")
	if got := u.file("main.toml"); !strings.Contains(got, want) {
		u.t.Errorf("main.toml lacks\n%s\nIt is\n%s", want, got)
	}
}

const wall = `
[[entity]]
path = "Level/Wall"
Transform.position = [-300, 400]
Sprite = { image = "tiles.png", size = [100, 80], offset = [0, 20], repeat = true }
Collider = {}
`

func TestAColliderShowsAsItWillLoadAfterEachEdit(t *testing.T) {
	u := editWith(t, wall)
	u.pick("Wall")
	for _, edit := range [][2]string{
		{"Sprite > size > x", "160"}, {"Sprite > offset > y", "30"}, {"Collider > offset > x", "5"}, {"Collider > size > x", "12"},
		{"Collider > size > x", "0"}, {"Collider > radius > Value", "9"},
	} {
		u.enter("Cards > "+edit[0], edit[1])
		u.control("S")
		u.look()
		loaded := apptest.Start(t, config(), "--root", u.dir)
		loaded.Step(1)
		equal(t, "the collider after setting "+edit[0],
			apptest.System[*builtin.ColliderSystem](u.Game, "Level/Wall").WorldBounds(), apptest.System[*builtin.ColliderSystem](loaded, "Level/Wall").WorldBounds())
	}
}

func TestASpriteThatFillsABoxHasHandlesAndItsColliderFollows(t *testing.T) {
	u := editWith(t, wall)
	u.pick("Wall")
	u.Move(u.at(-250, 420))
	u.Press("MouseButtonLeft")
	u.Move(u.at(-200, 420))
	equal(t, "the collider's size in the drag", apptest.System[*builtin.ColliderSystem](u.Game, "Level/Wall").Size, pixel.V(200, 80))
	u.Release("MouseButtonLeft")
	u.savesWith(strings.Replace(wall, "[100, 80]", "[200, 80]", 1))
}

func TestABackdropStartsLocked(t *testing.T) {
	u := editWith(t, "\n[[entity]]\npath = \"Level/Snow\"\nTransform = {}\nSprite = { image = \"tiles.png\", size = [4000, 4000], repeat = true }\n")
	u.drag(u.at(-50, 150), u.at(50, 50))
	u.selects("Coin3")
	u.pick("Snow")
	u.control("L")
	u.drag(u.at(-50, 180), u.at(-20, 180))
	equal(t, "its position once unlocked and dragged", u.body("Level/Snow").Position, pixel.V(30, 0))
}

func TestTheFirstPointsOfAShapeAreItsOutline(t *testing.T) {
	u := edit(t)
	u.pick("Crate")
	u.click("Cards > Shape > points > Add")
	u.isOneStep(`color = "#ff0000" }`, `color = "#ff0000", points = [[-20, -20], [20, -20], [20, 20], [-20, 20]] }`)
	u.enter("Cards > Shape > size > x", "0")
	u.enter("Cards > Shape > size > y", "0")
	u.enter("Cards > Shape > radius > Value", "50")
	u.click("Cards > Shape > points > Add")
	u.savesWith("points = [[50, 0], [43, 25], [25, 43], [0, 50], ")
}

func TestStampsGoIntoAGroupThatIsStillEmpty(t *testing.T) {
	u := edit(t)
	u.pick("Level")
	u.choose("Entity > More", "New child")
	u.choose("ViewBar > Stamp", "coin.toml")
	u.ClickAt(u.at(30, 30))
	u.ClickAt(u.at(90, 30))
	equal(t, "whether both are in it", u.has("Level/Entity/coin") && u.has("Level/Entity/coin2"), true)
}

func TestSpreadingKeepsToWholeUnits(t *testing.T) {
	u := editWith(t, "\n[[entity]]\npath = \"Level/Coin4\"\nprefab = \"coin.toml\"\nTransform.position = [50, 100]\n")
	u.find("coin")
	u.choose("ViewBar > Arrange", "Spread across")
	equal(t, "the second", u.body("Level/Coin2").Position.X, -117)
	equal(t, "the third", u.body("Level/Coin3").Position.X, -33)
}

func TestTheToolbarIsAsItWasAfterARun(t *testing.T) {
	u := edit(t)
	run, save := u.box("Toolbar > Run"), u.box("Toolbar > Save")
	u.Tap("F5")
	u.Step(2)
	u.look()
	u.Tap("F5")
	equal(t, "the button that plays", u.box("Toolbar > Run"), run)
	equal(t, "the button that saves", u.box("Toolbar > Save"), save)
}

func TestTheRightButtonOpensAFilesMenu(t *testing.T) {
	u := edit(t)
	u.Move(u.box("Files > flag.toml").Center())
	u.look()
	u.Tap("MouseButtonRight")
	u.click(`Menu > "Open"`)
	u.sees("Toolbar > File", "flag.toml")
}

func TestSavingPrefabsLeavesTheBrowserAndKeepsTheFolder(t *testing.T) {
	u := edit(t)
	u.choose("Files > Kind", "Images")
	u.pick("Rock")
	u.control("P")
	u.answer("props/rock")
	u.sees("Files", "Images|tiles")
	u.pick("Lamp")
	u.control("P")
	u.sees("Menu", "props/lamp.toml")
}

func TestANewComponentIsOpenAndInView(t *testing.T) {
	u := edit(t)
	u.pick("Crate")
	for _, name := range []string{"Light", "Timer", "Particles"} {
		u.click("Cards > Add")
		u.look()
		u.Type(name)
		u.Tap("Enter")
		u.look()
		u.look()
		if card := u.look().Place("Cards > " + name + " > Head"); !u.look().Place("Components").Contains(card.Center()) {
			t.Errorf("the head of %s is out of sight, at %v", name, card)
		}
	}
	u.sees("Cards > Particles", "limit")
	_, slides := u.look().Box("Cards > Particles > limit > Slider")
	equal(t, "whether a range of a million has a slider", slides, false)
}

func TestFaultsListCausesAndPlayingSaysWhatTheFileLacks(t *testing.T) {
	u := editWith(t, "")
	u.control("O")
	u.answer("guard")
	for range 50 {
		u.look()
	}
	u.sees("List", "Guard is waiting: it needs a Hunt on an entity above|     1 more waits for other systems")
	u.find("nobody")
	u.click("List > System 0")
	u.sees("Rows", "guard")
	u.Tap("F5")
	u.sees("Notice", "guard.toml needs a Hunt above it")
	u.Tap("F5")
	u.holding("LeftShift", func() { u.Tap("F5") })
	u.sees("Notice", "F5 stops")
}

func TestEachStepOfWiringSaysWhatItAsks(t *testing.T) {
	u := edit(t)
	u.pick("Crate")
	u.control("K")
	u.sees("Menu", "Connect which action?")
	u.click(`Menu > "Entered"`)
	u.sees("Menu", "Entered goes to which entity?")
	u.click(`Menu > "Itself"`)
	u.sees("Menu", "Entered calls which method?")
	u.click(`Menu > "Stop"`)
	u.savesWith("from = \"Level/Crate:Collider.Entered\"\nto = \"Level/Crate:Drift.Stop\"\n")
}

func TestTheNextRunFinishesASaveThatWasCutShort(t *testing.T) {
	t.Parallel()
	for _, flag := range []string{"--edit", "--inspect"} {
		dir := copyLevel(t)
		u := start(t, config(), dir, "--edit", "--root", dir)
		u.pick("Crate")
		u.control("Up")
		copies, _ := filepath.Glob(filepath.Join(dir, ".unsaved", "main.toml.*"))
		if len(copies) != 1 {
			t.Fatalf("the copies are %q", copies)
		}
		if err := os.WriteFile(filepath.Join(dir, ".unsaved", "saving"), []byte(".unsaved/"+filepath.Base(copies[0])), 0o600); err != nil {
			t.Fatal(err)
		}
		next := start(t, config(), dir, flag, "--root", dir)
		equal(t, "the crate's position under "+flag, next.body("Level/Crate").Position, pixel.V(200, 101))
		equal(t, "whether the log tells", strings.Contains(next.Log(), "finished the save of main.toml"), true)
	}
}

func TestTheStampShowsWhatItWouldPlace(t *testing.T) {
	u := edit(t)
	u.choose("ViewBar > Stamp", "coin.toml")
	u.Move(u.at(60, 300))
	picture := u.Picture()
	isGreen := func(x, y float64) bool {
		p := u.at(x, y)
		c := picture.RGBAAt(int(p.X), picture.Rect.Dy()-1-int(p.Y))
		return c.G > 130 && c.R < 70 && c.B < 70
	}
	equal(t, "whether the coin's corner shows", isGreen(48, 312), true)
	equal(t, "whether it shows beyond its size", isGreen(38, 312), false)
}

func TestNewEntitiesStaySelectedAsEachIsNamed(t *testing.T) {
	u := edit(t)
	for _, name := range []string{"Church", "Lake", "Wood"} {
		u.pick("Level")
		u.choose("Entity > More", "New child")
		u.control("S")
		u.enter("Top > Name", name)
		u.selects(name)
	}
}
