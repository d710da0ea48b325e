package builtin_test

import (
	"image"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

func square(color string) string { return `Shape = {size = [2, 2], color = "` + color + `"}` }

func TestPixelSnapKeepsStillSpritesApart(t *testing.T) {
	for snap, want := range map[string]int{"true": 1, "false": 2} {
		g := startStage(t, pixel.V(100, 4), stageScene("Cam: Transform = {}; Camera.pixel_snap = "+snap,
			"A: Transform = {};"+whiteSquare, "B: Transform.position = [30.4, 0];"+whiteSquare))
		widths := map[int]bool{}
		for i := range 10 {
			onStage[*builtin.TransformSystem](g, "Cam").Position.X = 0.13 * float64(i)
			g.Step(1)
			widths[inked(g.draw()).Dx()] = true
		}
		if len(widths) != want {
			t.Errorf("with pixel_snap = %s the two span %v", snap, widths)
		}
	}
}

func TestViewports(t *testing.T) {
	g := startStage(t, pixel.V(8, 4), stageScene("Player: Input = {}",
		`Mini: Transform.position = [100, 0]; Camera = {viewport = {min = [0.5, 0], max = [1, 1]}, background = "blue"}`,
		`Unused: Transform = {}; Camera.background = "yellow"`,
		`Main: Transform.position = [2, 0]; Camera = {}`,
		"A: Transform = {};"+square("red"), "B: Transform.position = [98, 0];"+square("lime")))
	g.wantPicture(g.draw(), "....bbbb", ".rr.gbbb", ".rr.gbbb", "....bbbb")
	for screen, world := range map[pixel.Vec]pixel.Vec{pixel.V(2, 2): pixel.ZV, pixel.V(7, 3): pixel.V(101, 1)} {
		g.Move(screen)
		g.Step(1)
		wantPoint(t, "the world under the mouse", onStage[*builtin.InputSystem](g, "Player").WorldMouse(), world)
	}
	if got, want := onStage[*builtin.CameraSystem](g, "Mini").View(), pixel.R(98, -2, 102, 2); got != want {
		t.Errorf("the small view is %v, want %v", got, want)
	}
}

func TestASplitScreen(t *testing.T) {
	g := startStage(t, pixel.V(8, 2), stageScene(
		`Left: Transform = {}; Camera = {target = "../A", viewport.max = [0.5, 1]}`,
		`Right: Transform = {}; Camera = {target = "../B", viewport = {min = [0.5, 0], max = [1, 1]}, bounds.max = [51, 99]}`,
		"A: Transform = {};"+square("red"), "B: Transform.position = [50, 5];"+square("lime")))
	g.wantPicture(g.draw(), ".rr...gg", ".rr...gg")
	wantPoint(t, "B on the screen", g.stage.ViewMatrix(g.Entity("B")).Project(pixel.V(50, 5)), pixel.V(7, 1))
	wantCheckFault(t, "viewport", "It: Transform = {}; Camera.viewport.max = [640, 360]")
}

func TestALayersBackgroundIsLitOnASplitScreen(t *testing.T) {
	g := startStage(t, pixel.V(3, 1), stageScene("S: LayerStack = {}", `S/L: Layer.background = "white"`,
		`S/L/Left: Transform = {}; Camera = {viewport.max = [0.33, 1], ambient = "red"}`,
		`S/L/Right: Transform = {}; Camera = {viewport = {min = [0.67, 0], max = [1, 1]}, ambient = "red", background = "yellow"}`))
	g.wantPicture(g.draw(), "rwr")
}

func TestACameraDrawsIntoAnImage(t *testing.T) {
	scene := stageScene(`Eye: Transform.position = [101, 0]; Camera = {image = "swatch.png", background = "blue"}`,
		"Main: Transform.position = [4, 1]; Camera = {}", "Far: Transform.position = [100, 1];"+square("lime"),
		`Monitor: Transform.position = [2, 1]; Sprite.image = "swatch.png"`,
		`Seen: Transform.position = [101, 0]; Sprite.image = "swatch.png"`, // in its own view
		`Widget: Anchor.at = "right"; Image.image = "swatch.png"`)
	g := startStage(t, pixel.V(8, 2), scene)
	g.wantPicture(g.draw(), "ggbbggbb", "bbbbbbbb")
	g.Entity("Eye").SetEnabled(false)
	g.Step(1)
	g.wantPicture(g.draw(), "rgwwrgww", "bywwbyww")
}

func TestAShakeMovesOnlyThePicture(t *testing.T) {
	g := startStage(t, pixel.V(40, 40), stageScene(`Cam: Transform = {}; Camera.pixel_snap = true; Shake = {strength = 8, duration = "500ms"}`, "A: Transform = {};"+square("red")))
	rest, shake, farthest := inked(g.draw()).Min, onStage[*builtin.ShakeSystem](g, "Cam"), 0.0
	shake.Add(0.7)
	shake.Add(0.7)
	for tick := 1; tick <= 31; tick++ {
		g.Step(1)
		by := inked(g.draw()).Min.Sub(rest)
		off := max(math.Abs(float64(by.X)), math.Abs(float64(by.Y)))
		farthest = max(farthest, off)
		if limit := math.Ceil(8 * max(1-float64(tick)/30, 0)); off > limit {
			t.Errorf("at tick %d the view is off by %v, beyond %v", tick, by, limit)
		}
		wantPoint(t, "the world at the centre", onStage[*builtin.CameraSystem](g, "Cam").ScreenToWorld(pixel.V(20, 20)), pixel.ZV)
	}
	if farthest < 4 || shake.Amount != 0 {
		t.Errorf("it moved by at most %v, and %v is left", farthest, shake.Amount)
	}
}

func TestAFadeChangesTheLevelUnseen(t *testing.T) {
	g := startLooks(t, pixel.V(1, 1), fstest.MapFS{"two.toml": {Data: []byte(stageScene("B: Transform = {};" + tall("blue")))}},
		`Fade: Fade.duration = "100ms"`, "Level:", "Level/A: Transform = {};"+tall("red"))
	fade, told := onStage[*builtin.FadeSystem](g, "Fade"), ""
	fade.Covered.Subscribe(nil, func(struct{}) { told += "covered " })
	fade.Cleared.Subscribe(nil, func(struct{}) { told += "cleared" })
	fade.Replace(g.Entity("Level"), prefab.NewRef("two.toml"))
	for _, want := range []render.Color{0x800000ff, render.Black, 0x000080ff, 0x0000ffff} {
		g.Step(3)
		wantColor(t, "the screen", colorAt(g.draw(), 0, 0), want)
	}
	if told != "covered cleared" {
		t.Errorf("it told %q", told)
	}
	fade.Replace(g.Entity("Level"), prefab.NewRef("three.toml"))
	g.Step(12)
	g.wantPicture(g.draw(), "b")
	if !strings.Contains(g.Log(), "three.toml") {
		t.Errorf("a missing level logs %q", g.Log())
	}
}

func TestATrail(t *testing.T) {
	g := startStage(t, pixel.V(200, 20), stageScene(
		`It: Transform.position = [0, 10]; Glide.velocity = [60, 0]; Trail = {life = "500ms", width = 6, end_width = 6}`), ect.Define(Glide{}))
	g.Step(50)
	picture := g.draw()
	if got, want := inked(picture), image.Rect(20, 7, 50, 13); got != want {
		t.Errorf("it covers %v, want %v", got, want)
	}
	wantColor(t, "its middle", colorAt(picture, 35, 10), 0x848484ff)
	if got := inked(g.frame(pixel.V(200, 20), 0)).Max.X; got != 49 {
		t.Errorf("at the start of the tick its head is at %d, want 49", got)
	}

	onStage[*builtin.TransformSystem](g, "It").Teleport(pixel.V(150, 10))
	g.Step(5)
	picture = g.draw()
	if colorAt(picture, 100, 10) != render.Black || colorAt(picture, 45, 10) == render.Black || colorAt(picture, 153, 10) == render.Black {
		t.Error("a teleport does not leave a gap between two ribbons")
	}
	onStage[*builtin.TrailSystem](g, "It").Stopped = true
	g.Step(32)
	if got := inked(g.draw()); !got.Empty() {
		t.Errorf("%v is left of a stopped trail", got)
	}
}

func TestALayerThatNamesItsCameraKeepsItsMinimap(t *testing.T) {
	g := startStage(t, pixel.V(4, 1), stageScene("S: LayerStack = {}", `S/L: Layer.camera = "Main"`,
		`S/L/Mini: Transform = {}; Camera = {viewport = {min = [0.5, 0], max = [1, 1]}, background = "blue"}`,
		`S/L/Main: Transform = {}; Camera.background = "red"`, `S/L/Unused: Transform = {}; Camera.background = "yellow"`))
	g.wantPicture(g.draw(), "rrbb")
}

func TestAFadeGoesOnAfterARestore(t *testing.T) {
	g := startLooks(t, pixel.V(1, 1), fstest.MapFS{"two.toml": {Data: []byte(stageScene("B: Transform = {};" + tall("blue")))}},
		`Fade: Fade.duration = "100ms"`, "Level:", "Level/A: Transform = {};"+tall("red"))
	onStage[*builtin.FadeSystem](g, "Fade").Replace(g.Entity("Level"), prefab.NewRef("two.toml"))
	g.save()
	g.Step(2)
	g.restore()
	g.Step(14)
	g.wantPicture(g.draw(), "b")
}

func TestAConnectionFadesToALevel(t *testing.T) {
	for into, stays := range map[string]bool{`, into = "../Level"`: true, "": false} {
		scene := stageScene(`Fade: Fade = {duration = "100ms"`+into+"}", "Level:", `Level/A: Transform = {}; Tween.duration = "50ms";`+tall("red")) +
			"\n[[connect]]\nfrom = 'Level/A:Tween.Finished'\nto = 'Fade:Fade.Play'\narg = 'two.toml'\n"
		g := startLooks(t, pixel.V(1, 1), fstest.MapFS{
			"main.toml": {Data: []byte(scene)}, "two.toml": {Data: []byte(stageScene("B: Transform = {};" + tall("blue")))},
		})
		fade := g.Entity("Fade")
		g.Step(6)
		wantColor(t, "half way", colorAt(g.draw(), 0, 0), 0x800000ff)
		g.Step(12)
		g.wantPicture(g.draw(), "b")
		if fade.Alive() != stays {
			t.Errorf("with %q, the fade is alive: %v", into, fade.Alive())
		}
	}
}

func TestATrailThatIsEnabledAgainStartsAnew(t *testing.T) {
	g := startStage(t, pixel.V(200, 20), stageScene(
		`It: Transform.position = [0, 10]; Glide.velocity = [60, 0]; Trail = {life = "500ms", width = 6, end_width = 6}`), ect.Define(Glide{}))
	trail := onStage[*builtin.TrailSystem](g, "It")
	g.Step(30)
	trail.SetEnabled(false)
	g.Step(60)
	trail.SetEnabled(true)
	g.Step(5)
	if got := inked(g.draw()); got.Empty() || got.Min.X < 90 {
		t.Errorf("it covers %v, want only the way from x = 90 on", got)
	}
}
