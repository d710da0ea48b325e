package main

import (
	"strconv"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

// Counter paints a number in the middle of its box, in digits from a picture. Unlike a Label's text, it can change in every tick
// and allocate nothing.
type Counter struct {
	Digits prefab.Asset[render.Image] `help:"a row of the digits 0 to 9, and a colon"`
	Time   bool                       `help:"the number is seconds, to show as 4:59"`
}

func (Counter) System() CounterSystem { return CounterSystem{} }

type CounterSystem struct {
	ect.System[Counter]

	Value int
}

func (s *CounterSystem) OnPaint(c *render.Canvas, box pixel.Rect) {
	var buffer [24]byte
	text := strconv.AppendInt(buffer[:0], int64(s.Value), 10)
	if s.Component().Time {
		text = append(strconv.AppendInt(buffer[:0], int64(s.Value/60), 10), ':', '0'+byte(s.Value%60/10), '0'+byte(s.Value%10))
	}
	digits := s.Component().Digits.Get()
	sheet := render.Sheet{Size: pixel.V(digits.Bounds().W()/11, digits.Bounds().H())}
	size := sheet.Size.Scaled(box.H() / sheet.Size.Y)
	corner := pixel.V(box.Center().X-size.X*float64(len(text))/2, box.Min.Y)
	for _, digit := range text { // In ASCII too, the colon follows the 9.
		c.Image(digits, sheet.Frame(digits, int(digit-'0')), pixel.Rect{Min: corner, Max: corner.Add(size)}, render.White)
		corner.X += size.X
	}
}
