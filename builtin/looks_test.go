package builtin_test

import (
	"image"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/gfx"
	"github.com/trellis/trellis/internal/testkit/scenetest"
)

// startLooks is startStage with more files, which take the place of any of the same name.
func startLooks(t testing.TB, size pixel.Vec, more fstest.MapFS, entities ...string) *stageGame {
	t.Helper()
	g := &stageGame{Game: apptest.Start(t, looksConfig(t, size, more, entities...)), t: t}
	g.stage, _ = ect.Service[*builtin.Stage](g.World())
	return g
}

func looksConfig(t testing.TB, size pixel.Vec, more fstest.MapFS, entities ...string) app.Config {
	t.Helper()
	config := stageConfig(t, size, stageScene(entities...), ect.Define(Glide{}), ect.Define(Dials{}))
	files, _ := config.Files.(fstest.MapFS)
	files["tiles.png"] = &fstest.MapFile{Data: tilePNG(64, 64, 0)}
	files["wave.glsl"] = &fstest.MapFile{Data: []byte(waveShader)}
	maps.Copy(files, more)
	return config
}

// wantCheckFault has check refuse a scene with a message.
func wantCheckFault(t *testing.T, want string, entities ...string) {
	t.Helper()
	status, out, log := scenetest.Command(t, looksConfig(t, pixel.V(8, 8), nil, entities...), "check")
	if status != 1 || !strings.Contains(out+log, want) {
		t.Errorf("check of %q ends with %d and says\n%s%swant %q", entities, status, out, log, want)
	}
}

// colorAt returns a pixel of a picture, with y up.
func colorAt(picture *image.RGBA, x, y int) render.Color {
	return render.ColorOf(picture.At(x, picture.Rect.Dy()-1-y))
}

// wantColor lets each channel be off by 2.
func wantColor(t *testing.T, what string, got, want render.Color) {
	t.Helper()
	for shift := 0; shift < 32; shift += 8 {
		if off := int(uint8(got>>shift)) - int(uint8(want>>shift)); off < -2 || off > 2 {
			t.Errorf("%s is %v, want %v", what, got, want)
			return
		}
	}
}

// tallyDevice notes what the latest frame asks of a graphics card, and draws nothing.
type tallyDevice struct {
	passes, calls, quads int
	last                 gfx.Call
	time                 float32
}

func (d *tallyDevice) Read() *image.RGBA { return nil }

func (d *tallyDevice) Draw(f *gfx.Frame) {
	*d = tallyDevice{passes: len(f.Passes), quads: len(f.Indices) / 6}
	for _, p := range f.Passes {
		for _, c := range p.Calls {
			d.calls, d.last, d.time = d.calls+1, c, p.Time
		}
	}
}

// onTally returns a function that draws a frame for a new tallyDevice.
func (g *stageGame) onTally() (*tallyDevice, func()) {
	device, size := new(tallyDevice), g.stage.Screen().Size()
	screen := gfx.NewScreen(device)
	screen.Resize(int(size.X), int(size.Y))
	return device, func() { g.stage.Draw(screen, size, 0.5) }
}

var everyLook = []string{
	`Eye: Transform = {}; Camera = {image = "tiles.png", zoom = 0.5}`,
	`Cam: Transform.position = [32, 32]; Camera = {ambient = "#404060", pixel_snap = true, background = "gray"}; Shake = {amount = 1, angle = 3, duration = 9};` +
		`"Material#a".shader = "bloom"; "Material#b".shader = "vignette"; Tween = {field = "Material#b.uniforms.color.r", repeat = true}`,
	`Mini: Transform = {}; Camera.viewport = {min = [0.7, 0.7], max = [1, 1]}`,
	`Fade: Fade = {amount = 0.5, duration = 9}`,
	`Far: Parallax = {}; Transform = {}; Sprite = {image = "swatch.png", size = [500, 500], repeat = true}`,
	`W: YSort = {}; Transform.position = [32, 32]; Tilemap = {map = "level.tmx", y_sort = ["Ground"]}`,
	`W/Lamp: Transform = {}; Light = {shadows = true, mask = ["default"], radius = 50}; Glide.velocity = [1, 0]; Trail = {};` +
		`Tween = {field = "Light.radius", values = [40, 60], repeat = true}`,
	`W/Crate: Transform.position = [9, 9]; Collider.radius = 3; Sprite = {image = "tiles.png", flash = "#fff8", blend = "screen"};` +
		`Material = {shader = "wave.glsl", uniforms.noise = "swatch.png"}; Tween = {field = "Material.uniforms.way", vectors = [[1, 1]], repeat = true}`,
}

func startEveryLook(t testing.TB) *stageGame {
	return startLooks(t, pixel.V(64, 64), fstest.MapFS{"level.tmx": levelTMX("", "#  /", "    ", "## #")}, everyLook...)
}

func TestDrawingChangesNoState(t *testing.T) {
	drawn, unseen := startEveryLook(t), startEveryLook(t)
	for range 30 {
		drawn.draw()
		drawn.Step(1)
		unseen.Step(1)
	}
	if drawn.Hash() != unseen.Hash() {
		t.Error("the game that was drawn has another hash")
	}
	wantPicture(t, unseen.Picture(), drawn.Picture())
}

func TestASteadyFrameWithEveryLookAllocatesNothing(t *testing.T) {
	g := startEveryLook(t)
	_, draw := g.onTally()
	for range 70 {
		g.Step(1)
		draw()
	}
	if n := testing.AllocsPerRun(20, draw); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
	if n := testing.AllocsPerRun(5, func() { g.Step(20) }); n > 2 { // Step has some of its own.
		t.Errorf("20 ticks allocate %v times", n)
	}
}

func TestAGameWithNoLooksDrawsInOnePass(t *testing.T) {
	device, draw := spriteCrowd(t, 100, pixel.V(1000, 600)).onTally()
	draw()
	if device.passes != 1 || device.calls != 1 || device.quads != 100 {
		t.Errorf("drew %+v, want one pass with one call of 100 quads", device)
	}
}

func TestBlends(t *testing.T) {
	for _, drawer := range []string{
		`Shape = {size = [40, 40], color = "#804020", blend = "$"}`,
		`Sprite = {image = "swatch.png", sheet.size = [2, 2], frame = 1, size = [40, 40], tint = "#804020", blend = "$"}`,
		`Text = {text = "█", size = 60, color = "#804020", blend = "$"}`,
		`Particles = {burst = 1, speed = 0, size = 40, end_size = 40, color = "#804020", end_color = "#804020", blend = "$"}`,
	} {
		for blend, want := range map[string]render.Color{"normal": 0x804020ff, "add": 0xff80e0ff, "multiply": 0x401018ff, "screen": 0xc070c8ff} {
			keys := strings.Replace(drawer, "$", blend, 1)
			g := startStage(t, pixel.V(8, 8), stageScene(`Cam: Transform = {}; Camera.background = "#8040c0"`, "It: Transform = {};"+keys))
			g.Step(1)
			wantColor(t, keys, colorAt(g.draw(), 4, 4), want)
		}
	}
}

func TestAFlashKeepsTheShape(t *testing.T) {
	g := startStage(t, pixel.V(4, 2), stageScene(`It: Transform.position = [2, 1]; Sprite = {image = "swatch.png", sheet.size = [2, 2], flash = "yellow"}`))
	g.wantPicture(g.draw(), ".yy.", ".yy.")
	onStage[*builtin.SpriteSystem](g, "It").Flash = 0xffffff80
	wantColor(t, "red, half flashed", colorAt(g.draw(), 1, 1), 0xff8080ff)
}

func TestSpritesFillASize(t *testing.T) {
	for keys, want := range map[string][]string{
		"size = [4, 4]": {"rrgg.", "rrgg.", "bbyy.", "bbyy."},
		"size = [4, 0]": {".....", "rrgg.", "bbyy.", "....."},
		"size = [5, 4], offset = [0.5, 0], repeat = true": {"rgrgr", "bybyb", "rgrgr", "bybyb"},
		"size = [4, 4], border = [1, 1, 0, 0]":            {"rggg.", "byyy.", "byyy.", "byyy."},
		"size = [4, 4], border = [0, 0, 1, 1]":            {"rrrg.", "rrrg.", "rrrg.", "bbby."},
		"size = [1e9, 1e9], repeat = true":                {"rgrgr", "bybyb", "rgrgr", "bybyb"},
	} {
		g := startStage(t, pixel.V(5, 4), stageScene(`It: Transform.position = [2, 2]; Sprite = {image = "swatch.png", sheet.size = [2, 2], `+keys+"}"))
		t.Log(keys)
		g.wantPicture(g.draw(), want...)
	}
	wantCheckFault(t, "border leaves no middle in the 4x2 frame", `It: Transform = {}; Sprite = {image = "swatch.png", border = [1, 1, 1, 1]}`)
}

func TestParallaxMovesASubtree(t *testing.T) {
	dot := func(color string) string { return `Shape = {size = [1, 1], color = "` + color + `"}` }
	g := startStage(t, pixel.V(9, 1), stageScene("Cam: Transform.position = [4, 0]; Camera = {}",
		"A: Transform = {};"+dot("red"), "Far: Parallax = {}", "Far/B: Transform = {};"+dot("lime"),
		"Far/Farther: Parallax = {}; Transform = {};"+dot("blue"), "Far/C: Transform.position = [4, 0];"+dot("yellow"),
		"D: Transform.position = [8, 0];"+dot("white")))
	g.wantPicture(g.draw(), "r.gb..y.w")
}

func TestCheckWarnsOfKeysThatCannotWork(t *testing.T) {
	const sorted = `Tilemap = {map = "level.tmx", y_sort = ["Ground"]}`
	for keys, want := range map[string]string{
		sorted:                                    "Tilemap.y_sort does nothing without a YSort",
		sorted + "; YSort = {}":                   "",
		`Light.mask = ["a"]`:                      "Light.mask does nothing without shadows",
		`Light = {mask = ["a"], shadows = true}`:  "",
		"Sprite.repeat = true":                    "Sprite.repeat does nothing without a size",
		"Sprite = {repeat = true, size = [9, 0]}": "",
		`Light = {}; Tween = {field = "Light.intensity", values = [1, 5]}`:                   "Tween.values: Light.intensity must be at most 2, not 5",
		`Light = {}; Tween = {field = "Light.intensity", values = [0, 2]}`:                   "",
		`Light = {}; Tween = {field = "Light.intensity", values = [0, -1], relative = true}`: "",
		`Sprite = {}; Tween = {field = "Sprite.size", vectors = [[1, -2]]}`:                  "Tween.vectors: Sprite.size must be at least 0, not -2",
		`Sprite = {}; Tween = {field = "Sprite.size.x", values = [-2]}`:                      "Tween.values: Sprite.size.x must be at least 0, not -2",
	} {
		config := looksConfig(t, pixel.V(8, 8), fstest.MapFS{"level.tmx": levelTMX("", ".")}, "It: Transform = {};"+keys)
		status, out, log := scenetest.Command(t, config, "check")
		if said := out + log; status != 0 || !strings.Contains(said, want) || strings.Contains(said, "warning") != (want != "") {
			t.Errorf("check of %s ends with %d and says\n%swant %q", keys, status, said, want)
		}
	}
}
