package render_test

import (
	"slices"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
)

// counter is a target that notes the vertices of each draw call, and counts uploads.
type counter struct {
	calls   []int
	uploads int
}

type counted struct {
	*pixel.TrianglesData
	target *counter
}

type countedPicture struct{ pixel.Picture }

func (c *counter) MakeTriangles(t pixel.Triangles) pixel.TargetTriangles {
	return &counted{pixel.MakeTrianglesData(t.Len()), c}
}

func (c *counter) MakePicture(p pixel.Picture) pixel.TargetPicture {
	c.uploads++
	return countedPicture{p}
}

func (t *counted) Draw()                            { t.target.calls = append(t.target.calls, t.Len()) }
func (countedPicture) Draw(t pixel.TargetTriangles) { t.Draw() }

func (c *counter) frame(r *render.Renderer, draw func(*render.Canvas)) {
	c.calls = c.calls[:0]
	r.Begin(render.Viewport{Window: pixel.V(100, 100)}, 1)
	draw(r.Canvas())
	r.End(c)
}

func TestOneCallForEachRunOfATexture(t *testing.T) {
	a, b := art("r"), art("g")
	var r render.Renderer
	var target counter
	for range 3 {
		target.frame(&r, func(c *render.Canvas) {
			for i, image := range []*render.Image{a, b, a, b, a} {
				c.SetZ(float64(i % 2))
				c.Sprite(image, image.Bounds(), pixel.IM.Moved(pixel.V(50, 50)), render.White)
				c.Sprite(b, b.Bounds(), pixel.IM.Moved(pixel.V(500, 50)), render.White) // off screen
				c.FillRect(pixel.R(0, 0, 5, 5), red)
			}
		})
	}
	if want := []int{36, 24}; !slices.Equal(target.calls, want) || target.uploads != 2 {
		t.Errorf("calls of %v vertices and %d uploads, want %v and 2", target.calls, target.uploads, want)
	}
}

func TestUnusedPicturesAreLetGo(t *testing.T) {
	image := art("r")
	var r render.Renderer
	var target counter
	use := func(c *render.Canvas) { c.Image(image, image.Bounds(), c.Screen(), render.White) }
	target.frame(&r, use)
	for range 1300 {
		target.frame(&r, func(*render.Canvas) {})
	}
	target.frame(&r, use)
	if target.uploads != 2 {
		t.Errorf("%d uploads, want 2", target.uploads)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	image := art("rg bw")
	var r render.Renderer
	var target counter
	draw := func(c *render.Canvas) {
		for i := range 50 {
			at := pixel.V(float64(2*i), 50)
			c.SetZ(float64(i % 3))
			c.Sprite(image, image.Bounds(), pixel.IM.Rotated(pixel.ZV, 1).Moved(at), red)
			c.FillCircle(at, 5, green)
			c.Line(at, pixel.ZV, 2, blue)
			c.Print("score", at, render.TextStyle{}, render.White)
		}
	}
	if n := testing.AllocsPerRun(5, func() { target.frame(&r, draw) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestLayersOutrankZAndStayInTheViewport(t *testing.T) {
	var r render.Renderer
	target := render.NewSoftware(8, 2)
	view := render.Viewport{Logical: pixel.V(2, 1), Window: target.Bounds().Max}
	r.Begin(view, 1)
	c := r.Canvas()
	c.SetZ(9)
	c.FillRect(pixel.R(-9, -9, 9, 9), red)
	c.Clip(pixel.Rect{})
	r.Layer(pixel.IM.Moved(pixel.V(1, 0)))
	r.Canvas().FillRect(pixel.R(0, 0, 9, 1), green)
	r.End(target)
	if got, want := spell(target.Image()), "..rrgg.. ..rrgg.."; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := view.Matrix().Unproject(pixel.V(6, 2)); got != view.Logical {
		t.Errorf("the viewport's corner maps to %v", got)
	}
}
