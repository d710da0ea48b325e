package render

import (
	"slices"

	"github.com/trellis/trellis/internal/gfx"
)

// standIn is the texture that a view draws on in place of an image. The image itself never changes, since games share it.
type standIn struct {
	image, drawn *gfx.Texture
	used         bool // in this frame
}

// substitute puts a stand-in wherever the frame names an image that a view draws into.
func (b *passBuilder) substitute(c *Canvas, views []view) {
	for i := range views {
		if image := views[i].into; image != nil {
			views[i].into = b.standInFor(image)
		}
	}
	b.standIns = slices.DeleteFunc(b.standIns, func(s standIn) bool { return !s.used })
	for i, s := range b.standIns {
		b.standIns[i].used = false
		for _, runs := range [...][]run{c.mesh.runs, c.lights.runs} {
			for j := range runs {
				if runs[j].texture == s.image {
					runs[j].texture = s.drawn
				}
			}
		}
		for _, m := range c.materials.list {
			for j := range m.values {
				if m.values[j].Texture == s.image {
					m.values[j].Texture = s.drawn
				}
			}
		}
	}
}

func (b *passBuilder) standInFor(image *gfx.Texture) *gfx.Texture {
	i := slices.IndexFunc(b.standIns, func(s standIn) bool { return s.image == image || s.drawn == image })
	if i < 0 {
		i, b.standIns = len(b.standIns), append(b.standIns, standIn{image: image, drawn: new(gfx.Texture)})
	}
	s := &b.standIns[i]
	s.used = true
	s.drawn.Resize(image.Width, image.Height)
	return s.drawn
}
