package builtin_test

import (
	"fmt"
	"image"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/builtin"
)

// farFiles holds a square map of some cells a side, in blocks of 64 by 64 that each have one tile or none, flipped in any way.
func farFiles(side int, zoom float64) fstest.MapFS {
	gids, blocks := make([]uint32, side*side), mixedCells(side*side/64/64, 1, 12)
	for i := range gids {
		gids[i] = blocks[i/side/64*(side/64)+i%side/64]
	}
	attributes, content := cellsTMX("zlib", gids)
	files := pictureFiles("", "")
	files["main.toml"] = physicsFiles(`Map 0 0 Tilemap.map = "maps/a.tmx"`, fmt.Sprintf("Camera 0 0 Camera = {zoom = %v, background = 'black'}", zoom))["main.toml"]
	files["maps/a.tmx"].Data = fmt.Appendf(nil, `<map width="%d" height="%[1]d" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../art/sets/sheet.tsx"/>
<layer name="L"><data %s>%s</data></layer></map>`, side, attributes, content)
	return files
}

// meanOf returns the mean red, green and blue of a part of a picture.
func meanOf(picture *image.RGBA, part image.Rectangle) (mean [3]float64) {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			for c := range mean {
				mean[c] += float64(picture.Pix[picture.PixOffset(x, y)+c]) / float64(part.Dx()*part.Dy())
			}
		}
	}
	return mean
}

func TestAMapFromFarAwayHasTheColoursOfItsTiles(t *testing.T) {
	const side = 320 // five blocks, and more cells than are drawn one by one
	near := startPicture(t, farFiles(side, 1), image.Pt(32, 32))
	for _, block := range []int{128, 90, 16} { // its side in pixels
		far := startPicture(t, farFiles(side, float64(block)/1024), image.Pt(5*block, 5*block))
		far.Picture()
		for _, g := range []*physicsGame{near, far} { // The overview has been painted, and must follow.
			for i := range 64 * 64 {
				if err := g.tilemap().SetTile("L", builtin.Cell{X: 64 + i%64, Y: 128 + i/64}, builtin.Tile(block%7)); err != nil {
					t.Fatal(err)
				}
			}
		}
		picture := far.Picture()
		for i := range 25 {
			near.transform("Camera").Teleport(near.tilemap().CellCenter(builtin.Cell{X: i%5*64 + 32, Y: i/5*64 + 32}))
			want := meanOf(near.Picture(), image.Rect(0, 0, 32, 32))
			got := meanOf(picture, image.Rect(0, 0, block, block).Add(image.Pt(i%5, i/5).Mul(block)).Inset(2))
			for c := range got {
				if got[c] < want[c]-4 || got[c] > want[c]+4 {
					t.Fatalf("at %d pixels a block, block %d is %.0f, want %.0f", block, i, got, want)
				}
			}
		}
	}
}

func TestAFrameOfAHugeMapTakesLittleMemory(t *testing.T) {
	g := startPicture(t, farFiles(1024, 1.0/64), image.Pt(320, 256))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	g.Picture()
	runtime.ReadMemStats(&after)
	if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 16 {
		t.Errorf("a frame of a million cells allocated %d MiB", used)
	}
}
