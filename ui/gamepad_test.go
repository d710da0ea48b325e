package ui_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

const shownPopup = `
	UI: WindowStack = {}
	UI/P: Window = { layer = "popup", show_at_start = true }
`

// listPopup is a popup with a list of eight rows between two buttons. Three rows show at a time.
func listPopup() string {
	lines := shownPopup + "UI/P/Top: Button = {}\nUI/P/List: ScrollView = {}; Size.height = 128\n"
	for i := range 8 {
		lines += strings.ReplaceAll("@: Row = {}\n@/Buy: Button = {}\n@/Sell: Button = {}\n", "@", fmt.Sprint("UI/P/List/R", i))
	}
	return lines + "UI/P/Bottom: Button = {}"
}

// wantFocusAt wants the focus on the control with a path, and that control in sight.
func (g *game) wantFocusAt(name string) {
	g.t.Helper()
	equal(g.t, "the focus", fmt.Sprint(g.focused()), fmt.Sprint([]ect.Entity{g.entity(name)}))
	equal(g.t, "whether "+name+" is in sight", g.inSight(g.entity(name)), true)
}

func (g *game) inSight(e ect.Entity) bool {
	w, _ := ect.Lookup[builtin.Clickable](e)
	_, shown := w.ClickPoint()
	return shown
}

func TestArrowsEnterAListAtWhatIsInSight(t *testing.T) {
	t.Parallel()
	g := start(t, listPopup())
	g.tap("ButtonDpadDown")
	g.wantFocusAt("R0/Sell")
	g.tap(slices.Repeat([]string{"Down"}, 8)...)
	g.wantFocusAt("Bottom")
	g.tap("Up")
	g.wantFocusAt("R7/Sell")
	g.tap("Down", "Down")
	g.wantFocusAt("Top")
	g.tap("Down")
	g.wantFocusAt("R5/Sell")
}

func TestAControlBesideASliderIsInReach(t *testing.T) {
	t.Parallel()
	g := start(t, shownPopup+`
		UI/P/Top: Button = {}
		UI/P/Row: Row = {}
		UI/P/Row/Volume: Slider = {}
		UI/P/Row/Reset: Button = {}; Size.height = 20
		UI/P/Bottom: Button = {}`)
	for _, name := range []string{"Volume", "Reset", "Bottom", "Top"} {
		g.tap("ButtonDpadDown")
		g.wantFocus(name)
	}
}

func TestTheFocusKeepsItsPlaceInAList(t *testing.T) {
	t.Parallel()
	g := start(t, listPopup())
	get[*ui.ButtonSystem](g, "R5/Sell").Focus()
	g.entity("R5").Destroy()
	g.Step(1)
	g.wantFocusAt("R6/Sell")
	g.entity("R6").SetEnabled(false)
	g.entity("R7").Destroy()
	g.Step(1)
	g.wantFocusAt("R4/Sell")

	for _, row := range slices.Collect(g.entity("List").Children()) {
		row.Destroy()
	}
	for i := range 7 {
		g.add(g.entity("List"), fmt.Sprint("New", i))
	}
	g.Step(1)
	g.wantFocusAt("New4")
	g.entity("List").SetEnabled(false)
	g.Step(1)
	g.wantFocusAt("Top")
}

func (g *game) add(parent ect.Entity, name string) ect.Entity {
	e := parent.NewChild(name)
	if err := ect.Add[ui.Button](e, nil); err != nil {
		g.t.Fatal(err)
	}
	return e
}

func TestTheFocusReturnsToAnUnlockedControlUnlessThePlayerHasGoneOn(t *testing.T) {
	t.Parallel()
	g := start(t, listPopup())
	buy := get[*ui.ButtonSystem](g, "R1/Buy")
	for _, test := range []struct{ keys, want string }{{"", "R1/Buy"}, {"ButtonA", "R1/Sell"}} {
		buy.Focus()
		buy.Locked = true
		g.Step(1)
		g.wantFocusAt("R1/Sell")
		g.tap(strings.Fields(test.keys)...)
		buy.Locked = false
		g.Step(1)
		g.wantFocusAt(test.want)
	}
}

func TestAFocusKeyGivesAGamepadTheHudOfEachLayerInTurn(t *testing.T) {
	t.Parallel()
	const layers = `
		.: LayerStack = {}
		Low: Layer = {}; WindowStack = {}
		Low/Hud: Window.focus_keys = ['ButtonBack']
		Low/Hud/A: Button = {}
		Low/Hud/B: Button = {}
		High: Layer = {}; WindowStack = {}
		High/Bar: Window.focus_keys = ['ButtonBack']
		High/Bar/C: Button = {}`
	g := start(t, layers)
	for _, name := range []string{"C", "A", "", "C", "A"} {
		g.tap("ButtonBack")
		g.wantFocus(name)
	}
	g.entity("A").Destroy()
	g.Step(1)
	g.wantFocus("B")
	g.entity("B").Destroy()
	g.Step(1)
	g.add(g.entity("Hud"), "Later")
	g.Step(1)
	g.wantFocus("")

	g = start(t, strings.ReplaceAll(layers, "'ButtonBack'", ""))
	g.tap("ButtonBack")
	g.wantFocus("")
}

func TestAHudGivesTheKeysBackWhenAControlThatTheGameFocusedGoes(t *testing.T) {
	t.Parallel()
	g := start(t, "UI: WindowStack = {}\nUI/Hud: Window = {}\nUI/Hud/Chat: TextField = {}\nUI/Hud/Map: Button = {}")
	get[*ui.TextFieldSystem](g, "Chat").Focus()
	g.Step(1)
	g.entity("Chat").SetEnabled(false)
	g.Step(1)
	g.wantFocus("")
}

func TestAPopupHoldsWhatCannotShrink(t *testing.T) {
	t.Parallel()
	const wide = shownPopup + `
		UI/P/Note: Label.text = "Text wraps at the width that the rest gives the popup, and does not widen it any further than that, however long it may be."
		UI/P/Box: Column = {}
		UI/P/Box/Row: Row = {}
		UI/P/Box/Row/A: Button = {}; Size.width = 350
		UI/P/Box/Row/B: Button = {}; Size.width = 350`
	g := start(t, wide, "--size", "960x300")
	equal(t, "the popup's width", g.rect("P").W(), 24+350+8+350+24)

	g.resize(500, 300) // Now it is wider than the screen, and scrolls.
	equal(t, "the popup's width", g.rect("P").W(), 500-2*16)
	g.tap("ButtonDpadRight")
	equal(t, "whether B is within the popup", g.rect("P").Union(g.rect("B")) == g.rect("P"), true)
}

func TestPressedKeySeesWhatItsPopupTakes(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Game: Input = {}
		Open: Button = {}
		UI: WindowStack = {}
		UI/P: Window.layer = "popup"; Input.bindings.jump = ["Space"]
		UI/P/Prompt: Label.text = "Press a key"; CustomControl = {}
		UI/P/Cancel: Button = {}; CloseButton = {}
		Open:Button.Clicked -> UI/P:Window.Show`)
	inside, outside := get[*builtin.InputSystem](g, "P"), get[*builtin.InputSystem](g, "Game")
	want := func(name string) {
		t.Helper()
		key, _ := inside.PressedKey()
		equal(t, "PressedKey()", key.String(), name)
	}
	g.tap("Tab", "Enter")
	want("")
	g.Move(g.rect("P").Min.Add(pixel.V(5, 5)))
	for _, name := range strings.Fields("J Space Enter ButtonA Left Down ButtonDpadUp AxisLeftY- Tab MouseButtonLeft MouseButtonRight") {
		g.Tap(name, "K")
		g.Step(1)
		want(name)
		equal(t, "whether the binding is pressed", inside.Pressed("jump"), false)
	}
	g.tap("Space")
	_, seen := outside.PressedKey()
	equal(t, "whether the game saw Space", seen, false)
	g.click("Cancel")
	want("")
	g.show("P")
	g.tap("Escape")
	want("")
}

// randomMenu returns a window of nested rows, columns, grids and scroll views, with controls of every kind and size.
func randomMenu(r *rand.Rand) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	lines := fmt.Sprintf("UI: WindowStack = {}\nUI/P: Window = { layer = %q, show_at_start = true, focus_keys = ['ButtonBack'] }\n", pick("popup", "fullscreen", "persistent"))
	var fill func(parent string, depth int)
	fill = func(parent string, depth int) {
		for i := range 2 + r.IntN(3) {
			path := fmt.Sprint(parent, "/E", i)
			anchor := ""
			if r.IntN(10) == 0 {
				anchor = fmt.Sprintf("; Anchor.at = %q", pick("center", "top_left", "right", "bottom"))
			}
			if depth < 3 && r.IntN(depth+2) == 0 {
				lines += path + ": " + pick("Row = {}", "Row.align = 'end'", "Column = {}", "Grid.columns = 2", "Grid.columns = 3", "Button = {}",
					"ScrollView = {}; Size.height = 70", "ScrollView = {}; Grid.columns = 2; Size.height = 90",
					"ScrollView.horizontal = true; Row = {}; Size.width = 130") + anchor + "\n"
				fill(path, depth+1)
				continue
			}
			lines += path + ": " + pick("Button = {}", "Button.text = 'Long text'", "Button.locked = true", "Checkbox = {}", "Slider = {}",
				"TextField = {}", "Label.text = 'Note'", "CustomControl = {}; Rating = {}; Panel = {}") +
				pick("", "", "; Size.width = 50", "; Size.height = 60") + anchor + "\n"
		}
	}
	fill("UI/P", 0)
	return lines
}

// usable returns the controls that the player should be able to reach.
func (g *game) usable() (controls []ect.Entity) {
	for c := range ect.All[focusable](g.World()) {
		if button, ok := c.(*ui.ButtonSystem); !ok || !button.Locked {
			controls = append(controls, c.Entity())
		}
	}
	return controls
}

var dpad = []string{"ButtonDpadUp", "ButtonDpadDown", "ButtonDpadLeft", "ButtonDpadRight"}

// exit is a direction of the d-pad from a control.
type exit struct {
	from ect.Entity
	way  int
}

// steer explores with the d-pad alone, as a player would: it notes where each press led, and heads for the nearest that it
// has not tried. It returns the controls that it never came to.
func (g *game) steer(r *rand.Rand) (missed []ect.Entity) {
	missed = g.usable()
	known := map[exit]ect.Entity{}
	for presses := 100 * len(missed); presses > 0 && len(missed) > 0; presses-- {
		at := g.focused()[0]
		missed = slices.DeleteFunc(missed, func(e ect.Entity) bool { return e == at })
		way, ok := wayToUntried(known, at)
		if !ok { // Where a press enters a view depends on how that is scrolled, so what is known may be out of date.
			clear(known)
			way = r.IntN(len(dpad))
		}
		g.tap(dpad[way])
		for scrolls := 0; way < 2 && scrolls < 40 && g.focused()[0] == at; scrolls++ { // It may scroll before it goes round.
			g.tap(dpad[way])
		}
		known[exit{at, way}] = g.focused()[0]
	}
	return missed
}

// wayToUntried returns the first press on the shortest known way to an exit that has not been tried.
func wayToUntried(known map[exit]ect.Entity, from ect.Entity) (way int, ok bool) {
	first := map[ect.Entity]int{from: 0}
	for queue := []ect.Entity{from}; len(queue) > 0; queue = queue[1:] {
		for next := range dpad {
			way = first[queue[0]]
			if queue[0] == from {
				way = next
			}
			to, tried := known[exit{queue[0], next}]
			if !tried {
				return way, true
			}
			if _, seen := first[to]; !seen {
				first[to], queue = way, append(queue, to)
			}
		}
	}
	return 0, false
}

func startRandomMenu(t *testing.T, r *rand.Rand) *game {
	t.Helper()
	lines := randomMenu(r) + "UI/P/Back: Button = {}"
	t.Log(lines)
	g := start(t, lines)
	g.tap("ButtonBack")
	return g
}

func TestAGamepadReachesEveryControl(t *testing.T) {
	t.Parallel()
	for seed := range uint64(30) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 3))
			g := startRandomMenu(t, r)
			for range 2 { // The second time shows that the first did not end in a trap.
				if missed := g.steer(r); len(missed) > 0 {
					t.Fatalf("out of reach: %v", missed)
				}
			}
		})
	}
}

func TestAGamepadNeverLosesItsPlace(t *testing.T) {
	t.Parallel()
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 4))
			g := startRandomMenu(t, r)
			for step := 0; step < 40 && !t.Failed(); step++ {
				g.tap(dpad[r.IntN(4)], "ButtonA")
				was := g.focused()[0]
				var above []ect.Entity
				for e := was.Parent(); e != g.entity("UI"); e = e.Parent() {
					above = append(above, e)
				}
				g.changeAtRandom(r, was)
				g.Step(1)
				g.checkPlace(was, above)
			}
		})
	}
}

// changeAtRandom adds, removes, hides, locks or moves something, and as often as not the focused control. It leaves Back.
func (g *game) changeAtRandom(r *rand.Rand, focused ect.Entity) {
	var all []ect.Entity
	for queue := slices.Collect(g.entity("P").Children()); len(queue) > 0; queue = slices.AppendSeq(queue[1:], queue[0].Children()) {
		all = append(all, queue[0])
	}
	e := all[r.IntN(len(all))]
	if r.IntN(2) == 0 {
		e = focused
	}
	button, isButton := ect.Lookup[*ui.ButtonSystem](e)
	switch change := r.IntN(6); {
	case change < 2 || e.Name() == "Back":
		g.add(e.Parent(), "New").SetIndex(r.IntN(e.Index() + 1))
	case change == 2:
		e.Destroy()
	case change == 3 && isButton:
		button.Locked = !button.Locked
	case change == 4:
		e.SetIndex(0)
	default:
		e.SetEnabled(!e.Enabled())
	}
}

// checkPlace wants the focus where it was or, if that control is gone, below the innermost entity above it that has another.
func (g *game) checkPlace(was ect.Entity, above []ect.Entity) {
	usable, focused := g.usable(), g.focused()
	if len(focused) != 1 || !slices.Contains(usable, focused[0]) {
		g.t.Fatalf("the focus has gone from %s to %v", was, focused)
	}
	if slices.Contains(usable, was) {
		equal(g.t, "the focus", focused[0], was)
		return
	}
	for _, group := range above {
		inGroup := func(e ect.Entity) bool {
			for e != group && e.Alive() {
				e = e.Parent()
			}
			return e.Alive()
		}
		if slices.ContainsFunc(usable, inGroup) {
			equal(g.t, fmt.Sprintf("whether %s is in %s", focused[0], group), inGroup(focused[0]), true)
			return
		}
	}
}
