package ui_test

import (
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

// stack has two windows of each layer. SLOW stands for their transition.
const stack = `
Game: Ear = {}
UI: WindowStack = {}
UI/Hud: Window = { layer = "persistent" }; Spy = {}
UI/Hud/Menu: Button.text = "Menu"
UI/Map: Window = { layer = "persistent" }; Spy = {}
UI/Shop: Window = { layer = "fullscreen", transition = SLOW }; Spy = {}
UI/Bag: Window = { layer = "fullscreen", transition = SLOW }; Spy = {}
UI/A: Window = { layer = "popup", transition = SLOW }; Spy = {}
UI/B: Window = { layer = "popup", transition = SLOW }; Spy = {}; Size = { width = 100, height = 60 }
UI/Wait: Window = { layer = "overlay", transition = SLOW }; Spy = {}
UI/Fade: Window = { layer = "overlay", transition = SLOW }; Spy = {}
`

const (
	instant = `0`
	slow    = `"100ms"` // six ticks
)

var outside = pixel.V(390, 10)

// windows starts the stack with some windows up and at rest, every view built, and an empty trace that has the actions too.
func windows(t *testing.T, transition string, up ...string) *game {
	t.Helper()
	g := start(t, strings.ReplaceAll(stack, "SLOW", transition))
	for _, name := range strings.Fields("Shop Bag A B Wait Fade") {
		g.show(name)
		g.close(name)
		g.Step(15)
	}
	for _, name := range up {
		g.show(name)
		g.Step(10)
	}
	g.traceActions()
	g.forget()
	return g
}

func (g *game) traceActions() {
	for w := range ect.All[*ui.WindowSystem](g.World()) {
		name := w.Entity().Name()
		note := func(what string) func(struct{}) {
			return func(struct{}) { g.trace.lines = append(g.trace.lines, name+" "+what) }
		}
		w.Shown.Subscribe(nil, note("Shown"))
		w.Closed.Subscribe(nil, note("Closed"))
		w.Escaped.Subscribe(nil, note("Escaped"))
	}
}

func (g *game) states() string {
	var states []string
	for _, w := range get[*ui.WindowStackSystem](g, "UI").Windows() {
		states = append(states, w.Entity().Name()+" "+w.State.String())
	}
	return strings.Join(states, ", ")
}

func TestTheTable(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ name, up, do, trace, states string }{
		{
			"a fullscreen blurs the persistent windows", "", "+Shop",
			"Hud blur, Map blur, Shop before, Shop show, Shop Shown", "Hud blurred, Map blurred, Shop focused",
		},
		{
			"a fullscreen closes the popups, top first, and the previous fullscreen", "Shop A B", "+Bag",
			"B close, B Closed, A close, A Closed, Shop close, Shop Closed, Bag before, Bag show, Bag Shown",
			"Hud blurred, Map blurred, Bag focused",
		},
		{
			"a closed fullscreen gives focus to the persistent windows", "Shop", "-Shop",
			"Shop close, Shop Closed, Hud focus, Map focus", "Hud focused, Map focused",
		},
		{
			"but not while a popup covers them", "Shop A", "-Shop",
			"Shop close, Shop Closed", "Hud blurred, Map blurred, A focused",
		},
		{
			"a popup blurs the persistent windows", "", "+A",
			"Hud blur, Map blur, A before, A show, A Shown", "Hud blurred, Map blurred, A focused",
		},
		{
			"a popup blurs the fullscreen", "Shop", "+A",
			"Shop blur, A before, A show, A Shown", "Hud blurred, Map blurred, Shop blurred, A focused",
		},
		{
			"a popup blurs the previous popup alone", "Shop B", "+A",
			"B blur, A before, A show, A Shown", "Hud blurred, Map blurred, Shop blurred, B blurred, A focused",
		},
		{
			"a closed popup gives focus to the next", "Shop A B", "-B",
			"B close, B Closed, A focus", "Hud blurred, Map blurred, Shop blurred, A focused",
		},
		{
			"the last popup gives focus to the fullscreen", "Shop A", "-A",
			"A close, A Closed, Shop focus", "Hud blurred, Map blurred, Shop focused",
		},
		{
			"a popup closed under another moves no focus", "A B", "-A",
			"A close, A Closed", "Hud blurred, Map blurred, B focused",
		},
		{
			"swapping popups flickers nothing", "Shop A", "-A +B",
			"A close, A Closed, B before, B show, B Shown", "Hud blurred, Map blurred, Shop blurred, B focused",
		},
		{
			"nor in the other order", "Shop A", "+B -A",
			"A close, A Closed, B before, B show, B Shown", "Hud blurred, Map blurred, Shop blurred, B focused",
		},
		{
			"nor does closing and showing one", "A", "-A +A",
			"A close, A Closed, A before, A show, A Shown", "Hud blurred, Map blurred, A focused",
		},
		{
			"an overlay blurs the persistent windows", "", "+Wait",
			"Hud blur, Map blur, Wait before, Wait show, Wait Shown", "Hud blurred, Map blurred, Wait focused",
		},
		{
			"an overlay closes the popups and the fullscreen", "Shop A B", "+Wait",
			"B close, B Closed, A close, A Closed, Shop close, Shop Closed, Wait before, Wait show, Wait Shown",
			"Hud blurred, Map blurred, Wait focused",
		},
		{
			"an overlay blurs what is shown under it", "Wait", "+Shop",
			"Shop before, Shop show, Shop Shown, Shop blur", "Hud blurred, Map blurred, Shop blurred, Wait focused",
		},
		{
			"which gets focus when it goes", "Wait Shop", "-Wait",
			"Wait close, Wait Closed, Shop focus", "Hud blurred, Map blurred, Shop focused",
		},
		{
			"an overlay blurs an earlier one", "Wait", "+Fade",
			"Wait blur, Fade before, Fade show, Fade Shown", "Hud blurred, Map blurred, Wait blurred, Fade focused",
		},
		{
			"nothing that an overlay closed comes back", "Shop A Wait", "-Wait",
			"Wait close, Wait Closed, Hud focus, Map focus", "Hud focused, Map focused",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			for _, transition := range []string{instant, slow} {
				g := windows(t, transition, strings.Fields(test.up)...)
				for do := range strings.FieldsSeq(test.do) {
					if w := g.window(do[1:]); do[0] == '+' {
						w.Show()
					} else {
						w.Close()
					}
				}
				g.Step(20)
				equal(t, "the stack", g.states(), test.states)
				if transition == instant {
					g.want(test.trace)
					continue
				}
				// Animations overlap, but each window hears the same.
				for name := range strings.FieldsSeq("Hud Map Shop Bag A B Wait Fade") {
					equal(t, "the animated trace", linesOf(name, g.trace.lines), linesOf(name, strings.Split(test.trace, ", ")))
				}
			}
		})
	}
}

func linesOf(name string, lines []string) (own string) {
	for _, line := range lines {
		if strings.HasPrefix(line, name+" ") {
			own += line + ", "
		}
	}
	return own
}

func TestAPersistentWindowShowsAtTheStartAndCannotBeClosed(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: WindowStack = {}
		UI/Hud: Window.layer = "persistent"; Spy = {}
		UI/Late: Window = { layer = "persistent", show_at_start = false }; Spy = {}
		UI/A: Window.layer = "popup"`)
	g.want("Hud built, Hud before, Hud show")
	equal(t, "Close()", g.window("Hud").Close(), false)
	g.tap("Escape")
	get[*ui.WindowStackSystem](g, "UI").CloseAll()
	g.Step(1)
	g.want("")
	g.show("A", "Late")
	g.want("Hud blur, Late built, Late before, Late show, Late blur")
	g.close("A")
	g.want("Hud focus, Late focus")
}

func TestWindowsAreDrawnByLayerAndThenByAge(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: WindowStack = {}
		UI/Wait: Window.layer = "overlay"; Panel.color = "#ffffff"
		UI/B: Window.layer = "popup"; Panel.color = "#0000ff"; Size = { width = 50, height = 50 }
		UI/A: Window.layer = "popup"; Panel.color = "#ff00ff"; Size = { width = 150, height = 150 }
		UI/Shop: Window.layer = "fullscreen"; Panel.color = "#00ff00"
		UI/Hud: Window.layer = "persistent"; Panel.color = "#ff0000"; Anchor.at = "fill"`)
	middle, onA := pixel.V(200, 150), pixel.V(140, 150)
	g.wantColor(middle, red)
	g.show("Shop")
	g.wantColor(middle, green)
	g.show("A")
	g.wantColor(onA, 0xff00ffff)
	dimmed := g.colorAt(outside)
	if dimmed == green {
		t.Error("no backdrop dims the fullscreen")
	}

	g.show("B")
	g.wantColor(middle, blue)
	g.wantColor(outside, dimmed) // There is one backdrop.
	if g.colorAt(onA) == 0xff00ffff {
		t.Error("the backdrop is not directly under the top popup")
	}
	g.close("B")
	g.wantColor(onA, 0xff00ffff)
	g.show("Wait", "B")
	g.wantColor(middle, 0xffffffff)
}

func TestAClickOnTheBackdropClosesTheTopPopupAlone(t *testing.T) {
	t.Parallel()
	g := windows(t, instant, "Shop", "A", "B")
	g.clickAt(g.rect("B").Center())
	g.want("")
	g.clickAt(g.rect("A").Min.Add(pixel.V(5, 5))) // beside B
	g.want("B close, B Closed, A focus")
	g.window("A").CloseOnBackdrop = false
	g.clickAt(outside)
	g.want("")
	g.window("A").CloseOnBackdrop = true
	g.clickAt(outside)
	g.want("A close, A Closed, Shop focus")
	g.clickAt(outside)
	g.want("")
}

func TestADoubleClickOnTheBackdropClosesOneAnimatedPopup(t *testing.T) {
	t.Parallel()
	g := windows(t, slow, "A", "B")
	g.clickAt(outside)
	g.clickAt(outside)
	g.Step(20)
	g.want("B close, B Closed, A focus")
}

func TestEscapeClosesOneWindowForEachPress(t *testing.T) {
	t.Parallel()
	g := windows(t, instant, "Shop", "A", "B")
	g.Press("Escape")
	g.Step(1)
	g.repeat("Escape")
	g.Release("Escape")
	g.Step(30)
	g.want("B close, B Closed, A focus")
	g.tap("ButtonB")
	g.want("A close, A Closed, Shop focus")
	g.tap("Escape")
	g.want("Shop close, Shop Closed, Hud focus, Map focus")
	g.tap("Escape")
	g.want("Game press Escape, Game release Escape")

	g = windows(t, slow, "Shop", "A", "B")
	g.Tap("Escape", "Escape")
	g.Step(20)
	g.want("B close, B Closed, A close, A Closed, Shop focus")
}

func TestEscapeStopsAtAWindowThatOptsOutAndAtAnOverlay(t *testing.T) {
	t.Parallel()
	g := windows(t, instant, "Shop", "A")
	g.window("A").CloseOnEscape = false
	g.tap("Escape")
	g.want("A Escaped")
	g.show("Wait", "B")
	g.forget()
	g.tap("Escape")
	g.clickAt(outside)
	g.want("Wait Escaped")
}

func TestCloseAllClosesTopFirst(t *testing.T) {
	t.Parallel()
	g := windows(t, instant, "Wait", "Shop", "A")
	get[*ui.WindowStackSystem](g, "UI").CloseAll()
	g.Step(1)
	g.want("Wait close, Wait Closed, A close, A Closed, Shop close, Shop Closed, Hud focus, Map focus")
}

func TestAWindowThatAHookShowsTakesOverWithoutAFlicker(t *testing.T) {
	t.Parallel()
	g := windows(t, instant, "A")
	g.window("A").Closed.Subscribe(nil, func(struct{}) { g.window("B").Show() })
	g.close("A")
	g.want("A close, A Closed, B before, B show, B Shown")
}

func TestAWindowThatAlwaysShowsItselfAgainLetsTheTickEnd(t *testing.T) {
	t.Parallel()
	g := windows(t, instant)
	a, closed := g.window("A"), 0
	a.Shown.Subscribe(nil, func(struct{}) { a.Close() })
	loop := a.Closed.Subscribe(nil, func(struct{}) { closed++; a.Show() })
	g.show("A")
	before := closed
	g.Step(1)
	if closed == before {
		t.Error("the window did not go on in the next tick")
	}
	loop.Cancel()
	g.Step(2)
	equal(t, "the stack", g.states(), "Hud focused, Map focused")
}

func TestAPopupWhoseViewPlacesItselfKeepsClicksOnThatAlone(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: WindowStack = {}
		UI/A: Window = { layer = "popup", show_at_start = true }
		UI/A/Card: Anchor.at = "top_left"; Size = { width = 50, height = 50 }`)
	g.clickAt(pixel.V(10, 290))
	equal(t, "the stack", g.states(), "A focused")
	g.clickAt(pixel.V(200, 150))
	equal(t, "the stack", g.states(), "")
}
