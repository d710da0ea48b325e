package browsertest

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

// looksLike holds what the browser shows against a picture drawn in software. The two differ in a few pixels at edges.
func (b *tab) looksLike(name string, want image.Image) {
	b.t.Helper()
	share := difference(b.picture(name), want)
	b.t.Logf("%s: %.3f%% of the pixels differ", name, 100*share)
	if share > 0.005 {
		b.t.Errorf("%s is not the software picture", name)
	}
}

// picture returns what the browser shows. It is also written under a name to the folder TRELLIS_BROWSER_PICTURES, if that is set.
func (b *tab) picture(name string) image.Image {
	b.t.Helper()
	data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	b.must(err)
	if dir := os.Getenv("TRELLIS_BROWSER_PICTURES"); dir != "" {
		b.must(os.WriteFile(filepath.Join(dir, name+".png"), data, 0o600))
	}
	picture, err := png.Decode(bytes.NewReader(data))
	b.must(err)
	return picture
}

// cut returns a part of a picture.
func cut(picture image.Image, part image.Rectangle) image.Image {
	piece := image.NewRGBA(image.Rectangle{Max: part.Size()})
	draw.Draw(piece, piece.Rect, picture, part.Min, draw.Src)
	return piece
}

// difference returns the share of pixels in which two pictures differ by more than rounding.
func difference(a, b image.Image) float64 {
	if a.Bounds() != b.Bounds() {
		return 1
	}
	far := func(p, q uint32) bool { return max(p, q)-min(p, q) > 12<<8 }
	count, size := 0, a.Bounds().Size()
	for i := range size.X * size.Y {
		r, g, bl, _ := a.At(i%size.X, i/size.X).RGBA()
		r2, g2, bl2, _ := b.At(i%size.X, i/size.X).RGBA()
		if far(r, r2) || far(g, g2) || far(bl, bl2) {
			count++
		}
	}
	return float64(count) / float64(size.X*size.Y)
}
