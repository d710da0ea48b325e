package aseprite

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"slices"

	"github.com/trellis/trellis/builtin/internal/assetfile"
)

// overdraw is how many times the limit on an asset's size may be painted in all. A linked cel takes no memory, but it takes time.
const overdraw = 8

// checkSize refuses, before anything is unpacked, frames that would take too much memory or time.
func (f *file) checkSize(fsys fs.FS, frames []frame) error {
	area := func(size image.Point) float64 { return float64(size.X) * float64(size.Y) }
	check := func(what string, pixels float64) error {
		return assetfile.CheckSize(fsys, what, int64(min(4*pixels, 1<<60)))
	}
	canvas := area(f.canvas.Max)
	if err := check(fmt.Sprintf("the image, of %dx%d pixels,", f.canvas.Dx(), f.canvas.Dy()), canvas); err != nil {
		return err
	}
	held, painted, counted := canvas*float64(f.depth), 0.0, map[*grid]bool{}
	hold := func(g *grid) {
		if !counted[g] {
			counted[g], held = true, held+area(g.size)
		}
	}
	for i := range frames {
		for _, members := range f.plan(&frames[i]) {
			for _, m := range members {
				if m.cel == nil {
					painted += canvas
					continue
				}
				t, err := f.tilesetFor(m)
				if err != nil {
					return err
				}
				if t != nil {
					hold(t.grid)
				}
				hold(m.cel.grid)
				painted += area(f.shownOf(m.cel, t).Size())
			}
		}
	}
	return cmp.Or(check("the content of its cels, tilesets and groups", held), check("an eighth of what its layers paint in all frames", painted/overdraw))
}

// member is a layer in one frame: a cel, or with none a group that is composed apart.
type member struct {
	index int
	cel   *cel
}

func (m member) z() int {
	if m.cel == nil {
		return 0
	}
	return m.cel.z
}

// plan returns what is composed into each group, and under noGroup into the frame, from the bottom up. A cel's z-index moves it by so
// many layers, and of two that it brings to one place the lower index is below.
func (f *file) plan(frame *frame) map[int][]member {
	members := map[int][]member{}
	for index, cel := range frame.cels {
		for m := (member{index, cel}); ; {
			group := f.layers[m.index].group
			members[group] = append(members[group], m)
			if group == noGroup || len(members[group]) > 1 {
				break
			}
			m = member{index: group}
		}
	}
	for _, list := range members {
		slices.SortFunc(list, func(a, b member) int {
			return cmp.Or(cmp.Compare(f.layers[a.index].order+a.z(), f.layers[b.index].order+b.z()), cmp.Compare(a.z(), b.z()))
		})
	}
	return members
}

// tilesetFor returns nil for a cel of pixels.
func (f *file) tilesetFor(m member) (t *tileset, err error) {
	if m.cel.isTiles {
		t, err = f.tilesetOf(&f.layers[m.index])
	}
	return t, err
}

// shownOf returns the part of the canvas that a cel covers.
func (f *file) shownOf(c *cel, t *tileset) image.Rectangle {
	size := c.size
	if t != nil {
		size = image.Pt(size.X*t.tile.X, size.Y*t.tile.Y)
	}
	return image.Rectangle{Min: c.at, Max: c.at.Add(size)}.Intersect(f.canvas)
}

// composer paints one frame.
type composer struct {
	*file
	number  int
	members map[int][]member
}

// compose replaces the pixels of a picture with those of a frame.
func (f *file) compose(onto *image.NRGBA, number int) error {
	c := composer{f, number, f.plan(&f.frames[number])}
	clear(onto.Pix)
	return c.paintGroup(onto, noGroup)
}

func (c *composer) paintGroup(onto *image.NRGBA, group int) error {
	var apart *image.NRGBA
	for _, m := range c.members[group] {
		l := &c.layers[m.index]
		if m.cel != nil {
			if err := c.paintCel(onto, m); err != nil {
				return err
			}
			continue
		}
		if apart == nil {
			apart = image.NewNRGBA(c.canvas)
		}
		clear(apart.Pix)
		if err := c.paintGroup(apart, m.index); err != nil {
			return err
		}
		c.paint(onto, c.canvas, l.mode, l.opacity, apart.NRGBAAt)
	}
	return nil
}

func (c *composer) paintCel(onto *image.NRGBA, m member) error {
	l, cel := &c.layers[m.index], m.cel
	t, err := c.tilesetFor(m)
	if err != nil {
		return err
	}
	if err := cel.unpack(); err != nil {
		return damaged("in frame %d, the cel of the layer %q does not unpack: %w", c.number, l.name, err)
	}
	source := func(x, y int) color.NRGBA { return c.colourAt(cel.grid, x-cel.at.X, y-cel.at.Y, l) }
	if t != nil {
		if err := t.unpack(); err != nil {
			return damaged("the tileset %q does not unpack: %w", t.name, err)
		}
		source = func(x, y int) color.NRGBA { return c.tileColourAt(cel.grid, t, x-cel.at.X, y-cel.at.Y, l) }
	}
	c.paint(onto, c.shownOf(cel, t), l.mode, times(l.opacity, cel.opacity), source)
	return nil
}

func (c *composer) paint(onto *image.NRGBA, area image.Rectangle, m mode, opacity int, source func(x, y int) color.NRGBA) {
	if c.pixelSize == grey && m.mixesChannels() {
		m = normal
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if above := source(x, y); above.A != 0 {
				onto.SetNRGBA(x, y, m.blend(onto.NRGBAAt(x, y), above, opacity))
			}
		}
	}
}

func (c *composer) colourAt(g *grid, x, y int, l *layer) color.NRGBA {
	p := g.cells[(y*g.size.X+x)*g.cellSize:]
	switch {
	case c.pixelSize == rgba:
		return color.NRGBA{R: p[0], G: p[1], B: p[2], A: p[3]}
	case c.pixelSize == grey:
		return color.NRGBA{R: p[0], G: p[0], B: p[0], A: p[1]}
	case int(p[0]) == c.transparent && !l.background:
		return color.NRGBA{}
	}
	return c.frames[c.number].palette[p[0]]
}

func (c *composer) tileColourAt(g *grid, t *tileset, x, y int, l *layer) color.NRGBA {
	cell := cursor{rest: g.cells[(y/t.tile.Y*g.size.X+x/t.tile.X)*g.cellSize:]}
	tile := cell.unsigned(g.cellSize)
	id := tile & g.idMask
	x, y = x%t.tile.X, y%t.tile.Y
	if tile&g.flipX != 0 {
		x = t.tile.X - 1 - x
	}
	if tile&g.flipY != 0 {
		y = t.tile.Y - 1 - y
	}
	if tile&g.transpose != 0 {
		x, y = y, x
	}
	if id >= t.count || id == 0 && t.hasEmpty || x >= t.tile.X || y >= t.tile.Y {
		return color.NRGBA{}
	}
	return c.colourAt(t.grid, x, id*t.tile.Y+y, l)
}
