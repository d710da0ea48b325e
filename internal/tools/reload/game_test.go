package reload_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/reload"
	"github.com/trellis/trellis/scenerefs"
)

type Walk struct {
	Speed, Start int
	Stops        []int
}

func (w Walk) System() WalkSystem { return WalkSystem{At: w.Start} }

type WalkSystem struct {
	ect.System[Walk]
	Friend     scenerefs.Optional[*WalkSystem]
	Called     actions.Action[int]
	At, Starts int
	Heard      []int
}

func (s *WalkSystem) OnStart() { s.Starts++ }

func (s *WalkSystem) OnUpdate(float64) {
	if s.Component().Speed < 0 {
		panic("backwards")
	}
	s.At += s.Component().Speed
}

func (s *WalkSystem) Hear(n int) { s.Heard = append(s.Heard, n) }

type Mark struct{}

func (Mark) System() MarkSystem { return MarkSystem{} }

type MarkSystem struct{ ect.System[Mark] }

const (
	bat   = "[root]\nWalk = { speed = 1, start = 0 }\n\n[[entity]]\npath = 'Wing'\nWalk.speed = 1\n"
	level = "[[entity]]\npath = 'Plain'\nprefab = 'bat.toml'\n\n[[entity]]\npath = 'Fast'\nprefab = 'bat.toml'\nWalk.speed = 10\n"
)

// game is a running game whose project is a folder.
type game struct {
	*apptest.Game
	t   *testing.T
	dir string
}

func config(dir string) app.Config {
	return app.Config{Files: os.DirFS(dir), Scene: "main.toml", Size: pixel.V(480, 200), Components: []ect.Definition{ect.Define(Walk{}), ect.Define(Mark{})}}
}

func start(t *testing.T, files map[string]string, args ...string) *game {
	t.Helper()
	g := &game{t: t, dir: t.TempDir()}
	for name, text := range files {
		g.write(name, text)
	}
	g.Game = apptest.Start(t, config(g.dir), args...)
	return g
}

func (g *game) write(name, text string) {
	g.t.Helper()
	must(g.t, os.MkdirAll(filepath.Dir(filepath.Join(g.dir, name)), 0o777))
	must(g.t, os.WriteFile(filepath.Join(g.dir, name), []byte(text), 0o666))
}

func (g *game) try(name, text string) error {
	return reload.Of((*engine.World)(g.World())).Apply(name, []byte(text))
}

func (g *game) apply(name, text string) {
	g.t.Helper()
	must(g.t, g.try(name, text))
}

func (g *game) spawn(name string, overrides ...prefab.Override) ect.Entity {
	g.t.Helper()
	e, err := prefab.NewRef("bat.toml").Spawn(g.World().Root(), overrides...)
	must(g.t, err)
	e.SetName(name)
	return e
}

func (g *game) walk(path string) *WalkSystem {
	g.t.Helper()
	return apptest.System[*WalkSystem](g.Game, path)
}

// walks spells "speed@place" for each of the paths.
func (g *game) walks(paths ...string) string {
	g.t.Helper()
	var all []string
	for _, path := range paths {
		all = append(all, fmt.Sprintf("%d@%d", g.walk(path).Component().Speed, g.walk(path).At))
	}
	return strings.Join(all, " ")
}

// tree spells an entity's children and their components.
func tree(e ect.Entity) string {
	var all []string
	for child := range e.Children() {
		text := child.Name()
		for s := range child.Systems() {
			text += ":" + ect.NameOf(s)
		}
		if below := tree(child); below != "" {
			text += "(" + below + ")"
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

func square(t *testing.T, c color.RGBA) string {
	t.Helper()
	picture := image.NewRGBA(image.Rect(0, 0, 16, 16))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var b bytes.Buffer
	must(t, png.Encode(&b, picture))
	return b.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
