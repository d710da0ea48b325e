package builtin_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"
	"github.com/klauspost/compress/zstd"

	"github.com/trellis/trellis/app/apptest"
)

// cellsTMX spells cells in a format: "xml", "csv", "base64" or a compression. It returns the attributes of <data> and its content.
func cellsTMX(format string, gids []uint32) (attributes, content string) {
	var text strings.Builder
	var packed bytes.Buffer
	var w io.WriteCloser
	switch format {
	case "xml":
		for _, gid := range gids {
			fmt.Fprintf(&text, `<tile gid="%d"/>`, gid)
		}
		return "", strings.ReplaceAll(text.String(), ` gid="0"`, "")
	case "csv":
		return `encoding="csv"`, strings.ReplaceAll(strings.Trim(fmt.Sprint(gids), "[]"), " ", ",")
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "zstd":
		w, _ = zstd.NewWriter(&packed)
	}
	raw, _ := binary.Append(nil, binary.LittleEndian, gids)
	if w != nil {
		_, _ = w.Write(raw)
		_ = w.Close()
		raw, attributes = packed.Bytes(), fmt.Sprintf(" compression=%q", format)
	}
	return `encoding="base64"` + attributes, "\n  " + base64.StdEncoding.EncodeToString(raw) + "\n "
}

// mixedCells uses some tiles with each of the eight flips, and leaves gaps.
func mixedCells(n int, first, count uint32) []uint32 {
	gids := make([]uint32, n)
	for i := range uint32(n) {
		if i%5 != 4 {
			gids[i] = first + i*7%count | i%8<<29
		}
	}
	return gids
}

func mixedLayer(attributes, format string, first, count uint32) string {
	data, content := cellsTMX(format, mixedCells(48, first, count))
	return fmt.Sprintf(`<layer name="L" width="8" height="6" %s><data %s>%s</data></layer>`, attributes, data, content)
}

// pictureFiles holds a map of 8 by 6 cells. Tiles 1 to 12 are a sheet with a margin and spacing in another folder, 21 to 24
// are larger than the grid and offset, 31 and 32 a collection, 41 to 44 have a transparent colour, and 51 is centred as an object.
func pictureFiles(attributes, layers string) fstest.MapFS {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	files := physicsFiles(`Map 0 0 Tilemap.map = "maps/a.tmx"`, "Camera 0 0 Camera = {}")
	files["art/sheet.png"], files["art/tree.png"] = &fstest.MapFile{Data: tilePNG(76, 58, 1)}, &fstest.MapFile{Data: tilePNG(20, 34, 2)}
	files["art/sets/sheet.tsx"] = file(`<tileset name="s" tilewidth="16" tileheight="16" margin="3" spacing="2"><image source="../sheet.png"/>
<tile id="0"><animation><frame tileid="5" duration="100"/><frame tileid="6" duration="200"/></animation></tile></tileset>`)
	files["art/sets/centred.tsx"] = file(`<tileset name="c" tilewidth="20" tileheight="34" objectalignment="center"><image source="../tree.png"/></tileset>`)
	files["art/tree.tx"] = file(`<template><tileset firstgid="1" source="sets/centred.tsx"/><object gid="2147483649" width="20" height="34"/></template>`)
	files["maps/a.tmx"] = file(`<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="8" height="6" tilewidth="16" tileheight="16" ` + attributes + `>
<tileset firstgid="1" source="../art/sets/sheet.tsx"/>
<tileset firstgid="21" name="big" tilewidth="24" tileheight="32"><tileoffset x="-3" y="5"/><image source="../tiles.png"/></tileset>
<tileset firstgid="31" name="things" tilewidth="76" tileheight="58"><tile id="0"><image source="../art/tree.png"/></tile><tile id="1"><image source="../art/sheet.png"/></tile></tileset>
<tileset firstgid="41" name="keyed" tilewidth="16" tileheight="16"><image source="../art/sheet.png" trans="ff00ff"/></tileset>
<tileset firstgid="51" name="centred" tilewidth="20" tileheight="34" objectalignment="center"><image source="../art/tree.png"/></tileset>
` + layers + `</map>`)
	return files
}

func startPicture(t *testing.T, files fstest.MapFS, size image.Point) *physicsGame {
	config := physicsConfig(files)
	config.Size = pixel.V(float64(size.X), float64(size.Y))
	return asPhysics(t, apptest.Start(t, config))
}

// wantPicture compares two pictures over black. It allows for the rounding of blends.
func wantPicture(t *testing.T, got, want image.Image) {
	t.Helper()
	wrong, lit, first := 0, 0, ""
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			r, g, b, _ := got.At(x, y).RGBA()
			wr, wg, wb, _ := want.At(x, y).RGBA()
			if wr+wg+wb > 0 {
				lit++
			}
			if max(max(r, wr)-min(r, wr), max(g, wg)-min(g, wg), max(b, wb)-min(b, wb)) > 3*0x101 {
				wrong++
				if wrong == 1 {
					first = fmt.Sprintf("(%d, %d) is %v, want %v", x, y, got.At(x, y), want.At(x, y))
				}
			}
		}
	}
	if wrong > 0 || lit < 500 {
		t.Errorf("%d pixels differ, of %d that are lit; %s", wrong, lit, first)
	}
}

func TestPicturesMatchTiled(t *testing.T) {
	if _, err := exec.LookPath("tmxrasterizer"); err != nil {
		t.Skip("tmxrasterizer is not installed; it comes with Tiled")
	}
	sheet := mixedLayer("", "csv", 1, 12)
	_, chunk := cellsTMX("zlib", mixedCells(256, 2, 11))
	for name, c := range map[string]struct {
		attributes, layers string
		ticks              int
		origin             image.Point // of the map in Tiled's picture, which grows to hold layers that are offset
	}{
		"flips":       {layers: sheet},
		"animated":    {layers: sheet, ticks: 27},
		"large":       {layers: mixedLayer("", "gzip", 21, 4)},
		"left-up":     {attributes: `renderorder="left-up"`, layers: mixedLayer("", "zlib", 21, 4)},
		"left-down":   {attributes: `renderorder="left-down"`, layers: mixedLayer("", "base64", 21, 4)},
		"collection":  {attributes: `renderorder="right-up"`, layers: mixedLayer("", "xml", 31, 2)},
		"transparent": {layers: sheet + mixedLayer("", "csv", 41, 4)},
		"groups": {origin: image.Pt(0, 3), layers: sheet + `<group opacity="0.5" offsetx="5" tintcolor="#80ffc0"><group offsety="-3">` +
			mixedLayer(`opacity="0.8" offsetx="2" tintcolor="#ffff40"`, "csv", 3, 5) + `</group><group visible="0">` + sheet + `</group></group>`},
		"images": {layers: `<imagelayer repeatx="1" repeaty="1"><image source="../art/tree.png"/></imagelayer><imagelayer/>
			<imagelayer opacity="0.5"><image source="../tiles.png" trans="ff00ff"/></imagelayer>`},
		"objects": {layers: `<objectgroup><object id="1" gid="2147483679" x="10" y="50" width="20" height="34"/>
			<object id="2" gid="1073741826" x="4" y="40" width="32" height="16"/><object id="3" gid="3221225493" x="50" y="10" width="24" height="32" rotation="90"/>
			<object id="4" gid="2147483699" x="100" y="60"/><object id="5" gid="3" x="60" y="90"/><object id="6" gid="3" x="90" y="20" visible="0"/></objectgroup>`},
		"infinite": {attributes: `infinite="1"`, layers: `<layer width="8" height="6"><data encoding="base64" compression="zlib">
			<chunk x="-16" y="-16" width="16" height="16">` + chunk + `</chunk><chunk x="0" y="0" width="16" height="16">` + chunk + `</chunk></data></layer>`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files, dir := pictureFiles(c.attributes, c.layers), t.TempDir()
			if err := os.CopyFS(dir, files); err != nil {
				t.Fatal(err)
			}
			runTiled(t, dir, "tmxrasterizer", "--no-smoothing", "--advance-animations", fmt.Sprint(1+c.ticks*1000/60), "maps/a.tmx", "out.png")
			data, _ := os.ReadFile(filepath.Join(dir, "out.png"))
			want, err := png.Decode(bytes.NewReader(data))
			if err != nil {
				t.Fatal(err)
			}
			size := want.Bounds().Size()
			g := startPicture(t, files, size)
			g.Step(c.ticks)
			bounds := g.tilemap().WorldBounds()
			g.transform("Camera").Position = pixel.V(bounds.Min.X+float64(size.X)/2-float64(c.origin.X), bounds.Max.Y-float64(size.Y)/2+float64(c.origin.Y))
			wantPicture(t, g.Picture(), want)
		})
	}
}

func TestEveryEncodingGivesTheSamePicture(t *testing.T) {
	size := image.Pt(128, 96)
	want := startPicture(t, pictureFiles("", mixedLayer("", "csv", 1, 12)), size).Picture()
	for _, format := range []string{"xml", "base64", "gzip", "zlib", "zstd"} {
		t.Run(format, func(t *testing.T) {
			wantPicture(t, startPicture(t, pictureFiles("", mixedLayer("", format, 1, 12)), size).Picture(), want)
		})
	}
}

func TestATemplateBringsItsTileset(t *testing.T) {
	look := func(object string) image.Image {
		return startPicture(t, pictureFiles("", `<objectgroup><object x="60" y="40" `+object+`/></objectgroup>`), image.Pt(128, 96)).Picture()
	}
	wantPicture(t, look(`template="../art/tree.tx"`), look(`gid="2147483699"`))
}

func TestTilesThatReachOntoTheScreenAreDrawn(t *testing.T) {
	files := pictureFiles("", mixedLayer("", "csv", 31, 2)+mixedLayer(`opacity="0.5"`, "csv", 21, 4))
	whole := startPicture(t, files, image.Pt(128, 96)).Picture()
	part := whole.SubImage(image.Rect(48, 32, 80, 64)).(*image.RGBA)
	part.Rect = part.Rect.Sub(part.Rect.Min)
	wantPicture(t, startPicture(t, files, image.Pt(32, 32)).Picture(), part)
}

func TestParallaxIsAnOffsetThatFollowsTheCamera(t *testing.T) {
	look := func(mapAttributes, layerAttributes string) image.Image {
		g := startPicture(t, pictureFiles(mapAttributes, mixedLayer(layerAttributes, "csv", 1, 12)), image.Pt(64, 64))
		g.transform("Camera").Position = pixel.V(16, -12) // (80, 60) in Tiled
		return g.Picture()
	}
	wantPicture(t, look(`parallaxoriginx="40"`, `parallaxx="0.75" parallaxy="0.5"`), look("", `offsetx="10" offsety="30"`))
}

func TestTilesFitTheGridAndTakePartsOfImages(t *testing.T) {
	look := func(tileset, layer string) image.Image {
		return startPicture(t, pictureFiles("", `<tileset firstgid="99" `+tileset+`</tileset>`+layer), image.Pt(128, 96)).Picture()
	}
	var objects strings.Builder
	for i := range 48 {
		fmt.Fprintf(&objects, `<object gid="99" x="%d" y="%d" width="8" height="16"/>`, i%8*16+4, i/8*16+16)
	}
	wantPicture(t,
		look(`tilerendersize="grid" fillmode="preserve-aspect-fit"><tile id="0" x="4" y="4" width="4" height="8"><image source="/tiles.png"/></tile>`,
			`<layer><data encoding="csv">`+strings.Repeat("99,", 48)+`</data></layer>`),
		look(`tilewidth="4" tileheight="8" margin="4"><image source="/tiles.png"/>`, `<objectgroup>`+objects.String()+`</objectgroup>`))
}

func TestAnObjectsOpacityMultipliesItsLayers(t *testing.T) {
	look := func(layer, object string) image.Image {
		return startPicture(t, pictureFiles("", `<objectgroup `+layer+`><object x="10" y="90" width="96" height="80" gid="3" `+object+`/></objectgroup>`), image.Pt(128, 96)).Picture()
	}
	wantPicture(t, look(`opacity="0.8"`, `opacity="0.5"`), look(`opacity="0.4"`, ""))
}
