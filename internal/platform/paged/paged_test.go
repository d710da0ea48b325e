package paged_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/platform/paged"
)

// smallCard is a target that takes only small textures.
type smallCard struct {
	*render.Software
	t *testing.T
}

const maxSide = 16

func (c smallCard) MakePicture(p pixel.Picture) pixel.TargetPicture {
	if size := p.Bounds().Size(); max(size.X, size.Y) > maxSide {
		c.t.Errorf("a texture of %v was made", size)
	}
	return c.Software.MakePicture(p)
}

type pagedCard struct{ smallCard }

func (c pagedCard) MakePicture(p pixel.Picture) pixel.TargetPicture {
	return paged.MakePicture(c.smallCard, p, maxSide)
}

func TestAPagedPictureLooksAsAWholeOneDoes(t *testing.T) {
	r, noise := rand.New(rand.NewPCG(1, 2)), image.NewNRGBA(image.Rect(0, 0, 45, 29))
	for i := range noise.Pix {
		noise.Pix[i] = uint8(r.IntN(256))
	}
	picture := render.NewImage(noise)
	for _, c := range []struct {
		smooth       bool
		scale, angle float64
	}{{false, 1, 0}, {false, 2, 0}, {true, 2.3, 0}, {true, 1.7, 0.5}, {true, 0.6, 2}} {
		whole, card := render.NewSoftware(100, 100), pagedCard{smallCard{render.NewSoftware(100, 100), t}}
		for _, target := range []pixel.Target{whole, card} {
			var renderer render.Renderer
			renderer.Begin(render.Viewport{Logical: pixel.V(100, 100), Window: pixel.V(100, 100)}, 1)
			canvas := renderer.Canvas()
			canvas.SetSmooth(c.smooth)
			m := pixel.IM.Scaled(pixel.ZV, c.scale).Rotated(pixel.ZV, c.angle).Moved(pixel.V(50, 50))
			canvas.Sprite(picture, picture.Bounds(), m, render.White)
			canvas.FillRect(pixel.R(40, 40, 55, 55), 0xff000080)
			canvas.Sprite(picture, pixel.R(10, 10, 32, 20), m, render.White)
			renderer.End(target)
		}
		for i, want := range whole.Image().Pix {
			if got := card.Image().Pix[i]; max(got, want)-min(got, want) > 2 {
				t.Fatalf("%+v: pixel (%d, %d) has %d, want %d", c, i/4%100, i/400, got, want)
			}
		}
	}
}
