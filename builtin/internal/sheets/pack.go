package sheets

import (
	"fmt"
	"image"
	"io/fs"
	"math"
	"sort"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/assetfile"
)

// gutter is the clear space between frames, which keeps a smooth or shaded sprite from showing its neighbour.
const gutter = 1

// Pack returns a clear picture with room for frames of those sizes, and the place of each. The first is in the bottom left corner.
// It refuses a picture that is beyond the game's limit before it makes it.
func Pack(fsys fs.FS, sizes []image.Point) (*image.RGBA, []image.Rectangle, error) {
	order, area, width := make([]int, len(sizes)), 0, 0
	for i, size := range sizes {
		order[i], area, width = i, area+(size.X+gutter)*(size.Y+gutter), max(width, size.X)
	}
	width = max(width, int(math.Sqrt(float64(area))))
	rest := order[1:]
	sort.SliceStable(rest, func(a, b int) bool { return sizes[rest[a]].Y > sizes[rest[b]].Y })

	// Rows are filled from the bottom, with y upwards until the height is known.
	places := make([]image.Rectangle, len(sizes))
	var at, whole image.Point
	for _, i := range order {
		if at.X+sizes[i].X > width {
			at = image.Pt(0, whole.Y+gutter)
		}
		places[i] = image.Rectangle{Min: at, Max: at.Add(sizes[i])}
		at.X, whole = places[i].Max.X+gutter, image.Pt(max(whole.X, places[i].Max.X), max(whole.Y, places[i].Max.Y))
	}
	what := fmt.Sprintf("the image, of %dx%d pixels,", whole.X, whole.Y)
	if len(sizes) > 1 {
		what = fmt.Sprintf("the image, with its %d frames unpacked to %dx%d pixels,", len(sizes), whole.X, whole.Y)
	}
	if err := assetfile.CheckSize(fsys, what, 4*int64(whole.X)*int64(whole.Y)); err != nil {
		return nil, nil, err
	}
	for i, p := range places {
		places[i] = image.Rect(p.Min.X, whole.Y-p.Max.Y, p.Max.X, whole.Y-p.Min.Y)
	}
	return image.NewRGBA(image.Rectangle{Max: whole}), places, nil
}

// FrameAt returns a place in a picture as a frame, whose y points up.
func FrameAt(picture *image.RGBA, place image.Rectangle) pixel.Rect {
	height := picture.Rect.Dy()
	return pixel.R(float64(place.Min.X), float64(height-place.Max.Y), float64(place.Max.X), float64(height-place.Min.Y))
}
