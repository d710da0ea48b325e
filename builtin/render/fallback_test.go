package render_test

import (
	"image"
	"image/color"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/builtin/render"
)

const (
	family = "👨\u200d👧"
	keycap = "1\ufe0f\u20e3"
)

func testFont(t *testing.T, name string) *render.Font {
	t.Helper()
	var f render.Font
	if err := f.LoadAsset(os.DirFS("testdata"), name); err != nil {
		t.Fatal(err)
	}
	return &f
}

// square draws a glyph of one of the emoji fonts so that it fills the picture.
func square(s string, font *render.Font, col render.Color) *image.RGBA {
	return picture(20, 20, func(c *render.Canvas) { c.Print(s, pixel.ZV, render.TextStyle{Font: font, Size: 20}, col) })
}

func alike(a, b color.RGBA) bool {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 10 }
	return near(a.R, b.R) && near(a.G, b.G) && near(a.B, b.B) && near(a.A, b.A)
}

func TestEachCharacterComesFromTheFirstFontThatHasIt(t *testing.T) {
	fixed, chinese, emoji := mono(t).Font, testFont(t, "CFFTest.otf"), testFont(t, "colr.ttf")
	width := func(s string, f *render.Font) float64 {
		return laidOut(s, render.TextStyle{Font: f, Size: 10}).Size().X
	}
	list := fixed.WithFallbacks(emoji, nil, chinese)
	for s, want := range map[string]float64{
		"i1": 12, "中": width("中", chinese), "😀 😀": 26, "♥": 6, "♥\ufe0f": 10, family: 10, "👨🏽": 10, "🇸🇪🇸🇪": 20, keycap: 10, "e\u0301": 6,
	} {
		if text := laidOut(s, render.TextStyle{Font: list, Size: 10}); math.Abs(text.Size().X-want) > 0.01 || text.Missing() != "" {
			t.Errorf("%+q is %v wide and lacks %q, want %v", s, text.Size().X, text.Missing(), want)
		}
	}
	for _, s := range []string{"1 1", "♥\ufe0e", "ж"} {
		if got, want := width(s, emoji), width(s, nil); got != want {
			t.Errorf("%+q is %v wide in an emoji font, and %v in the built-in one", s, got, want)
		}
	}
	if got := laidOut("中本😀", render.TextStyle{Font: list}); got.Missing() != "本" || got.Size().Y != laidOut("", render.TextStyle{Font: fixed}).Size().Y {
		t.Errorf("the list lacks %q, and is %v high", got.Missing(), got.Size().Y)
	}
	if n := testing.AllocsPerRun(10, func() {
		if fixed.WithFallbacks(emoji).WithFallbacks(chinese) != list {
			t.Error("the same fonts made another list")
		}
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestEmojiKeepTheirColoursAndTakeTheTextsOpacity(t *testing.T) {
	for _, name := range []string{"colr.ttf", "cbdt.ttf", "sbix.ttf"} {
		font := testFont(t, name)
		for s, want := range map[string]color.RGBA{
			"😀": {R: 128}, "♥\ufe0f": {G: 128}, family: {B: 128}, "👨🏽": {R: 128, G: 128}, "🇸🇪": {G: 128, B: 128}, keycap: {R: 128, B: 128},
		} {
			want.A = 128
			if got := square(s, font, 0x20406080); !alike(got.RGBAAt(2, 2), want) || !alike(got.RGBAAt(17, 17), want) {
				t.Errorf("%+q in %s is %v, want %v", s, name, got.RGBAAt(2, 2), want)
			}
		}
	}
}

func TestThePaintsOfCOLR(t *testing.T) {
	font := testFont(t, "colr.ttf")
	for _, c := range []struct {
		text string
		x, y int
		want render.Color
	}{
		{"\ue000", 5, 5, 0x204060ff}, {"\ue001", 0, 5, 0xff0000ff}, {"\ue001", 10, 5, 0x80007fff}, {"\ue001", 19, 15, 0x0000ffff},
		{"\ue002", 0, 10, 0x80007fff}, {"\ue002", 19, 0, 0x0000ffff}, {"\ue003", 19, 19, 0xff0000ff}, {"\ue003", 15, 4, 0x80007fff},
		{"\ue004", 15, 15, 0x00ff00ff}, {"\ue004", 15, 5, 0xff0000ff}, {"\ue004", 5, 15, 0xff0000ff}, {"\ue005", 5, 5, 0x00ff00ff}, {"\ue006", 5, 5, 0xff0000ff},
	} {
		want, _ := color.RGBAModel.Convert(c.want).(color.RGBA)
		if got := square(c.text, font, 0x204060ff).RGBAAt(c.x, c.y); !alike(got, want) {
			t.Errorf("%+q at %d, %d is %v, want %v", c.text, c.x, c.y, got, want)
		}
	}
}

func TestCaretsAndWrappingHoldAcrossFonts(t *testing.T) {
	list := pixelFont(t).WithFallbacks(testFont(t, "colr.ttf"), testFont(t, "CFFTest.otf"))
	characters := []string{"A", "V", " ", "中", "ж", "א", "(", "e\u0301", family, "👨🏽", "🇸🇪", keycap, "♥\ufe0f"}
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom(characters), 1, 12).Draw(t, "text")
		style := render.TextStyle{Font: list, Size: 12}
		whole := laidOut(strings.Join(parts, ""), style)
		starts, covered := []int{0}, 0.0
		for i, part := range parts {
			starts = append(starts, starts[i]+len(part))
			for _, box := range whole.Selection(starts[i], starts[i+1]) {
				covered += box.W()
			}
		}
		if math.Abs(covered-whole.Size().X) > 1e-6 {
			t.Fatalf("the characters cover %v of %v", covered, whole.Size().X)
		}
		style.Width = whole.Size().X
		if lines := laidOut(whole.String(), style).Lines(); lines != 1 {
			t.Fatalf("it takes %d lines in its own width", lines)
		}
		style.Width = 30
		wrapped := laidOut(whole.String(), style)
		at := wrapped.OffsetAt(pixel.V(rapid.Float64Range(0, 30).Draw(t, "x"), rapid.Float64Range(0, wrapped.Size().Y).Draw(t, "y")))
		if !slices.Contains(starts, at) {
			t.Fatalf("a click gives %d, which is within a character", at)
		}
	})
}

func TestAJoinedEmojiAfterAnotherEmojiIsOneCharacter(t *testing.T) {
	const first = "😀"
	text := laidOut(first+family, render.TextStyle{Font: pixelFont(t).WithFallbacks(testFont(t, "colr.ttf")), Size: 12})
	for x := 0.0; x <= text.Size().X; x++ {
		if at := text.OffsetAt(pixel.V(x, 1)); !slices.Contains([]int{0, len(first), len(first + family)}, at) {
			t.Errorf("a click at %v gives %d, which is within a character", x, at)
		}
	}
}

func FuzzFont(f *testing.F) {
	for _, name := range []string{"colr.ttf", "cbdt.ttf", "sbix.ttf"} {
		file, _ := os.ReadFile("testdata/" + name)
		f.Add(file)
	}
	for _, file := range pixelFontFiles() {
		f.Add([]byte(file))
	}
	pages := pixelPages()
	f.Fuzz(func(_ *testing.T, file []byte) {
		var font render.Font
		if font.LoadAsset(fstest.MapFS{"f": {Data: file}, "a.png": pages["ui/a.png"], "b 1.png": pages["ui/b 1.png"]}, "f") == nil {
			picture(200, 40, func(c *render.Canvas) {
				c.Print("AV é?😀\ue001\ue002\ue004\ue005"+family, pixel.ZV, render.TextStyle{Font: &font, Size: 10, Width: 150}, render.White)
			})
		}
	})
}
