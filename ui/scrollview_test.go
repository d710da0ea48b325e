package ui_test

import (
	"fmt"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ui"
)

// buttons returns ten buttons, 400 pixels high together in a column with no gap.
func buttons(parent string) (lines string) {
	for i := range 10 {
		lines += fmt.Sprintf("\n%s/%d: Button.style = 'danger'; Size.height = 40; Spy = {}", parent, i)
	}
	return lines
}

func list(t *testing.T) (*game, *ui.ScrollViewSystem) {
	t.Helper()
	g := start(t, `V: ScrollView = {}; Column.gap = 0; Size = { width = 200, height = 100 }; Anchor.at = "top_left"`+buttons("V"))
	return g, get[*ui.ScrollViewSystem](g, "V")
}

func TestTheWheelScrollsAsFarAsTheContentGoes(t *testing.T) {
	t.Parallel()
	g, view := list(t)
	equal(t, "MaxOffset", view.MaxOffset(), pixel.V(0, 300))
	g.Move(pixel.V(50, 250))
	for _, step := range [][2]float64{{1, 0}, {-1, 48}, {-99, 300}, {1, 252}} {
		g.Scroll(step[0])
		g.Step(1)
		equal(t, "the offset", view.Offset.Y, step[1])
	}
	g.clickAt(pixel.V(50, 295))
	g.want("6 clicked")
}

func TestWhatIsScrolledOutIsNeitherDrawnNorHit(t *testing.T) {
	t.Parallel()
	g, _ := list(t)
	below := g.rect("3").Center()
	g.wantColor(below, black)
	g.clickAt(below)
	g.want("")
	get[ui.Widget](g, "3").Reveal()
	g.wantRect("3", 0, 200, 188, 240)
}

func TestTheScrollBarCanBeDragged(t *testing.T) {
	t.Parallel()
	g, view := list(t)
	g.drag(pixel.V(194, 290), pixel.V(100, 255))
	equal(t, "the offset", view.Offset.Y, 150)
	g.clickAt(pixel.V(194, 202))
	equal(t, "the offset", view.Offset.Y, 300)
	g.want("")
}

func TestAScrollViewFollowsTheKeys(t *testing.T) {
	t.Parallel()
	g, view := list(t)
	for _, step := range []struct {
		key    string
		offset float64
	}{{"Tab", 0}, {"Down", 0}, {"Down", 20}, {"PageDown", 110}, {"AxisRightY+", 20}, {"Up", 20}, {"Up", 0}, {"Up", 300}} {
		g.tap(step.key)
		equal(t, "the offset after "+step.key, view.Offset.Y, step.offset)
	}
}

func TestAScrollViewShrinksSoThatItsPopupFits(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: WindowStack = {}
		UI/A: Window = { layer = "popup", show_at_start = true, focus = "Ok" }
		UI/A/V: ScrollView = {}; Column.gap = 0`+buttons("UI/A/V")+`
		UI/A/Ok: Button = {}`)
	g.wantRect("Ok", 84, 40, 316, 76)
	g.tap("PageDown")
	g.wantRect("Ok", 84, 40, 316, 76)
	if get[*ui.ScrollViewSystem](g, "V").Offset.Y == 0 {
		t.Error("PageDown did not scroll the list")
	}
}

func TestAWindowThatIsTooHighForTheScreenScrolls(t *testing.T) {
	t.Parallel()
	for _, layer := range []string{"popup", "fullscreen", "overlay"} {
		g := start(t, "UI: WindowStack = {}\nUI/A: Window.layer = '"+layer+"'"+buttons("UI/A"))
		onScreen := func(name string) {
			t.Helper()
			r := g.rect(name)
			equal(t, layer+": the part of "+name+" that shows", r.Intersect(g.rect("A")), r)
		}
		g.show("A")
		onScreen("0")
		g.tap("Up")
		onScreen("9")
		g.Move(pixel.V(200, 150))
		g.Scroll(99)
		g.Step(1)
		onScreen("0")
		g.tap("PageDown", "PageDown")
		onScreen("9")
		g.close("A")
		g.show("A")
		onScreen("0")
	}
}

func TestASidewaysScrollView(t *testing.T) {
	t.Parallel()
	g := start(t, `
		V: ScrollView = { vertical = false, horizontal = true }; Anchor.at = "fill"
		V/Wide: Size = { width = 1000, height = 50 }`)
	g.Move(pixel.V(50, 250))
	g.Scroll(-1)
	g.Step(1)
	g.wantRect("Wide", -48, 250, 952, 300)
	g.clickAt(pixel.V(398, 5))
	g.wantRect("Wide", -600, 250, 400, 300)
}
