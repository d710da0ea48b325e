package main

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestTheCommittedFilesAreWhatItMakes(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("fused multiply-adds round differently")
	}
	for name, want := range pictures() {
		file, err := os.ReadFile(filepath.Join("..", "art", name+".png"))
		if err != nil {
			t.Fatal(err)
		}
		got, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		same := got.Bounds() == want.Rect
		want.each(func(x, y int) { same = same && color.NRGBAModel.Convert(got.At(x, y)) == want.NRGBAAt(x, y) })
		if !same {
			t.Errorf("art/%s.png is stale; run go generate", name)
		}
	}
	for name, want := range effects() {
		if got, err := os.ReadFile(filepath.Join("..", "sounds", name+".wav")); err != nil || !bytes.Equal(got, want.wav()) {
			t.Errorf("sounds/%s.wav is stale; run go generate (error %v)", name, err)
		}
	}
}
