package ui_test

import (
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

const heardClick = "Game press MouseButtonLeft, Game release MouseButtonLeft"

// menus has a HUD that opens a popup, which opens another.
const menus = `
Game: Ear = {}
UI: WindowStack = {}
UI/Hud: Window.layer = "persistent"
UI/Hud/Jump: Button.text = "Jump"
UI/Hud/Menu: Button.text = "Menu"
UI/A: Window.layer = "popup"
UI/A/One: Button.text = "One"
UI/A/Off: Button = { text = "Off", locked = true }
UI/A/More: Button.text = "More"
UI/A/Back: Button.text = "Back"; CloseButton = {}
UI/B: Window = { layer = "popup", focus = "No" }; Row = {}
UI/B/Yes: Button.text = "Yes"
UI/B/No: Button.text = "No"; CloseButton = {}
UI/Hud/Menu:Button.Clicked -> UI/A:Window.Show
UI/A/More:Button.Clicked -> UI/B:Window.Show
`

func startMenus(t *testing.T) *game {
	t.Helper()
	g := start(t, menus)
	for _, name := range []string{"Jump", "One", "Yes"} {
		get[*ui.ButtonSystem](g, name).Clicked.Subscribe(nil, func(struct{}) { g.trace.lines = append(g.trace.lines, name+" clicked") })
	}
	return g
}

func (g *game) repeat(name string) {
	key, err := input.ParseKey(name)
	equal(g.t, "the error", err, nil)
	g.Send(input.Event{Kind: input.Repeat, Key: key})
	g.Step(1)
}

func TestAClickThatTheUITakesNeverReachesTheGame(t *testing.T) {
	t.Parallel()
	g := startMenus(t)
	g.click("Jump", "Menu", "Back")
	g.want("Jump clicked")

	g.click("Menu")
	g.Move(outside)
	g.Press("MouseButtonLeft")
	g.Step(5)
	equal(t, "the stack", g.states(), "Hud focused")
	g.Release("MouseButtonLeft")
	g.Step(1)
	g.want("")

	g.drag(g.rect("Jump").Center(), outside)
	g.want("")
	g.clickAt(outside)
	g.want(heardClick)
}

func TestTheGameGetsTheReleaseOfWhatItHadPressed(t *testing.T) {
	t.Parallel()
	g := startMenus(t)
	g.drag(outside, g.rect("Jump").Center())
	g.want(heardClick)
	g.Move(outside)
	g.Press("Right", "MouseButtonLeft")
	g.Step(1)
	g.show("A")
	g.Release("Right", "MouseButtonLeft")
	g.Step(1)
	g.want("Game press Right, Game press MouseButtonLeft, Game release Right, Game release MouseButtonLeft")
}

func TestHiddenUITakesNothing(t *testing.T) {
	t.Parallel()
	g := startMenus(t)
	g.show("A")
	one, jump := g.rect("One").Center(), g.rect("Jump").Center()
	g.close("A")
	g.clickAt(one)
	g.want(heardClick)
	g.entity("Jump").SetEnabled(false)
	g.entity("Menu").SetEnabled(false)
	g.clickAt(jump)
	g.tap("Tab")
	g.want(heardClick + ", Game press Tab, Game release Tab")
}

func TestWhatIsUnderAPopupTakesNoInput(t *testing.T) {
	t.Parallel()
	g := startMenus(t)
	g.window("A").CloseOnBackdrop = false
	g.Move(g.rect("Jump").Center())
	g.Press("MouseButtonLeft")
	g.Step(1)
	g.show("A")
	g.Release("MouseButtonLeft")
	g.click("Jump")
	g.tap("MouseButtonRight")
	g.Scroll(1)
	g.Step(1)
	g.want("")
}

func TestAClosingWindowTakesNoSecondClick(t *testing.T) {
	t.Parallel()
	g := startMenus(t)
	g.show("A")
	g.window("A").Transition = 1e8
	g.close("A")
	g.click("One", "Jump")
	g.wantFocus("")
	g.want("")
}

func TestFocusEntersAPopupStaysInItAndReturnsToTheOpener(t *testing.T) {
	t.Parallel()
	g := startMenus(t)
	g.wantFocus("")
	for _, step := range [][2]string{
		{"Tab", "Jump"}, {"Tab", "Menu"}, {"Enter", "One"},
		{"Tab", "More"}, {"Tab", "Back"}, {"Tab", "One"}, {"Up", "Back"}, {"Left", "Back"}, {"Up", "More"},
		{"Space", "No"}, {"Left", "Yes"}, {"Left", "Yes"}, {"Tab", "No"},
		{"Enter", "More"}, {"Escape", "Menu"}, {"Enter", "One"}, {"Escape", "Menu"}, {"Escape", ""},
	} {
		g.tap(step[0])
		g.wantFocus(step[1])
	}
	g.want("")
	g.tap("LeftShift+Tab")
	g.wantFocus("Menu")
}

func TestAGamepadWorksTheMenus(t *testing.T) {
	t.Parallel()
	g := startMenus(t)
	g.show("A")
	for _, step := range [][2]string{
		{"ButtonA", "One"}, {"ButtonDpadDown", "More"}, {"AxisLeftY-", "Back"}, {"AxisLeftY+", "More"}, {"ButtonA", "No"},
		{"ButtonDpadLeft", "Yes"}, {"ButtonA", "Yes"}, {"AxisLeftX+", "No"}, {"ButtonB", "More"}, {"ButtonDpadUp", "One"}, {"ButtonB", ""},
	} {
		g.tap(step[0])
		g.wantFocus(step[1])
	}
	g.want("One clicked, Yes clicked")
}

func TestAHeldKeyMovesTheFocusAgainButClicksOnce(t *testing.T) {
	t.Parallel()
	g := startMenus(t)
	g.show("A")
	g.Press("Enter")
	g.repeat("Enter")
	g.want("One clicked")
	g.Press("Down")
	g.repeat("Down")
	g.wantFocus("Back")
}

func TestTheHUDLeavesTheGameItsKeys(t *testing.T) {
	t.Parallel()
	g := startMenus(t)
	const heard = "Game press Space, Game release Space, Game press Down, Game release Down"
	g.tap("Space", "Down")
	g.want(heard)
	g.click("Jump")
	g.tap("Space", "Down")
	g.want("Jump clicked, " + heard)

	get[*ui.ButtonSystem](g, "Jump").Focus()
	g.tap("Space", "W")
	g.want("Jump clicked, Game press W, Game release W")
	g.clickAt(outside)
	g.wantFocus("")
}

func TestTheFocusLeavesAControlThatIsHiddenOrLocked(t *testing.T) {
	t.Parallel()
	g := startMenus(t)
	g.show("A")
	g.tap("Tab")
	g.entity("More").SetEnabled(false)
	g.Step(1)
	g.wantFocus("One")
	get[*ui.ButtonSystem](g, "One").SetLocked(true)
	g.Step(1)
	g.wantFocus("Back")
}

func TestArrowsFollowAGrid(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: WindowStack = {}
		UI/A: Window = { layer = "popup", show_at_start = true }; Grid.columns = 2
		UI/A/1: Button = {}
		UI/A/2: Button = {}
		UI/A/3: Button = {}
		UI/A/4: Button = {}`)
	for _, step := range [][2]string{{"Right", "2"}, {"Down", "4"}, {"Left", "3"}, {"Up", "1"}} {
		g.tap(step[0])
		g.wantFocus(step[1])
	}
}

func TestAHigherLayersUIGetsTheClickFirst(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Layers: LayerStack = {}
		Layers/Low: Layer = {}
		Layers/Low/Under: Button = {}; Anchor.at = "fill"; Spy = {}
		Layers/High: Layer = {}
		Layers/High/Over: Button = {}; Anchor.at = "center"; Spy = {}`)
	g.clickAt(pixel.V(200, 150))
	g.clickAt(outside)
	g.want("Over clicked, Under clicked")
}

func TestAPressThatEndsTheWholeStackKeepsItsRelease(t *testing.T) {
	t.Parallel()
	ends := map[string]func(ect.Entity){
		"destroyed": ect.Entity.Destroy,
		"disabled":  func(e ect.Entity) { e.SetEnabled(false) },
		"paused":    func(e ect.Entity) { e.SetPaused(true) },
	}
	for name, end := range ends {
		for _, key := range []string{"MouseButtonLeft", "Escape"} {
			t.Run(name+" by "+key, func(t *testing.T) {
				t.Parallel()
				g := startMenus(t)
				g.show("A")
				g.window("A").Closed.Subscribe(nil, func(struct{}) { end(g.entity("UI")) })
				g.Move(outside)
				g.Press(key)
				g.Step(2)
				g.repeat(key)
				g.Release(key)
				g.Step(1)
				g.want("")
				g.tap(key)
				g.want("Game press " + key + ", Game release " + key)
			})
		}
	}
}

func TestALayerAboveTheUIHearsTheReleaseOfWhatItHeardPressed(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Layers: LayerStack = {}
		Layers/Low: Layer = {}; Ear = {}
		Layers/Low/Ok: Button = {}; Spy = {}
		Layers/High: Layer = {}; Ear = {}`)
	g.click("Ok")
	g.want("High press MouseButtonLeft, High release MouseButtonLeft, Ok clicked")
}
