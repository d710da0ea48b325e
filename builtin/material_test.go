package builtin_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/gfx"
)

const waveShader = `uniform float amount = 0.5;
uniform vec2 way;
uniform vec4 tint = vec4(1.0);
uniform sampler2D noise;

vec4 shade(vec2 uv) { return source(uv + way * amount * texture(noise, uv).r) * tint; }
`

const whiteSquare = `Sprite = {image = "swatch.png", sheet.size = [2, 2], frame = 1}`

func TestUniformsReachTheDevice(t *testing.T) {
	asSaved := "\ufeff" + strings.ReplaceAll(waveShader, "\n", "\r\n")
	g := startLooks(t, pixel.V(4, 4), fstest.MapFS{"fx/wave.glsl": {Data: []byte(asSaved)}}, "It: Transform = {};"+whiteSquare+
		`; Material = {shader = "fx/wave.glsl", uniforms = {way = [1, 2], tint = "#ff000033", noise = "tiles.png"}}`)
	device, draw := g.onTally()
	g.Step(61)
	numbers := func() (all [][4]float32) {
		draw()
		for _, v := range device.last.Values {
			all = append(all, v.Numbers)
		}
		return all
	}
	if got, want := numbers(), [][4]float32{{0.5}, {1, 2}, {1, 0, 0, 0.2}, {}}; !slices.Equal(got, want) {
		t.Errorf("the uniforms are %v, want %v", got, want)
	}
	if source := device.last.Shader.Source; !strings.HasPrefix(source, "uniform") || device.last.Values[3].Texture.Width != 64 {
		t.Errorf("the source is %q, and the image %+v", source, device.last.Values[3].Texture.Bounds())
	}
	if want := float32(60.5 / 60); device.time != want {
		t.Errorf("TIME is %v, want %v", device.time, want)
	}
	onStage[*builtin.MaterialSystem](g, "It").Uniforms["amount"] = builtin.Uniform{Number: 3}
	if got := numbers()[0][0]; got != 3 {
		t.Errorf("after a write, amount is %v", got)
	}
}

func TestTheSoftwarePictureLeavesOutAShaderAndSaysSoOnce(t *testing.T) {
	g := startLooks(t, pixel.V(2, 2), nil, "It: Transform.position = [1, 1];"+whiteSquare+`; Material.shader = "wave.glsl"`)
	g.draw()
	g.wantPicture(g.draw(), "ww", "ww")
	if log := g.Log(); strings.Count(log, "wave.glsl") != 1 {
		t.Errorf("the log is %q", log)
	}
}

func TestBuiltInShaders(t *testing.T) {
	start := func(size float64, sprite, camera string) *stageGame {
		return startLooks(t, pixel.V(size, size), nil, "Cam: Transform = {}; Camera = {};"+camera, "It: Transform = {};"+whiteSquare+";"+sprite)
	}
	g := start(6, `Material = {shader = "outline", uniforms.color = "red"}`, "")
	g.wantPicture(g.draw(), "......", ".rrrr.", ".rwwr.", ".rwwr.", ".rrrr.", "......")
	onStage[*builtin.MaterialSystem](g, "It").SetEnabled(false)
	g.Step(1)
	g.wantPicture(g.draw(), "......", "......", "..ww..", "..ww..", "......", "......")

	for amount, want := range []string{"ww", ".."} {
		g = start(2, fmt.Sprintf(`Material = {shader = "dissolve", uniforms.amount = %d}`, amount), "")
		g.wantPicture(g.draw(), want, want)
	}

	glow := start(24, "", `Material = {shader = "bloom", uniforms = {radius = 6, amount = 4}}`).draw()
	if near, far := colorAt(glow, 14, 12), colorAt(glow, 23, 12); near < 0x10000000 || far != render.Black {
		t.Errorf("bloom gives %v beside the square, and %v far from it", near, far)
	}
}

func TestACamerasMaterialsFollowEachOther(t *testing.T) {
	vignette := func(color string) string {
		return `"Material#` + color + `" = {shader = "vignette", uniforms = {amount = 9, radius = 0.5, color = "` + color + `"}};`
	}
	for want, keys := range map[render.Color]string{0x0000ffff: vignette("red") + vignette("blue"), 0xff0000ff: vignette("blue") + vignette("red")} {
		picture := startLooks(t, pixel.V(9, 9), nil, `Cam: Transform = {}; Camera.background = "white";`+keys).draw()
		wantColor(t, "the corner", colorAt(picture, 0, 0), want)
		wantColor(t, "the centre", colorAt(picture, 4, 4), render.White)
	}
}

func TestEqualMaterialsShareADrawCall(t *testing.T) {
	var scene []string
	for i := range 40 {
		scene = append(scene, fmt.Sprintf(`%d: Transform.position = [2, 2]; %s; Material = {shader = "wave.glsl", uniforms.amount = %d}`, i, whiteSquare, i/20))
	}
	device, draw := startLooks(t, pixel.V(4, 4), nil, scene...).onTally()
	draw()
	if device.calls != 2 || device.quads != 40 {
		t.Errorf("drew %+v, want 40 quads in a call for each of two values", device)
	}
}

func TestMaterialFaults(t *testing.T) {
	for keys, want := range map[string]string{
		`Material.shader = "outlien"`:                                       `Material.shader: there is no built-in shader "outlien"; use one of outline, dissolve, vignette, bloom`,
		`Material.shader = "wav.glsl"`:                                      "wav.glsl",
		`Material.shader = 3`:                                               "Material.shader must be the name of a built-in shader, or a file's path, not 3",
		`Material.shader = "bloom"`:                                         "bloom works on a whole layer; put the Material beside a Camera",
		`Material = {}`:                                                     "it has no shader",
		`Material = {shader = "wave.glsl", uniforms.amont = 1}`:             `the shader has no uniform "amont"; did you mean "amount"?`,
		`Material = {shader = "wave.glsl", uniforms.way = 1}`:               "the uniform way is a vec2; write two numbers",
		`Material = {shader = "wave.glsl", uniforms.amount = "red"}`:        "the uniform amount is a float; write a number",
		`Material = {shader = "wave.glsl", uniforms.tint = "redd"}`:         `"redd" is not a colour`,
		`Material = {shader = "wave.glsl", uniforms.amount = true}`:         "the uniform amount is a float; write a number",
		`Material = {shader = "wave.glsl", uniforms.amount = "0.3"}`:        `Material.uniforms.amount is given the string "0.3"; for a float or an int write 0.3, with no quotes`,
		`Material = {shader = "wave.glsl", uniforms = {a = 1, b = 1}}`:      `Material: the shader has no uniform "b"`,
		`"Material#a".shader = "outline"; "Material#b".shader = "dissolve"`: "only a Camera takes several materials at a time",
	} {
		wantCheckFault(t, want, "It: Transform = {}; Shape = {};"+keys)
	}
	wantCheckFault(t, "there is nothing for it to shade", `It: Material.shader = "outline"`)
	wantCheckFault(t, "there is nothing for it to shade", `It: Transform = {}; Light = {}; Material.shader = "outline"`)
}

// refusingDevice compiles no shader, and says so whenever it meets one.
type refusingDevice struct{ tallyDevice }

func (d *refusingDevice) Draw(f *gfx.Frame) {
	d.tallyDevice.Draw(f)
	f.Report(d.last.Shader, errors.New("wave.glsl:6: syntax error"))
}

func TestAFaultThatComesBackIsLoggedAgain(t *testing.T) {
	g := startLooks(t, pixel.V(2, 2), fstest.MapFS{"edited.glsl": {Data: []byte(waveShader)}},
		"It: Transform = {};"+whiteSquare+`; Material.shader = "wave.glsl"`, `Edit: Transform = {}; Sprite = {}; Material.shader = "edited.glsl"`)
	screen := gfx.NewScreen(new(refusingDevice))
	screen.Resize(2, 2)
	for _, path := range []string{"It", "It", "Edit", "Edit"} {
		onStage[*builtin.MaterialSystem](g, "It").Shader = onStage[*builtin.MaterialSystem](g, path).Shader
		g.stage.Draw(screen, pixel.V(2, 2), 1)
	}
	if log := g.Log(); strings.Count(log, "syntax error") != 2 {
		t.Errorf("two versions of a shader with one fault log %q", log)
	}
}

func TestABoolUniform(t *testing.T) {
	files := fstest.MapFS{"on.glsl": {Data: []byte("uniform bool on, off = true, one;\nvec4 shade(vec2 uv) { return source(uv); }")}}
	g := startLooks(t, pixel.V(4, 4), files, "It: Transform = {};"+whiteSquare+`; Material = {shader = "on.glsl", uniforms = {on = true, off = false, one = 1}}`)
	g.save()
	g.restore()
	device, draw := g.onTally()
	draw()
	for i, want := range []float32{1, 0, 1} {
		if got := device.last.Values[i].Numbers[0]; got != want {
			t.Errorf("%s is %v, want %v", device.last.Shader.Uniforms[i].Name, got, want)
		}
	}
}

func TestAMaterialShadesASlicedSpriteAsOneFigure(t *testing.T) {
	for keys, inside := range map[string][]string{
		"repeat = true":         {"rgrg", "byby", "rgrg", "byby"},
		"border = [1, 1, 0, 0]": {"rggg", "byyy", "byyy", "byyy"},
		"z = 0":                 {"rrgg", "rrgg", "bbyy", "bbyy"},
	} {
		g := startLooks(t, pixel.V(8, 8), nil, `It: Transform.position = [4, 4]; Material.shader = "outline";`+
			`Sprite = {image = "swatch.png", sheet.size = [2, 2], size = [4, 4], `+keys+"}")
		want := []string{"........", ".wwwwww."}
		for _, row := range inside {
			want = append(want, ".w"+row+"w.")
		}
		g.wantPicture(g.draw(), append(want, ".wwwwww.", "........")...)
	}
}

func TestAMaterialThatChangesNothingKeepsTheSlices(t *testing.T) {
	noise := image.NewRGBA(image.Rect(0, 0, 16, 16))
	random := rand.New(rand.NewPCG(1, 5))
	for i := range noise.Pix {
		noise.Pix[i] = uint8(random.IntN(256))
		if i%4 == 3 {
			noise.Pix[i] = 255
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, noise); err != nil {
		t.Fatal(err)
	}
	for _, keys := range []string{
		"size = [30, 22], repeat = true", "size = [30, 22], repeat = true, border = [1, 2, 3, 1], flip_x = true",
		"size = [24, 18], border = [1, 2, 3, 1], flip_y = true", "size = [4, 2], border = [2, 1, 2, 1]", "size = [1e6, 1e6], repeat = true",
	} {
		draw := func(material string) *image.RGBA {
			return startLooks(t, pixel.V(40, 40), fstest.MapFS{"noise.png": {Data: file.Bytes()}},
				`It: Transform.position = [20, 20]; Sprite = {image = "noise.png", sheet.size = [8, 8], frame = 1, `+keys+"}"+material).draw()
		}
		if plain, shaded := draw(""), draw(`; Material = {shader = "vignette", uniforms.amount = 0, margin = 3}`); !bytes.Equal(plain.Pix, shaded.Pix) {
			t.Errorf("%s: the material changes the picture", keys)
		}
	}
}
