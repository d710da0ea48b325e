package ui

import "github.com/trellis/trellis/ui/internal/layout"

// Size overrides the size that its entity's content asks for. Alone on an entity, it is an empty box: a spacer, or room
// for a [Painter].
type Size struct {
	Width    float64 `min:"0" help:"in pixels; 0 fits the content, or stretches"`
	Height   float64 `min:"0" help:"in pixels; 0 fits the content, or stretches"`
	MaxWidth float64 `min:"0" help:"the width at which it stops growing, and text wraps; 0 is none"`
	Grow     float64 `min:"0" help:"its share of the space that the others leave in a row or column"`
}

// System returns the state in which a Size starts.
func (s Size) System() SizeSystem { return SizeSystem{Size: s} }

// SizeSystem holds a [Size]'s live values.
type SizeSystem struct {
	widget[Size]
	Size
}

func (s *SizeSystem) configure(n *node) {
	n.Fixed, n.MaxWidth, n.Grow = layout.Pair{s.Width, s.Height}, s.MaxWidth, s.Grow
}
