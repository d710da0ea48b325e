package ui

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui/internal/layout"
)

// Widget is the system of any widget, layout component or window. Use it to reach an entity's box:
//
//	Box validation.Sibling[ui.Widget]
type Widget interface {
	ect.AnySystem
	// Rect returns the entity's box on the screen, and an empty one while it is hidden.
	Rect() pixel.Rect
	// Reveal scrolls the ScrollViews above the entity until its box is in view.
	Reveal()

	layoutInfo() *placement
	// configure tells the node what this component asks of the layout.
	configure(n *node)
	// measure is [layout.Content.Measure].
	measure(n *node, a layout.Axis) (natural, least float64)
	paint(n *node, c *render.Canvas)
}

// Painter is a system that draws in its entity's box, which a [Size] or any widget gives it. Unlike OnDraw, OnPaint has
// its turn among the widgets: above the entity's own, below its children, clipped to the box, and faded with the window.
// It must leave the game's state alone.
type Painter interface {
	ect.AnySystem
	OnPaint(c *render.Canvas, box pixel.Rect)
}

// placement is where the latest layout put a widget.
type placement struct {
	cache      *layoutCache
	joined     bool   // from OnStart to OnStop
	generation uint64 // of the layout that set the fields below
	surface    *surface
	node       *node // nil if it has no box
}

// widget is embedded in the system of each widget, in place of ect.System.
type widget[C any] struct {
	ect.System[C]
	place placement `ect:"local"`
}

func (w *widget[C]) layoutInfo() *placement                            { return &w.place }
func (*widget[C]) configure(*node)                                     {}
func (*widget[C]) measure(*node, layout.Axis) (natural, least float64) { return 0, 0 }
func (*widget[C]) paint(*node, *render.Canvas)                         {}

// box returns the entity's node in an up-to-date layout, or nil.
func (w *widget[C]) box() *node {
	if !ect.IsRunning(w) {
		return nil
	}
	w.place.cache.refresh()
	return w.place.node
}

// Rect returns the entity's box on the screen, and an empty one while it is hidden. The first call in a tick lays the UI
// out, so a value that is written later in that tick shows in the next.
func (w *widget[C]) Rect() pixel.Rect {
	if n := w.box(); n != nil {
		return n.rect
	}
	return pixel.Rect{}
}

// Reveal scrolls the ScrollViews above the entity until its box is in view.
func (w *widget[C]) Reveal() {
	w.place.cache.invalidate()
	if n := w.box(); n != nil {
		n.reveal()
		w.place.cache.invalidate()
	}
}

// ClickPoint implements builtin.Clickable. It avoids the controls inside the box.
func (w *widget[C]) ClickPoint() (at pixel.Vec, shown bool) {
	w.place.cache.invalidate()
	defer w.place.cache.invalidate()
	if n := w.box(); n != nil {
		return n.clickPoint()
	}
	return pixel.Vec{}, false
}

// InForeground implements builtin.Foreground.
func (*widget[C]) InForeground() {}

// OnStart joins the layout.
func (w *widget[C]) OnStart() {
	w.place = placement{}
	w.place.cache = cacheFor(w.Entity())
	w.place.joined = true
	w.place.cache.invalidate()
}

// OnStop leaves the layout.
func (w *widget[C]) OnStop() {
	w.place.joined = false
	w.place.cache.invalidate()
}

// OnEvent routes the event for all the UI of the layer, if this is the first of it.
func (w *widget[C]) OnEvent(e *input.Event) {
	if p := &w.place; p.isLeader(e.Kind == input.Press || e.Kind == input.Repeat || e.Kind == input.Text || e.IsClipboard() || e.Kind == input.Scroll) {
		p.surface.route(e)
	}
}

// OnDraw draws all the UI of the layer, if this is the first of it.
func (w *widget[C]) OnDraw(c *render.Canvas) {
	if p := &w.place; p.isLeader(true) {
		p.surface.draw(c)
	}
}

// isLeader reports whether the widget is the first of its surface. If exact, the layout is then a new one.
func (p *placement) isLeader(exact bool) bool {
	fresh := p.cache.refresh()
	if exact && !fresh && p.surface.leader == p {
		p.cache.layOut()
	}
	return p.surface.leader == p
}
