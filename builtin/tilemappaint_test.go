package builtin_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/snapshot"
	"github.com/trellis/trellis/internal/testkit/scenetest"
	"github.com/trellis/trellis/internal/tools/reload"
)

// wang is the terrains of a tile as Tiled lists them: clockwise from the top.
type wang [8]int

var wangSteps = [8]builtin.Cell{{Y: -1}, {X: 1, Y: -1}, {X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}}

// wangTiles returns every pattern of a kind of set, of the terrain on over the terrain off. A mixed set is a blob.
func wangTiles(kind string, on, off int) (tiles []wang) {
next:
	for bits := range 256 {
		var w wang
		for i := range w {
			set, corner := bits>>i&1 == 1, i%2 == 1
			switch unused := kind == "corner" && !corner || kind == "edge" && corner; {
			case set && (unused || kind == "mixed" && corner && (bits>>(i-1))&(bits>>((i+1)%8))&1 == 0):
				continue next
			case set:
				w[i] = on
			case !unused:
				w[i] = off
			}
		}
		tiles = append(tiles, w)
	}
	return tiles
}

// terrainTSX returns a tileset of 256 tiles whose first have the patterns, of the terrains A and B. A's image is the tile with id 255.
func terrainTSX(kind, more string, tiles []wang) *fstest.MapFile {
	var marks strings.Builder
	for id, w := range tiles {
		fmt.Fprintf(&marks, `<wangtile tileid="%d" wangid="%s"/>`, id, strings.ReplaceAll(strings.Trim(fmt.Sprint(w), "[]"), " ", ","))
	}
	return &fstest.MapFile{Data: fmt.Appendf(nil, `<tileset tilewidth="16" tileheight="16"><image source="big.png"/>%s
<wangsets><wangset name="Set" type=%q><wangcolor name="A" tile="255"/><wangcolor name="B" tile="-1"/>
%s</wangset></wangsets></tileset>`, more, kind, &marks)}
}

// blankFiles holds a Tilemap with some keys, and a corner set in a.tsx.
func blankFiles(keys string, entities ...string) fstest.MapFS {
	files := physicsFiles(append(entities, "Map 0 0 Tilemap = {"+keys+"}")...)
	files["big.png"] = &fstest.MapFile{Data: tilePNG(256, 256, 0)}
	files["a.tsx"] = terrainTSX("corner", "", wangTiles("corner", 1, 0))
	files["a.tmx"] = gridTMX(4, 4, make([]builtin.Tile, 16))
	return files
}

func gridTMX(columns, rows int, tiles []builtin.Tile) *fstest.MapFile {
	return &fstest.MapFile{Data: fmt.Appendf(nil, `<map width="%d" height="%d" tilewidth="16" tileheight="16"><tileset firstgid="1" source="a.tsx"/>
<layer name="Ground"><data encoding="csv">%s</data></layer></map>`, columns, rows, strings.Trim(fmt.Sprint(tiles), "[]"))}
}

func groundTiles(level *builtin.TilemapSystem) (tiles []builtin.Tile) {
	_, end := level.Cells()
	for i := range end.X * end.Y {
		tiles = append(tiles, level.Tile("Ground", builtin.Cell{X: i % end.X, Y: i / end.X}))
	}
	return tiles
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shownBy returns the pattern of a tile, as its flips turn it.
func shownBy(tiles []wang, tile builtin.Tile) (shown wang) {
	if tile == 0 || tile == 256 {
		return shown
	}
	for i, step := range wangSteps {
		if tile&builtin.TileFlipDiagonal != 0 {
			step.X, step.Y = step.Y, step.X
		}
		if tile&builtin.TileFlipX != 0 {
			step.X = -step.X
		}
		if tile&builtin.TileFlipY != 0 {
			step.Y = -step.Y
		}
		for j := range shown {
			if wangSteps[j] == step {
				shown[j] = tiles[tile.Unflipped()-1][i]
			}
		}
	}
	return shown
}

// terrainModel is a square of cells and the points between them, each of which has the terrain or not.
type terrainModel struct {
	kind           string
	side           int
	cells, corners map[builtin.Cell]bool
}

func (m *terrainModel) paint(c builtin.Cell, on bool) {
	if min(c.X, c.Y) >= 0 && max(c.X, c.Y) < m.side {
		m.cells[c] = on
		for i := range 4 {
			m.corners[builtin.Cell{X: c.X + i%2, Y: c.Y + i/2}] = on
		}
	}
}

func (m *terrainModel) pattern(c builtin.Cell, on, off int) (w wang) {
	has := func(x, y int) bool { return min(x, y) < 0 || max(x, y) >= m.side || m.cells[builtin.Cell{X: x, Y: y}] }
	for i, step := range wangSteps {
		x, y := c.X+step.X, c.Y+step.Y
		set := m.cells[c] && has(x, y) && has(c.X, y) && has(x, c.Y)
		if m.kind == "corner" {
			set = m.corners[builtin.Cell{X: max(x, c.X), Y: max(y, c.Y)}]
		}
		switch {
		case m.kind == "corner" && i%2 == 0, m.kind == "edge" && i%2 == 1:
		case set:
			w[i] = on
		default:
			w[i] = off
		}
	}
	return w
}

func TestPaintingAgreesWithANaiveModel(t *testing.T) {
	const side = 20
	names := []string{"", "A", "Set/B"}
	for _, c := range []struct {
		kind    string
		on, off int
		more    string
	}{
		{"corner", 1, 0, ""},
		{"corner", 1, 2, ""},
		{"edge", 1, 0, ""},
		{"edge", 2, 1, ""},
		{"mixed", 1, 0, ""},
		{"mixed", 2, 1, ""},
		{"mixed", 1, 2, ""},
		{"mixed", 1, 0, `<transformations hflip="1" vflip="1" rotate="1"/>`},
	} {
		for _, keys := range []string{`tileset = "a.tsx", size = [20, 20]`, `map = "a.tmx"`} {
			t.Run(fmt.Sprint(c, keys), func(t *testing.T) {
				tiles, files, r := wangTiles(c.kind, c.on, c.off), blankFiles(keys), rand.New(rand.NewPCG(1, 2))
				files["a.tsx"], files["a.tmx"] = terrainTSX(c.kind, c.more, tiles), gridTMX(side, side, make([]builtin.Tile, side*side))
				level := startPhysics(t, files).tilemap()
				model := terrainModel{c.kind, side, map[builtin.Cell]bool{}, map[builtin.Cell]bool{}}
				noError(t, level.FillTerrain("Ground", builtin.Cell{}, builtin.Cell{X: side, Y: side}, names[c.off]))
				for stroke := range 60 {
					on, name, cells := r.IntN(5) < 3, names[c.off], make([]builtin.Cell, 1+r.IntN(20))
					if on {
						name = names[c.on]
					}
					for i := range cells {
						cells[i] = builtin.Cell{X: r.IntN(side+2) - 1, Y: r.IntN(side+2) - 1}
						model.paint(cells[i], on)
					}
					noError(t, level.Paint("Ground", name, cells...))
					for i, tile := range groundTiles(level) {
						cell := builtin.Cell{X: i % side, Y: i / side}
						// A lone cell of A shows A's image, which has no pattern.
						got, want := shownBy(tiles, tile), model.pattern(cell, c.on, c.off)
						if got != want && (tile != 256 || want != tiles[0] || !model.cells[cell]) {
							t.Fatalf("after stroke %d, cell %v has tile %d with %v, want %v", stroke, cell, tile, got, want)
						}
						if has := level.Terrain("Ground", cell) == " AB"[c.on:c.on+1]; c.kind != "corner" && has != model.cells[cell] {
							t.Fatalf("after stroke %d, cell %v has the terrain %q", stroke, cell, level.Terrain("Ground", cell))
						}
					}
				}
			})
		}
	}
}

func TestPaintingJoinsTheTilesOfAFileAndLeavesOthersAlone(t *testing.T) {
	files := blankFiles(`map = "a.tmx"`)
	// An edge tile's id has a bit for each of its top, right, bottom and left. Tile 100 is in no set.
	files["a.tsx"], files["a.tmx"] = terrainTSX("edge", "", wangTiles("edge", 1, 0)), gridTMX(5, 3, []builtin.Tile{0, 0, 0, 100, 0, 0, 1 + 2, 1 + 8, 0, 0, 0, 0, 0, 0, 0})
	level := startPhysics(t, files).tilemap()
	noError(t, level.SetTile("Ground", builtin.Cell{X: 3, Y: 1}, 99))
	noError(t, level.Paint("Ground", "A", builtin.Cell{X: 3, Y: 1}))
	if got, want := fmt.Sprint(groundTiles(level)), "[0 0 0 100 0 0 3 11 9 0 0 0 0 0 0]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPaintingHonoursProbabilities(t *testing.T) {
	whole := wang{0, 1, 0, 1, 0, 1, 0, 1}
	files := blankFiles(`tileset = "a.tsx", size = [100, 100]`)
	files["a.tsx"] = terrainTSX("corner", `<tile id="1" probability="3"/><tile id="2" probability="0"/>`, []wang{whole, whole, whole})
	g := startPhysics(t, files)
	noError(t, g.tilemap().FillTerrain("Ground", builtin.Cell{}, builtin.Cell{X: 100, Y: 100}, "A"))
	tiles, counts := groundTiles(g.tilemap()), map[builtin.Tile]float64{}
	for _, tile := range tiles {
		counts[tile]++
	}
	if len(counts) != 2 || math.Abs(counts[1]-2500) > 150 || math.Abs(counts[2]-7500) > 150 {
		t.Errorf("the tiles are used %v times", counts)
	}
	if got, want := fmt.Sprint(tiles[5000:5024]), "[2 2 2 2 1 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2]"; got != want { // Replays depend on it.
		t.Errorf("row 50 starts with %s, want %s", got, want)
	}
}

func TestTurnedTilesStandInForMissingOnes(t *testing.T) {
	tiles := []wang{{0, 1, 0, 1, 0, 1, 0, 1}, {0, 1, 0, 0, 0, 0, 0, 0}, {0, 1, 0, 1, 0, 0, 0, 0}}
	files := blankFiles(`tileset = "a.tsx", size = [3, 3]`)
	files["a.tsx"] = terrainTSX("corner", `<transformations rotate="1" preferuntransformed="1"/>`, tiles)
	level := startPhysics(t, files).tilemap()
	model := terrainModel{"corner", 3, map[builtin.Cell]bool{}, map[builtin.Cell]bool{}}
	model.paint(builtin.Cell{X: 1, Y: 1}, true)
	noError(t, level.Paint("Ground", "A", builtin.Cell{X: 1, Y: 1}))
	for i, tile := range groundTiles(level) {
		if got, want := shownBy(tiles, tile), model.pattern(builtin.Cell{X: i % 3, Y: i / 3}, 1, 0); got != want || i == 4 && tile != 1 {
			t.Errorf("cell %d has tile %#x with %v, want %v", i, tile, got, want)
		}
	}
}

func TestFillsAndSingleTilesSurviveASave(t *testing.T) {
	const side = 40
	for _, keys := range []string{`tileset = "a.tsx", size = [40, 40]`, `tileset = "big.png", sheet.size = [16, 16], size = [40, 40]`, `map = "a.tmx"`} {
		files, want, r := blankFiles(keys), make([]builtin.Tile, side*side), rand.New(rand.NewPCG(3, 4))
		files["a.tmx"] = gridTMX(side, side, want)
		g := startPhysics(t, files)
		for step := range 600 {
			first, tile := builtin.Cell{X: r.IntN(side), Y: r.IntN(side)}, builtin.Tile(r.IntN(257))
			end := builtin.Cell{X: first.X + 1, Y: first.Y + 1}
			if r.IntN(8) == 0 {
				first, end = builtin.Cell{X: first.X - 20, Y: first.Y - 20}, builtin.Cell{X: r.IntN(2 * side), Y: r.IntN(2 * side)}
				noError(t, g.tilemap().Fill("Ground", first, end, tile))
			} else {
				noError(t, g.tilemap().SetTile("Ground", first, tile))
			}
			for i := range want {
				if x, y := i%side, i/side; x >= first.X && x < end.X && y >= first.Y && y < end.Y {
					want[i] = tile
				}
			}
			if step%50 != 49 {
				continue
			}
			hash, world := g.Hash(), (*engine.World)(g.World())
			data, err := snapshot.Take(world)
			noError(t, err)
			noError(t, snapshot.Restore(world, "game.save", data))
			if !slices.Equal(groundTiles(g.tilemap()), want) || g.Hash() != hash {
				t.Fatalf("%s: after %d changes and a restore, the tiles or the hash differ", keys, step+1)
			}
		}
	}
}

func TestAnInfiniteMapIsFilledOnBothSidesOfItsOrigin(t *testing.T) {
	files := blankFiles(`map = "a.tmx"`)
	files["a.tmx"].Data = []byte(`<map infinite="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="a.tsx"/><layer name="Ground"><data encoding="csv">
<chunk x="-40" y="-40" width="1" height="1">9</chunk><chunk x="40" y="40" width="1" height="1">9</chunk></data></layer></map>`)
	level := startPhysics(t, files).tilemap()
	noError(t, level.Fill("Ground", builtin.Cell{X: 20, Y: 20}, builtin.Cell{X: 21, Y: 21}, 1))
	noError(t, level.Fill("Ground", builtin.Cell{X: -33, Y: -33}, builtin.Cell{X: 1, Y: 1}, 2))
	var got []builtin.Tile
	for _, n := range []int{-40, -34, -33, 0, 1, 20, 40} {
		got = append(got, level.Tile("Ground", builtin.Cell{X: n, Y: n}))
	}
	if want := "[9 0 2 2 0 1 9]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestSolidAt(t *testing.T) {
	files := physicsFiles(`Map 0 0 Tilemap.map = "a.tmx"`)
	files["a.tmx"] = levelTMX("", "# -/.")
	level := startPhysics(t, files).tilemap()
	for x, want := range []bool{true, false, true, true, false, false} {
		if level.SolidAt(builtin.Cell{X: x}) != want {
			t.Errorf("cell %d: want %v", x, want)
		}
	}
	level = startPhysics(t, blankFiles(`tileset = "a.tsx", size = [2, 1], tile_layers = ["Floor", "Walls"], solid = ["Walls"]`)).tilemap()
	noError(t, errors.Join(level.SetTile("Floor", builtin.Cell{}, 1), level.SetTile("Walls", builtin.Cell{X: 1}, 1)))
	if level.SolidAt(builtin.Cell{}) || !level.SolidAt(builtin.Cell{X: 1}) {
		t.Error("only the walls should be solid")
	}
}

func TestNavigatorsAndStillCollidersNoticeFillsAndPainting(t *testing.T) {
	first, end := builtin.Cell{X: 10}, builtin.Cell{X: 11, Y: 20}
	for name, wall := range map[string]func(level *builtin.TilemapSystem, on int) error{
		"fill":  func(l *builtin.TilemapSystem, on int) error { return l.Fill("Ground", first, end, builtin.Tile(on)) },
		"paint": func(l *builtin.TilemapSystem, on int) error { return l.FillTerrain("Ground", first, end, "A"[:on]) },
	} {
		t.Run(name, func(t *testing.T) {
			g := startPhysics(t, blankFiles(`tileset = "a.tsx", size = [20, 20], solid = ["Ground"]`,
				`Goal 100 0`, `Walker -140 0 Collider.radius = 4`+walksToGoal, `Sensor 8 100 Collider = {radius = 4, trigger = true}`))
			touched := false
			g.collider("Sensor").Entered.Subscribe(nil, func(ect.Entity) { touched = true })
			g.collider("Sensor").Exited.Subscribe(nil, func(ect.Entity) { touched = false })
			g.Step(20)
			// The only way is round the map's rim.
			noError(t, wall(g.tilemap(), 1))
			g.Step(40)
			if at := g.transform("Walker").Position; math.Abs(at.Y) < 30 || !touched {
				t.Fatalf("with the wall, the walker is at %v and the sensor's contact is %v", at, touched)
			}
			noError(t, wall(g.tilemap(), 0))
			g.Step(110)
			if at := g.transform("Walker").Position; at.To(pixel.V(100, 0)).Len() > 2 || touched {
				t.Errorf("without it, the walker is at %v and the sensor's contact is %v", at, touched)
			}
		})
	}
}

func TestAGeneratedMapIsDrawnAsTheSameFromAFile(t *testing.T) {
	for _, c := range []struct {
		side int
		zoom float64
	}{{20, 1}, {300, 1.0 / 16}} {
		camera := fmt.Sprintf("Camera 0 0 Camera = {zoom = %v, background = 'black'}", c.zoom)
		g := startPicture(t, blankFiles(fmt.Sprintf(`tileset = "a.tsx", size = [%d, %[1]d]`, c.side), camera), image.Pt(320, 320))
		noError(t, g.tilemap().Fill("Ground", builtin.Cell{}, builtin.Cell{X: c.side, Y: 3}, 40))
		g.Picture() // What is drawn from far away must follow the changes after this.
		noError(t, g.tilemap().Fill("Ground", builtin.Cell{X: 2}, builtin.Cell{X: 5, Y: c.side}, 77))
		noError(t, g.tilemap().FillTerrain("Ground", builtin.Cell{X: 8, Y: 8}, builtin.Cell{X: c.side - 3, Y: c.side - 3}, "A"))
		files := blankFiles(`map = "a.tmx"`, camera)
		files["a.tmx"] = gridTMX(c.side, c.side, groundTiles(g.tilemap()))
		wantPicture(t, g.Picture(), startPicture(t, files, image.Pt(320, 320)).Picture())
	}
}

func TestATilesetIsReloadedAndTheTilesStay(t *testing.T) {
	const keys = `tileset = "a.tsx", size = [4, 4]`
	g := startPhysics(t, blankFiles(keys))
	reloader := reload.Of((*engine.World)(g.World()))
	noError(t, g.tilemap().Fill("Ground", builtin.Cell{}, builtin.Cell{X: 4, Y: 4}, 1))
	solid := func() bool {
		g.Step(1)
		_, hit := g.space.Ray(pixel.V(-100, 1), pixel.V(100, 1), builtin.Filter{})
		return hit
	}
	if solid() {
		t.Fatal("the tile is solid from the start")
	}
	noError(t, reloader.Apply("a.tsx", terrainTSX("edge", `<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>`, nil).Data))
	if !solid() {
		t.Error("the tile has not become solid")
	}
	noError(t, reloader.Apply("main.toml", blankFiles(`tileset = "a.tsx", size = [5, 1], tile_layers = ["Below", "Ground"]`)["main.toml"].Data))
	if got := fmt.Sprint(groundTiles(g.tilemap()), g.tilemap().Tile("Ground", builtin.Cell{Y: 1})); got != "[1 1 1 1 0] 0" {
		t.Errorf("at another size the tiles are %s", got)
	}
}

func TestFaultsOfAMapWithoutAFile(t *testing.T) {
	for keys, want := range map[string]string{
		`tileset = "a.tsx", map = "a.tmx"`:                            "both a map and a tileset",
		`map = "a.tmx", size = [2, 2]`:                                "a map has its own size",
		`tileset = "a.tsx"`:                                           "size is [0, 0]; with a tileset it must be the columns and rows",
		`tileset = "a.tsx", size = [1, 9223372036854775807]`:          "each from 1 to 65536",
		`tileset = "a.tsx", size = [60000, 60000]`:                    "makes 3600000000 cells in all layers, and the limit is 134217728",
		`tileset = "a.tsx", size = [2, 2], solid = ["Walls"]`:         `the map has no layer "Walls"; it has "Ground"`,
		`tileset = "a.tsx", size = [2, 2], tile_layers = ["A", "A"]`:  `tile_layers has "A" as name 2`,
		`tileset = "a.tsx", size = [2, 2], sheet.size = [8, 8]`:       "remove sheet",
		`tileset = "big.png", size = [2, 2]`:                          "needs the size of a tile",
		`tileset = "big.png", size = [2, 2], sheet.size = [300, 300]`: "cuts the 256x256 picture into 0 tiles",
		`tileset = "a.tmx", size = [2, 2]`:                            "this is a map, and not a tileset",
		`tileset = "bad.tsx", size = [2, 2]`:                          `bad.tsx:3:1: wangid of <wangtile> is "3,0,0,0,0,0,0,0"`,
	} {
		files, dir := blankFiles(keys), t.TempDir()
		files["bad.tsx"] = terrainTSX("edge", "", []wang{{3}})
		noError(t, os.CopyFS(dir, files))
		if _, err := apptest.TryStart(t, physicsConfig(files)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
		status, out, log := scenetest.Command(t, physicsConfig(files), "check", "--root", dir, filepath.Join(dir, "main.toml"))
		if status != 1 || !strings.Contains(out+log, want) {
			t.Errorf("%s: check ends with %d and says %q, want %q", keys, status, out+log, want)
		}
	}
}

func TestCheckFindsASizeWithoutATileset(t *testing.T) {
	files, dir := blankFiles(`size = [2, 2]`), t.TempDir()
	noError(t, os.CopyFS(dir, files))
	status, out, log := scenetest.Command(t, physicsConfig(files), "check", "--root", dir, filepath.Join(dir, "main.toml"))
	if status != 1 || !strings.Contains(out+log, "make no map without a tileset") {
		t.Errorf("check ends with %d and says %q", status, out+log)
	}
}

func TestARefusedChangeChangesNothing(t *testing.T) {
	g := startPhysics(t, blankFiles(`tileset = "a.tsx", size = [4, 4]`))
	level, hash, cell := g.tilemap(), g.Hash(), builtin.Cell{X: 2, Y: 2}
	for want, err := range map[string]error{
		`the map has no tile layer "Sky"; it has "Ground"`:                                 level.Fill("Sky", builtin.Cell{}, cell, 1),
		`a.tsx has no tile 257; a tile is its id in the tileset plus 1`:                    level.Fill("Ground", builtin.Cell{}, cell, 257),
		`a.tsx: there is no terrain "C"; there are "A", "B"`:                               level.Paint("Ground", "C", cell),
		`a.tsx: the terrain "B" has no tile with a probability above 0; mark its tiles in`: level.FillTerrain("Ground", builtin.Cell{}, cell, "B"),
	} {
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if g.Hash() != hash {
		t.Error("the state has changed")
	}
	level.Size[0] = -1
	if err := level.SetTile("Ground", cell, 1); err == nil || !strings.HasPrefix(err.Error(), "size is [-1, 4]") {
		t.Errorf("with a bad size from Go: got %v", err)
	}
}

func TestAMapWithBrokenTerrainsIsShownAndOnlyPaintingFails(t *testing.T) {
	files := blankFiles(`map = "a.tmx"`)
	files["a.tsx"] = terrainTSX("edge", "<terraintypes/>", nil)
	err := startPhysics(t, files).tilemap().Paint("Ground", "A", builtin.Cell{})
	if err == nil || !strings.Contains(err.Error(), "from before Tiled 1.5") {
		t.Errorf("got %v", err)
	}
}

// startLargeCave returns a map of a million cells, in which every block of the state is mixed.
func startLargeCave(t testing.TB) *physicsGame {
	t.Helper()
	g, r := startPhysics(t, blankFiles(`tileset = "a.tsx", size = [1000, 1000], solid = ["Ground"]`)), rand.New(rand.NewPCG(5, 6))
	for range 20000 {
		at := builtin.Cell{X: r.IntN(1000), Y: r.IntN(1000)}
		noError(t, g.tilemap().FillTerrain("Ground", at, builtin.Cell{X: at.X + 1 + r.IntN(6), Y: at.Y + 1 + r.IntN(6)}, "A"))
	}
	return g
}

func BenchmarkALargeGeneratedMap(b *testing.B) {
	g := startLargeCave(b)
	world := (*engine.World)(g.World())
	data, err := snapshot.Take(world)
	noError(b, err)
	past, n := world.Capture(), 0
	cell := func() builtin.Cell { n++; return builtin.Cell{X: n * 37 % 1000, Y: n * 91 % 997} }
	var level *builtin.TilemapSystem
	for _, c := range []struct {
		name string
		do   func() error
	}{
		{"hash", func() error { world.Hash(); return nil }},
		{"keep a moment", func() error { world.Capture(); return nil }},
		{"rewind", func() error { return world.Restore(past) }},
		{"save", func() error { _, err := snapshot.Take(world); return err }},
		{"restore", func() error { return snapshot.Restore(world, "game.save", data) }},
		{"SetTile", func() error { return level.SetTile("Ground", cell(), builtin.Tile(n%15)) }},
		{"Paint a cell", func() error { return level.Paint("Ground", "A", cell()) }},
		{"Fill all", func() error { return level.Fill("Ground", builtin.Cell{}, builtin.Cell{X: 1000, Y: 1000}, 1) }},
		{"FillTerrain all", func() error { return level.FillTerrain("Ground", builtin.Cell{}, builtin.Cell{X: 1000, Y: 1000}, "A") }},
	} {
		b.Run(c.name, func(b *testing.B) {
			level = g.tilemap()
			b.ReportAllocs()
			for b.Loop() {
				if err := c.do(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(data)), "save-bytes")
		})
	}
}
