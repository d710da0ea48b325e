package ui

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// control is a widget that the player works.
type control interface {
	Widget
	state() *controlState
	// isUsable reports whether it takes the pointer and the keyboard focus.
	isUsable() bool
	// takesText reports whether the keys that type are its own while it has the focus.
	takesText() bool
	// handle is the control's own [ControlHandler.OnControlEvent], and reports whether it used the event.
	handle(n *node, e *ControlEvent) bool
}

// controlState is what the pointer and the keyboard are doing with a control.
type controlState struct {
	Held    bool   // the left button went down on it and is still down
	Focused bool   // it has the keyboard whenever its window has
	Quiet   bool   // the focus came with a click, and shows no ring
	Since   uint64 // the tick in which it came
}

// controlBase is embedded in the system of each control, in place of widget.
type controlBase[C any] struct {
	widget[C]
	grip controlState
}

func (o *controlBase[C]) state() *controlState { return &o.grip }
func (*controlBase[C]) takesText() bool        { return false }

// OnStop leaves the layout, and lets go of the pointer and the keyboard.
func (o *controlBase[C]) OnStop() {
	o.widget.OnStop()
	o.grip = controlState{}
}

// Focus gives the control the keyboard within its window, and scrolls it into view. For one that has just been made or
// enabled, that happens when the pass ends.
func (o *controlBase[C]) Focus() {
	if !o.focus() {
		ect.AfterPass(o, func() { o.focus() })
	}
}

func (o *controlBase[C]) focus() bool {
	o.place.cache.invalidate()
	n := o.box()
	if n != nil {
		n.surface.moveFocus(n.scope(), n, byKeyboard)
	}
	return n != nil
}

// HasFocus reports whether keys go to this control now. At most one control of a world has the focus.
func (o *controlBase[C]) HasFocus() bool {
	n := o.box()
	return n != nil && n.surface.focused() == n
}

// highlight is the nodes that a frame draws as hovered and as focused.
type highlight struct{ hovered, focused *node }

func (n *node) isHovered() bool {
	return n.surface.highlight.hovered.nearestControl() == n && n.control.isUsable()
}

// hoverColor returns a control's fill as the pointer changes it.
func (n *node) hoverColor(fill render.Color) render.Color {
	switch {
	case !n.isHovered():
		return fill
	case n.control.state().Held:
		return fill.Lerp(render.Black, 0.18)
	}
	return fill.Lerp(render.White, 0.12)
}

// paintRing marks r if the control has the focus by way of the keys. It stays inside r, where no clip cuts it.
func (n *node) paintRing(c *render.Canvas, r pixel.Rect, radius float64) {
	if n.surface.highlight.focused == n && !n.control.state().Quiet {
		c.StrokeRoundRect(r, radius, 2, n.theme.Focus)
	}
}

// fadeIfLocked saves the canvas, for the caller to restore.
func (n *node) fadeIfLocked(c *render.Canvas) {
	c.Save()
	if !n.control.isUsable() {
		c.Tint(render.White.Fade(0.4))
	}
}
