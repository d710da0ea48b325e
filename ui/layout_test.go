package ui_test

import (
	"fmt"
	"testing"

	"github.com/faiface/pixel"
)

const box = "Size = { width = 40, height = 20 }"

func TestAnchorsFollowAResize(t *testing.T) {
	t.Parallel()
	for at, share := range map[string]pixel.Vec{
		"bottom_left": {}, "bottom": {X: 0.5}, "bottom_right": {X: 1},
		"left": {Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
		"top_left": {Y: 1}, "top": {X: 0.5, Y: 1}, "top_right": {X: 1, Y: 1},
	} {
		g := start(t, fmt.Sprintf("A: Anchor = { at = %q, margin = 10, offset = [1, 2] }; %s", at, box))
		for _, size := range []pixel.Vec{pixel.V(400, 300), pixel.V(1000, 100)} {
			g.resize(size.X, size.Y)
			corner := size.Sub(pixel.V(60, 40)).ScaledXY(share).Add(pixel.V(11, 12))
			equal(t, at, g.rect("A"), pixel.R(0, 0, 40, 20).Moved(corner))
		}
	}
}

func TestStretchedAnchorsNest(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Bar: Anchor = { at = "bottom", stretch = true, margin = 10 }; Size.height = 50
		Bar/Inside: Anchor = { at = "fill", margin = 5 }`)
	g.wantRect("Inside", 15, 15, 385, 55)
	g.resize(600, 400)
	g.wantRect("Inside", 15, 15, 585, 55)
}

func TestRowsAndColumns(t *testing.T) {
	t.Parallel()
	for flow, corners := range map[string][2]pixel.Vec{
		`Row = {}`: {{Y: 140}, {X: 48, Y: 140}},
		`Row = { justify = "end", align = "start", gap = 10 }`: {{X: 310, Y: 280}, {X: 360, Y: 280}},
		`Row = { justify = "center", align = "end", gap = 0 }`: {{X: 160}, {X: 200}},
		`Row = { justify = "stretch", padding = 10 }`:          {{X: 10, Y: 140}, {X: 350, Y: 140}},
		`Column = {}`: {{Y: 280}, {Y: 252}},
		`Column = { justify = "end", align = "end", padding = 5 }`:   {{X: 355, Y: 33}, {X: 355, Y: 5}},
		`Column = { justify = "center", align = "center", gap = 0 }`: {{X: 180, Y: 150}, {X: 180, Y: 130}},
		`Panel = {}`: {{X: 16, Y: 264}, {X: 16, Y: 234}},
	} {
		// A plain group, an inactive child and an anchored one take no room.
		g := start(t, "F: Anchor.at = 'fill'; "+flow+"\nF/A: "+box+"\nF/Off: enabled = false; "+box+"\nF/Pin: Anchor = {}\nF/Group\nF/Group/B: "+box)
		equal(t, flow, [2]pixel.Vec{g.rect("A").Min, g.rect("B").Min}, corners)
		equal(t, "the inactive box", g.rect("Off"), pixel.Rect{})
	}
}

func TestGrowSharesWhatIsLeft(t *testing.T) {
	t.Parallel()
	g := start(t, `
		R: Anchor.at = "fill"; Row = { gap = 0, align = "stretch" }
		R/Fixed: Size.width = 100
		R/One: Size.grow = 1
		R/Two: Size.grow = 2`)
	g.wantRect("One", 100, 0, 200, 300)
	g.wantRect("Two", 200, 0, 400, 300)
	g.resize(700, 100)
	g.wantRect("Two", 300, 0, 700, 100)
}

func TestWhatAMaxWidthLeavesGoesToTheOthersThatGrow(t *testing.T) {
	t.Parallel()
	g := start(t, `
		R: Anchor.at = "fill"; Row = { gap = 0, align = "stretch" }
		R/Capped: Size = { grow = 1, max_width = 50 }
		R/Rest: Size.grow = 1`)
	g.wantRect("Rest", 50, 0, 400, 300)
}

func TestAGridHasAsManyColumnsAsFit(t *testing.T) {
	t.Parallel()
	lines := `G: Anchor.at = "fill"; Grid = { cell_width = 100, gap = 20 }`
	for i := range 5 {
		lines += fmt.Sprintf("\nG/%d: Size.height = 30", i)
	}
	g := start(t, lines)
	g.wantRect("2", 280, 270, 400, 300)
	g.wantRect("4", 140, 220, 260, 250)
	g.resize(220, 300)
	g.wantRect("4", 0, 170, 100, 200)
}

func TestAScreenOfNoSizeBreaksNothing(t *testing.T) {
	t.Parallel()
	g := start(t, menus+"UI/A/F: TextField.text = 'text'\nUI/A/S: Slider = {}\nUI/A/G: Grid = {}; ScrollView = {}\nUI/A/G/L: Label.text = 'two words'")
	g.show("A")
	before := g.rect("L")
	g.resize(1, 1)
	g.tap("Tab", "Down", "PageDown")
	g.Picture()
	g.resize(400, 900)
	equal(t, "the label's size", g.rect("L").Size(), before.Size())
}

func TestWidgetsThatRunOffTheScreenStartAnotherColumn(t *testing.T) {
	t.Parallel()
	g := start(t, `
		A: Size = { width = 100, height = 120 }
		B: Size = { width = 50, height = 120 }
		C: Size = { width = 60, height = 120 }
		C/Ok: Button = {}; Spy = {}
		D: Size = { width = 60, height = 120 }`)
	g.wantRect("B", 16, 34, 66, 154)
	g.wantRect("C", 126, 164, 186, 284)
	g.wantRect("D", 126, 34, 186, 154)
	g.click("Ok")
	g.want("Ok clicked")
}
