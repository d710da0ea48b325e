package builtin

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
)

// Clickable is a system that scripted input and tests can click by its entity's path, as they can every widget.
// An entity with none is clicked at its Transform.
type Clickable interface {
	ect.AnySystem
	// ClickPoint returns where to click, in the screen's logical pixels, or false while the system is not shown.
	ClickPoint() (at pixel.Vec, shown bool)
}
