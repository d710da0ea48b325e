package builtin_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Guard is a game's own component, which a map's fields override.
type Guard struct {
	Life  int
	Speed float64
	Route []pixel.Vec
	Color render.Color
}

func (Guard) System() GuardSystem { return GuardSystem{} }

type GuardSystem struct {
	ect.System[Guard]
	Level   validation.Ancestor[*builtin.TilemapSystem]
	Post    scenerefs.Optional[*builtin.TransformSystem]
	Friends scenerefs.List[*GuardSystem]
	Mood    string
}

func (s *GuardSystem) OnInit() {
	s.Mood, _ = s.Level.Get().ObjectProperty(s.Entity(), "mood")
}

func startGuarded(t *testing.T, files fstest.MapFS, size pixel.Vec, args ...string) *physicsGame {
	t.Helper()
	config := physicsConfig(files)
	config.Components, config.Size = append(config.Components, ect.Define(Guard{})), size
	return asPhysics(t, apptest.Start(t, config, args...))
}

// keepFiles is testdata/keep, with some pieces of its scene replaced. Its Hall has 4 by 3 cells, and its Vault 3 by 2 to the right of that.
func keepFiles(t *testing.T, replacements ...string) fstest.MapFS {
	t.Helper()
	files := physicsFiles()
	for _, name := range []string{"main.toml", "guard.toml", "chest.toml", "world.ldtk", "world/Vault.ldtkl"} {
		data, err := os.ReadFile("testdata/keep/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: []byte(strings.NewReplacer(replacements...).Replace(string(data)))}
	}
	files["main.toml"].Data = append(files["main.toml"].Data, "[[entity]]\npath = 'Camera'\nTransform = {}\nCamera.background = 'black'\n"...)
	return files
}

func startKeep(t *testing.T, level string, args ...string) *physicsGame {
	t.Helper()
	return startGuarded(t, keepFiles(t, `level = "Hall"`, fmt.Sprintf("level = %q", level)), pixel.V(112, 48), args...)
}

func (g *physicsGame) guard(path string) *GuardSystem {
	return apptest.System[*GuardSystem](g.Game, path)
}

func TestAnEntitysFieldsAreOverridesAndReferences(t *testing.T) {
	for level, want := range map[string]string{
		"Hall": "{7 1.5 [Vec(-24, 16) Vec(24, 0)] #ff8000} Calm Vec(-24, -2) Vec(8, 12) false 1",
		"":     "{7 1.5 [Vec(-48, 16) Vec(0, 0)] #ff8000} Calm Vec(-48, -2) Vec(8, 12) true 1",
	} {
		g := startKeep(t, level)
		guard := g.guard("Map/Guard")
		post, posted := guard.Post.Get()
		got := fmt.Sprintln(guard.Component(), guard.Mood, g.transform("Map/Guard").Position, g.collider("Map/Guard").Size, posted, len(guard.Friends.Get()))
		if got != want+"\n" || posted && (post.Entity() != g.Entity("Map/Chest") || post.Position != pixel.V(32, 0)) || g.Log() != "" {
			t.Errorf("level %q: got %swant %s\n%s", level, got, want, g.Log())
		}
	}
}

func TestIntGridValuesAreSolidOrOneWay(t *testing.T) {
	for solid, want := range map[string]string{`"stone"`: "s#-#", `"hard"`: "s#-#", `"Walls/1"`: "s#-#", `"Walls"`: "s#-##", `"Walls/water"`: "s-#"} {
		g := startGuarded(t, keepFiles(t, `["stone"]`, "["+solid+"]", `"guard.toml"`, `""`), pixel.ZV)
		m, got := g.tilemap(), ""
		if _, ok := g.space.Nearest(pixel.V(-4, -4), 1, builtin.Filter{}); ok && m.SolidAt(builtin.Cell{X: 1, Y: 1}) { // in the finer layer, by the value's name
			got = "s"
		}
		for _, cell := range []builtin.Cell{{X: 0, Y: 2}, {X: 2, Y: 2}, {X: 3, Y: 2}, {X: 3, Y: 1}, {X: 0, Y: 0}} {
			at := m.CellCenter(cell)
			_, fromAbove := g.space.Ray(at.Add(pixel.V(0, 8.5)), at, builtin.Filter{})
			_, fromBelow := g.space.Ray(at.Add(pixel.V(0, -8.5)), at, builtin.Filter{})
			switch {
			case !m.SolidAt(cell):
			case fromAbove && !fromBelow:
				got += "-"
			default:
				got += "#"
			}
		}
		if got != want {
			t.Errorf("solid = [%s]: got %s, want %s", solid, got, want)
		}
	}
}

func TestLDtksTilesAreStackedFlippedAndOffTheGrid(t *testing.T) {
	sheet, _ := png.Decode(bytes.NewReader(tilePNG(64, 64, 0)))
	want := image.NewRGBA(image.Rect(0, 0, 112, 48))
	draw.Draw(want, image.Rect(0, 0, 64, 48), image.NewUniform(render.Color(0x204060ff)), image.Point{}, draw.Src)
	for _, s := range []struct{ x, y, id, flipX, flipY, alpha int }{
		{0, 32, 6, 0, 0, 255}, {16, 32, 7, 15, 15, 255}, {0, 0, 1, 0, 0, 255}, {0, 0, 2, 0, 0, 128}, {16, 0, 3, 15, 0, 255}, {44, 4, 4, 0, 15, 255}, {32, 0, 5, 0, 0, 255},
	} {
		for i := range 256 {
			texel := image.NewUniform(sheet.At(s.id%4*16+(i%16^s.flipX), s.id/4*16+(i/16^s.flipY)))
			draw.DrawMask(want, image.Rect(0, 0, 1, 1).Add(image.Pt(s.x+i%16, s.y+i/16)), texel, image.Point{}, image.NewUniform(render.Color(s.alpha)), image.Point{}, draw.Over)
		}
	}
	for i := range 48 * 32 { // the Vault's background, cropped and twice as large
		want.Set(64+i%48, 16+i/48, sheet.At(8+i%48/2, 4+i/48/2))
	}
	g := startKeep(t, "")
	wantPicture(t, g.Picture(), want)

	if err := errors.Join(g.tilemap().SetTile("Walls", builtin.Cell{X: 1, Y: 2}, 0), g.tilemap().SetTile("Decor", builtin.Cell{}, g.tilemap().Tile("Decor", builtin.Cell{X: 2}))); err != nil {
		t.Fatal(err)
	}
	draw.Draw(want, image.Rect(16, 32, 32, 48), image.NewUniform(render.Color(0x204060ff)), image.Point{}, draw.Src)
	draw.Draw(want, image.Rect(0, 0, 16, 16), sheet, image.Pt(16, 16), draw.Src)
	wantPicture(t, g.Picture(), want)
}

func TestAWholeWorldHasOneGridAndItsChangesAreSaved(t *testing.T) {
	saved := filepath.Join(t.TempDir(), "save")
	g := startKeep(t, "", "--snapshot", saved)
	m := g.tilemap()
	vault, _ := m.Object("Vault")
	music, _ := m.Property("Hall/music")
	data, _ := m.TileProperty(m.Tile("Decor", builtin.Cell{X: 1}), "data")
	if got := fmt.Sprintln(m.WorldBounds(), vault, music, data, m.Terrain("Walls", builtin.Cell{X: 5, Y: 2})); got != "Rect(-56, -24, 56, 24) Rect(8, -24, 56, 8) calm old stone\n" {
		t.Errorf("got %s", got)
	}
	if err := errors.Join(m.Fill("Walls", builtin.Cell{X: 3}, builtin.Cell{X: 5, Y: 2}, 1), m.SetTile("Walls", builtin.Cell{X: 6, Y: 2}, 3)); err != nil {
		t.Fatal(err)
	}
	for want, err := range map[string]error{
		`cell (5, 0) is in no level that has the layer "Walls"`:  m.SetTile("Walls", builtin.Cell{X: 5}, 1),
		`the IntGrid layer "Walls" of world.ldtk has no value 4`: m.SetTile("Walls", builtin.Cell{}, 4),
	} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	objects := foundNames(g.Entity("Map").Children())
	g.Close()
	g = startKeep(t, "", "--restore", saved)
	g.Step(2)
	g.wantObjects(objects)
	var rows string
	for i := range 7 * 3 {
		cell := builtin.Cell{X: i % 7, Y: i / 7}
		rows += fmt.Sprint(g.tilemap().Tile("Walls", cell))
		if _, solid := g.space.Nearest(g.tilemap().CellCenter(cell), 1, builtin.Filter{}); cell.X > 2 && solid != (rows[i] == '1') {
			t.Errorf("%v is solid: %v", cell, solid)
		}
	}
	if mood, _ := g.tilemap().ObjectProperty(g.Entity("Map/Guard"), "mood"); rows != "0001000"+"0001100"+"1121113" || mood != "Calm" {
		t.Errorf("the cells are %s, and the mood %q", rows, mood)
	}
}

func TestAnotherLevelReplacesObjectsAndTiles(t *testing.T) {
	g := startKeep(t, "Hall")
	if err := g.tilemap().SetTile("Walls", builtin.Cell{}, 1); err != nil {
		t.Fatal(err)
	}
	g.tilemap().Level = "Vault"
	g.Step(1)
	g.wantObjects("Chest")
	if m := g.tilemap(); m.Tile("Walls", builtin.Cell{}) != 0 || m.WorldBounds() != pixel.R(-24, -16, 24, 16) {
		t.Errorf("the Vault is at %v, or has the Hall's tile", m.WorldBounds())
	}
	g.tilemap().Level = "Attic"
	g.Step(2)
	if want := `world.ldtk has no level "Attic"; it has "Hall", "Vault"`; strings.Count(g.Log(), want) != 1 {
		t.Errorf("the log is %s", g.Log())
	}
}

func TestALevelOrAValueThatIsNotThere(t *testing.T) {
	for _, c := range [][3]string{
		{`level = "Hall"`, `level = "hal"`, `world.ldtk has no level "hal"; did you mean "Hall"?`},
		{`["stone"]`, `["stoen"]`, `has no layer or IntGrid value "stoen"; did you mean "stone"?`},
		{`["stone"]`, `["rock"]`, `has no layer "rock"; it has "Level color", "Level image", "Fine", "Walls", "Decor", "Things", and the IntGrid values "Fine/Solid", "Walls/stone"`},
		{`"world.ldtk"`, `"world/Vault.ldtkl"`, `this is one level of an LDtk project; name the .ldtk file in the key map`},
	} {
		if _, err := apptest.TryStart(t, physicsConfig(keepFiles(t, c[0], c[1], "Guard = {}", ""))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func TestAWorldFromFarAwayShowsEveryDepthOfItsStacks(t *testing.T) {
	look := func(apart string) [3]float64 { // Levels that lie far apart have many cells between them.
		files := keepFiles(t, `level = "Hall"`, "", `"worldX": 64, "worldY": 16`, apart,
			`"pxWid": 64, "pxHei": 48`, `"pxWid": 1024, "pxHei": 1024`, `2, "__cWid": 4, "__cHei": 3`, `2, "__cWid": 64, "__cHei": 64`)
		g := startGuarded(t, files, pixel.V(1200, 1200))
		hall, _ := g.tilemap().Object("Hall")
		apptest.System[*builtin.CameraSystem](g.Game, "Camera").Zoom = 0.25
		g.transform("Camera").Position = pixel.V(hall.Min.X+2400, hall.Max.Y-2400)
		return meanOf(g.Picture(), image.Rect(0, 0, 4, 4))
	}
	near, far := look(`"worldX": 64, "worldY": 16`), look(`"worldX": 9600, "worldY": 9600`)
	sheet, _ := png.Decode(bytes.NewReader(tilePNG(64, 64, 0)))
	for c, want := range meanOf(sheet.(*image.RGBA), image.Rect(32, 0, 48, 16)) {
		if math.Abs(far[c]-want) > 4 || near == far {
			t.Errorf("the top tile is %.0f from afar, and %.0f from near; want %.0f in channel %d", far, near, want, c)
		}
	}
}
