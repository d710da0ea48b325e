package builtin_test

import (
	"cmp"
	"fmt"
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

// tall covers a screen of one pixel from anywhere near it.
func tall(color string) string { return `Shape = {size = [100, 100], color = "` + color + `"}` }

func TestYSort(t *testing.T) {
	at := func(y int) string { return fmt.Sprintf("Transform.position = [0, %d];", y) }
	for name, c := range map[string]struct {
		scene []string
		front string
	}{
		"the lower is in front":      {[]string{"W: YSort = {}", "W/A:" + at(1) + tall("red"), "W/B:" + at(2) + tall("blue")}, "r"},
		"equals keep their order":    {[]string{"W: YSort = {}", "W/A:" + at(1) + tall("red"), "W/B:" + at(1) + tall("blue")}, "b"},
		"z comes first":              {[]string{"W: YSort = {}", "W/A:" + at(1) + tall("red"), "W/B:" + at(2) + `Shape = {color = "blue", z = 1}`}, "b"},
		"disabled":                   {[]string{"W: YSort.enabled = false", "W/A:" + at(1) + tall("red"), "W/B:" + at(2) + tall("blue")}, "b"},
		"what follows is not sorted": {[]string{"W: YSort = {}", "W/A:" + at(1) + tall("red"), "B:" + at(2) + tall("blue")}, "b"},
		"two sorts are apart":        {[]string{"W: YSort = {}", "W/A:" + at(1) + tall("red"), "V: YSort = {}", "V/B:" + at(2) + tall("blue")}, "b"},
		"a folder is passed through": {[]string{"W: YSort = {}", "W/F:", "W/F/A:" + at(1) + tall("red"), "W/F/B:" + at(2) + tall("blue")}, "r"},
		"children go along":          {[]string{"W: YSort = {}", "W/A:" + at(1), "W/A/Hat:" + at(9) + tall("red"), "W/B:" + at(2) + tall("blue")}, "r"},
		"unless they have a YSort":   {[]string{"W: YSort = {}", "W/B:" + at(2) + tall("blue"), "W/A: YSort = {};" + at(1), "W/A/Hat:" + at(9) + tall("red")}, "b"},
		"or their folder has one":    {[]string{"W: YSort = {}", "W/A:" + at(0), "W/A/Floor:" + at(0) + tall("lime"), "W/A/F: YSort = {}", "W/A/F/B:" + at(-2) + tall("red"), "W/A/F/C:" + at(-1) + tall("blue"), "W/A/Rug:" + at(-9) + tall("lime")}, "r"},
		"a prefab is one thing":      {[]string{"W: YSort = {}", `W/A: prefab = "hero.toml";` + at(1), "W/B:" + at(2) + tall("blue")}, "g"},
		"an offset does not count":   {[]string{"W: YSort = {}", "W/A:" + at(1) + `Sprite = {image = "swatch.png", sheet.size = [2, 2], frame = 1, size = [99, 99], offset = [0, 30]}`, "W/B:" + at(2) + tall("blue")}, "w"},
		"the screen's top counts":    {[]string{"C: Transform.rotation = 180; Camera = {}", "W: YSort = {}", "W/B:" + at(2) + tall("blue"), "W/A:" + at(1) + tall("red")}, "b"},
		"above the layers":           {[]string{"S: LayerStack = {}; YSort = {}", "S/L: Layer = {}", "S/L/A:" + at(1) + tall("red"), "S/L/B:" + at(2) + tall("blue")}, "r"},
	} {
		t.Run(name, func(t *testing.T) {
			hero := "[root]\nTransform = {}\n" + tall("red") + "\n" + stageScene("Hat:"+at(9)+tall("lime"))
			g := startLooks(t, pixel.V(1, 1), fstest.MapFS{"hero.toml": {Data: []byte(hero)}}, c.scene...)
			g.wantPicture(g.draw(), c.front)
		})
	}
}

// Each of many sprites covers its own column and all to the right of it, so the picture tells their order.
func TestYSortOfManyIsAStableSort(t *testing.T) {
	const n = 600
	random, scene := rand.New(rand.NewPCG(3, 4)), []string{"W: YSort = {}"}
	ys, zs, order := make([]int, n), make([]int, n), make([]int, n)
	for i := range n {
		ys[i], zs[i], order[i] = random.IntN(81)-40, random.IntN(2), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(zs[a], zs[b]), cmp.Compare(ys[b], ys[a])) })
	for i := range n {
		scene = append(scene, fmt.Sprintf(`W/%d: Transform.position = [%d, %d]; Sprite = {image = "swatch.png", sheet.size = [2, 2], frame = 1, `+
			`size = [%d, 100], tint = "#%06x", z = %d}`, i, slices.Index(order, i)+n, ys[i], 2*n, i, zs[i]))
	}
	picture := startStage(t, pixel.V(n, 1), stageScene(scene...)).draw()
	for x, i := range order {
		if got, want := colorAt(picture, x, 0), render.Color(i)<<8|0xff; got != want {
			t.Fatalf("place %d in the order has %v, want %v", x, got, want)
		}
	}
}

func TestAMapSortsAmongTheCharacters(t *testing.T) {
	const object = `<objectgroup name="Things"><object id="1" gid="1" x="0" y="16" width="16" height="16"/></objectgroup>`
	const roof = `<layer name="Roof"><data encoding="csv">1</data></layer>`
	marked := func(f *fstest.MapFile, old, property string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(strings.Replace(string(f.Data), old, old+property, 1))}
	}
	for name, c := range map[string]struct {
		tmx        *fstest.MapFile
		keys       string
		hiddenFrom float64 // the least y of a hero whom the map covers; the cell is from 0 to 16
	}{
		"a plain layer":      {levelTMX("", "#"), "", 99},
		"a layer by key":     {levelTMX("", "#"), `, y_sort = ["Ground"]`, 1},
		"by property":        {marked(levelTMX("", "#"), `"Ground"><properties>`, `<property name="YSort" type="bool" value="true"/>`), "", 1},
		"a tile's offset":    {marked(levelTMX("", "."), `id="3"><properties>`, `<property name="y_sort_offset" type="float" value="4"/>`), `, y_sort = ["Ground"]`, -3},
		"a tile object":      {levelTMX(object, " "), "", 1},
		"above a sorted one": {levelTMX(roof, " "), `, y_sort = ["Ground"]`, -99},
	} {
		g := startLooks(t, pixel.V(16, 16), fstest.MapFS{"level.tmx": c.tmx},
			`Map: YSort = {}; Transform.position = [8, 8]; Tilemap = {map = "level.tmx"`+c.keys+"}", "Map/Hero: Transform = {};"+tall("white"))
		for _, y := range []float64{-5, -3, -1, 1, 30} {
			onStage[*builtin.TransformSystem](g, "Map/Hero").Teleport(pixel.V(8, y))
			if hidden := colorAt(g.draw(), 8, 8) != render.White; hidden != (y >= c.hiddenFrom) {
				t.Errorf("%s: a hero at y = %v is hidden: %v", name, y, hidden)
			}
		}
	}
}

func TestSortedSpritesShareADrawCall(t *testing.T) {
	g := spriteCrowd(t, 300, pixel.V(1000, 600))
	g.must(ect.Add[builtin.YSort](g.Entity("S/L"), nil))
	g.Step(1)
	device, draw := g.onTally()
	draw()
	if device.calls != 1 || device.quads != 300 {
		t.Errorf("drew %+v, want one call of 300 quads", device)
	}
}

func TestAShakeKeepsTheOrderOfEquals(t *testing.T) {
	g := startStage(t, pixel.V(1, 1), stageScene("C: Transform = {}; Camera = {}; Shake = {amount = 1, strength = 0, angle = 20, duration = 0}",
		"W: YSort = {}", "W/A: Transform.position = [-9, 0];"+tall("red"), "W/B: Transform.position = [9, 0];"+tall("blue")))
	for range 30 {
		g.Step(1)
		g.wantPicture(g.draw(), "b")
	}
}
