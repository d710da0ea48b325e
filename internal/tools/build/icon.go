package build

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"golang.org/x/image/draw"
)

// icons returns the game's icon at each size, or nothing if it has none. One that is not square is centred. A small one is
// enlarged without smoothing, which suits pixel art.
func (g game) icons(sides ...int) ([]image.Image, error) {
	if len(g.Icon) == 0 {
		return nil, nil
	}
	source, err := png.Decode(bytes.NewReader(g.Icon))
	if err != nil {
		return nil, fmt.Errorf("Config.Display.Icon: %w", err)
	}
	size := source.Bounds().Size()
	longer := max(size.X, size.Y)
	var icons []image.Image
	for _, side := range sides {
		var scaler draw.Scaler = draw.CatmullRom
		if side >= longer {
			scaler = draw.NearestNeighbor
		}
		icon, fitted := image.NewNRGBA(image.Rect(0, 0, side, side)), size.Mul(side).Div(longer)
		corner := image.Pt(side, side).Sub(fitted).Div(2)
		scaler.Scale(icon, image.Rectangle{corner, corner.Add(fitted)}, source, source.Bounds(), draw.Src, nil)
		icons = append(icons, icon)
	}
	return icons, nil
}

func encodePNG(picture image.Image) ([]byte, error) {
	var b bytes.Buffer
	err := png.Encode(&b, picture)
	return b.Bytes(), err
}
