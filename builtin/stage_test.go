package builtin_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// stageGame is a running scene whose Witness systems write a trace.
type stageGame struct {
	*apptest.Game
	t     testing.TB
	stage *builtin.Stage
	log   *witnessLog
}

type witnessLog struct {
	lines []string
	react func(s *WitnessSystem, hook string) // called in every hook, if set
}

// Witness writes each of its hooks to the trace, under its entity's name.
type Witness struct {
	Handles bool
}

func (Witness) System() WitnessSystem { return WitnessSystem{} }

type WitnessSystem struct {
	ect.System[Witness]
	Log     validation.Service[*witnessLog]
	Updates int
}

func (s *WitnessSystem) note(hook string) {
	log := s.Log.Get()
	log.lines = append(log.lines, s.Entity().Name()+" "+hook)
	if log.react != nil {
		log.react(s, hook)
	}
}

func (s *WitnessSystem) OnAttach()             { s.note("attach") }
func (s *WitnessSystem) OnDetach()             { s.note("detach") }
func (s *WitnessSystem) OnDraw(*render.Canvas) { s.note("draw") }

func (s *WitnessSystem) OnUpdate(float64) {
	s.Updates++
	s.note("update")
}

func (s *WitnessSystem) OnEvent(e *input.Event) {
	e.Handled = s.Component().Handles
	s.note(e.Kind.String())
}

// swatchPNG is four pixels by two: frames of 2x2, the first with four colours and the second all white.
func swatchPNG(t testing.TB) []byte {
	t.Helper()
	picture := image.NewNRGBA(image.Rect(0, 0, 4, 2))
	for i, letter := range "rgwwbyww" {
		picture.Set(i%4, i/4, stagePalette()[letter])
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func stagePalette() map[rune]render.Color {
	return map[rune]render.Color{
		'.': render.Black, 'w': render.White, 'r': 0xff0000ff, 'g': 0x00ff00ff, 'b': 0x0000ffff, 'y': 0xffff00ff,
	}
}

func stageConfig(t testing.TB, size pixel.Vec, scene string, more ...ect.Definition) app.Config {
	t.Helper()
	return app.Config{
		Scene: "main.toml", Size: size, Components: append(more, ect.Define(Witness{})), Services: []any{&witnessLog{}},
		Files: fstest.MapFS{
			"main.toml": {Data: []byte(scene)}, "swatch.png": {Data: swatchPNG(t)}, "mono.ttf": {Data: gomono.TTF},
		},
	}
}

func startStage(t testing.TB, size pixel.Vec, scene string, more ...ect.Definition) *stageGame {
	t.Helper()
	config := stageConfig(t, size, scene, more...)
	g := &stageGame{Game: apptest.Start(t, config), t: t}
	g.stage, _ = ect.Service[*builtin.Stage](g.World())
	g.log, _ = ect.Service[*witnessLog](g.World())
	return g
}

// stageScene makes a scene of lines such as `A/B: Transform = {}; Shape = {}`.
func stageScene(entities ...string) string {
	var scene strings.Builder
	for _, line := range entities {
		path, keys, _ := strings.Cut(line, ":")
		fmt.Fprintf(&scene, "[[entity]]\npath = %q\n%s\n", path, strings.ReplaceAll(keys, ";", "\n"))
	}
	return scene.String()
}

func onStage[T ect.AnySystem](g *stageGame, path string) T {
	g.t.Helper()
	return apptest.System[T](g.Game, path)
}

func (g *stageGame) save() { prefab.SaveGame(g.World(), "slot", g.must) }

func (g *stageGame) restore() { g.must(prefab.LoadGame(g.World(), "slot")) }

// wantTrace compares all that was written since the last call.
func (g *stageGame) wantTrace(want string) {
	g.t.Helper()
	if got := strings.Join(g.log.lines, ", "); got != want {
		g.t.Errorf("trace\n got: %s\nwant: %s", got, want)
	}
	g.log.lines = nil
}

func (g *stageGame) frame(size pixel.Vec, fraction float64) *image.RGBA {
	target := render.NewSoftware(int(size.X), int(size.Y))
	target.Clear(render.Black)
	g.stage.Draw(target, size, fraction)
	return target.Image()
}

func (g *stageGame) draw() *image.RGBA { return g.frame(g.stage.Screen().Size(), 1) }

// wantPicture compares a picture with rows of letters from stagePalette. Any other colour shows as "?".
func (g *stageGame) wantPicture(picture *image.RGBA, rows ...string) {
	g.t.Helper()
	var got []string
	for y := range picture.Rect.Dy() {
		row := []rune(strings.Repeat("?", picture.Rect.Dx()))
		for x := range row {
			for letter, col := range stagePalette() {
				if render.ColorOf(picture.At(x, y)) == col {
					row[x] = letter
				}
			}
		}
		got = append(got, string(row))
	}
	if !slices.Equal(got, rows) {
		g.t.Errorf("picture\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(rows, "\n"))
	}
}

// inked returns the box around all that is not black, with y up.
func inked(picture *image.RGBA) (box image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if render.ColorOf(picture.At(x, picture.Rect.Dy()-1-y)) != render.Black {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func wantPoint(t *testing.T, what string, got, want pixel.Vec) {
	t.Helper()
	if !(got.To(want).Len() < 1e-9) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestLogicalScreenScalesToTheWindow(t *testing.T) {
	g := startStage(t, pixel.V(2, 2), stageScene(
		`Wide: Transform.position = [1, 0.5]; Shape = {size = [50, 1], color = "red"}`,
		`Dot: Transform.position = [1.5, 1.5]; Shape.size = [1, 1]`))
	g.wantPicture(g.frame(pixel.V(8, 4), 1), "....ww..", "....ww..", "..rrrr..", "..rrrr..")
}

func TestDrawingLeavesTheGameAlone(t *testing.T) {
	scene := stageScene(
		`Hero: Transform = {}; Glide.velocity = [60, 0]; Sprite = {image = "swatch.png", sheet.size = [2, 2]};`+
			`Animator = {clip = "a", clips.a.frames = [0, 1]}; Particles.rate = 100; Text.text = "hi"; Shape = {}; Knobs = {}`,
		`Camera: Transform = {}; Camera = {target = "../Hero", lag = 0.2}`)
	start := func() *stageGame {
		return startStage(t, pixel.V(40, 40), scene, ect.Define(Glide{}), ect.Define(Knobs{}))
	}
	seen, unseen := start(), start()
	for tick := range 40 {
		seen.Step(1)
		unseen.Step(1)
		for frame := range tick % 3 {
			seen.frame(pixel.V(60, 50), float64(frame)/2)
		}
		if seen.Hash() != unseen.Hash() {
			t.Fatalf("drawing changed the state by tick %d", tick+1)
		}
	}
}

func TestSteadyTickAndFrameAllocateNothing(t *testing.T) {
	g := startStage(t, pixel.V(40, 40), stageScene("S: LayerStack = {}", "S/A: Layer = {}",
		`S/A/Hero: Transform = {}; Glide.velocity = [1, 0]; Sprite = {image = "swatch.png", sheet.size = [2, 2]};`+
			`Animator = {clip = "a", clips.a.frames = [0, 1]}; Particles = {rate = 600, limit = 20}; Text.text = "hi"; Shape.radius = 4`,
		`S/A/Camera: Transform = {}; Camera = {target = "../Hero", lag = 0.2}`), ect.Define(Glide{}))
	var target tallyTarget
	run := func() {
		g.Step(1)
		g.stage.Draw(&target, pixel.V(40, 40), 0.5)
	}
	for range 100 {
		run()
	}
	// Step's own checks allocate, once for each call.
	checks := testing.AllocsPerRun(50, func() { g.Step(0) })
	if n := testing.AllocsPerRun(50, run) - checks; n != 0 || target.vertices == 0 {
		t.Errorf("%v allocations for %d vertices, want none for some", n, target.vertices)
	}
}
