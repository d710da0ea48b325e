package main

import (
	"fmt"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Card makes its layer take the clicks on its Shape. The left button raises the layer, and the right one pops it.
type Card struct{}

func (Card) System() CardSystem { return CardSystem{} }

type CardSystem struct {
	ect.System[Card]
	Stack validation.Ancestor[*builtin.LayerStackSystem]
	Place validation.Sibling[*builtin.TransformSystem]
	Shape validation.Sibling[*builtin.ShapeSystem]
	Label scenerefs.Ref[*builtin.TextSystem]

	Clicks, Attached int // A popped layer keeps its state.
}

func (s *CardSystem) OnAttach() {
	s.Attached++
	s.show()
}

func (s *CardSystem) OnEvent(e *input.Event) {
	if e.Kind != input.Press || !e.Key.IsMouse() || !s.Shape.Get().Bounds().Contains(s.Place.Get().Matrix().Unproject(e.Position)) {
		return
	}
	e.Handled = true // The cards below never hear of this click.
	s.Clicks++
	s.show()
	if e.Key == input.MouseButtonRight {
		s.Stack.Get().Pop(s.Entity().Name())
	} else {
		s.Stack.Get().Push(s.Entity().Name())
	}
}

func (s *CardSystem) show() {
	s.Label.Get().Text = fmt.Sprintf("%s\nclicks %d, attached %d", s.Entity().Name(), s.Clicks, s.Attached)
}
