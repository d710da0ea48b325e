package inspector_test

import (
	"strings"
	"testing"

	"github.com/faiface/pixel"
)

func TestABoxSelectsWhatIsInItAndLeavesTheMap(t *testing.T) {
	u := edit(t)
	u.drag(u.at(-260, 10), u.at(-100, 150)) // It starts on the map.
	u.selects("Coin1 Coin2")
	u.holding("LeftShift", func() { u.drag(u.at(-40, 50), u.at(40, 150)) })
	u.selects("Coin1 Coin2 Coin3")
	u.holding("LeftControl", func() { u.ClickAt(u.at(-150, 60)) })
	u.holding("LeftShift", func() { u.ClickAt(u.at(200, 100)) })
	u.selects("Coin1 Coin3 Crate")
	u.savesLevel("main.toml")

	u.drag(u.at(0, 100), u.at(10, 80))
	u.isOneStep("[-200, 100]", "[-190, 80]", "[0, 100]", "[10, 80]", "[200, 100]", "[210, 80]")
	u.ClickAt(u.at(0, 100))
	u.selects("Coin3")
	u.Tap("Escape")
	u.selects("")
}

func TestRowsAreSelectedWithShiftAndCtrl(t *testing.T) {
	u := edit(t)
	u.pick("Coin1")
	u.holding("LeftShift", func() { u.pick("Crate") })
	u.holding("LeftControl", func() { u.click(row("Coin2"), row("Rock")) })
	u.selects("Coin1 Coin3 Crate Rock")
	u.Tap("Delete")
	equal(t, "the tree", u.read("Rows"), "Level|Map|Camera|Coin2|Lamp|Cart|Load|Score")
	u.control("Z")
	u.savesLevel("main.toml")
}

func TestEnterSelectsEveryMatchAndCtrlArrowNudges(t *testing.T) {
	u := edit(t)
	u.find("coin")
	u.selects("Coin1 Coin2 Coin3")
	u.control("Right")
	u.isOneStep("[-200, 100]", "[-199, 100]", "[-150, 60]", "[-149, 60]", "[0, 100]", "[1, 100]")

	u.find("coin3")
	u.Press("LeftControl", "LeftShift", "Down", "Down", "Down") // The key repeats.
	u.Release("Down", "LeftShift", "LeftControl")
	u.isOneStep("[0, 100]", "[0, 52]")

	u.find("cart")
	u.click("Tree > Clear")
	u.holding("LeftControl", func() { u.pick("Load") })
	u.control("Up")
	u.isOneStep("[0, 400]", "[0, 401]") // The load rides along.
	u.pick("Load")
	u.control("Up")
	u.isOneStep("[0, 10]", "[0.5, 10]") // one unit of the world
}

func TestANudgeWritesNothingOfWhatGameplayDid(t *testing.T) {
	t.Parallel()
	dir := copyLevel(t)
	u := start(t, config(), dir, "--inspect", "--root", dir)
	u.Step(30)
	u.find("crate")
	u.control("Up")
	equal(t, "the position", u.body("Level/Crate").Position, pixel.V(230, 101))
	u.isOneStep("[200, 100]", "[200, 101]")
}

func TestLocks(t *testing.T) {
	u := edit(t)
	u.ClickAt(u.at(-100, -50))
	u.selects("")
	u.find("map")
	u.control("Right")
	u.sees("Notice", "Map is locked")
	u.control("L")
	u.drag(u.at(-100, -50), u.at(-70, -50))
	u.isOneStep("Transform = {}", "Transform = { position = [30, 0] }")

	u.find("level")
	u.control("L")
	u.control("A")
	u.selects("")
}

func TestSharedFieldsAreEditedTogether(t *testing.T) {
	u := edit(t)
	u.find("coin")
	u.sees("Top", "3 entities")
	equal(t, "the speed", u.read("speed > Value"), "mixed")
	equal(t, "the rotation", u.read("rotation > Value"), "0")
	u.enter("position > y", "80")
	equal(t, "the position", u.read("position > x")+" "+u.read("position > y"), "mixed 80")
	u.isOneStep("[-200, 100]", "[-200, 80]", "[-150, 60]", "[-150, 80]", "[0, 100]", "[0, 80]")

	u.enter("speed > Value", "9")
	equal(t, "the speed", u.read("speed > Value"), "9")
	u.isOneStep("by the gate\n", "by the gate\nHunt.speed = 9\n", "speed = 7", "speed = 9", "[0, 100]\n", "[0, 100]\nHunt.speed = 9\n")
	u.enter("speed > Value", "-1")
	u.savesLevel("main.toml")

	label := u.box("rotation > Label").Center()
	u.drag(label, label.Add(pixel.V(30, 0)))
	equal(t, "a dragged rotation", u.body("Level/Coin1").Rotation, 30)
	u.control("Z")
	equal(t, "the rotation after undo", u.body("Level/Coin1").Rotation, 0)

	u.click("Tree > Clear")
	u.holding("LeftControl", func() { u.pick("Crate") })
	_, shown := u.look().Box("Cards > Drift")
	equal(t, "whether a component shows that only one has", shown, false)
}

func TestAComponentIsAddedToAllAndRemovedFromAll(t *testing.T) {
	u := edit(t)
	u.find("coin")
	u.click("Cards > Add")
	u.Type("Drift")
	u.Tap("Enter")
	u.savesLevel("main.toml", "by the gate\n", "by the gate\nDrift = {}\n", "speed = 7\n", "speed = 7\nDrift = {}\n", "[0, 100]\n", "[0, 100]\nDrift = {}\n")
	u.choose("Drift > More", "Remove")
	u.savesLevel("main.toml")
}

func TestADragFromAWidgetIsABox(t *testing.T) {
	u := edit(t)
	widget := u.look().OnScreen(pixel.V(50, 40))
	u.drag(widget, u.at(-100, 150))
	u.selects("Coin1 Coin2")
	u.ClickAt(widget)
	u.selects("Score")
}

func TestTooManyRowsOfALargeFileAreRefusedAtOnce(t *testing.T) {
	t.Parallel()
	u := &user{t: t, dir: copyLevel(t)}
	u.write("main.toml", u.file("main.toml")+"# "+strings.Repeat("x", 12<<20)+"\n")
	u = start(t, config(), u.dir, "--edit", "--root", u.dir)
	u.pick("Coin1")
	u.holding("LeftShift", func() { u.pick("Coin3") })
	u.drag(u.box(row("Coin1")).Center(), u.box(row("Cart")).Center())
	u.sees("Notice", "select at most 2")
}
