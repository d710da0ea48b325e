package builtin_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

// physicsGame is a game of colliders, bodies and maps, with a trace of the contacts that it was asked to watch.
type physicsGame struct {
	*apptest.Game
	t     testing.TB
	space *builtin.Space
	trace []string
}

// physicsScript runs a test's code within the updates.
type physicsScript struct{}

func (physicsScript) System() physicsScriptSystem { return physicsScriptSystem{} }

type physicsScriptSystem struct {
	ect.System[physicsScript]
	compute, update, late func()
}

func (s *physicsScriptSystem) OnCompute(float64)    { physicsCall(s.compute) }
func (s *physicsScriptSystem) OnUpdate(float64)     { physicsCall(s.update) }
func (s *physicsScriptSystem) OnLateUpdate(float64) { physicsCall(s.late) }

func physicsCall(f func()) {
	if f != nil {
		f()
	}
}

// physicsFiles makes a project. Each entity is "path x y" and then its other keys, with ";" for a new line.
func physicsFiles(entities ...string) fstest.MapFS {
	var scene strings.Builder
	for _, e := range entities {
		part := strings.SplitN(e+" ", " ", 4)
		fmt.Fprintf(&scene, "[[entity]]\npath = %q\nTransform.position = [%s, %s]\n%s\n", part[0], part[1], part[2], strings.ReplaceAll(part[3], ";", "\n"))
	}
	return fstest.MapFS{"main.toml": {Data: []byte(scene.String())}, "tiles.png": {Data: tilePNG(64, 64, 0)}}
}

func physicsConfig(files fstest.MapFS) app.Config {
	return app.Config{Files: files, Scene: "main.toml", Components: []ect.Definition{ect.Define(physicsScript{}).Named("Script")}}
}

func startPhysics(t testing.TB, files fstest.MapFS, args ...string) *physicsGame {
	t.Helper()
	return asPhysics(t, apptest.Start(t, physicsConfig(files), args...))
}

func asPhysics(t testing.TB, game *apptest.Game) *physicsGame {
	space, _ := ect.Service[*builtin.Space](game.World())
	return &physicsGame{Game: game, t: t, space: space}
}

func (g *physicsGame) transform(path string) *builtin.TransformSystem {
	return apptest.System[*builtin.TransformSystem](g.Game, path)
}

func (g *physicsGame) collider(path string) *builtin.ColliderSystem {
	return apptest.System[*builtin.ColliderSystem](g.Game, path)
}

func (g *physicsGame) body(path string) *builtin.BodySystem {
	return apptest.System[*builtin.BodySystem](g.Game, path)
}

func (g *physicsGame) tilemap() *builtin.TilemapSystem {
	return apptest.System[*builtin.TilemapSystem](g.Game, "Map")
}

func (g *physicsGame) script() *physicsScriptSystem { return g.scriptAt("Script") }

func (g *physicsGame) scriptAt(path string) *physicsScriptSystem {
	return apptest.System[*physicsScriptSystem](g.Game, path)
}

// watch traces the contacts of some entities: "A+B" when A hears that B has entered, and "A-B" when it has exited.
func (g *physicsGame) watch(paths ...string) {
	names := map[ect.Entity]string{}
	for c := range g.World().Root().Children() {
		names[c] = c.Name()
	}
	for _, path := range paths {
		c := g.collider(path)
		c.Entered.Subscribe(nil, func(e ect.Entity) { g.trace = append(g.trace, path+"+"+names[e]) })
		c.Exited.Subscribe(nil, func(e ect.Entity) { g.trace = append(g.trace, path+"-"+names[e]) })
	}
}

// wantTick runs a tick and compares all that was traced since the last.
func (g *physicsGame) wantTick(want ...string) {
	g.t.Helper()
	g.Step(1)
	if !slices.Equal(g.trace, want) {
		g.t.Fatalf("tick %d: traced %q, want %q", g.World().Tick(), g.trace, want)
	}
	g.trace = nil
}

func (g *physicsGame) wantAt(path string, x, y float64) {
	g.t.Helper()
	if got := g.transform(path).WorldPosition(); !(got.To(pixel.V(x, y)).Len() < 1e-6) {
		g.t.Fatalf("tick %d: %s is at %v, want (%v, %v)", g.World().Tick(), path, got, x, y)
	}
}

// tilePNG is an opaque picture in which no two near pixels are alike, so that any shift or flip shows. Some are magenta.
func tilePNG(width, height, seed int) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.Set(x, y, color.RGBA{uint8(x*29 + seed*50), uint8(y*31 + seed*90), uint8(x*3 + y*5), 255})
			if (x+2*y)%7 == 0 {
				picture.Set(x, y, color.RGBA{255, 0, 255, 255})
			}
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// levelTMX makes a map of 16-pixel cells with one solid layer, Ground. "#" is a block, "-" is one-way, "/" and "\" are
// slopes, and "." is a picture that is never solid. more goes after that layer.
func levelTMX(more string, rows ...string) *fstest.MapFile {
	gids := map[rune]string{' ': "0", '#': "1", '-': "2", '/': "3", '\\': "2147483651", '.': "4"}
	var cells []string
	for _, row := range rows {
		for _, c := range row {
			cells = append(cells, gids[c])
		}
	}
	return &fstest.MapFile{Data: fmt.Appendf(nil, `<map orientation="orthogonal" width="%d" height="%d" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="/tiles.png"/>
<tile id="1"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
<tile id="2"><objectgroup><object x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup></tile>
<tile id="3"><properties><property name="solid" type="bool" value="false"/><property name="kind" value="grass"/></properties></tile></tileset>
<layer name="Ground"><properties><property name="solid" type="bool" value="true"/></properties><data encoding="csv">%s</data></layer>
%s</map>`, len(rows[0]), len(rows), strings.Join(cells, ","), more)}
}

// levelFiles is physicsFiles with an entity Map, whose bottom left corner is at the origin.
func levelFiles(rows []string, entities ...string) fstest.MapFS {
	files := physicsFiles(append(entities, fmt.Sprintf(`Map %d %d Tilemap.map = "level.tmx"`, 8*len(rows[0]), 8*len(rows)))...)
	files["level.tmx"] = levelTMX("", rows...)
	return files
}

// prefabFile makes a prefab with a Transform and some keys, with ";" for a new line.
func prefabFile(keys string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte("[root]\nTransform = {}\n" + strings.ReplaceAll(keys, ";", "\n"))}
}
