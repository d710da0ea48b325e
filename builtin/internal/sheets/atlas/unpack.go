package atlas

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/sheets"
)

// cut says how to get a region's picture back. Regions with equal cuts share their pixels.
type cut struct {
	page    string
	stored  image.Rectangle // on the page
	rotated bool
	offset  image.Point // of what is stored, from the picture's top left corner
	size    image.Point // of the picture
}

func (r *region) cut(page string) (cut, error) {
	switch {
	case r.Frame == nil:
		return cut{}, errors.New(`has no "frame"; ` + exportAdvice)
	case len(r.Triangles) > 0:
		return cut{}, errors.New(`is packed as a polygon, which is not supported; export it with the trim mode "Trim" and the algorithm "MaxRects"`)
	}
	c := cut{page: page, stored: r.Frame.rect(), rotated: r.Rotated, size: r.Frame.size()}
	if kept := r.SpriteSourceSize; kept != nil {
		c.offset = kept.rect().Min
		// Aseprite counts its inner padding as part of the frame.
		if extra := c.size.Sub(kept.size()); extra.X > 0 && extra.X == extra.Y && extra.X%2 == 0 && !kept.rect().Empty() {
			c.stored, c.size = c.stored.Inset(extra.X/2), kept.size()
		}
	}
	stored := c.size
	if c.rotated {
		c.stored.Max = c.stored.Min.Add(image.Pt(stored.Y, stored.X))
	}
	c.size = stored.Add(c.offset)
	if r.SourceSize != nil {
		c.size = r.SourceSize.size()
	}
	if stored.X < 0 || stored.Y < 0 || c.size.X < 1 || c.size.Y < 1 {
		return cut{}, fmt.Errorf("is stored as %dx%d pixels of a picture of %dx%d; export the atlas again", stored.X, stored.Y, c.size.X, c.size.Y)
	}
	return c, nil
}

// frame returns all that a region says but its place.
func (r *region) frame(size image.Point) sheets.Frame {
	f, whole := sheets.Frame{Name: r.Filename}, image.Rectangle{Max: size}
	if r.Duration != nil {
		f.Seconds = max(float64(*r.Duration), 1) / 1000
	}
	if pivot := cmp.Or(r.Pivot, r.Anchor); pivot != nil {
		f.Pivot = pixel.V(float64(pivot.X-0.5)*float64(size.X), float64(0.5-pivot.Y)*float64(size.Y))
	}
	if r.Scale9Borders != nil {
		f.Border = sheets.BorderAround(r.Scale9Borders.rect(), whole)
	} else if b := r.Borders; b != nil {
		middle := image.Rectangle{Min: image.Pt(b.Left.whole(), b.Top.whole()), Max: size.Sub(image.Pt(b.Right.whole(), b.Bottom.whole()))}
		f.Border = sheets.BorderAround(middle, whole)
	}
	return f
}

// unpack returns the picture with all the frames, and gives each its place. It holds one page at a time.
func (r *reader) unpack(load Loader) (*image.RGBA, error) {
	var (
		sizes  []image.Point
		pages  []string
		slots  = map[cut]int{}      // indexes sizes
		onPage = map[string][]int{} // the first frame with each cut
	)
	for i, c := range r.cuts {
		if _, known := slots[c]; known {
			continue
		}
		if onPage[c.page] == nil {
			pages = append(pages, c.page)
		}
		slots[c], sizes, onPage[c.page] = len(sizes), append(sizes, c.size), append(onPage[c.page], i)
	}
	picture, places, err := sheets.Pack(r.fsys, sizes)
	if err != nil {
		return nil, err
	}
	for _, name := range pages {
		page, err := load(name)
		if err != nil {
			return nil, inFile("picture", name, err)
		}
		for _, i := range onPage[name] {
			c := r.cuts[i]
			if !c.stored.In(page.Bounds()) {
				return nil, fmt.Errorf("%s lies at %v, beyond the %dx%d pixels of %s; export the JSON and the picture together",
					(&region{Filename: r.frames[i].Name}).label(i), c.stored, page.Bounds().Dx(), page.Bounds().Dy(), name)
			}
			c.copy(picture, places[slots[c]], page)
		}
	}
	for i, c := range r.cuts {
		r.frames[i].Frame = sheets.FrameAt(picture, places[slots[c]])
	}
	return picture, nil
}

// copy draws the region upright in its place, and nothing beyond that.
func (c cut) copy(picture *image.RGBA, place image.Rectangle, page image.Image) {
	corner, size := place.Min.Add(c.offset), c.stored.Size()
	if c.rotated {
		size = image.Pt(size.Y, size.X)
	}
	area := image.Rectangle{Min: corner, Max: corner.Add(size)}.Intersect(place)
	if area.Empty() {
		return
	}
	skipped := area.Min.Sub(corner)
	if !c.rotated {
		draw.Draw(picture, area, page, c.stored.Min.Add(skipped), draw.Src)
		return
	}
	// Each row that is stored is a column of the picture, from the bottom up.
	row := image.NewRGBA(image.Rect(0, 0, area.Dy(), 1))
	for x := range area.Dx() {
		draw.Draw(row, row.Rect, page, image.Pt(c.stored.Max.X-skipped.Y-area.Dy(), c.stored.Min.Y+skipped.X+x), draw.Src)
		for i := range area.Dy() {
			picture.SetRGBA(area.Min.X+x, area.Max.Y-1-i, row.RGBAAt(i, 0))
		}
	}
}
