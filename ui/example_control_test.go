package ui_test

import (
	"fmt"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Rating is a row of five stars, set by a click or with left and right.
type Rating struct{ Stars int }

func (r Rating) System() RatingSystem { return RatingSystem{Stars: r.Stars} }

type RatingSystem struct {
	ect.System[Rating]
	Control validation.Sibling[*ui.CustomControlSystem]
	Stars   int
	Changed actions.Action[int]
}

func (s *RatingSystem) OnControlEvent(e *ui.ControlEvent) {
	stars := s.Stars
	switch box := s.Control.Get().Rect(); {
	case e.Intent == ui.IntentLeft:
		stars--
	case e.Intent == ui.IntentRight:
		stars++
	case e.Pressed(input.MouseButtonLeft) || e.Kind == input.Move:
		stars = int(math.Ceil(5 * (e.Position.X - box.Min.X) / box.W()))
	default:
		return // Up and down move the focus, as from any control.
	}
	e.Handled = true
	stars = min(max(stars, 0), 5)
	if stars != s.Stars {
		s.Stars = stars
		s.Changed.Execute(stars)
	}
}

func (s *RatingSystem) OnPaint(c *render.Canvas, box pixel.Rect) {
	theme := s.Control.Get().Theme()
	for i := range 5 {
		color := theme.Control
		if i < s.Stars {
			color = theme.Accent
		}
		centre := pixel.V(box.Min.X+box.W()*(float64(i)+0.5)/5, box.Center().Y)
		c.FillPolygon(star(centre, box.H()*0.38), color)
	}
}

func star(centre pixel.Vec, radius float64) (points []pixel.Vec) {
	for i := range 10 {
		length := radius * (1 - 0.52*float64(i%2))
		points = append(points, centre.Add(pixel.V(0, length).Rotated(float64(i)*math.Pi/5)))
	}
	return points
}

// A control of your own is a system with OnControlEvent and OnPaint, beside a CustomControl.
func ExampleCustomControl() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`
[[entity]]
path = "Stars"
Rating.stars = 1
CustomControl = {}
Size = { width = 200, height = 40 }
`, ect.Define(Rating{})))
	rating := apptest.System[*RatingSystem](g, "Stars")
	rating.Changed.Subscribe(nil, func(stars int) { fmt.Println(stars, "stars") })

	g.Tap("Tab", "Right", "ButtonDpadRight")
	g.Step(1)
	g.ClickAt(rating.Control.Get().Rect().Max.Sub(pixel.V(10, 20)))
	g.Step(1)
	// Output:
	// 2 stars
	// 3 stars
	// 5 stars
}
