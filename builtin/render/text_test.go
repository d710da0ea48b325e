package render_test

import (
	"image"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"
	"golang.org/x/image/font/gofont/gomono"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/builtin/render"
)

// mono returns a style in which every character is 6 wide.
func mono(t *testing.T) render.TextStyle {
	t.Helper()
	var f render.Font
	if err := f.LoadAsset(fstest.MapFS{"mono.ttf": {Data: gomono.TTF}}, "mono.ttf"); err != nil {
		t.Fatal(err)
	}
	return render.TextStyle{Font: &f, Size: 10}
}

func laidOut(s string, style render.TextStyle) *render.Text {
	var text render.Text
	text.Set(s, style)
	return &text
}

func TestWrapping(t *testing.T) {
	style := mono(t)
	for _, test := range []struct {
		text           string
		width          float64
		lines, columns int
	}{
		{"", 0, 1, 0}, {"one two", 0, 1, 7}, {"one two", 43, 1, 7}, {"one two", 40, 2, 3}, {"one two", 19, 2, 3},
		{"a\r\n\nbc\n", 0, 4, 2}, {"unbreakable", 25, 3, 4}, {"a\tb", 0, 1, 6}, {"ab", 1, 2, 1}, {"ab ", 0, 1, 3},
	} {
		style.Width = test.width
		text := laidOut(test.text, style)
		if columns := int(math.Round(text.Size().X / 6)); text.Lines() != test.lines || columns != test.columns {
			t.Errorf("%q in %v: %d lines of %d, want %d of %d", test.text, test.width, text.Lines(), columns, test.lines, test.columns)
		}
	}
}

func TestCarets(t *testing.T) {
	style := mono(t)
	style.Width, style.Align = 30, render.AlignRight
	text := laidOut("né\nabc de", style)
	for offset, want := range map[int][2]float64{-1: {3, 2}, 1: {4, 2}, 2: {4, 2}, 3: {5, 2}, 4: {2, 1}, 8: {3, 0}, 99: {5, 0}} {
		caret := text.Caret(offset)
		if got := [2]float64{math.Round(caret.Min.X / 6), math.Round(caret.Min.Y / caret.H())}; got != want {
			t.Errorf("the caret at %d is in column and row %v, want %v", offset, got, want)
		}
	}
	for _, offset := range []int{0, 1, 3, 4, 6, 8, 10} {
		if got := text.OffsetAt(text.Caret(offset).Center()); got != offset {
			t.Errorf("a click on caret %d finds %d", offset, got)
		}
	}
}

func TestRightToLeftTextStartsOnTheRight(t *testing.T) {
	text := laidOut("שלום", render.TextStyle{})
	if first, last := text.Caret(0).Min.X, text.Caret(99).Min.X; first != text.Size().X || last != 0 || first == 0 {
		t.Errorf("it runs from %v to %v", first, last)
	}
}

func TestAnyStringLaysOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{" ", "\n", "\xff", "שלום", "مرحبا", "e\u0301", "\u2029", "\u202e"}))
		s := strings.Join(rapid.SliceOfN(parts, 0, 6).Draw(t, "parts"), "")
		text := laidOut(s, render.TextStyle{Width: float64(rapid.IntRange(0, 60).Draw(t, "width"))})
		if text.Lines() <= strings.Count(s, "\n") {
			t.Fatalf("%d lines", text.Lines())
		}
		if at := text.OffsetAt(text.Caret(len(s)).Center()); at < 0 || at > len(s) {
			t.Fatalf("offset %d", at)
		}
	})
}

func TestOpenTypeWithFallback(t *testing.T) {
	var f render.Font
	if err := f.LoadAsset(os.DirFS("testdata"), "CFFTest.otf"); err != nil {
		t.Fatal(err)
	}
	printed := func(s string, font *render.Font) *image.RGBA {
		return picture(60, 60, func(c *render.Canvas) { c.Print(s, pixel.V(5, 5), render.TextStyle{Font: font, Size: 30}, red) })
	}
	if own := printed("中", &f); ink(own) < 20 || ink(own) == ink(printed("中", nil)) {
		t.Error("the font's own glyph was not drawn")
	}
	if got, want := ink(printed("ж", &f)), ink(printed("ж", nil)); math.Abs(got-want) > 1 {
		t.Errorf("a missing letter left %v of ink, the built-in font's %v", got, want)
	}
	if err := f.LoadAsset(fstest.MapFS{"a": {Data: []byte("no font")}}, "a"); err == nil {
		t.Error("a text file loaded as a font")
	}
}

func TestScaledTextIsAsSharpAsLargeText(t *testing.T) {
	scaled := picture(200, 60, func(c *render.Canvas) {
		c.Transform(pixel.IM.Scaled(pixel.ZV, 4))
		c.Print("Sharp", pixel.ZV, render.TextStyle{Size: 10}, red)
	})
	large := picture(200, 60, func(c *render.Canvas) { c.Print("Sharp", pixel.ZV, render.TextStyle{Size: 40}, red) })
	if ink(large) < 500 || !slices.Equal(scaled.Pix, large.Pix) {
		t.Errorf("the pictures differ: %v and %v of ink", ink(scaled), ink(large))
	}
}

func TestTextSurvivesAFullAtlas(t *testing.T) {
	var r render.Renderer
	hello := func(c *render.Canvas) { c.Print("Hello", pixel.ZV, render.TextStyle{}, red) }
	var churn counter
	for size := range 70 {
		churn.frame(&r, func(c *render.Canvas) { c.Print("WM", pixel.ZV, render.TextStyle{Size: float64(180 + size)}, red) })
	}
	target := render.NewSoftware(60, 30)
	r.Begin(render.Viewport{Window: target.Bounds().Max}, 1)
	hello(r.Canvas())
	r.End(target)
	if !slices.Equal(target.Image().Pix, picture(60, 30, hello).Pix) {
		t.Error("a used atlas draws other text than a new one")
	}
}
