package render_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
)

func loadImage(file []byte) (*render.Image, error) {
	m := new(render.Image)
	return m, m.LoadAsset(fstest.MapFS{"file": {Data: file}}, "file")
}

// shown draws a file at its own size.
func shown(t *testing.T, file []byte) *image.RGBA {
	t.Helper()
	m, err := loadImage(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture(int(m.Bounds().W()), int(m.Bounds().H()), func(c *render.Canvas) { c.Image(m, m.Bounds(), c.Screen(), render.White) })
}

func testFile(t *testing.T, name string) []byte {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// Each file has bars of 16 pixels. In the one with transparency, the last bar is half opaque.
func TestLossyFilesKeepTheirColours(t *testing.T) {
	for name, last := range map[string]color.RGBA{"bars.webp": {0, 0, 255, 255}, "bars-alpha.webp": {0, 0, 128, 0}, "bars.jpg": {0, 0, 255, 255}} {
		got := shown(t, testFile(t, name))
		for i, want := range []color.RGBA{{0, 0, 0, 255}, {255, 255, 255, 255}, {255, 0, 0, 255}, last} {
			p := got.RGBAAt(16*i+8, 4)
			if off := func(a, b uint8) bool { return max(a, b)-min(a, b) > 3 }; off(p.R, want.R) || off(p.G, want.G) || off(p.B, want.B) {
				t.Errorf("%s: bar %d is %v, want %v", name, i, p, want)
			}
		}
	}
}

func TestAPhotoIsTurnedAsItsCameraSays(t *testing.T) {
	stored := image.NewGray(image.Rect(0, 0, 16, 8))
	stored.Pix[0] = 255
	var file bytes.Buffer
	if err := jpeg.Encode(&file, stored, &jpeg.Options{Quality: 100}); err != nil {
		t.Fatal(err)
	}
	for orientation, corner := range []image.Point{{0, 0}, {0, 0}, {15, 0}, {15, 7}, {0, 7}, {0, 0}, {7, 0}, {7, 15}, {0, 15}, {0, 0}} {
		for mark, order := range map[string]binary.ByteOrder{"II": binary.LittleEndian, "MM": binary.BigEndian} {
			exif, _ := binary.Append([]byte("\xff\xe1\x00\x1eExif\x00\x00"+mark), order, struct {
				Magic             uint16
				Offset            uint32
				Entries, Tag, Typ uint16
				Count             uint32
				Value, Padding    uint16
			}{42, 8, 1, 0x112, 3, 1, uint16(orientation), 0})
			got := shown(t, slices.Concat(file.Bytes()[:2], exif, file.Bytes()[2:]))
			if upright := orientation >= 5 && orientation <= 8; got.RGBAAt(corner.X, corner.Y).R < 200 || upright != (got.Rect.Dx() == 8) {
				t.Errorf("orientation %d (%s): the picture is %v, and has %v at %v", orientation, mark, got.Rect, got.At(corner.X, corner.Y), corner)
			}
		}
	}
}

func TestACroppedGIFFrameKeepsItsPlace(t *testing.T) {
	frame := image.NewPaletted(image.Rect(1, 1, 2, 2), color.Palette{color.RGBA{R: 255, A: 255}})
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{frame}, Delay: []int{0}, Config: image.Config{Width: 3, Height: 2}}); err != nil {
		t.Fatal(err)
	}
	if got := spell(shown(t, file.Bytes())); got != "... .r." {
		t.Errorf("drew %s", got)
	}
}

func TestAPictureIsRefusedWithItsTrueCause(t *testing.T) {
	for want, file := range map[string]string{
		"an animated WebP":              string(testFile(t, "animated.webp")),
		"a BMP with run-length":         string(testFile(t, "rle.bmp")),
		"a JPEG with arithmetic coding": strings.Replace(string(testFile(t, "bars.jpg")), "\xff\xc0", "\xff\xc9", 1),
		"it is a TIFF":                  "II*\x00",
		"it is an AVIF":                 "\x00\x00\x00\x1cftypavif",
		"the file is empty":             "",
		"only a Git LFS pointer":        "version https://git-lfs.github.com/spec/v1\n",
		"of 16384x16384 pixels, takes 1024 MiB, and the limit is 512 MiB; make it smaller, or raise Config.Limits.AssetSize": "GIF89a\x00\x40\x00\x40\x00\x00\x00",
	} {
		if _, err := loadImage([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnUpdatedImageIsDrawnAnew(t *testing.T) {
	var renderer render.Renderer
	target, m := render.NewSoftware(1, 1), render.NewImage(image.NewRGBA(image.Rect(0, 0, 1, 1)))
	for side, want := range []color.RGBA{{255, 0, 0, 255}, {0, 255, 0, 255}} {
		src := image.NewPaletted(image.Rect(5, 5, 6+side, 6+side), color.Palette{want})
		m.Update(src)
		renderer.Begin(render.Viewport{Logical: pixel.V(1, 1), Window: pixel.V(1, 1)}, 1)
		renderer.Canvas().Image(m, m.Bounds(), pixel.R(0, 0, 1, 1), render.White)
		renderer.End(target)
		if got := target.Image().RGBAAt(0, 0); got != want {
			t.Errorf("drew %v, want %v", got, want)
		}
	}
}
