package builtin_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// slantedGrids are the attributes of a <map> for each kind of grid that is not orthogonal.
func slantedGrids() map[string]string {
	grids := map[string]string{"isometric": `orientation="isometric" tilewidth="32" tileheight="16"`}
	for _, axis := range []string{"x", "y"} {
		for _, index := range []string{"odd", "even"} {
			stagger := fmt.Sprintf(` staggeraxis=%q staggerindex=%q`, axis, index)
			grids["staggered "+axis+" "+index] = `orientation="staggered" tilewidth="32" tileheight="16"` + stagger
			grids["hexagonal "+axis+" "+index] = `orientation="hexagonal" tilewidth="28" tileheight="24" hexsidelength="12"` + stagger
		}
	}
	return grids
}

// onGrid gives a map of levelTMX or pictureFiles another grid.
func onGrid(file *fstest.MapFile, grid string) *fstest.MapFile {
	text := strings.Replace(string(file.Data), ` tilewidth="16" tileheight="16"`, "", 1)
	return &fstest.MapFile{Data: []byte(strings.Replace(text, `orientation="orthogonal"`, grid, 1))}
}

func runTiled(t *testing.T, dir string, command ...string) {
	t.Helper()
	tiled := exec.CommandContext(t.Context(), command[0], command[1:]...)
	tiled.Dir, tiled.Env = dir, append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_RUNTIME_DIR="+dir, "XDG_CONFIG_HOME="+dir, "XDG_DATA_HOME="+dir)
	if output, err := tiled.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}

func TestEveryGridMatchesTiledInXMLAndInJSON(t *testing.T) {
	if _, err := exec.LookPath("tmxrasterizer"); err != nil {
		t.Skip("tmxrasterizer is not installed; it comes with Tiled")
	}
	for name, grid := range slantedGrids() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			small, large := mixedCells(48, 2, 11), mixedCells(48, 21, 4)
			for i := range small {
				if strings.HasPrefix(name, "hex") && i%2 == 1 && small[i] != 0 { // Half turns alone, since others sample between pixels.
					small[i], large[i] = small[i]|uint32(builtin.TileTurn120), large[i]|uint32(builtin.TileTurn120)
				}
			}
			layers := ""
			for _, gids := range [][]uint32{large, small} {
				attributes, content := cellsTMX("csv", gids)
				layers += `<layer width="8" height="6"><data ` + attributes + `>` + content + `</data></layer>`
			}
			files, dir := pictureFiles("", layers+`<objectgroup><object id="1" gid="2147483679" x="50" y="40" width="20" height="34"/>
				<object id="2" gid="51" x="70" y="50" width="20" height="34" rotation="90"/></objectgroup>`), t.TempDir()
			files["maps/a.tmx"] = onGrid(files["maps/a.tmx"], grid)
			if err := os.CopyFS(dir, files); err != nil {
				t.Fatal(err)
			}
			runTiled(t, dir, "tmxrasterizer", "--no-smoothing", "maps/a.tmx", "out.png")
			data, _ := os.ReadFile(filepath.Join(dir, "out.png"))
			want, err := png.Decode(bytes.NewReader(data))
			if err != nil {
				t.Fatal(err)
			}
			wantPicture(t, startPicture(t, files, want.Bounds().Size()).Picture(), want)
			if strings.Contains(name, "even") || testing.Short() && name != "isometric" {
				return
			}
			runTiled(t, dir, "tiled", "--export-map", "json", "maps/a.tmx", "maps/a.tmj")
			files["maps/a.tmx"].Data, _ = os.ReadFile(filepath.Join(dir, "maps/a.tmj"))
			wantPicture(t, startPicture(t, files, want.Bounds().Size()).Picture(), want)
		})
	}
}

func randomRows(random *rand.Rand, side int, tiles string) []string {
	rows := make([]string, side)
	for i := range side * side {
		rows[i/side] += string(tiles[random.IntN(len(tiles))])
	}
	return rows
}

func TestWhatIsPickedIsWhatIsSolid(t *testing.T) {
	for name, grid := range slantedGrids() {
		random := rand.New(rand.NewPCG(1, 2))
		files := levelFiles(randomRows(random, 9, "#  "))
		files["level.tmx"] = onGrid(files["level.tmx"], grid)
		g := startPhysics(t, files)
		m, solid := g.tilemap(), 0
		box := m.WorldBounds()
		for i := range 500 {
			at := box.Min.Add(pixel.V(random.Float64(), random.Float64()).ScaledXY(box.Size()))
			if i < 81 {
				at = m.CellCenter(builtin.Cell{X: i % 9, Y: i / 9})
			}
			cell := m.CellAt(at)
			if hit := foundNames(g.space.Point(at, builtin.Filter{})) != ""; hit != m.SolidAt(cell) || i < 81 && cell != (builtin.Cell{X: i % 9, Y: i / 9}) {
				t.Fatalf("%s: %v is in %v, and is solid: %v", name, at, cell, hit)
			} else if hit {
				solid++
			}
		}
		if solid < 50 {
			t.Errorf("%s: only %d points were solid", name, solid)
		}
	}
}

func TestANavigatorFollowsASlantedCorridor(t *testing.T) {
	rows := []string{"#######", "#     #", "##### #", "#     #", "#######"}
	for name, radius := range map[string]float64{"isometric": 6.5, "hexagonal y odd": 5.5} { // The corridors are little wider.
		files := levelFiles(rows, fmt.Sprintf("Bat 0 0 Collider.radius = %v; Body = {}; Navigator.speed = 120", radius))
		files["level.tmx"] = onGrid(files["level.tmx"], slantedGrids()[name])
		g := startPhysics(t, files)
		goal := g.tilemap().CellCenter(builtin.Cell{X: 1, Y: 3})
		g.transform("Bat").Teleport(g.tilemap().CellCenter(builtin.Cell{X: 1, Y: 1}))
		apptest.System[*builtin.NavigatorSystem](g.Game, "Bat").GoTo(goal)
		for range 200 {
			g.Step(1)
			if cell := g.tilemap().CellAt(g.transform("Bat").Position); g.tilemap().SolidAt(cell) {
				t.Fatalf("%s: it is in the wall at %v", name, cell)
			}
		}
		if at := g.transform("Bat").Position; at.To(goal).Len() > 1.5 {
			t.Errorf("%s: it is at %v, and not at %v", name, at, goal)
		}
	}
}

func TestABodySlidesAlongAWallOfDiamonds(t *testing.T) {
	files := levelFiles([]string{"            ", "############"}, "Box 0 0 Collider.size = [6, 6]; Body = {}")
	files["level.tmx"] = onGrid(files["level.tmx"], slantedGrids()["isometric"])
	g := startPhysics(t, files)
	g.transform("Box").Teleport(g.tilemap().CellCenter(builtin.Cell{}))
	for range 150 {
		g.body("Box").Velocity = pixel.V(40, -80)
		g.Step(1)
	}
	if cell := g.tilemap().CellAt(g.transform("Box").Position); cell.Y != 0 || cell.X < 8 {
		t.Errorf("it is in %v", cell)
	}
}

func TestObjectsLieOnTheDiamonds(t *testing.T) {
	files := objectFiles(thingTMX(`id="1" name="Zone" x="16" y="0" width="16" height="16"`, "") + classTMX(`id="2" x="32" y="16" width="32" height="16"`, "solid=true") +
		`<object id="3" gid="17" x="8" y="24"/>`)
	files["maps/a.tmx"] = onGrid(files["maps/a.tmx"], slantedGrids()["isometric"])
	files["maps/a.tmx"].Data = []byte(strings.NewReplacer(` offsetx="2"`, "", `<layer`, `<tileset firstgid="17" tilewidth="32" tileheight="48"><grid orientation="isometric" width="32" height="16"/>
		<image source="/tiles.png"/><tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset><layer`).Replace(string(files["maps/a.tmx"].Data)))
	g := startPhysics(t, files)
	m := g.tilemap()
	if at := m.CellCenter(builtin.Cell{X: 1}); g.transform("Map/Zone").Position != at || g.collider("Map/Zone").Size != pixel.V(32, 16) {
		t.Errorf("the zone is at %v and not %v, or its size is %v", g.transform("Map/Zone").Position, at, g.collider("Map/Zone").Size)
	}
	g.Entity("Map/Zone").Destroy()
	feet := m.CellCenter(builtin.Cell{Y: 1}) // The tile stands there, so its diamond is above that.
	for at, want := range map[pixel.Vec]bool{
		m.CellCenter(builtin.Cell{X: 2, Y: 1}): true, m.CellCenter(builtin.Cell{X: 3, Y: 1}): true, m.CellCenter(builtin.Cell{X: 3}): false,
		feet.Add(pixel.V(14, 8)): true, feet.Add(pixel.V(14, 2)): false, feet.Add(pixel.V(0, 15)): true, feet.Add(pixel.V(0, 17)): false,
	} {
		if got := foundNames(g.space.Point(at, builtin.Filter{})) != ""; got != want {
			t.Errorf("%v is solid: %v", at, got)
		}
	}
}

func TestADiamondSortsByItsMiddle(t *testing.T) {
	for y, inFront := range map[int]bool{-2: true, 2: false} {
		files := physicsFiles("Camera 0 0 Camera = {}", `Map 0 0 YSort = {}; Tilemap = {map = "a.tmx", y_sort = ["Ground"]}`, fmt.Sprintf(`Map/Hero 0 %d %s`, y, tall("lime")))
		files["a.tmx"] = onGrid(levelTMX("", "#"), slantedGrids()["isometric"])
		if got := startPicture(t, files, image.Pt(32, 16)).Picture().RGBAAt(8, 8); (render.ColorOf(got) == 0x00ff00ff) != inFront {
			t.Errorf("with the hero at y = %d, the tile shows %v", y, got)
		}
	}
}

func TestSlantedShadowsAgreeWithRaysAndLeaveWallsLit(t *testing.T) {
	for _, name := range []string{"isometric", "staggered x even", "hexagonal y odd"} {
		random := rand.New(rand.NewPCG(3, 7))
		g := startCellar(t, onGrid(levelTMX("", randomRows(random, 20, "#     ")...), slantedGrids()[name]), pixel.V(80, 80))
		space, _ := ect.Service[*builtin.Space](g.World())
		m := onStage[*builtin.TilemapSystem](g, "Map")
		g.must(m.SetTile("Ground", m.CellAt(pixel.V(81, 81)), 0))
		lamp := m.CellCenter(m.CellAt(pixel.V(81, 81)))
		onStage[*builtin.TransformSystem](g, "Lamp").Teleport(lamp)
		picture, compared := g.draw(), map[bool]int{}
		for range 500 {
			at := image.Pt(random.IntN(160), random.IntN(160))
			p, blocked := pixel.V(float64(at.X), float64(at.Y)), 0
			for i := range 9 { // The edges of shadows are soft, so only points that are well clear of one count.
				if _, ok := space.Ray(lamp, p.Add(pixel.V(float64(i%3-1), float64(i/3-1)).Scaled(3)), builtin.Filter{}); ok {
					blocked++
				}
			}
			if _, nearWall := space.Nearest(p, 5, builtin.Filter{}); nearWall || blocked%9 != 0 {
				continue
			}
			compared[blocked == 0]++
			if lit := colorAt(picture, at.X, at.Y) > 0x80000000; lit != (blocked == 0) {
				t.Fatalf("%s: %v is lit: %v", name, at, lit)
			}
		}
		if min(compared[true], compared[false]) < 10 {
			t.Errorf("%s: too few points were compared: %v", name, compared)
		}
	}
	for lamp, want := range map[pixel.Vec]string{{X: 32, Y: 104}: "LLD", {X: 64, Y: 88}: "LLL"} { // before a wall two cells thick, and a torch in it
		rows := slices.Repeat([]string{"   ##    "}, 9)
		if lamp.X > 50 {
			rows = slices.Repeat([]string{"   #     "}, 9)
		}
		g := startCellar(t, onGrid(levelTMX("", rows...), slantedGrids()["isometric"]), lamp)
		if got := isLit(g, image.Pt(48, 96), image.Pt(80, 80), image.Pt(112, 64)); got != want {
			t.Errorf("with the lamp at %v, before, on and behind the wall is %s, want %s", lamp, got, want)
		}
	}
}

func TestASlantedMapFromFarAwayHasTheColoursOfItsTiles(t *testing.T) {
	for _, name := range []string{"isometric", "hexagonal x odd"} {
		files := farFiles(448, 1.0/16)
		files["maps/a.tmx"].Data = bytes.Replace(files["maps/a.tmx"].Data, []byte(`tilewidth="16" tileheight="16"`), []byte(slantedGrids()[name]), 1)
		files["art/sets/sheet.tsx"].Data = []byte(`<tileset tilewidth="32" tileheight="24"><image source="../flat.png"/></tileset>`)
		flat := image.NewRGBA(image.Rect(0, 0, 32*12, 24))
		for i := range 12 {
			draw.Draw(flat, image.Rect(32*i, 0, 32*i+32, 24), image.NewUniform(render.RGB(uint8(20*i), 200, 0)), image.Point{}, draw.Src)
		}
		var file bytes.Buffer
		_ = png.Encode(&file, flat)
		files["art/flat.png"] = &fstest.MapFile{Data: file.Bytes()}
		g := startPicture(t, files, image.Pt(900, 700))
		g.Picture()
		m := g.tilemap()
		if err := m.Fill("L", builtin.Cell{X: 64, Y: 128}, builtin.Cell{X: 128, Y: 192}, 12); err != nil {
			t.Fatal(err)
		}
		picture := g.Picture()
		for i := range 49 {
			cell := builtin.Cell{X: i%7*64 + 32, Y: i/7*64 + 32}
			at, want := m.CellCenter(cell).Scaled(1.0/16), [3]float64{}
			if tile := m.Tile("L", cell).Unflipped(); tile != 0 {
				want = [3]float64{20 * float64(tile-1), 200, 0}
			}
			got := meanOf(picture, image.Rect(-4, -4, 4, 4).Add(image.Pt(450+int(at.X), 350-int(at.Y))))
			if math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1]) > 6 {
				t.Fatalf("%s: %v is %.0f, want %.0f", name, cell, got, want)
			}
		}
	}
}
