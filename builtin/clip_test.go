package builtin_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	ase "github.com/trellis/trellis/internal/testkit/asetest"
)

// sheetsConfig has artists' files. A frame of hero.aseprite lasts three ticks, but for the second, which lasts six.
func sheetsConfig(t testing.TB, size pixel.Vec, keys string) app.Config {
	t.Helper()
	hero := ase.Dots("rgby", 50, ase.Tags(
		ase.Tag{Name: "run", To: 2}, ase.Tag{Name: "back", To: 2, Direction: ase.Reverse},
		ase.Tag{Name: "swing", To: 2, Direction: ase.PingPong}, ase.Tag{Name: "sway", To: 2, Direction: ase.PingPongReverse},
		ase.Tag{Name: "twice", From: 2, To: 3, Repeat: 2}, ase.Tag{Name: "thrice", To: 2, Direction: ase.PingPong, Repeat: 3},
		ase.Tag{Name: "still", From: 3, To: 3, Direction: ase.PingPong, Repeat: 2}, ase.Tag{Name: "run", From: 2, To: 3}))
	hero.Frames[1].Milliseconds = 100
	parts := ase.File{Width: 4, Height: 3, Frames: []ase.Frame{{Milliseconds: 50, Chunks: []ase.Chunk{
		ase.Layer{}.Chunk(), ase.Cel{}.Rows("rgby", "gwgy", "bgry"),
		ase.Slice("box", ase.Key{Bounds: image.Rect(0, 0, 3, 3), Middle: image.Rect(1, 1, 2, 2)}),
		ase.Slice("hand", ase.Key{Bounds: image.Rect(0, 0, 2, 1), Pivot: new(image.Pt(0, 0))}, ase.Key{Frame: 1, Bounds: image.Rect(2, 0, 6, 1), Pivot: new(image.Pt(2, 1))}),
	}}, {Milliseconds: 50, Chunks: []ase.Chunk{ase.Cel{}.Link(0)}}}}
	var page bytes.Buffer
	if err := png.Encode(&page, ase.Picture("rgb", "yww")); err != nil {
		t.Fatal(err)
	}
	config := stageConfig(t, size, stageScene(fmt.Sprintf("A: Transform.position = [%v, %v];%s", size.X/2, size.Y/2, keys)))
	files := config.Files.(fstest.MapFS)
	for name, data := range map[string][]byte{
		"hero.aseprite": hero.Bytes(), "BARE.ASE": ase.Dots("rgb", 50).Bytes(), "parts.ase": parts.Bytes(), "page.png": page.Bytes(),
		"old.atlas": []byte("page.png\nsize: 3,2\n"), "old.xml": []byte(`<?xml version="1.0"?><TextureAtlas/>`),
		"sheet.json": []byte(`{"meta": {"image": "page.png"}, "animations": {"blink": ["run_10.png", "run_1.png"]}, "frames": {
			"run_10.png": {"frame": {"x": 2, "y": 0, "w": 1, "h": 1}}, "run_2.png": {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}},
			"run_1.png": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}, "strip": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}},
			"hero/idle_0": {"frame": {"x": 0, "y": 0, "w": 1, "h": 2}, "rotated": true,
				"spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 2}, "sourceSize": {"w": 2, "h": 2}}}}`),
	} {
		files[name] = &fstest.MapFile{Data: data}
	}
	return config
}

func startSheets(t *testing.T, size pixel.Vec, keys string) *stageGame {
	t.Helper()
	g := &stageGame{Game: apptest.Start(t, sheetsConfig(t, size, keys)), t: t}
	g.stage, _ = ect.Service[*builtin.Stage](g.World())
	return g
}

// shown returns the letter of the one pixel on the stage.
func (g *stageGame) shown() string {
	for letter, col := range stagePalette() {
		if render.ColorOf(g.draw().At(0, 0)) == col {
			return string(letter)
		}
	}
	return "?"
}

func TestFilesGiveClips(t *testing.T) {
	const hero, atlas = `Sprite.image = "hero.aseprite"; Animator = `, `Sprite = {image = "sheet.json", region = "run_1"}; Animator = `
	for keys, want := range map[string]string{
		hero + `{}`:                                                                "rrrrrrrrrr",
		hero + `{clip = "run"}`:                                                    "rggbrggbrg",
		hero + `{clip = "run", speed = 4000001}`:                                   "rggbrggbrg",
		hero + `{clip = "run_2"}`:                                                  "bybybybyby",
		hero + `{clip = "all"}`:                                                    "rggbyrggby",
		hero + `{clip = "back"}`:                                                   "bggrbggrbg",
		hero + `{clip = "swing"}`:                                                  "rggbggrggb",
		hero + `{clip = "sway"}`:                                                   "bggrggbggr",
		hero + `{clip = "twice"}`:                                                  "byby!yyyyyy",
		hero + `{clip = "thrice"}`:                                                 "rggbggrggb",
		hero + `{clip = "thrice", speed = 2}`:                                      "rggrg!bbbbb",
		hero + `{clip = "thrice", speed = 1e300}`:                                  "r!bbbbbbbbb",
		hero + `{clip = "still"}`:                                                  "yy!yyyyyyyy",
		hero + `{clip = "run", clips.run.frames = [3, 1]}`:                         "yggyggyggy",
		hero + `{clip = "run", clips.run.fps = 20}`:                                "rgbrgbrgbr",
		hero + `{clip = "run", clips.run.next = "run_2"}`:                          "rggb!bybyby",
		hero + `{clip = "swing", clips.swing.once = true}`:                         "rggbggr!rrr",
		`Sprite.image = "BARE.ASE"; Animator = {}`:                                 "rgbrgbrgbr",
		atlas + `{clip = "blink"}`:                                                 "bbrrbbrrbb",
		atlas + `{clip = "a", clips.a = {regions = ["run_*", "run_2"], fps = 20}}`: "rgbgrgbgrg",
	} {
		g := startSheets(t, pixel.V(1, 1), keys)
		var got string
		onStage[*builtin.AnimatorSystem](g, "A").Finished.Subscribe(nil, func(string) { got += "!" })
		for tick := range 10 {
			g.Step(3 * min(tick, 1))
			got += g.shown()
		}
		if got != want {
			t.Errorf("%s played %s, want %s", keys, got, want)
		}
	}
}

func TestRegionsAreDrawnAndMeasured(t *testing.T) {
	const idle, hand = `image = "sheet.json", region = "hero/idle_0"`, `image = "parts.ase", region = "hand"`
	for keys, want := range map[string]struct {
		rows   string
		bounds pixel.Rect
	}{
		idle:                                    {".... .g.. .r.. ....", pixel.R(-1, -1, 1, 1)},
		idle + ", flip_x = true, flip_y = true": {".... ..r. ..g. ....", pixel.R(-1, -1, 1, 1)},
		idle + `, offset = [1, 0], flash = "white"`:           {".... ..w. ..w. ....", pixel.R(0, -1, 2, 1)},
		idle + ", size = [4, 4]":                              {"gg.. gg.. rr.. rr..", pixel.R(-2, -2, 2, 2)},
		idle + ", size = [4, 4], repeat = true":               {"g.g. r.r. g.g. r.r.", pixel.R(-2, -2, 2, 2)},
		hand:                                                  {".... .... ..rg ....", pixel.R(0, -1, 2, 0)},
		hand + ", flip_x = true":                              {".... .... gr.. ....", pixel.R(-2, -1, 0, 0)},
		hand + ", size = [2, 2]":                              {".... .... ..rg ..rg", pixel.R(0, -2, 2, 0)},
		hand + ", frame = 1":                                  {".... by.. .... ....", pixel.R(-2, 0, 0, 1)},
		`image = "parts.ase", region = "box", size = [4, 4]`:  {"rggb gwwg gwwg bggr", pixel.R(-2, -2, 2, 2)},
		`image = "parts.ase", sheet.size = [2, 2], frame = 1`: {".... .by. .gy. ....", pixel.R(-1, -1, 1, 1)},
		`image = "sheet.json", region = "strip", sheet.size = [1, 1], frame = 2, size = [2, 2]`: {".... .yy. .yy. ....", pixel.R(-1, -1, 1, 1)},
	} {
		t.Run(keys, func(t *testing.T) {
			g := startSheets(t, pixel.V(4, 4), "Sprite = {"+keys+"}")
			g.wantPicture(g.draw(), strings.Fields(want.rows)...)
			if got := onStage[*builtin.SpriteSystem](g, "A").Bounds(); got != want.bounds {
				t.Errorf("bounds %v, want %v", got, want.bounds)
			}
		})
	}
}

func TestASliceFollowsTheFramesThatPlay(t *testing.T) {
	g := startSheets(t, pixel.V(4, 2), `Sprite = {image = "parts.ase", region = "hand"}; Animator = {}`)
	g.Step(3)
	g.wantPicture(g.draw(), "by..", "....")
}

func TestParticlesGoThroughTheirRegions(t *testing.T) {
	g := startSheets(t, pixel.V(1, 1), `Particles = {image = "sheet.json", region = "run_*", burst = 1, rate = 0, life = "300ms", speed = 0, `+
		`variation = 0, size = 1, end_size = 1, color = "white", end_color = "white"}`)
	var got string
	for range 3 {
		g.Step(5)
		got += g.shown()
	}
	if got != "rgb" {
		t.Errorf("showed %s", got)
	}
}

func TestAnImageAsAWholeIsItsFirstFrame(t *testing.T) {
	const light = `Camera.ambient = "black"; Shape.size = [9, 9]; Light = {radius = 2, falloff = 0, image = %q}`
	g := startSheets(t, pixel.V(2, 2), fmt.Sprintf(light, "hero.aseprite"))
	if got := g.draw().RGBAAt(0, 0); got.R == 0 || got.G != 0 || got.B != 0 {
		t.Errorf("the light is %v", got)
	}
	asset, err := prefab.LoadAsset[render.Image](g.World(), "parts.ase")
	g.must(err)
	m := asset.Get()
	if !bytes.Equal(m.Pixels().Pix, ase.RGBA("rgby", "gwgy", "bgry")) || (render.Sheet{}).Len(m) != 2 || fmt.Sprint(m.Regions("*")) != "[box hand]" {
		t.Errorf("pixels %v, regions %v", m.Pixels(), m.Regions("*"))
	}
}

func TestWrongNamesAreFaults(t *testing.T) {
	const hero, atlas = `Sprite.image = "hero.aseprite";`, `Sprite.image = "sheet.json";`
	g := startStage(t, pixel.V(1, 1), "")
	for keys, want := range map[string]string{
		hero + "Sprite.frame = 4":                                     "there is no frame 4: the image has 4",
		hero + `Animator.clip = "swnig"`:                              `did you mean "swing"?`,
		hero + `Animator.clips.run.next = "bakc"`:                     `did you mean "back"?`,
		hero + `Animator.clips.rnu.once = true`:                       `or the name of one of the image's tags; did you mean "run"?`,
		atlas + `Sprite.region = "hero/idel_0"`:                       `the image has no region "hero/idel_0"; did you mean "hero/idle_0"?`,
		hero + `Sprite.region = "run"`:                                `that is a tag, which an Animator plays: write Animator.clip = "run"`,
		atlas + `Sprite.region = "run_*"`:                             "a pattern goes in the regions of an Animator's clip",
		atlas + `Animator.clips.a.regions = ["rnu_*"]`:                `clip "a": no region fits "rnu_*"; did you mean "run_*"?`,
		atlas + `Animator.clips.a = {regions = ["*"], frames = [0]}`:  "has both frames and regions",
		`Particles = {image = "sheet.json", region = "strap"}`:        `did you mean "strip"?`,
		`Sprite = {image = "page.png", region = "a"}`:                 "a plain picture has no regions",
		`Sprite.image = "page.png"; Animator.clips.a.regions = ["*"]`: "the Sprite needs an atlas",
		`Sprite.image = "old.atlas"`:                                  "old.atlas: this is an atlas of libGDX's or Spine's, which is not supported; pack",
		`Sprite.image = "old.xml"`:                                    "Sparrow's or Starling's",
	} {
		_, err := prefab.Load(g.World().Root(), sheetsConfig(t, pixel.ZV, keys).Files, "main.toml")
		if err == nil || !strings.HasPrefix(err.Error(), "main.toml:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want a fault in main.toml with %q", keys, err, want)
		}
	}
}
