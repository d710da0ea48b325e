package inspector_test

import (
	"testing"

	"github.com/faiface/pixel"
)

func TestMovingSnapsAndKeepsToAnAxis(t *testing.T) {
	u := edit(t)
	u.holding("LeftShift", func() { u.Tap("G") })
	u.drag(u.at(0, 100), u.at(35, 125))
	u.isOneStep("[0, 100]", "[32, 128]")
	u.enter("ViewBar > Grid", "50")
	u.drag(u.at(0, 100), u.at(35, 130))
	u.isOneStep("[0, 100]", "[50, 150]")

	u.Move(u.at(0, 100))
	u.Press("MouseButtonLeft", "LeftControl", "LeftShift")
	u.Move(u.at(35, 110))
	u.Release("MouseButtonLeft", "LeftControl", "LeftShift")
	u.isOneStep("[0, 100]", "[35, 100]")

	u.click("ViewBar > Snap")
	u.Tap("W")
	arm := u.at(0, 100).Add(pixel.V(0, 50))
	u.drag(arm, arm.Add(u.at(0, 0).To(u.at(30, 20))))
	u.isOneStep("[0, 100]", "[0, 120]")

	u.Move(u.at(100, 200))
	u.Press("MouseButtonLeft")
	u.Move(u.at(150, 250))
	equal(t, "the position in a drag", u.body("Level/Coin3").Position, pixel.V(50, 150))
	u.Tap("Escape")
	u.Release("MouseButtonLeft")
	equal(t, "the position after Escape", u.body("Level/Coin3").Position, pixel.V(0, 100))
	u.savesLevel("main.toml")
}

func TestTurningAndScaling(t *testing.T) {
	u := edit(t)
	u.pick("Coin3")
	u.Tap("E")
	u.drag(u.at(100, 100), u.at(100, 180))
	u.isOneStep("[0, 100]\n", "[0, 100]\nTransform.rotation = 39\n")
	u.click("ViewBar > Snap")
	u.drag(u.at(100, 100), u.at(100, 180))
	u.isOneStep("[0, 100]\n", "[0, 100]\nTransform.rotation = 45\n")

	u.Tap("S")
	arm := u.at(0, 100).Add(pixel.V(50, 0))
	u.drag(arm, arm.Add(pixel.V(25, 9)))
	u.isOneStep("[0, 100]\n", "[0, 100]\nTransform.scale = [1.5, 1]\n")

	u.holding("LeftControl", func() { u.pick("Coin1") })
	u.drag(u.at(-50, 150), u.at(0, 200))
	u.isOneStep("[-200, 100] # by the gate\n", "[-300, 100] # by the gate\nTransform.scale = [2, 2]\n", "[0, 100]\n", "[100, 100]\nTransform.scale = [2, 2]\n")
	u.Tap("E")
	u.drag(u.at(0, 100), u.at(-100, 200))
	u.isOneStep("[-200, 100] # by the gate\n", "[-100, 0] # by the gate\nTransform.rotation = 90\n", "[0, 100]\n", "[-100, 200]\nTransform.rotation = 90\n")
}

func TestTheHandlesOfCollidersLightsAndPolygons(t *testing.T) {
	u := edit(t)
	u.pick("Crate")
	u.drag(u.at(260, 100), u.at(280, 130))
	u.isOneStep("[120, 100]\n", "[140, 100]\nCollider.offset = [10, 0]\n")
	u.holding("LeftAlt", func() { u.drag(u.at(140, 50), u.at(120, 40)) })
	u.isOneStep("[120, 100]", "[160, 120]")

	u.pick("Lamp")
	u.drag(u.at(-100, 300), u.at(-70, 300))
	u.isOneStep("radius = 100", "radius = 130")

	u.pick("Rock")
	u.drag(u.at(200, 360), u.at(220, 380))
	u.isOneStep("[0, 60]]", "[20, 80]]")
	u.drag(u.at(200, 260), u.at(200, 230))
	u.savesLevel("main.toml", "[[-60, -40], ", "[[-60, -40], [0, -70], ")
	u.Tap("MouseButtonRight")
	u.savesLevel("main.toml")
	u.Move(u.at(200, 360))
	u.Tap("MouseButtonRight")
	u.sees("Notice", "at least 3 points")
}

func TestAligningAndSpreading(t *testing.T) {
	u := edit(t)
	u.find("coin")
	u.choose("ViewBar > Arrange", "Align top")
	u.isOneStep("[-150, 60]", "[-150, 100]")
	u.choose("ViewBar > Arrange", "Spread across")
	u.isOneStep("[-150, 60]", "[-100, 60]")
	u.choose("ViewBar > Arrange", "Align centres")
	u.isOneStep("[-200, 100]", "[-100, 100]", "[-150, 60]", "[-100, 60]", "[0, 100]", "[-100, 100]")
	u.pick("Coin1")
	u.choose("ViewBar > Arrange", "Align left")
	u.sees("Notice", "at least 2")
}

func TestEachClickStampsAPrefab(t *testing.T) {
	u := edit(t)
	u.click("ViewBar > Snap")
	u.choose("ViewBar > Stamp", "coin.toml")
	u.ClickAt(u.at(30, 30))
	u.ClickAt(u.at(198, 98)) // on the crate
	u.Tap("Escape")
	u.ClickAt(u.at(-300, 400))
	equal(t, "the first", u.body("Level/coin").Position, pixel.V(32, 32))
	equal(t, "the second", u.body("Level/coin2").Position, pixel.V(192, 96))
	equal(t, "whether there is a third", u.has("Level/coin3"), false)
	u.control("Z")
	u.control("Z")
	u.savesLevel("main.toml")
}

func TestMovingARowKeepsItsPlaceInTheWorld(t *testing.T) {
	u := edit(t)
	u.pick("Coin1")
	u.holding("LeftControl", func() { u.pick("Coin3") })
	u.drag(u.box(row("Coin1")).Center(), u.box(row("Cart")).Center())
	u.control("S")
	saved := start(t, config(), u.dir, "--root", u.dir)
	for _, game := range []*user{u, saved} {
		equal(t, "the first's matrix", game.body("Level/Cart/Coin1").Matrix(), pixel.IM.Moved(pixel.V(-200, 100)))
		equal(t, "the second's matrix", game.body("Level/Cart/Coin3").Matrix(), pixel.IM.Moved(pixel.V(0, 100)))
	}
	u.control("Z")
	u.savesLevel("main.toml")

	u.drag(u.box(row("Load")).Center(), u.box(row("Level")).Center())
	equal(t, "the load's place", u.body("Level/Load").Matrix(), pixel.Matrix{0, 2, -2, 0, -20, 400})
}
