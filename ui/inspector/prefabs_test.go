package inspector_test

import (
	"strings"
	"testing"

	"github.com/faiface/pixel"
)

func (u *user) answer(text string) {
	u.t.Helper()
	u.look()
	u.control("A")
	u.Type(text)
	u.Tap("Enter")
}

func TestCopyCutAndPasteGoThroughTheClipboard(t *testing.T) {
	u := open(t)
	u.pick("Shed")
	u.control("C")
	equal(t, "the clipboard", u.Clipboard(), "[[entity]]\npath = \"Shed\"\nKit = {}\n")
	u.control("V")
	u.control("V")
	equal(t, "two copies beside it", u.has("Shed2") && u.has("Shed3"), true)
	u.control("X")
	u.pick("Mouse")
	u.control("V")
	equal(t, "the cut one below the mouse", u.has("Yard/Mouse/Shed3") && !u.has("Shed3"), true)
	u.SetClipboard("a shopping list")
	u.control("V")
	u.sees("Notice", "the clipboard holds no TOML")
}

func TestSavingAPrefabAsksAgainAfterARefusal(t *testing.T) {
	u := open(t)
	u.pick("Mouse")
	u.control("P")
	u.sees("Menu", "prefabs/mouse.toml")
	u.answer("prefabs/bat")
	u.sees("Notice", "there is prefabs/bat.toml already")
	u.answer("prefabs/rodent")
	u.sees("Files", "rodent")
	u.saves("main.toml", "alias = \"mouse\"\n", "prefab = \"prefabs/rodent.toml\"\nalias = \"mouse\"\n", "Shape.size = [60, 60]\nDrift = {}\n", "")
	equal(t, "the prefab", u.file("prefabs/rodent.toml"), "[root]\nTransform = {}\nShape.size = [60, 60]\nDrift = {}\n")
}

func TestTheMenuAppliesRevertsAndUnpacks(t *testing.T) {
	u := open(t)
	u.pick("Owl")
	do := func(item string) {
		u.choose("Entity > More", "Prefab…")
		u.click(`Menu > "` + item + `"`)
	}
	do("Revert all overrides")
	equal(t, "the owl's speed", u.speed("Yard/Owl"), 5)
	u.control("Z")
	do("Apply all overrides")
	equal(t, "the bat's speed", u.speed("Yard/Bat"), 7)
	do("Make a variant…")
	u.look()
	u.Tap("Enter")
	u.sees("Files", "bat_variant")
	do("Unpack")
	u.control("S")
	equal(t, "the wing is in the scene", strings.Contains(u.file("main.toml"), `path = "Yard/Owl/Wing"`), true)
}

func TestTheBrowserRenamesAFileAndDropsAnImage(t *testing.T) {
	u := open(t)
	u.click(`Prefabs > "bat"`)
	u.choose("Files > More", "Rename or move…")
	u.answer("animals/flier")
	u.choose("Files > Kind", "Images")
	u.drag(u.box(`Images > "dot"`).Center(), u.box(row("Shed")).Center())
	u.saves("main.toml", "prefabs/bat", "animals/flier", "prefabs/bat", "animals/flier",
		"Kit = {}\n", "Kit = {}\n\n[[entity]]\npath = \"Shed/dot\"\nTransform = {}\nSprite.image = \"dot.png\"\n")
}

func TestWiringWithoutTyping(t *testing.T) {
	u := open(t)
	u.pick("Owl")
	u.choose("Hunt > Connect", "Caught")
	u.click(`Menu > "Pick with a click…"`)
	u.pick("Mouse")
	u.click(`Menu > "Stop"`)
	u.control("K")
	u.click(`Menu > "Caught"`, `Menu > "Bat"`, `Menu > "SetEnabled(false)"`)
	u.sees("Hunt", "SetEnabled(false)")
	u.click("Hunt > Disconnect")
	u.saves("main.toml", "Drift.Stop\"\n", "Drift.Stop\"\n\n[[connect]]\nfrom = \"Yard/Owl:Hunt.Caught\"\nto = \"Yard/Bat:Transform.SetEnabled\"\narg = false\n")
}

func TestTheDotOnAnArrowDisconnects(t *testing.T) {
	u := open(t)
	u.pick("Bat")
	from, to := u.look().OnScreen(pixel.V(100, 100)), u.look().OnScreen(pixel.V(600, 200))
	u.ClickAt(pixel.Lerp(from, to, 0.5).Sub(from.To(to).Unit().Normal().Scaled(12)))
	u.click(`Menu > "Disconnect"`)
	u.saves("main.toml", "\n[[connect]]\nfrom = \"Yard/Bat:Hunt.Caught\"\nto = \"Yard/Mouse:Drift.Stop\"\n", "")
}

func TestAClickOnAFaultGoesToTheCulprit(t *testing.T) {
	u := open(t)
	u.pick("Mouse")
	u.choose("Transform > More", "Remove")
	u.pick("Shed")
	u.click("ShowFaults")
	u.sees("Faults", "/Yard/Mouse: Drift would wait")
	u.click("Faults > System 0")
	u.sees("Entity > Name", "Bat")
	u.click(`Faults > Fault 2`)
	u.sees("Entity > Name", "Mouse")
}

func TestAFaultInAnotherFileOpensThat(t *testing.T) {
	t.Parallel()
	dir := copyGame(t)
	(&user{t: t, dir: dir}).write("cave.toml", "[[entity]]\npath = \"Rock\"\n\n[[entity]]\npath = \"Moss\"\nDrift = {}\n")
	u := start(t, config(), dir, "--edit", "--root", dir)
	u.sees("Faults", "cave.toml:6:1: /Moss: Drift would wait")
	u.click("Faults > Fault 0")
	u.sees("Entity > Name", "Moss")
}
