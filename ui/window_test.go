package ui_test

import (
	"strings"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/scenetest"
	"github.com/trellis/trellis/ui"
)

func TestTheStatesOfAnAnimatedWindow(t *testing.T) {
	t.Parallel()
	g := windows(t, slow)
	a := g.window("A")
	a.Show()
	g.Step(5)
	g.want("Hud blur, Map blur, A before")
	equal(t, "the state", a.State, ui.StateShowing)
	g.Step(1)
	g.want("A show, A Shown")
	equal(t, "the state", a.State, ui.StateFocused)
	a.Close()
	g.Step(5)
	g.want("")
	equal(t, "the state", a.State, ui.StateHiding)
	g.Step(1)
	g.want("A close, A Closed, Hud focus, Map focus")
	equal(t, "the state", a.State, ui.StateHidden)
}

func TestShowingAShownWindowDoesNothingAndSaysSo(t *testing.T) {
	t.Parallel()
	g := windows(t, slow, "A", "B")
	equal(t, "Show() of a blurred window", g.window("A").Show(), false)
	equal(t, "Show() of the top window", g.window("B").Show(), false)
	equal(t, "Close() of a hidden window", g.window("Shop").Close(), false)
	g.Step(20)
	g.want("")
	equal(t, "the stack", g.states(), "Hud blurred, Map blurred, A blurred, B focused")
	g.show("Shop")
	equal(t, "Show() in the show animation", g.window("Shop").Show(), false)
	equal(t, "Close() in the hide animation", g.window("B").Close(), false)
}

func TestACloseWaitsForTheShowAnimation(t *testing.T) {
	t.Parallel()
	g := windows(t, slow, "Shop")
	g.show("A")
	g.close("A")
	g.Step(3)
	g.want("Shop blur, A before")
	g.Step(1)
	g.want("A show, A Shown")
	g.Step(6)
	g.want("A close, A Closed, Shop focus")
}

func TestAShowFollowsTheHideAnimation(t *testing.T) {
	t.Parallel()
	g := windows(t, slow, "Shop", "A")
	g.close("A")
	g.show("A")
	g.Step(3)
	g.want("")
	g.Step(1)
	g.want("A close, A Closed, A before")
	g.Step(6)
	g.want("A show, A Shown")

	g.close("A")
	g.show("A")
	g.close("A")
	g.Step(20)
	g.want("A close, A Closed, Shop focus")
}

func TestEveryShownGetsOneClosedWhateverEndsTheWindow(t *testing.T) {
	t.Parallel()
	const alone, all = "A close, A Closed, Hud focus, Map focus", "A close, A Closed, Map close, Map Closed, Hud close, Hud Closed"
	for name, test := range map[string]struct {
		end   func(g *game)
		trace string
	}{
		"destroyed":              {func(g *game) { g.entity("A").Destroy() }, alone},
		"disabled":               {func(g *game) { g.entity("A").SetEnabled(false) }, alone},
		"removed":                {func(g *game) { g.window("A").Remove() }, alone},
		"destroyed while hiding": {func(g *game) { g.close("A"); g.entity("A").Destroy() }, alone},
		"its stack destroyed":    {func(g *game) { g.entity("UI").Destroy() }, all},
		"its stack disabled":     {func(g *game) { g.entity("UI").SetEnabled(false) }, all},
		"destroyed by its Closed": {func(g *game) {
			g.window("A").Closed.Subscribe(nil, func(struct{}) { g.entity("A").Destroy() })
			g.close("A")
		}, alone},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := windows(t, slow, "A")
			test.end(g)
			g.Step(20)
			g.want(test.trace)
		})
	}
}

func TestAWindowDestroyedBeforeItsShownHasNoClosed(t *testing.T) {
	t.Parallel()
	g := windows(t, slow, "Shop")
	g.show("A")
	g.entity("A").Destroy()
	g.Step(20)
	g.want("Shop blur, A before, A close, Shop focus")
}

func TestAConnectionHearsTheClosedOfADestroyedWindow(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Note: Label = {}
		UI: WindowStack = {}
		UI/A: Window = { layer = "popup", show_at_start = true }
		UI/A:Window.Closed -> Note:Label.SetText: arg = "gone"`)
	g.entity("A").Destroy()
	g.Step(1)
	equal(t, "the note", get[*ui.LabelSystem](g, "Note").Text, "gone")
}

func TestOnlyPersistentWindowsComeBackWithTheirStack(t *testing.T) {
	t.Parallel()
	g := windows(t, instant, "A")
	g.entity("UI").SetEnabled(false)
	g.Step(1)
	equal(t, "Show() of a disabled window", g.window("B").Show(), false)
	g.forget()
	g.entity("UI").SetEnabled(true)
	g.Step(1)
	g.want("Hud before, Hud show, Hud Shown, Map before, Map show, Map Shown")
}

func TestAViewIsBuiltOnceAtTheFirstShowOrAtLoad(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: WindowStack = {}
		UI/Lazy: Window = { layer = "popup", view = "view.toml" }
		UI/Eager: Window = { layer = "popup", view = "view.toml", preload = true }`)
	g.want("view built")
	if _, built := g.World().Find("UI/Lazy/view"); built || g.entity("Eager/view").Active() {
		t.Error("at load, the lazy view must be absent and the preloaded one hidden")
	}
	g.show("Eager")
	g.click("Eager/view/Ok")
	g.want("view before, view show, view close")
	g.show("Lazy")
	g.click("Lazy/view/Ok")
	g.want("view built, view before, view show, view close")
	g.show("Lazy")
	g.want("view before, view show")
}

func TestAWindowMadeFromGoCanBeShownAtOnce(t *testing.T) {
	t.Parallel()
	g := start(t, `UI: WindowStack = {}`)
	e := g.entity("UI").NewChild("A")
	equal(t, "the error", ect.Add(e, func(w *ui.Window) { w.Layer = ui.LayerPopup }), nil)
	equal(t, "the error", ect.Add[Spy](e, nil), nil)
	g.show("A")
	g.want("A built, A before, A show")
}

func TestNestedControllersHearTheirOwnWindow(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: WindowStack = {}
		UI/A: Window.layer = "popup"; Spy = {}
		UI/A/Tab: Spy = {}; enabled = false
		UI/A/Inner: Window.layer = "popup"; Spy = {}`)
	g.show("A")
	g.want("A built, Tab built, A before, Tab before, A show, Tab show")
	g.show("Inner")
	g.want("A blur, Tab blur, Inner built, Inner before, Inner show")
	g.close("A")
	g.want("A close, Tab close, Inner close")
	equal(t, "the stack", g.states(), "")
}

// Slide is a view's own animation, of 50 ms.
type Slide struct{}

func (Slide) System() SlideSystem { return SlideSystem{} }

type SlideSystem struct{ traced[Slide] }

func (s *SlideSystem) OnViewAnimate(showing bool, elapsed time.Duration) bool {
	s.note("%v %d", showing, elapsed.Milliseconds())
	return elapsed >= 50*time.Millisecond
}

func TestAViewMayBringItsOwnAnimation(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: WindowStack = {}
		UI/A: Window.layer = "popup"; Spy = {}
		UI/A/V: Slide = {}`)
	g.show("A")
	g.Step(5)
	g.want("A built, A before, V true 0, V true 16, V true 33, V true 50, A show")
	g.close("A")
	g.Step(5)
	g.want("V false 0, V false 16, V false 33, V false 50, A close")
}

func TestAWindowFadesInAndOut(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: WindowStack = {}
		UI/Shop: Window = { layer = "fullscreen", transition = "100ms" }; Panel.color = "#ff0000"`)
	redness := func() int { return int(g.colorAt(pixel.V(9, 9)) >> 24) }
	for _, direction := range []int{1, -1} {
		g.window("Shop").Toggle()
		for range 3 {
			before := redness()
			g.Step(2)
			if (redness()-before)*direction <= 0 {
				t.Errorf("in direction %d, the red went from %d to %d", direction, before, redness())
			}
		}
	}
}

func TestALayerIsPausedWhileAnyWindowThatNamesItIsUp(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Layers: LayerStack = {}
		Layers/World: Layer = {}; Ear = {}
		Crowd: Ear = {}
		UI: WindowStack = {}
		UI/A: Window = { layer = "popup", pauses = ["World", "Crowd"] }
		UI/B: Window = { layer = "popup", pauses = ["World", "Crowd"] }`)
	wantUpdates := func(want int) {
		t.Helper()
		world, crowd := get[*EarSystem](g, "World"), get[*EarSystem](g, "Crowd")
		world.Updates, crowd.Updates = 0, 0
		g.Step(3)
		equal(t, "the updates of the layer and the entity", [2]int{world.Updates, crowd.Updates}, [2]int{want, want})
	}
	g.show("A", "B")
	g.close("A")
	wantUpdates(0)
	g.entity("B").Destroy()
	g.Step(1)
	wantUpdates(3)

	layer := get[*builtin.LayerSystem](g, "World")
	layer.SetPaused(true)
	g.show("A")
	g.close("A")
	equal(t, "the game's own pause", layer.IsPaused(), true)
}

func TestAWindowCannotPauseItselfOrWhatIsNotThere(t *testing.T) {
	t.Parallel()
	g := start(t, `
		UI: WindowStack = {}
		UI/A: Window = { layer = "popup", pauses = ["UI/A", "Wrold"] }`)
	g.show("A")
	g.wantLog(`/UI/A: Window.pauses: cannot pause "UI/A": that is the window itself`)
	g.wantLog(`/UI/A: Window.pauses: there is no layer "Wrold"`)
	g.tap("Escape")
	equal(t, "the stack", g.states(), "")
}

func TestHotkeys(t *testing.T) {
	t.Parallel()
	g := start(t, `
		Game: Ear = {}
		UI: WindowStack = {}
		UI/Pause: Window = { layer = "popup", hotkeys = ["Escape"] }
		UI/Bag: Window = { layer = "fullscreen", hotkeys = ["I"] }`)
	for _, step := range [][2]string{{"Escape", "Pause focused"}, {"Escape", ""}, {"I", "Bag focused"}, {"Escape", ""}, {"I", "Bag focused"}, {"I", ""}} {
		g.tap(step[0])
		equal(t, "the stack after "+step[0], g.states(), step[1])
	}
	g.want("")
	g.tap("Escape", "I")
	equal(t, "the stack", g.states(), "Pause focused")
}

func TestCheckFindsWhatCannotWork(t *testing.T) {
	t.Parallel()
	status, _, faults := scenetest.Command(t, config(`
		UI: WindowStack = {}
		UI/A: Window = { layer = "popup", pauses = ["UI/A"] }
		UI/Q: Window.layer = "persistent"; Question = {}
		L: Label = {}; Binding = { source = "/UI", value = "X.Y" }`, &trace{}), "check")
	equal(t, "the status", status, 1)
	for _, want := range []string{`/UI/A: Window: pauses: cannot pause "UI/A"`, "cannot show at the start", "/L: Binding: /UI has no Value X.Y"} {
		if !strings.Contains(faults, want) {
			t.Errorf("check says\n%swant it to say\n%s", faults, want)
		}
	}
}

func TestCheckFindsAMisspeltLayerButAllowsOneToCome(t *testing.T) {
	t.Parallel()
	status, _, faults := scenetest.Command(t, config(`
		Layers: LayerStack = {}
		Layers/World: Layer = {}
		Layers/Level1: Layer = {}
		UI: WindowStack = {}
		UI/A: Window = { layer = "popup", pauses = ["Wrold", "Level2", "Dungeon"] }`, &trace{}), "check")
	equal(t, "the status", status, 1)
	if !strings.Contains(faults, `there is no layer "Wrold"; did you mean "World"?`) || strings.Count(faults, "there is no layer") != 1 {
		t.Errorf("check says\n%swant a fault for Wrold alone", faults)
	}
}

func TestMisspeltNamesAreFaults(t *testing.T) {
	t.Parallel()
	wantFault(t, `A: Window.layer = "modal"`, `"modal" is not a window layer; write "persistent", "fullscreen", "popup" or "overlay"`)
	wantFault(t, `A: VisibilityButton.mode = "hide"`, `"hide" is not a mode; write "toggle", "close" or "show"`)
}

func TestPausingWidgetsLeavesTheWindowItsInput(t *testing.T) {
	t.Parallel()
	g := start(t, `
		World
		World/Sign: Button = {}; Spy = {}
		UI: WindowStack = {}
		UI/Hud: Window.layer = "persistent"
		UI/Hud/Menu: Button = {}
		UI/A: Window = { layer = "popup", pauses = ["World"] }`)
	g.show("A")
	g.tap("Escape")
	equal(t, "the stack", g.states(), "Hud focused")

	g.entity("World").SetPaused(true)
	g.click("Sign")
	g.tap("Tab")
	g.wantFocus("Menu")
	g.want("")
}

// Hot reload and the inspector write a window's fields like this.
func TestTheStackFollowsAChangeOfLayer(t *testing.T) {
	t.Parallel()
	g := windows(t, instant, "Wait", "B")
	g.window("Wait").Layer = ui.LayerFullscreen
	g.Step(1)
	g.want("Wait blur, B focus")
}
