package builtin_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

func startLayers(t *testing.T, more ...string) *stageGame {
	t.Helper()
	g := startStage(t, pixel.V(2, 1), stageScene(append([]string{
		"S: LayerStack = {}",
		"S/hud: Layer.overlay = true; Witness = {}",
		"S/a: Layer = {}; Witness = {}",
		"S/b: Layer = {}; Witness = {}",
	}, more...)...))
	g.log.lines = nil
	return g
}

func (g *stageGame) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func TestLayersUpdateAndDrawUpwardsAndHearDownwards(t *testing.T) {
	g := startLayers(t, "S/a/kid: Witness = {}", "loose: Witness = {}")
	g.Press("A")
	g.Step(1)
	g.wantTrace("hud press, b press, kid press, a press, loose press, a update, kid update, b update, hud update, loose update")
	g.draw()
	g.wantTrace("loose draw, a draw, kid draw, b draw, hud draw")
}

func TestHandledEventStopsButResizeReachesAll(t *testing.T) {
	g := startLayers(t, "S/wall: Layer = {}; Witness.handles = true")
	onStage[*builtin.LayerSystem](g, "S/a").SetPaused(true)
	if !g.stage.Dispatch(input.Event{Kind: input.Press, Key: input.KeyA}) {
		t.Error("Dispatch did not report the event as handled")
	}
	g.wantTrace("hud press, wall press")
	g.stage.Dispatch(input.Event{Kind: input.Resize, Size: pixel.V(7, 5)})
	g.wantTrace("hud resize, wall resize, b resize, a resize")
	wantPoint(t, "the screen's size", g.stage.Screen().Size(), pixel.V(7, 5))
}

func TestSceneWithoutAStackIsOneLayer(t *testing.T) {
	g := startStage(t, pixel.V(2, 1), stageScene("a: Witness = {}", "b: Witness = {}", "menu: enabled = false; Witness = {}"))
	g.Press("A")
	g.Step(1)
	g.draw()
	g.wantTrace("a attach, b attach, b press, a press, a update, b update, a draw, b draw")

	menu := g.Entity("menu")
	if g.stage.PopOverlay(menu) {
		t.Error("popped from a stack that is not there")
	}
	g.must(g.stage.PushOverlay(menu))
	g.Step(1)
	g.Close()
	g.wantTrace("menu attach, a update, b update, menu update, menu detach, b detach, a detach")
}

func TestPushedLayersGoBelowOverlays(t *testing.T) {
	g := startLayers(t, "c: enabled = false; Witness = {}", "top: enabled = false; Witness = {}")
	g.must(g.stage.PushOverlay(g.Entity("top")))
	g.must(g.stage.PushLayer(g.Entity("c")))
	g.Step(1)
	g.wantTrace("c attach, top attach, a update, b update, c update, hud update, top update")

	g.must(g.stage.PushLayer(g.Entity("S/a")))
	g.must(g.stage.PushOverlay(g.Entity("S/hud")))
	g.Step(1)
	g.wantTrace("b update, c update, a update, top update, hud update")
}

func TestWrongPopsAndPushesChangeNothing(t *testing.T) {
	g := startLayers(t, "S/off: enabled = false; Layer = {}", "loose:")
	before := g.Hash()
	for _, popped := range []bool{
		g.stage.PopLayer(g.Entity("S/hud")), g.stage.PopOverlay(g.Entity("S/a")), g.stage.PopLayer(g.Entity("S/off")),
		g.stage.PopLayer(g.Entity("loose")), g.stage.PopLayer(ect.Entity{}),
	} {
		if popped {
			t.Error("a wrong pop reported success")
		}
	}
	for _, e := range []ect.Entity{{}, g.Entity("S"), g.World().Root()} {
		if g.stage.PushLayer(e) == nil {
			t.Errorf("pushing %v succeeded", e)
		}
	}
	if g.Hash() != before {
		t.Error("the state changed")
	}
	g.Step(1)
	g.wantTrace("a update, b update, hud update")
}

func TestPoppedLayerKeepsItsState(t *testing.T) {
	g := startLayers(t)
	g.Step(1)
	g.stage.PopLayer(g.Entity("S/a"))
	g.Step(1)
	g.draw()
	g.wantTrace("a update, b update, hud update, a detach, b update, hud update, b draw, hud draw")
	onStage[*builtin.LayerStackSystem](g, "S").Push("a")
	g.Step(1)
	g.wantTrace("a attach, b update, a update, hud update")
	if n := onStage[*WitnessSystem](g, "S/a").Updates; n != 2 {
		t.Errorf("it counted %d updates, want 2", n)
	}
}

func TestDeleteAllLayersDetachesTopFirst(t *testing.T) {
	g := startLayers(t, "S/off: enabled = false; Layer = {}; Witness = {}", "S/plain:")
	g.stage.DeleteAllLayers()
	g.Step(1)
	g.wantTrace("hud detach, b detach, a detach")
	if left := fmt.Sprint(slices.Collect(g.Entity("S").Children())); left != "[/S/plain]" {
		t.Errorf("left: %s", left)
	}
}

func TestLayerPoppedDuringAnEventHearsNoMore(t *testing.T) {
	g := startLayers(t)
	g.log.react = func(s *WitnessSystem, hook string) {
		if hook == "press" {
			g.stage.PopLayer(g.Entity("S/b"))
		}
	}
	g.Press("A")
	g.Step(1)
	g.wantTrace("hud press, a press, b detach, a update, hud update")
}

func TestOverlayPushedByAnEventTakesTheNextOfTheSameTick(t *testing.T) {
	g := startLayers(t, "S/menu: enabled = false; Layer.overlay = true; Witness.handles = true")
	g.log.react = func(s *WitnessSystem, hook string) {
		if hook == "press" && s.Entity().Name() == "a" {
			g.must(g.stage.PushOverlay(g.Entity("S/menu")))
		}
	}
	g.Press("A")
	g.Press("B")
	g.Step(1)
	g.wantTrace("hud press, b press, a press, menu attach, menu press, a update, b update, hud update, menu update")
}

func TestPausedLayerIsDrawnButNotUpdated(t *testing.T) {
	g := startLayers(t, "S/c: Layer.paused = true; Witness = {}")
	g.Press("A")
	g.Step(1)
	g.draw()
	g.wantTrace("hud press, b press, a press, a update, b update, hud update, a draw, b draw, c draw, hud draw")

	onStage[*builtin.LayerSystem](g, "S/c").SetPaused(false)
	onStage[*builtin.LayerSystem](g, "S/a").Paused = true
	g.Entity("S/b").SetPaused(true)
	g.Step(2)
	g.wantTrace("c update, hud update, c update, hud update")
}

func TestWritingOverlayReordersTheStack(t *testing.T) {
	g := startLayers(t)
	onStage[*builtin.LayerSystem](g, "S/a").Overlay = true
	g.Step(1)
	g.wantTrace("b update, a update, hud update")
}

func TestALayerResumesInTheVeryNextTick(t *testing.T) {
	g := startLayers(t)
	menu := g.World().Root().NewChild("Menu")
	onStage[*builtin.LayerSystem](g, "S/a").Paused = true
	onStage[*builtin.LayerSystem](g, "S/b").Hold(menu, true)
	g.Step(1)
	g.wantTrace("hud update")
	onStage[*builtin.LayerSystem](g, "S/a").Paused = false
	menu.Destroy()
	g.Step(1)
	g.wantTrace("a update, b update, hud update")
}

func TestMisplacedLayerSaysWhereItBelongs(t *testing.T) {
	g := startLayers(t, "S/a/deep: Layer = {}")
	_, reason := ect.StatusOf(onStage[*builtin.LayerSystem](g, "S/a/deep"))
	if want := "a Layer must be on a child of the LayerStack; move it directly under /S"; !strings.Contains(reason, want) {
		t.Errorf("reason %q, want %q", reason, want)
	}
}

func TestInputSeesOnlyWhatReachedItsLayer(t *testing.T) {
	g := startLayers(t, `S/a/hero: Input.bindings.go = ["A"]`, "S/menu: enabled = false; Layer.overlay = true; Witness.handles = true")
	stack, layer := onStage[*builtin.LayerStackSystem](g, "S"), onStage[*builtin.LayerSystem](g, "S/a")
	after := func(what string, held bool, changes ...func()) {
		t.Helper()
		for _, change := range changes {
			change()
			g.Step(1)
		}
		if got := onStage[*builtin.InputSystem](g, "S/a/hero").Held("go"); got != held {
			t.Errorf("after %s, Held is %v", what, got)
		}
	}
	press, release := func() { g.Press("A") }, func() { g.Release("A") }
	open, shut := func() { stack.Push("menu") }, func() { stack.Pop("menu") }
	after("a press", true, press)
	after("a release handled above", false, open, release)
	after("a press handled above", false, press, shut)
	after("a release while paused", false, release, press, func() { layer.SetPaused(true) }, release, func() { layer.SetPaused(false) })
	after("a release while popped", false, press, func() { stack.Pop("a") }, release, func() { stack.Push("a") })
	after("losing focus", false, press, func() { g.stage.Dispatch(input.Event{Kind: input.Blur}) })
}

func TestEachLayerHasItsOwnView(t *testing.T) {
	g := startStage(t, pixel.V(8, 1), stageScene("S: LayerStack = {}",
		`S/hud: Layer.overlay = true; Transform.position = [0.5, 0.5]; Shape = {size = [1, 1], z = -9}`,
		`S/far: Layer = {camera = "../world/cam", parallax = [0.5, 1], background = "blue"};`+
			`Transform.position = [52.5, 0]; Shape = {size = [1, 1], color = "lime"}`,
		`S/world: Layer = {}`,
		`S/world/cam: Transform.position = [100, 0]; Camera = {}`,
		`S/world/wall: Transform.position = [97.5, 0]; Shape = {size = [3, 1], color = "red", z = 9}`))
	g.wantPicture(g.draw(), "wrrbbbgb")
	wantPoint(t, "the far layer's centre", g.stage.ViewMatrix(g.Entity("S/far")).Unproject(pixel.V(4, 0.5)), pixel.V(50, 0))
	wantPoint(t, "the overlay's centre", g.stage.ViewMatrix(g.Entity("S/hud")).Unproject(pixel.V(4, 0.5)), pixel.V(4, 0.5))
}

func TestStackSurvivesARestore(t *testing.T) {
	g := startLayers(t, "S/c: Layer = {}; Witness = {}", "new: Witness = {}")
	g.must(g.stage.PushLayer(g.Entity("new")))
	g.must(g.stage.PushLayer(g.Entity("S/a")))
	g.stage.PopLayer(g.Entity("S/b"))
	onStage[*builtin.LayerSystem](g, "S/c").SetPaused(true)
	g.Step(1)
	g.save()
	hash := g.Hash()
	g.stage.DeleteAllLayers()
	g.Step(1)

	g.restore()
	if g.Hash() != hash {
		t.Error("the restored state differs")
	}
	g.log.lines = nil
	g.Step(1)
	g.draw()
	g.wantTrace("new update, a update, hud update, c draw, new draw, a draw, hud draw")
	g.must(g.stage.PushLayer(g.Entity("S/b")))
	onStage[*builtin.LayerSystem](g, "S/c").Paused = false
	g.Step(1)
	g.log.lines = nil
	g.Step(1)
	g.wantTrace("c update, new update, a update, b update, hud update")
}

// Front is a Witness in the foreground.
type Front struct{}

func (Front) System() FrontSystem { return FrontSystem{} }

type FrontSystem struct {
	ect.System[Front]
	Log validation.Service[*witnessLog]
}

func (s *FrontSystem) InForeground() {}

func (s *FrontSystem) OnEvent(*input.Event) {
	s.Log.Get().lines = append(s.Log.Get().lines, s.Entity().Name()+" front")
}

func (s *FrontSystem) OnDraw(c *render.Canvas) {
	s.OnEvent(nil)
	c.FillRect(pixel.R(0, 0, 1, 1), 0xff0000ff)
}

func TestForegroundIsInFrontOfItsLayer(t *testing.T) {
	g := startStage(t, pixel.V(2, 1), stageScene("loose: enabled = false; Front = {}", "S: LayerStack = {}", "S/a: Layer = {}; Front = {}",
		"S/a/kid: Witness = {}; Transform.position = [90, 0]; Camera = {}; Shape.z = 99", "S/b: Layer = {}; Witness = {}"), ect.Define(Front{}))
	g.wantPicture(g.draw(), "rw")
	g.Entity("loose").SetEnabled(true)
	g.Step(0)
	g.log.lines = nil
	g.stage.Dispatch(input.Event{Kind: input.Move})
	g.draw()
	g.wantTrace("loose front, b move, a front, kid move, kid draw, a front, b draw, loose front")
}

func TestHoldsPauseUntilAllLetGoAndAreNotSaved(t *testing.T) {
	g := startLayers(t, "menu:", "dialog:")
	layer := onStage[*builtin.LayerSystem](g, "S/a")
	layer.Hold(g.Entity("menu"), true)
	layer.Hold(g.Entity("dialog"), true)
	layer.Hold(g.Entity("menu"), false)
	g.Step(1)
	g.wantTrace("b update, hud update")
	g.save()
	for _, letGo := range []func(){g.Entity("dialog").Destroy, g.restore} {
		letGo()
		g.Step(1)
		g.log.lines = nil
		g.Step(1)
		g.wantTrace("a update, b update, hud update")
	}
}

func TestStacksNest(t *testing.T) {
	g := startLayers(t, "S/a/inner: LayerStack = {}", "S/a/inner/top: Layer.overlay = true; Witness = {}", "S/a/inner/empty: Layer = {}",
		"S/a/inner/low: Layer = {}; Witness = {}", "S/a/after: Witness = {}")
	g.draw()
	g.wantTrace("a draw, after draw, low draw, top draw, b draw, hud draw")
}
