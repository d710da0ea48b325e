package render_test

import (
	"bytes"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/trellis/trellis/builtin/render"
)

func TestColorSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"#FF8800": "#ff8800", "#ff880080": "#ff880080", "#f80": "#ff8800", "#f808": "#ff880088",
		"Tomato": "#ff6347", "dark_red": "#8b0000", "transparent": "#00000000", "rebeccapurple": "#663399",
	} {
		var c render.Color
		if err := c.UnmarshalText([]byte(text)); err != nil || c.String() != want {
			t.Errorf("%s reads as %v, %v; want %s", text, c, err, want)
		}
	}
	for _, text := range []string{"", "#", "#12345", "#ggg", "#+1234567", "ff8800", "reddish"} {
		c := red
		if err := c.UnmarshalText([]byte(text)); err == nil || c != red {
			t.Errorf("%q reads as %v, %v", text, c, err)
		}
	}
	if got := red.Lerp(blue, 0.5).Fade(0.5); got != 0x80008080 {
		t.Errorf("half way and half faded is %v", got)
	}
}

func TestImageFiles(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, picture(3, 2, func(c *render.Canvas) { c.FillRect(pixel.R(0, 0, 1, 1), red) })); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{
		"good.png": {Data: file.Bytes()}, "cut.png": {Data: file.Bytes()[:40]}, "text.png": {Data: []byte("hello")},
		"huge.gif": {Data: []byte("GIF89a\xff\xff\xff\xff\x00\x00\x00")},
	}
	var m render.Image
	if err := m.LoadAsset(files, "good.png"); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"cut.png": "damaged", "text.png": "not a PNG", "huge.gif": "65535x65535", "absent.png": "does not exist",
	} {
		if err := m.LoadAsset(files, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", name, err, want)
		}
	}
	if got := spell(picture(3, 2, func(c *render.Canvas) { c.Image(&m, m.Bounds(), c.Screen(), render.White) })); got != "... r.." {
		t.Errorf("drew %s", got)
	}
}

func TestAFontThatIsCutShortAnywhereIsRefused(t *testing.T) {
	for size := 1000; size < len(gomono.TTF)-4; size += 1000 {
		var f render.Font
		err := f.LoadAsset(fstest.MapFS{"cut.ttf": {Data: gomono.TTF[:size]}}, "cut.ttf")
		if err == nil || !strings.HasPrefix(err.Error(), "the font is cut short: ") {
			t.Fatalf("with %d of %d bytes: %v", size, len(gomono.TTF), err)
		}
	}
}

func TestASmoothFrameShowsNothingOfItsNeighbours(t *testing.T) {
	m := art("rrrrrr rrrrrr rrggrr rrggrr rrrrrr rrrrrr")
	frame := render.Sheet{Size: pixel.V(2, 2)}.Frame(m, 4)
	for _, draw := range []func(*render.Canvas){
		func(c *render.Canvas) { c.Image(m, frame, c.Screen(), render.White) },
		func(c *render.Canvas) { c.Sprite(m, frame, pixel.Matrix{-2, 0, 0, 2, 2, 2}, render.White) },
	} {
		if got := spell(picture(4, 4, func(c *render.Canvas) { c.SetSmooth(true); draw(c) })); got != "gggg gggg gggg gggg" {
			t.Errorf("drew %s", got)
		}
	}
}

func TestSheetFrames(t *testing.T) {
	m := art("..... .r.g. ..... .b.w. .....")
	sheet := render.Sheet{Size: pixel.V(1, 1), Margin: 1, Spacing: 1}
	got := spell(picture(6, 1, func(c *render.Canvas) {
		for i := range 6 {
			c.Image(m, sheet.Frame(m, i-1), pixel.R(float64(i), 0, float64(i+1), 1), render.White)
		}
	}))
	if got != ".rgbw." || sheet.Len(m) != 4 {
		t.Errorf("%d frames: %s", sheet.Len(m), got)
	}
	if got := (render.Sheet{}).Frame(m, 0); got != m.Bounds() {
		t.Errorf("the zero sheet's frame is %v", got)
	}
}
