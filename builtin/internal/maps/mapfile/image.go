package mapfile

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/trellis/trellis/builtin/internal/imagefile"
	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/render"
)

type imageKey struct {
	name        string
	transparent render.Color
}

// Image loads a picture, once for the map, without its pixels of the colour transparent unless that is 0. It returns nil after a fault.
func (r *Reader) Image(at Where, written string, transparent render.Color) *render.Image {
	name, ok := r.Resolve(at, "image", written)
	if !ok || r.tooLarge {
		return nil
	}
	key := imageKey{name, transparent}
	if picture, tried := r.images[key]; tried {
		return picture
	}
	if r.images == nil {
		r.images = map[imageKey]*render.Image{}
	}
	r.images[key] = nil
	decoded, _, err := imagefile.Load(r.FS, name) // The editors do not turn a photo as its camera says.
	if err != nil {
		r.Fault(at, "%s: %w", name, err)
		return nil
	}
	if !r.Reserve(at, "with "+name, Area(decoded.Bounds())) {
		return nil
	}
	if straight, ok := decoded.(*image.NRGBA); ok && maps.HasSlantedGrids && r.RoundAlpha {
		decoded = premultiplied(straight)
	}
	if transparent != 0 {
		decoded = keyOut(decoded, transparent)
	}
	r.images[key] = render.NewImage(decoded)
	return r.images[key]
}

// premultiplied converts a picture in place, to the nearest values. package image rounds down.
func premultiplied(straight *image.NRGBA) *image.RGBA {
	for p := straight.Pix; len(p) >= 4; p = p[4:] {
		for c := range 3 {
			p[c] = uint8((uint(p[c])*uint(p[3]) + 127) / 255) //nolint:gosec // It is at most 255.
		}
	}
	return (*image.RGBA)(straight)
}

// keyOut returns a picture with the pixels of one colour made transparent.
func keyOut(decoded image.Image, transparent render.Color) image.Image {
	keyed := image.NewRGBA(decoded.Bounds())
	draw.Draw(keyed, keyed.Rect, decoded, keyed.Rect.Min, draw.Src)
	key, _ := color.RGBAModel.Convert(transparent).(color.RGBA)
	for pixels := keyed.Pix; len(pixels) > 0; pixels = pixels[4:] {
		if [4]uint8(pixels) == [4]uint8{key.R, key.G, key.B, key.A} {
			clear(pixels[:4])
		}
	}
	return keyed
}
