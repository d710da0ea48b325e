package ui_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/ui"
)

// Bin takes only words.
type Bin struct{}

func (Bin) System() BinSystem { return BinSystem{} }

type BinSystem struct{ traced[Bin] }

func (s *BinSystem) OnDrop(word string) { s.note("took %s", word) }

const popupWindow = "UI: WindowStack = {}\nUI/W: Window = { layer = 'popup', show_at_start = true }\n"

func TestDragAndDrop(t *testing.T) {
	t.Parallel()
	g := start(t, popupWindow+`
		UI/W/One: prefab = "row.toml"; Slot.item = 1
		UI/W/Two: prefab = "row.toml"; Slot.item = 2
		UI/W/None: prefab = "row.toml"
		UI/W/Bin: Button = {}; DropTarget = {}; Bin = {}`)
	g.Step(1)
	ended := ""
	get[*ui.DraggableSystem](g, "One").Ended.Subscribe(nil, func(taken bool) { ended += fmt.Sprint(taken, " ") })
	centre := func(name string) pixel.Vec { return g.rect(name).Center() }
	g.forget()
	for _, c := range [][3]string{{"One", "Two", "Two took 1"}, {"Two", "One", ""}, {"None", "Two", ""}, {"One", "Bin", ""}} {
		g.drag(centre(c[0]), centre(c[1]))
		g.want(c[2])
	}
	g.drag(centre("One"), centre("One").Add(pixel.V(3, 0)))
	g.want("One clicked")
	g.drag(centre("One"), centre("Two"), centre("One"))
	g.want("")

	g.tap("ButtonX", "ButtonDpadDown", "ButtonDpadDown", "ButtonA")
	g.want("None took 1")
	g.tap("Up", "Up", "ButtonX", "ButtonB")
	equal(t, "after B, the window is shown", g.window("W").IsShown(), true)
	equal(t, "how its drags ended", ended, "true false false true false ")
}

func TestDropdown(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Pick: Dropdown.options = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"]
		Under: Button.text = "Under"; Spy = {}
		Ear: Ear = {}`)
	pick, changes := get[*ui.DropdownSystem](g, "Pick"), ""
	pick.Changed.Subscribe(nil, func(i int) { changes += fmt.Sprint(i, " ") })
	option := func(place float64) pixel.Vec { return g.rect("Pick").Center().Sub(pixel.V(0, 36*(place+1))) }
	g.click("Pick")
	g.wantColor(option(0).Add(pixel.V(15, 0)), 0x4a6cf0ff)
	g.clickAt(option(1))
	g.drag(g.rect("Pick").Center(), option(2))
	g.click("Pick")
	g.Scroll(-9)
	g.clickAt(option(0))
	g.click("Pick")
	g.clickAt(pixel.V(390, 10))
	g.click("Pick")
	g.tap("Down", "Down", "Escape")
	g.tap("Enter", "PageDown", "Down", "Up", "ButtonA")
	equal(t, "the changes", changes, "1 2 4 8 ")
	equal(t, "it is open", pick.IsOpen(), false)
	g.want("")
}

func TestATooltipShowsForThePointerAndTheFocus(t *testing.T) {
	t.Parallel()
	g := start(t, `
		A: Anchor.at = "center"; Button.text = "A"; Tooltip = { text = "A long note", delay = "100ms" }
		B: Anchor.at = "bottom_right"; Label.text = "B"; Tooltip = { text = "A long note", delay = 0 }`)
	belowA, aboveB := g.rect("A").Center().Sub(pixel.V(0, 27)), pixel.V(395, g.rect("B").Max.Y+9)
	shows := func(at pixel.Vec) bool { return g.colorAt(at) == 0x202636ff }
	g.Move(g.rect("A").Center())
	g.Step(3)
	equal(t, "at once it shows", shows(belowA), false)
	g.Step(5)
	equal(t, "after the delay it shows", shows(belowA), true)
	g.Move(g.rect("B").Center())
	g.Step(1)
	equal(t, "the first shows still", shows(belowA), false)
	equal(t, "a label's shows, on the screen", shows(aboveB), true)
	g.tap("Tab")
	g.Step(7)
	equal(t, "for the focus it shows", shows(belowA) && !shows(aboveB), true)
}

func TestHover(t *testing.T) {
	t.Parallel()
	g := start(t, popupWindow+`
		UI/W/First: Button.text = "First"
		UI/W/Card: Hover = {}
		UI/W/Card/Buy: Button.text = "Buy"`)
	g.Step(1)
	hover, told := get[*ui.HoverSystem](g, "Card"), ""
	hover.Entered.Subscribe(nil, func(struct{}) { told += "+" })
	hover.Exited.Subscribe(nil, func(struct{}) { told += "-" })
	for _, name := range []string{"Buy", "Buy", "First"} {
		g.Move(g.rect(name).Center())
		g.Step(1)
	}
	equal(t, "the pointer told", told, "+-")
	g.tap("ButtonDpadDown")
	equal(t, "with the focus it is over", hover.IsOver(), true)
	g.close("W")
	equal(t, "all told", told, "+-+-")
}

func TestFollow(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Cam: Transform.position = [100, 0]; Camera.zoom = 2
		Other: Button.text = "In the column"
		Bat: Transform.position = [120, 10]
		Bat/Bar: Follow.offset = [0, 5]; Size = { width = 40, height = 6 }
		Bat/Bar/Fill: ProgressBar = {}; Anchor.at = "fill"
		Arrow: Follow = { target = "/Bat", on_screen = true }; Size = { width = 10, height = 10 }`)
	g.wantRect("Fill", 220, 177, 260, 183)
	get[*builtin.TransformSystem](g, "Bat").Position.X = 900
	g.Step(1)
	g.wantRect("Bar", 1780, 177, 1820, 183)
	g.wantRect("Arrow", 390, 165, 400, 175)
	g.entity("Bat").Destroy()
	g.Step(1)
	equal(t, "with no target, it is on the screen", g.rect("Arrow").Max.X > 0, false)
}

func TestRichText(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Bag: Bag = {}
		T: Anchor.at = "center"; RichText = { markup = "[color=red]█[color=blue]█[/color]█[/color][icon=dot]", icons.dot = "wide.png", size = 40, speed = 20 }
		Chat: RichText = {}; Binding = { source = "/Bag", value = "Bag.Name", format = "[color=red]%s[/color] joins" }`)
	text, finished := get[*ui.RichTextSystem](g, "T"), 0
	text.Finished.Subscribe(nil, func(struct{}) { finished++ })
	colors := func() (letters string) { // from left to right
		frame := g.Picture()
		for x := range 400 {
			c := frame.RGBAAt(x, 150)
			letter := map[[3]uint8]string{{255}: "r", {0, 255}: "g", {0, 0, 255}: "b"}[[3]uint8{c.R, c.G, c.B}]
			if !strings.HasSuffix(letters, letter) {
				letters += letter
			}
		}
		return letters
	}
	for _, want := range []string{"", "r", "rb", "rbr", "rbrg"} {
		equal(t, "the colours", colors(), want)
		g.Step(3)
	}
	text.SetText("[color=red]█")
	text.Skip()
	equal(t, "the colours of plain text", colors(), "")
	equal(t, "the times that it finished", finished, 2)

	get[*BagSystem](g, "Bag").Name.Set("[icon=x][")
	equal(t, "what a player typed", get[*ui.RichTextSystem](g, "Chat").Markup, "[color=red][[icon=x][[[/color] joins")
	wantFault(t, `T: RichText.markup = "[b]x"`, "cannot read the tag [b]")
	wantFault(t, `T: RichText.markup = "a[0"`, `the tag at "[0" has no "]"`)
	wantFault(t, `T: RichText = { markup = "[icon=cion]", icons.coin = "wide.png" }`, `icons has no "cion"; did you mean "coin"?`)
}

func TestAWindowInAPlayersPrefabPausesTheLevel(t *testing.T) {
	t.Parallel()
	for _, level := range []string{"Level:  ", "S: LayerStack = {}\nS/Level: Layer = {}"} {
		path := strings.TrimSpace(strings.Split(level[strings.LastIndex(level, "\n")+1:], ":")[0])
		g := start(t, strings.ReplaceAll(strings.Replace(level, ":  ", "", 1)+`
			@/Hero: WindowStack = {}; Ear = {}
			@/Hero/Bag: Window = { layer = "popup", hotkeys = ["I"], pauses = ["Level"], transition = "50ms" }
			@/Hero/Bag/Ok: Button.text = "Ok"; CloseButton = {}`, "@", path))
		updates := func() int {
			before := get[*EarSystem](g, "Hero").Updates
			g.Step(5)
			return get[*EarSystem](g, "Hero").Updates - before
		}
		g.tap("I")
		equal(t, "the updates while it is up", updates(), 0)
		prefab.SaveGame(g.World(), "slot", nil)
		g.Step(1)
		equal(t, "loading", prefab.LoadGame(g.World(), "slot"), nil)
		equal(t, "the updates after a restore", updates(), 0)
		g.tap("Enter")
		g.Step(5)
		equal(t, "the updates once it is closed", updates(), 5)
		equal(t, "it runs", ect.IsRunning(g.window("Bag")) && !g.window("Bag").IsShown(), true)
	}
}
