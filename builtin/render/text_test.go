package render_test

import (
	"cmp"
	"image"
	"maps"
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

// leftToRight returns the characters of a one-line text in the order in which they stand.
func leftToRight(s string) string {
	text := laidOut(s, render.TextStyle{})
	left := map[rune]float64{}
	for i, r := range s {
		if boxes := text.Selection(i, i+1); len(boxes) == 1 && r != ' ' {
			left[r] = boxes[0].Min.X
		}
	}
	return string(slices.SortedFunc(maps.Keys(left), func(a, b rune) int { return cmp.Compare(left[a], left[b]) }))
}

// hebrew turns the capitals of a test's text into letters that run from right to left.
func hebrew(s string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r - 'A' + '\u05d0'
		}
		return r
	}, s)
}

func TestDirectionsNest(t *testing.T) {
	for text, want := range map[string]string{
		"x AB 12 CD":                   "xDC12BA",
		"x AB 12 yz":                   "x12BAyz",
		"x AB12yz":                     "x12BAyz",
		"AB xy 12 CD":                  "DCxy12BA",
		"x \u2067AB yz CD\u2069 w":     "xDCyzBAw",
		"A \u2066x BC 12 DE y\u2069 F": "FxED12CByA",
	} {
		if got := leftToRight(hebrew(text)); got != hebrew(want) {
			t.Errorf("%+q stands as %+q, want %+q", text, got, hebrew(want))
		}
	}
}

func TestASelectionCoversItsCharactersAndNoOthers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom([]string{"a", " ", "1", hebrew("A"), "e\u0301", "\U0001F1F3\U0001F1F4"}), 1, 12).Draw(t, "parts")
		offsets := []int{0}
		for _, part := range parts {
			offsets = append(offsets, offsets[len(offsets)-1]+len(part))
		}
		text := laidOut(strings.Join(parts, ""), render.TextStyle{})
		from := rapid.IntRange(0, len(parts)).Draw(t, "from")
		to := rapid.IntRange(from, len(parts)).Draw(t, "to")
		boxes, width := text.Selection(offsets[from], offsets[to]), 0.0
		for i := range parts {
			own := text.Selection(offsets[i], offsets[i+1])[0]
			width += own.W()
			if covered := slices.ContainsFunc(boxes, func(b pixel.Rect) bool { return b.Contains(own.Center()) }); covered != (from <= i && i < to) {
				t.Fatalf("character %d is covered: %v", i, covered)
			}
		}
		if math.Abs(width-text.Size().X) > 1e-6 {
			t.Fatalf("the characters are %v wide, and the text %v", width, text.Size().X)
		}
		for x := 0.0; x < width; x++ {
			if at := text.OffsetAt(pixel.V(x, 5)); !slices.Contains(offsets, at) {
				t.Fatalf("a click at %v finds offset %d, inside a character", x, at)
			}
		}
	})
}

func TestASoftHyphenShowsOnlyWhereItBreaksAWord(t *testing.T) {
	style := mono(t)
	drawn := func(s string, width float64) []byte {
		style.Width = width
		return picture(70, 40, func(c *render.Canvas) { c.Print(s, pixel.ZV, style, red) }).Pix
	}
	for width, want := range map[float64]string{0: "a snowman", 43: "a snow-\nman", 37: "a\nsnow-\nman"} {
		if !slices.Equal(drawn("a snow\u00adman", width), drawn(want, 0)) {
			t.Errorf("in a width of %v it does not look like %q", width, want)
		}
	}
}

func TestMissingCharactersAreListed(t *testing.T) {
	for text, want := range map[string]string{"größe ж\t\u00ad\u200d\u2067\u202f": "", "a日本日": "日本", "\u2b50\ufe0f": "\u2b50"} {
		if got := laidOut(text, render.TextStyle{}).Missing(); got != want {
			t.Errorf("%+q lacks %+q, want %+q", text, got, want)
		}
	}
}
