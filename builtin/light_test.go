package builtin_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// darkRoom is a white floor in the dark, on a screen of 160 by 160 whose coordinates are the world's.
const darkRoom = `Cam: Transform.position = [80, 80]; Camera = {ambient = "black", background = "white"}`

func TestLights(t *testing.T) {
	for keys, want := range map[string]map[image.Point]render.Color{
		"falloff = 0, radius = 40":                   {{80, 80}: render.White, {115, 80}: render.White, {125, 80}: render.Black, {112, 112}: render.Black},
		`falloff = 0, color = "#ff8000"`:             {{80, 80}: 0xff8000ff},
		"falloff = 0, intensity = 0.5":               {{80, 80}: 0x808080ff},
		"falloff = 0, radius = 20, offset = [50, 0]": {{80, 80}: render.Black, {130, 80}: render.White},
		"falloff = 0, cone = 90, direction = 90":     {{80, 120}: render.White, {120, 90}: render.Black, {80, 40}: render.Black},
		`radius = 40, image = "swatch.png"`:          {{50, 100}: 0xff0000ff, {110, 60}: render.White, {130, 80}: render.Black},
	} {
		picture := startStage(t, pixel.V(160, 160), stageScene(darkRoom, "Lamp: Transform.position = [80, 80]; Light = {"+keys+"}")).draw()
		for at, color := range want {
			if got := colorAt(picture, at.X, at.Y); strings.Contains(keys, "image") {
				wantColor(t, fmt.Sprint(keys, at), got&0xc0c0c0ff, color&0xc0c0c0ff) // It is sampled smoothly.
			} else {
				wantColor(t, fmt.Sprint(keys, at), got, color)
			}
		}
	}
}

func TestALightFadesToItsRim(t *testing.T) {
	picture := startStage(t, pixel.V(160, 160), stageScene(darkRoom, "Lamp: Transform.position = [80, 80]; Light.radius = 70")).draw()
	for x := 90; x < 150; x += 10 {
		if near, far := colorAt(picture, x, 80), colorAt(picture, x+10, 80); near <= far {
			t.Errorf("it is %v at x = %d, and %v farther out", near, x, far)
		}
	}
}

func TestAmbientLeavesWhatIsUnlitAndOtherLayers(t *testing.T) {
	dot := `Shape = {size = [1, 1], color = "yellow"`
	g := startStage(t, pixel.V(5, 1), stageScene("S: LayerStack = {}", "S/A: Layer = {}",
		`S/A/Cam: Transform.position = [2, 0]; Camera.ambient = "red"`, "S/A/Lit: Transform = {};"+dot+"}",
		"S/A/Unlit: Transform.position = [1, 0];"+dot+", unlit = true}",
		`S/A/Widget: Anchor.at = "right"; Size = {width = 1, height = 1}; Image = {image = "swatch.png", sheet.size = [2, 2], frame = 1}`,
		`S/B: Layer.camera = "../A/Cam"`, "S/B/Other: Transform.position = [2, 0];"+dot+"}"))
	g.wantPicture(g.draw(), "ryy.w")
}

// isLit tells of points of a dark room by a letter each: L for light, and D for dark.
func isLit(g *stageGame, points ...image.Point) (letters string) {
	picture := g.draw()
	for _, p := range points {
		letters += map[bool]string{true: "L", false: "D"}[colorAt(picture, p.X, p.Y) > 0x80000000]
	}
	return letters
}

func TestCollidersCastShadowsByMask(t *testing.T) {
	for _, c := range [][3]string{
		{"shadows = true, mask = ['crates']", "radius = 10", "LLDL"},
		{"shadows = true, mask = ['crates']", "size = [20, 20]", "LLDL"},
		{"shadows = true, mask = ['crates']", "size = [20, 20], trigger = true", "LLLL"},
		{"shadows = true, mask = ['crates']", "radius = 70", "LLLL"}, // It holds the light.
		{"shadows = true, mask = ['other']", "radius = 10", "LLLL"},
		{"shadows = true", "radius = 10", "LLLL"},
		{"mask = ['crates']", "radius = 10", "LLLL"},
	} {
		g := startStage(t, pixel.V(160, 160), stageScene(darkRoom, "Lamp: Transform.position = [20, 80]; Light = {falloff = 0, "+c[0]+"}",
			"Crate: Transform.position = [80, 80]; Collider = {layers = ['crates'], "+c[1]+"}"))
		if got := isLit(g, image.Pt(50, 80), image.Pt(80, 80), image.Pt(155, 80), image.Pt(150, 130)); got != c[2] {
			t.Errorf("%s, %s: before, on, behind and beside it is %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

// startCellar puts a map of 10 by 10 cells under a dark room, unseen.
func startCellar(t *testing.T, tmx *fstest.MapFile, lamp pixel.Vec) *stageGame {
	t.Helper()
	return startLooks(t, pixel.V(160, 160), fstest.MapFS{"level.tmx": tmx}, darkRoom,
		`Map: Transform.position = [80, 80]; Tilemap = {map = "level.tmx", hidden = ["Ground"]}`,
		fmt.Sprintf("Lamp: Transform.position = [%v, %v]; Light = {falloff = 0, radius = 400, shadows = true}", lamp.X, lamp.Y))
}

func TestTilesCastShadows(t *testing.T) {
	wall := func(tile string) *fstest.MapFile {
		return levelTMX("", slices.Repeat([]string{"    " + tile + "     "}, 10)...)
	}
	water := wall("#")
	water.Data = []byte(strings.Replace(string(water.Data), `<tile id="1">`, `<tile id="0"><properties><property name="shadow" type="bool" value="false"/></properties></tile><tile id="1">`, 1))
	before, on, behind := image.Pt(40, 88), image.Pt(72, 88), image.Pt(120, 88)
	for name, c := range map[string]struct {
		tmx  *fstest.MapFile
		lamp float64
		want string
	}{
		"a wall": {wall("#"), 20, "LLD"}, "from the other side": {wall("#"), 150, "DLL"}, "a torch on it": {wall("#"), 70, "LLL"},
		"from off the screen": {wall("#"), -90, "LLD"}, "one-way": {wall("-"), 20, "LLL"}, "not solid": {wall("."), 20, "LLL"}, "water": {water, 20, "LLL"},
	} {
		if got := isLit(startCellar(t, c.tmx, pixel.V(c.lamp, 88)), before, on, behind); got != c.want {
			t.Errorf("%s: before, on and behind it is %s, want %s", name, got, c.want)
		}
	}

	g := startCellar(t, wall("#"), pixel.V(20, 88))
	g.draw()
	level := onStage[*builtin.TilemapSystem](g, "Map")
	g.must(level.SetTile("Ground", level.CellAt(pixel.V(72, 88)), 0))
	if got := isLit(g, behind, image.Pt(120, 20)); got != "LD" {
		t.Errorf("behind a new hole, and beside that, it is %s", got)
	}
}

func TestShadowsAgreeWithRays(t *testing.T) {
	for seed := range uint64(12) {
		random, rows := rand.New(rand.NewPCG(seed, 7)), make([]string, 20) // larger than a chunk, and than the screen
		for y := range rows {
			for range 20 {
				rows[y] += string(`##/\                  `[random.IntN(22)])
			}
		}
		lamp := pixel.V(160*random.Float64(), 160*random.Float64())
		g := startCellar(t, levelTMX("", rows...), lamp)
		space, _ := ect.Service[*builtin.Space](g.World())
		if hit, ok := space.Nearest(lamp, 1, builtin.Filter{}); ok && hit.Distance < 1 {
			continue
		}
		picture, compared := g.draw(), 0
		for range 300 {
			at := image.Pt(random.IntN(160), random.IntN(160))
			p, blocked := pixel.V(float64(at.X), float64(at.Y)), 0
			for i := range 25 { // The edges of shadows are soft, so only points that are well clear of one count.
				if _, ok := space.Ray(lamp, p.Add(pixel.V(float64(i%5-2), float64(i/5-2)).Scaled(1.5)), builtin.Filter{}); ok {
					blocked++
				}
			}
			if _, nearWall := space.Nearest(p, 5, builtin.Filter{}); nearWall || blocked%25 != 0 {
				continue
			}
			compared++
			if lit := colorAt(picture, at.X, at.Y) > 0x80000000; lit != (blocked == 0) {
				t.Fatalf("seed %d: with the lamp at %v, %v is lit: %v", seed, lamp, at, lit)
			}
		}
		if compared < 50 {
			t.Errorf("seed %d: only %d points were compared", seed, compared)
		}
	}
}

// What multiplies lies over what has been lit already, so lighting it too would darken twice.
func TestWhatMultipliesIsNotLit(t *testing.T) {
	for stain, want := range map[string]render.Color{"white": 0x808080ff, "#ff8000": 0x804000ff} {
		g := startStage(t, pixel.V(2, 2), stageScene(`Cam: Transform = {}; Camera = {ambient = "#808080", background = "white"}`,
			`Stain: Transform = {}; Shape = {size = [9, 9], blend = "multiply", color = "`+stain+`"}`))
		wantColor(t, "a floor at dusk under "+stain, colorAt(g.draw(), 1, 1), want)
	}
}

func TestPropertiesOfLooksKeepTheirSpelling(t *testing.T) {
	tmx := levelTMX("", ".")
	tmx.Data = []byte(strings.Replace(string(tmx.Data), `<property name="kind" value="grass"/>`,
		`<property name="Shadow" value="long"/><property name="YSort" value="last"/><property name="ySortOffset" value="2"/>`, 1))
	level := onStage[*builtin.TilemapSystem](startCellar(t, tmx, pixel.ZV), "Map")
	for name, want := range map[string]string{"Shadow": "long", "YSort": "last", "ySortOffset": "2"} {
		if got, _ := level.TileProperty(4, name); got != want {
			t.Errorf("the property %s is %q, want %q", name, got, want)
		}
	}
}

func TestAFlashShowsInTheDark(t *testing.T) {
	for flash, want := range map[string]render.Color{"#00ff00": 0x00ff00ff, "#00ff0080": 0x109010ff, "#00ff0000": 0x202020ff} {
		g := startStage(t, pixel.V(2, 2), stageScene(`Cam: Transform = {}; Camera.ambient = "#202020"`,
			`It: Transform = {}; Sprite = {image = "swatch.png", sheet.size = [2, 2], frame = 1, flash = "`+flash+`"}`))
		wantColor(t, "white with the flash "+flash, colorAt(g.draw(), 1, 1), want)
	}
}

func TestShadowsMoveBetweenTicks(t *testing.T) {
	for _, caster := range []string{"Collider = {layers = ['crates'], size = [16, 16]}", `Tilemap = {map = "level.tmx", hidden = ["Ground"]}`} {
		g := startLooks(t, pixel.V(160, 160), fstest.MapFS{"level.tmx": levelTMX("", "#")}, darkRoom,
			"Lamp: Transform.position = [20, 80]; Light = {falloff = 0, radius = 400, shadows = true, mask = ['crates']}",
			"Crate: Transform.position = [80, 50]; Glide.velocity = [0, 3600];"+caster)
		g.draw()
		g.Step(1)
		for fraction, want := range map[float64]render.Color{0: render.White, 0.5: render.Black, 1: render.White} {
			wantColor(t, fmt.Sprint(caster, " at ", fraction), colorAt(g.frame(pixel.V(160, 160), fraction), 150, 80), want)
		}
	}
}

func TestAYSortOffsetThatIsNoNumberIsTheGamesOwn(t *testing.T) {
	tmx := levelTMX("", ".")
	tmx.Data = []byte(strings.Replace(string(tmx.Data), `name="kind" value="grass"`, `name="y_sort_offset" value="tall"`, 1))
	if got, _ := onStage[*builtin.TilemapSystem](startCellar(t, tmx, pixel.ZV), "Map").TileProperty(4, "y_sort_offset"); got != "tall" {
		t.Errorf("the property is %q", got)
	}
}
