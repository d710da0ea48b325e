package render

import (
	"math"

	"github.com/faiface/pixel"
)

// Viewport fits a game's logical screen into a window: as large as it goes, centred, with its proportions kept.
// Both have their origin at the bottom left. If either size is zero, the other stands for both.
type Viewport struct {
	Logical pixel.Vec // the size that the game is written for
	Window  pixel.Vec // the size of the target, in pixels
	// WholeScale enlarges only by whole numbers. A window that is smaller than the screen still shows all of it.
	WholeScale bool
	// Lens, unless it is zero, places the screen in the window in place of fitting it there, and the rest of the window shows what
	// lies beyond the screen's edges. The editor pans and zooms with it.
	Lens pixel.Matrix
}

// Screen returns the logical screen.
func (v Viewport) Screen() pixel.Rect {
	if v.Logical.X > 0 && v.Logical.Y > 0 {
		return pixel.Rect{Max: v.Logical}
	}
	return pixel.Rect{Max: v.Window}
}

// Matrix maps logical coordinates to the window's. Its Unproject maps them back.
func (v Viewport) Matrix() pixel.Matrix {
	if v.hasLens() {
		return v.Lens
	}
	if !(v.Window.X > 0 && v.Window.Y > 0) {
		return pixel.IM
	}
	size := v.Screen().Max
	scale := min(v.Window.X/size.X, v.Window.Y/size.Y)
	if v.WholeScale && scale > 1 {
		scale = math.Floor(scale)
	}
	bars := v.Window.Sub(size.Scaled(scale)).Scaled(0.5)
	return pixel.Matrix{scale, 0, 0, scale, math.Floor(max(bars.X, 0)), math.Floor(max(bars.Y, 0))}
}

func (v Viewport) hasLens() bool { return v.Lens[0] != 0 || v.Lens[1] != 0 }
