// Package viewpoint lets the editor look at a game from a place of its own. The editor fills in a [View], and the stage and the
// widgets heed it when they draw. Nothing in the game's state changes.
package viewpoint

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
)

// View is the service through which the editor looks.
type View struct {
	// Lens maps the game's screen, and all that lies beyond its edges, to the pixels of the target. While it is zero the game
	// is drawn as usual.
	Lens pixel.Matrix
	// Unlit leaves out the lights and the ambient colour.
	Unlit bool
	// Hides, unless it is nil, reports whether an entity is left out of the picture.
	Hides func(ect.Entity) bool
}

// Of returns the view that a world is drawn through, or nil if it is drawn as usual.
func Of(w *ect.World) *View {
	if !Built {
		return nil
	}
	if v, ok := ect.Service[*View](w); ok && v.Lens != (pixel.Matrix{}) {
		return v
	}
	return nil
}
