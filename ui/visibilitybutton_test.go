package ui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

const groups = `
Game: Ear = {}
Bar: Row = {}; Anchor.at = "bottom"
Bar/Toggle: Button = {}; VisibilityButton.targets = ["/Group", "/Group"]
Bar/Close: Button = {}; VisibilityButton = { targets = ["/Group"], mode = "close" }
Bar/Show: Button = {}; VisibilityButton = { targets = ["/Group"], mode = "show" }
Bar/Reveal: Button = {}; VisibilityButton = { targets = ["/Group/D"], mode = "show" }
Bar/Swap: Button = {}; VisibilityButton.targets = ["/Group/A", "/Group/D"]
Group: Panel = {}
Group/A: Label.text = "A"
Group/B: Label.text = "B"
Group/C: Button.text = "C"; VisibilityButton = { targets = [".."], mode = "close" }; Spy = {}
Group/D: Label.text = "D"; enabled = false
Next: Label.text = "Next"
`

func (g *game) wantActive(want string) {
	g.t.Helper()
	got := ""
	for e := range g.entity("Group").Children() {
		if e.Active() {
			got += e.Name()
		}
	}
	equal(g.t, "what is active", got, want)
}

func TestVisibilityButtons(t *testing.T) {
	t.Parallel()
	for _, test := range [][2]string{
		{"Toggle", ""}, {"Toggle Toggle", "ABC"}, {"Close Close", ""}, {"Close Close Show", "ABC"}, {"Show Show", "ABC"},
		{"Reveal", "ABCD"}, {"Close Reveal", ""}, {"Close Reveal Show", "ABCD"}, {"Swap", "BCD"}, {"C", ""}, {"C Toggle", "ABC"},
	} {
		t.Run(test[0], func(t *testing.T) {
			t.Parallel()
			g := start(t, groups)
			g.click(strings.Fields(test[0])...)
			g.wantActive(test[1])
		})
	}
}

func TestAClosedGroupIsNotDrawnLaidOutOrHit(t *testing.T) {
	t.Parallel()
	g := start(t, groups)
	group, c := g.rect("Group"), g.rect("C").Center()
	g.Move(outside)
	g.Step(1)
	before := g.Picture().Pix

	g.click("C")
	g.want("C clicked")
	equal(t, "the top of what comes next", g.rect("Next").Max.Y, group.Max.Y)
	g.wantColor(c, black)
	g.clickAt(c)
	g.want(heardClick)

	g.click("Show")
	g.clickAt(outside)
	equal(t, "whether the frame is as it was", string(g.Picture().Pix) == string(before), true)
}

func TestAGroupThatIsInactiveAtLoadCanBeShown(t *testing.T) {
	t.Parallel()
	g := start(t, strings.Replace(groups, "Group: Panel = {}", "Group: Panel = {}; enabled = false", 1))
	g.wantActive("")
	g.click("Show")
	g.wantActive("ABC")
	g.entity("D").Destroy()
	g.click("Swap")
	g.wantActive("BC")
}

// Shaping text allocates, which is how this test sees it.
func TestTogglingShapesNoText(t *testing.T) {
	const count = 40
	allocations := func(widget string, rewrite bool) float64 {
		lines := "Toggle: Button = {}; VisibilityButton.targets = ['/Group']\nGroup: Size.width = 100"
		for i := range count {
			lines += fmt.Sprintf("\nGroup/%d: %s", i, widget)
		}
		g := start(t, lines)
		at := g.rect("Toggle").Center()
		var labels []*ui.LabelSystem
		if rewrite {
			labels = slices.Collect(ect.All[*ui.LabelSystem](g.World()))
		}
		texts := [2]string{"words that have to wrap!", "words that have to wrap?"}
		return testing.AllocsPerRun(5, func() {
			g.clickAt(at)
			g.clickAt(at)
			texts[0], texts[1] = texts[1], texts[0]
			for _, label := range labels {
				label.Text = texts[0]
			}
			g.Step(1)
			g.rect("Group")
		})
	}
	const label = `Label.text = "words that have to wrap"`
	bare := allocations("Size.height = 5", false)
	if shaping := allocations(label, true) - bare; shaping < count {
		t.Fatalf("shaping %d labels allocates only %v times, so this test is blind", count, shaping)
	}
	for _, widget := range []string{label, `Button.text = "b"`, `Checkbox.text = "c"`, `TextField.text = "t"`} {
		if extra := allocations(widget, false) - bare; extra >= count/2 {
			t.Errorf("toggling %d of %s allocates %v more times than bare boxes do", count, widget, extra)
		}
	}
}
