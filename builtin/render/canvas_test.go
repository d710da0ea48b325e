package render_test

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/faiface/pixel"
	"github.com/faiface/pixel/imdraw"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/builtin/render"
)

const (
	red   render.Color = 0xff0000ff
	green render.Color = 0x00ff00ff
	blue  render.Color = 0x0000ffff
)

func palette() map[rune]render.Color {
	return map[rune]render.Color{'.': render.Transparent, 'r': red, 'g': green, 'b': blue, 'w': render.White}
}

// art makes an image from rows of palette letters, top row first.
func art(rows string) *render.Image {
	lines := strings.Fields(rows)
	m := image.NewRGBA(image.Rect(0, 0, len(lines[0]), len(lines)))
	for y, line := range lines {
		for x, letter := range line {
			m.Set(x, y, palette()[letter])
		}
	}
	return render.NewImage(m)
}

// spell is art's inverse, with ? for any other colour.
func spell(m *image.RGBA) string {
	var rows []string
	for y := range m.Rect.Dy() {
		row := []rune(strings.Repeat("?", m.Rect.Dx()))
		for x := range row {
			for letter, col := range palette() {
				if render.ColorOf(m.At(x, y)) == col {
					row[x] = letter
				}
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}

func picture(w, h int, draw func(*render.Canvas)) *image.RGBA {
	var r render.Renderer
	target := render.NewSoftware(w, h)
	r.Begin(render.Viewport{Window: target.Bounds().Max}, 1)
	draw(r.Canvas())
	r.End(target)
	return target.Image()
}

// ink returns how many pixels' worth of opacity an image holds.
func ink(m *image.RGBA) (sum float64) {
	for i := 3; i < len(m.Pix); i += 4 {
		sum += float64(m.Pix[i]) / 255
	}
	return sum
}

func TestPictures(t *testing.T) {
	tile := art("rg bw")
	sprite := func(m pixel.Matrix) func(*render.Canvas) {
		return func(c *render.Canvas) { c.Sprite(tile, tile.Bounds(), m, render.White) }
	}
	at := pixel.V(1, 1)
	for name, test := range map[string]struct {
		want string
		draw func(*render.Canvas)
	}{
		"y is up":        {".... rr..", func(c *render.Canvas) { c.FillRect(pixel.R(0, 0, 2, 1), red) }},
		"sprite":         {"rg.. bw..", sprite(pixel.IM.Moved(at))},
		"flipped":        {"gr.. wb..", sprite(pixel.IM.ScaledXY(pixel.ZV, pixel.V(-1, 1)).Moved(at))},
		"quarter turn":   {"gw.. rb..", sprite(pixel.Matrix{0, 1, -1, 0, 1, 1})},
		"rotated":        {"gw.. rb..", sprite(pixel.IM.Rotated(pixel.ZV, math.Pi/2).Moved(at))},
		"on a half":      {".rg. .bw.", sprite(pixel.IM.Moved(pixel.V(1.5, 1)))},
		"half off":       {"g... w...", sprite(pixel.IM.Moved(pixel.V(0, 1)))},
		"not a number":   {".... ....", sprite(pixel.IM.Moved(pixel.V(math.NaN(), 1)))},
		"infinite scale": {".... ....", sprite(pixel.Matrix{math.Inf(1), 0, 0, 1, 1, 1})},
		"stretched":      {"rrgg bbww", func(c *render.Canvas) { c.Image(tile, tile.Bounds(), c.Screen(), render.White) }},
		"tinted": {"gggg gggg", func(c *render.Canvas) {
			c.Tint(0x00ffffff)
			c.Image(tile, pixel.R(1, 0, 2, 1), c.Screen(), 0xffff00ff)
		}},
		"additive": {"wwww wwww", func(c *render.Canvas) {
			c.FillRect(c.Screen(), red)
			c.SetAdditive(true)
			c.FillRect(c.Screen(), 0x00ffffff)
		}},
		"z then order": {"rbgg rbgg", func(c *render.Canvas) {
			c.SetZ(1)
			c.FillRect(pixel.R(0, 0, 1, 2), red)
			c.SetZ(0)
			c.FillRect(c.Screen(), green)
			c.SetZ(-1)
			c.FillRect(c.Screen(), render.White)
			c.SetZ(0)
			c.FillRect(pixel.R(0, 0, 2, 2), blue)
		}},
		"clips nest and restore": {".rg. ...b", func(c *render.Canvas) {
			c.Save()
			c.Clip(pixel.R(1, 0, 4, 2))
			c.Transform(pixel.IM.Moved(pixel.V(0, 1)))
			c.Clip(pixel.R(0, 0, 3, 1))
			c.Image(tile, tile.Bounds(), pixel.R(0, -1, 4, 1), render.White)
			c.Restore()
			c.FillRect(pixel.R(3, 0, 4, 1), blue)
		}},
		"an empty clip hides all": {".... ....", func(c *render.Canvas) {
			c.Clip(pixel.R(1, 1, 1, 1))
			c.FillRect(pixel.R(-9, -9, 9, 9), red)
			c.Image(tile, tile.Bounds(), pixel.R(-9, -9, 9, 9), render.White)
		}},
	} {
		if got := spell(picture(4, 2, test.draw)); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestShapesCoverTheirArea(t *testing.T) {
	centre, box := pixel.V(50, 50), pixel.R(10, 10, 90, 50)
	arrow := []pixel.Vec{{X: 10, Y: 10}, {X: 90, Y: 50}, {X: 10, Y: 90}, {X: 40, Y: 50}}
	const half = 0xffffff80 // Were any pixel covered twice, the sum would show it.
	for name, test := range map[string]struct {
		area float64
		draw func(*render.Canvas)
	}{
		"circle":     {math.Pi * 1600, func(c *render.Canvas) { c.FillCircle(centre, 40, half) }},
		"cut circle": {math.Pi * 400, func(c *render.Canvas) { c.FillCircle(pixel.ZV, 40, half) }},
		"ring":       {math.Pi * (1600 - 900), func(c *render.Canvas) { c.StrokeCircle(centre, 40, 10, half) }},
		"glow":       {math.Pi * 1600 / 3, func(c *render.Canvas) { c.FillRadial(centre, 40, half, 0) }},
		"rounded":    {3200 - (4-math.Pi)*400, func(c *render.Canvas) { c.FillRoundRect(box, 99, half) }},
		"border":     {3200 - 76*36, func(c *render.Canvas) { c.StrokeRect(box, 2, half) }},
		"concave":    {2000, func(c *render.Canvas) { c.FillPolygon(arrow, half) }},
		"clockwise":  {2000, func(c *render.Canvas) { c.FillPolygon([]pixel.Vec{arrow[3], arrow[2], arrow[1], arrow[0]}, half) }},
		"line":       {300, func(c *render.Canvas) { c.Line(pixel.V(10, 10), pixel.V(70, 90), 3, half) }},
		"hairline":   {50, func(c *render.Canvas) { c.Line(pixel.V(10, 10), pixel.V(70, 90), 0.5, half) }},
	} {
		if got := 2 * ink(picture(100, 100, test.draw)); math.Abs(got/test.area-1) > 0.02 {
			t.Errorf("%s covers %.0f pixels, want %.0f", name, got, test.area)
		}
	}
}

func TestTilesNeitherGapNorBleed(t *testing.T) {
	sheet := art("rrrr rggr rggr rrrr")
	rapid.Check(t, func(t *rapid.T) {
		zoom := float64(rapid.IntRange(8, 64).Draw(t, "zoom")) / 8
		shift := pixel.V(-float64(rapid.IntRange(0, 20).Draw(t, "x"))/10, -rapid.Float64Range(0, 2).Draw(t, "y"))
		got := spell(picture(12, 12, func(c *render.Canvas) {
			c.Transform(pixel.IM.Moved(shift).Scaled(pixel.ZV, zoom))
			for i := range 64 {
				c.Image(sheet, pixel.R(1, 1, 3, 3), pixel.R(0, 0, 2, 2).Moved(pixel.V(float64(i%8*2), float64(i/8*2))), render.White)
			}
		}))
		if strings.Trim(got, "g ") != "" {
			t.Fatal(got)
		}
	})
}

func TestBoundsFollowTransformAndClip(t *testing.T) {
	picture(100, 50, func(c *render.Canvas) {
		c.Clip(pixel.R(20, 0, 200, 40))
		c.Transform(pixel.IM.Scaled(pixel.ZV, 2).Moved(pixel.V(10, 0)))
		if got, want := c.Bounds(), pixel.R(5, 0, 45, 20); got != want {
			t.Errorf("Bounds = %v, want %v", got, want)
		}
		if c.Visible(pixel.R(0, 0, 5, 5)) || !c.Visible(pixel.R(0, 0, 6, 5)) {
			t.Error("Visible disagrees with Bounds")
		}
	})
}

func TestSoftwareServesPixelsOwnDrawers(t *testing.T) {
	target := render.NewSoftware(4, 2)
	target.Clear(blue)
	shapes := imdraw.New(nil)
	shapes.Color = color.White
	shapes.Push(pixel.V(-5, -5), pixel.V(1, 1))
	shapes.Rectangle(0)
	shapes.Draw(target)
	data := pixel.MakePictureData(pixel.R(7, 7, 9, 8))
	data.Pix[0] = color.RGBA{R: 255, A: 255}
	pixel.NewSprite(data, data.Rect).Draw(target, pixel.IM.Moved(pixel.V(3, 1.5)))
	if got, want := spell(target.Image()), "bbrb wbbb"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
