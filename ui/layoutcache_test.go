package ui_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ui"
)

// shop is a scroll view in a window, with three widgets in each row.
func shop(rows int) string {
	var lines strings.Builder
	lines.WriteString("UI: WindowStack = {}\nUI/Hud: Window = {}\nUI/Hud/List: ScrollView = {}\n")
	for i := range rows {
		fmt.Fprintf(&lines, "UI/Hud/List/R%[1]d: Row = {}\nUI/Hud/List/R%[1]d/Name: Label.text = 'Item %[1]d'\nUI/Hud/List/R%[1]d/Buy: Button.text = 'Buy'\n", i)
	}
	return lines.String()
}

func BenchmarkTickOf1000Widgets(b *testing.B) {
	g := apptest.Start(b, config(shop(333), &trace{}))
	view := apptest.System[ui.Widget](g, "UI/Hud/List")
	for _, c := range []struct {
		name string
		do   func()
	}{
		{"idle", func() {}},
		{"layout", func() { view.Rect() }},
		{"move", func() { g.Move(pixel.V(float64(30+g.World().Tick()%2), 200)) }},
		{"key", func() { g.Tap("W") }},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c.do()
				g.Step(1)
			}
		})
	}
}

// It is not parallel, since it counts the allocations of the whole process.
func TestLayingOutAllocatesNothing(t *testing.T) {
	g := start(t, shop(10))
	view := get[ui.Widget](g, "List")
	equal(t, "the allocations", testing.AllocsPerRun(10, func() {
		view.Reveal()
		view.Rect()
	}), 0)
}

func TestWindowsOfOneStackMayBeLocalOrNot(t *testing.T) {
	t.Parallel()
	for _, local := range []string{"Hud", "A"} {
		g := start(t, strings.Replace(`
			UI: WindowStack = {}
			UI/A: Window.layer = "popup"
			UI/A/Ok: Button = {}
			UI/Hud: Window = {}
			UI/Hud/Pane: Panel.color = "red"; Anchor.at = "fill"
			UI/Hud/Pane/Jump: Button = {}; Spy = {}
			UI/B: Window.layer = "popup"
			UI/B/No: Button = {}`, "UI/"+local+": ", "UI/"+local+": local = true; ", 1))
		g.show("A", "B")
		g.wantFocus("No")
		equal(t, "whether the HUD is undimmed", g.colorAt(outside) == red, false)
		g.forget()
		g.click("Jump")
		g.want("")
		equal(t, "the stack", g.states(), "Hud blurred, A focused")
		g.wantFocus("Ok")
	}
}
