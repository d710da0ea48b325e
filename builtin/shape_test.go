package builtin_test

import (
	"image"
	"testing"

	"github.com/faiface/pixel"
)

func TestShapeFigures(t *testing.T) {
	for keys, want := range map[string]struct {
		box    image.Rectangle
		corner bool // whether the top right corner of the box is filled
	}{
		"{}":                               {image.Rect(4, 4, 36, 36), true},
		"{size = [20, 10]}":                {image.Rect(10, 15, 30, 25), true},
		"{size = [20, 16], radius = 8}":    {image.Rect(10, 12, 30, 28), false},
		"{radius = 10}":                    {image.Rect(10, 10, 30, 30), false},
		"{points = [[0,0],[12,0],[0,12]]}": {image.Rect(20, 20, 32, 32), false},
	} {
		g := startStage(t, pixel.V(40, 40), stageScene("A: Transform.position = [20, 20]; Shape = "+keys))
		picture, box := g.draw(), want.box
		if got := inked(picture); !box.In(got.Inset(-1)) || !got.In(box.Inset(-1)) {
			t.Errorf("%s covers %v, want %v to a pixel", keys, got, box)
		}
		if filled := picture.RGBAAt(box.Max.X-1, 40-box.Max.Y).R > 0; filled != want.corner {
			t.Errorf("%s: its corner is filled: %v", keys, filled)
		}
	}
}

func TestShapeOutline(t *testing.T) {
	g := startStage(t, pixel.V(6, 4), stageScene(`A: Transform.position = [3, 2]; Shape = {size = [4, 4], outline = 1, outline_color = "red"}`))
	g.wantPicture(g.draw(), ".rrrr.", ".rwwr.", ".rwwr.", ".rrrr.")
}
