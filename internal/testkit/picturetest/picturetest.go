// Package picturetest holds pictures against each other.
package picturetest

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"testing"
)

// Read reads a PNG file.
func Read(t testing.TB, path string) image.Image {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return picture
}

// Differing counts the pixels of a that differ from b's by more than 3/255 in a channel, which rounding does not explain.
func Differing(a, b image.Image) (n int) {
	far := func(x, y uint32) bool { return max(x, y)-min(x, y) > 3*0x101 }
	area := a.Bounds()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			ar, ag, ab, aa := a.At(x, y).RGBA()
			if br, bg, bb, ba := b.At(x, y).RGBA(); far(ar, br) || far(ag, bg) || far(ab, bb) || far(aa, ba) {
				n++
			}
		}
	}
	return n
}
