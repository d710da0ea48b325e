package aseprite_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/builtin/internal/sheets/aseprite"
	ase "github.com/trellis/trellis/internal/testkit/asetest"
)

// file returns a file with a frame for each list of chunks.
func file(f ase.File, frames ...[]ase.Chunk) []byte {
	for _, chunks := range frames {
		f.Frames = append(f.Frames, ase.Frame{Chunks: chunks})
	}
	return f.Bytes()
}

func chunks(all ...ase.Chunk) []ase.Chunk { return all }

var (
	strip  = ase.File{Width: 3, Height: 1}
	plain  = ase.Layer{Name: "ink"}.Chunk()
	tiling = ase.Layer{Name: "map", Kind: 2}.Chunk()
)

// composed lists files, each with its frames. Rows end with a slash.
var composed = map[string]struct {
	data []byte
	want string
}{
	"a cel reaches beyond the canvas": {file(strip, chunks(plain, ase.Cel{X: -1, Y: -1}.Rows("www", "wrg"))), "rg."},
	"an old cel and an empty frame":   {file(strip, chunks(plain, ase.Cel{X: 1}.Uncompressed(1, 1, ase.RGBA("b")...)), nil), ".b. ..."},
	"a link has its own place":        {file(strip, chunks(plain, ase.Cel{}.Rows("r")), chunks(ase.Cel{X: 2}.Link(0))), "r.. ..r"},
	"unknown chunks are passed over":  {file(strip, chunks(plain, ase.Raw(0x7777, []byte("new")), ase.Cel{}.Rows("r"))), "r.."},
	"hidden layers, groups and references": {file(strip, chunks(
		ase.Layer{Hidden: true}.Chunk(), ase.Layer{Kind: 1, Hidden: true}.Chunk(), ase.Layer{Kind: 1, Level: 1}.Chunk(), ase.Layer{Level: 2}.Chunk(),
		ase.Layer{Reference: true}.Chunk(), ase.Layer{Kind: 1, Opacity: 9}.Chunk(), ase.Layer{Level: 1}.Chunk(),
		ase.Cel{}.Rows("rrr"), ase.Cel{Layer: 3}.Rows("ggg"), ase.Cel{Layer: 4}.Rows("bbb"), ase.Cel{Layer: 6}.Rows("y"))), "y.."},
	"z-index": {file(strip,
		chunks(plain, plain, plain, ase.Cel{}.Rows("rrr"), ase.Cel{Layer: 1}.Rows("gg"), ase.Cel{Layer: 2}.Rows("b")),
		chunks(ase.Cel{Z: 1}.Link(0), ase.Cel{Layer: 1}.Link(0), ase.Cel{Layer: 2}.Link(0)),
		chunks(ase.Cel{}.Link(0), ase.Cel{Layer: 1}.Link(0), ase.Cel{Layer: 2, Z: -1}.Link(0))), "bgr brr ggr"},
	"a group that is composed apart blends as one": {file(ase.File{Width: 3, Height: 1, ComposeGroups: true}, chunks(
		plain, ase.Layer{Kind: 1, Blend: 16}.Chunk(), ase.Layer{Level: 1}.Chunk(), ase.Layer{Level: 1}.Chunk(),
		ase.Cel{}.Rows("rrr"), ase.Cel{Layer: 2}.Rows("bg"), ase.Cel{Layer: 3}.Rows("g"))), "yyr"},
	"grey": {file(ase.File{Width: 3, Height: 1, Bits: 16}, chunks(plain, ase.Cel{}.Pixels(2, 1, 255, 0, 255, 255))), ".w."},
	"indexed, with a palette that changes": {file(ase.File{Width: 3, Height: 1, Bits: 8, Transparent: 1},
		chunks(ase.Palette(0, "rgb"), plain, ase.Cel{}.Pixels(3, 1, 0, 1, 2)), chunks(ase.Palette(2, "y"), ase.Cel{}.Link(0))), "r.b r.y"},
	"a background has no clear index": {file(ase.File{Width: 3, Height: 1, Bits: 8},
		chunks(ase.Palette(0, "rg"), ase.Layer{Background: true}.Chunk(), ase.Cel{}.Pixels(3, 1, 0, 1, 0))), "rgr"},
	"a palette of six bits": {file(ase.File{Width: 3, Height: 1, Bits: 8},
		chunks(ase.Raw(0x11, []byte{1, 0, 1, 2, 63, 0, 0, 0, 0, 63}), plain, ase.Cel{}.Pixels(3, 1, 0, 1, 2))), ".rb"},
	"tiles and their flips": {file(ase.File{Width: 12, Height: 2}, chunks(ase.Tileset(2, 2, 2, ase.RGBA("ww", "ww", "rg", "by")), tiling,
		ase.Cel{}.Tiles(6, 1, 0, 1|ase.FlipX, 1|ase.FlipY, 1|ase.Transpose, 1|ase.Transpose|ase.FlipX))), "rg..grbyrbbr/by..ybrggyyg"},
}

func TestFramesAreComposed(t *testing.T) {
	for name, test := range composed {
		picture, sheet, err := aseprite.Read(fstest.MapFS{}, test.data)
		want := strings.Fields(test.want)
		if err != nil || len(sheet.Frames) != len(want) {
			t.Errorf("%s: %v", name, err)
			continue
		}
		for i, frame := range sheet.Frames {
			wanted := ase.Picture(strings.Split(want[i], "/")...)
			got := image.NewNRGBA(wanted.Rect)
			draw.Draw(got, got.Rect, picture, image.Pt(int(frame.Frame.Min.X), picture.Rect.Dy()-int(frame.Frame.Max.Y)), draw.Src)
			if !bytes.Equal(got.Pix, wanted.Pix) {
				t.Errorf("%s: frame %d is %v, want %s", name, i, got.Pix, want[i])
			}
		}
	}
}

func blended(t *testing.T, layer ase.Layer, cel ase.Cel, below, above []byte) color.NRGBA {
	t.Helper()
	cel.Layer = 1
	picture, err := aseprite.ReadFirst(fstest.MapFS{}, file(strip, chunks(plain, layer.Chunk(), ase.Cel{}.Pixels(1, 1, below...), cel.Pixels(1, 1, above...))))
	if err != nil {
		t.Fatal(err)
	}
	return picture.NRGBAAt(0, 0)
}

// The values are those of the W3C's formulas in real numbers, so each may be 1 off.
func TestBlendModes(t *testing.T) {
	for mode, want := range [][3]int{
		{60, 180, 120}, {47, 71, 19}, {213, 209, 141}, {171, 141, 38}, {60, 100, 40}, {200, 180, 120}, {255, 255, 76},
		{21, 35, 0}, {94, 164, 38}, {177, 125, 38}, {140, 80, 80}, {166, 139, 122}, {20, 180, 100}, {181, 106, 61},
		{46, 166, 106}, {214, 114, 54}, {255, 255, 160}, {140, 0, 0}, {255, 142, 85},
	} {
		above := []byte{60, 180, 120, 255}
		got := blended(t, ase.Layer{Blend: mode}, ase.Cel{}, []byte{200, 100, 40, 255}, above)
		for i, channel := range []uint8{got.R, got.G, got.B} {
			if off := int(channel) - want[i]; off < -1 || off > 1 {
				t.Errorf("mode %d gives %v, want %v", mode, got, want)
			}
		}
		if got := blended(t, ase.Layer{Blend: mode}, ase.Cel{}, []byte{9, 9, 9, 0}, above); got != (color.NRGBA{60, 180, 120, 255}) {
			t.Errorf("mode %d over nothing gives %v", mode, got)
		}
	}
}

func TestTheOpacitiesOfLayerAndCelMultiply(t *testing.T) {
	if got := blended(t, ase.Layer{Opacity: 128}, ase.Cel{Opacity: 128}, ase.RGBA("b"), ase.RGBA("r")); got != (color.NRGBA{64, 0, 191, 255}) {
		t.Errorf("got %v", got)
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	dot := ase.Cel{}.Rows("r")
	spoilt := slices.Clone(dot)
	spoilt[len(spoilt)-1]++
	big, links := ase.File{Width: 8000, Height: 8000}, chunks(slices.Repeat(chunks(plain), 20)...)
	links = append(links, ase.Tileset(100, 100, 1, make([]byte, 40000)))
	for i := range 20 {
		links[i] = tiling
		links = append(links, ase.Cel{Layer: i}.Tiles(80, make([]int, 6400)...))
	}
	for want, data := range map[string][]byte{
		"it has 0 frames of 3x1 pixels":                           file(strip),
		"it has 24 bits a pixel":                                  file(ase.File{Width: 1, Height: 1, Bits: 24}, nil),
		"in frame 0, a cel is in layer 0, and there are 0 layers": file(strip, chunks(dot)),
		"in frame 0, a layer is cut short":                        file(strip, chunks(ase.Raw(0x2004, []byte{1}))),
		"is in a group that is not there":                         file(strip, chunks(ase.Layer{Level: 1}.Chunk())),
		"is linked to frame 1, which has none before it":          file(strip, chunks(plain, ase.Cel{}.Link(1)), chunks(dot)),
		`"ink" does not unpack: unexpected EOF`:                   file(strip, chunks(plain, ase.Cel{}.Pixels(2, 1, 1, 2, 3, 4))),
		"does not unpack: zlib: invalid checksum":                 file(strip, chunks(plain, spoilt)),
		`the layer "map" has no tileset`:                          file(strip, chunks(tiling, ase.Cel{}.Tiles(1, 0))),
		`"tiles" is in another file, which is not supported; use`: file(strip, chunks(ase.Tileset(1, 1, 1, nil), tiling, ase.Cel{}.Tiles(1, 0))),
		"blend mode number 19, which is not supported; choose":    file(strip, chunks(ase.Layer{Blend: 19}.Chunk())),
		`the tag "far" goes from frame 1 to 2`:                    file(strip, chunks(ase.Tags(ase.Tag{Name: "far", From: 1, To: 2}))),
		"the image, of 65535x65535 pixels, takes 16384 MiB":       file(ase.File{Width: 65535, Height: 65535}, nil),
		"with its 3 frames unpacked":                              file(big, nil, nil, nil),
		"the content of its cels, tilesets and groups takes":      file(strip, chunks(plain, ase.Cel{}.Pixels(65535, 65535))),
		"an eighth of what its layers paint in all frames takes":  file(big, links),
	} {
		if _, _, err := aseprite.Read(fstest.MapFS{}, data); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEveryCutIsNoticed(t *testing.T) {
	data := composed["z-index"].data
	for n := range data {
		if _, err := aseprite.ReadFirst(fstest.MapFS{}, data[:n]); !strings.Contains(fmt.Sprint(err), "it is cut short") {
			t.Fatalf("%d bytes give %v", n, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, test := range composed {
		f.Add(test.data)
	}
	box := image.Rect(0, 0, 1, 1)
	f.Add(ase.Dots("rg", 50, ase.Tags(ase.Tag{Name: "a", To: 1, Direction: ase.PingPong}), ase.Slice("s", ase.Key{Bounds: box, Middle: box, Pivot: &box.Min})).Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) > 12 && data[9]|data[11] != 0 {
			t.Skip("a large canvas is only slow")
		}
		picture, sheet, err := aseprite.Read(fstest.MapFS{}, data)
		if err != nil {
			return
		}
		for _, name := range sheet.Animations() {
			a, _ := sheet.Animation(name)
			for step := range a.Cycle() {
				if sheet.Region("", a.Frame(step)).Frame.Area() == 0 {
					t.Fatalf("step %d of %q has no frame", step, name)
				}
			}
		}
		for _, name := range sheet.Match("*") {
			if r := sheet.Region(name, 0).Frame; r.Min.X < 0 || r.Min.Y < 0 || int(r.Max.X) > picture.Rect.Dx() || int(r.Max.Y) > picture.Rect.Dy() {
				t.Fatalf("%q is at %v, outside %v", name, r, picture.Rect)
			}
		}
	})
}
