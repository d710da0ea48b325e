package render_test

import (
	"fmt"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
)

// Meter draws a bar that is partly full.
type Meter struct{ Share float64 }

func (Meter) System() MeterSystem { return MeterSystem{} }

type MeterSystem struct{ ect.System[Meter] }

func (s *MeterSystem) OnDraw(c *render.Canvas) {
	bar := c.Screen()
	c.FillRect(bar, render.RGB(40, 40, 40))
	bar.Max.X *= s.Component().Share
	c.FillRect(bar, 0x00ff00ff)
}

// A system draws by having OnDraw.
func ExampleCanvas() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`root.Meter.share = 0.7`, ect.Define(Meter{})), "--size", "100x10")
	picture := g.Picture()
	fmt.Println(picture.RGBAAt(69, 5), picture.RGBAAt(70, 5))
	// Output: {0 255 0 255} {40 40 40 255}
}

// Lay a string out to size a speech bubble around it.
func ExampleText() {
	var text render.Text
	text.Set("Mind the bats, traveller!", render.TextStyle{Size: 20, Width: 150})
	fmt.Printf("%d lines, %.0f by %.0f\n", text.Lines(), text.Size().X, text.Size().Y)
	// Output: 2 lines, 131 by 46
}
