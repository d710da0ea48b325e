package ui

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ui/internal/layout"
)

// node is one entity's box in the current layout.
type node struct {
	layout.Node
	surface  *surface
	parent   *node
	kids     []*node
	window   *WindowSystem // that it is in or is; nil outside any
	theme    *Theme
	widgets  []Widget
	painters []Painter
	control  control
	scroll   *ScrollView // nil unless it scrolls
	bar      *barGrip

	solid            bool // it takes the pointer
	paused           bool // it takes no input
	paneled, flowSet bool // it has a Panel; it has a Row, Column or Grid
	padded           bool // a component has set its padding
	framed           bool // it is a popup that is drawn as a panel
	rect, clip       pixel.Rect
}

func (n *node) reset() {
	*n = node{Node: layout.Node{Children: n.Children[:0]}, kids: n.kids[:0], widgets: n.widgets[:0], painters: n.painters[:0]}
}

func (n *node) adopt(kid *node) {
	kid.parent = n
	n.kids, n.Children = append(n.kids, kid), append(n.Children, &kid.Node)
}

// Measure implements layout.Content.
func (n *node) Measure(a layout.Axis) (natural, least float64) {
	for _, w := range n.widgets {
		own, ownLeast := w.measure(n, a)
		natural, least = max(natural, own), max(least, ownLeast)
	}
	return natural, least
}

// settle turns the solved layout into whole pixels with y up.
func (n *node) settle(height float64, clip pixel.Rect) {
	x, top := n.Pos[layout.X], height-n.Pos[layout.Y]
	n.rect = pixel.R(math.Round(x), math.Round(top-n.Len[layout.Y]), math.Round(x+n.Len[layout.X]), math.Round(top))
	if n.Spills && n.Reach[layout.Y] > 0 {
		n.window.spill(n)
	}
	if n.clip = clip; n.scroll != nil {
		clip = clip.Intersect(n.rect)
	}
	for _, kid := range n.kids {
		kid.settle(height, clip)
	}
}

func (n *node) visible() pixel.Rect { return n.rect.Intersect(n.clip) }

func (n *node) contains(p pixel.Vec) bool { return inside(n.rect, p) && inside(n.clip, p) }

// hit returns the topmost solid node of n's tree at a point, or nil.
func (n *node) hit(p pixel.Vec) *node {
	if n.paused {
		return nil
	}
	if n.scroll != nil {
		if !n.contains(p) {
			return nil
		}
		if _, onBar := n.barAt(p); onBar {
			return n
		}
	}
	for _, kid := range slices.Backward(n.kids) {
		if found := kid.hit(p); found != nil {
			return found
		}
	}
	if n.solid && n.contains(p) {
		return n
	}
	return nil
}

// operated returns the nearest node on or above n that has a control, or nil. n may be nil.
func (n *node) operated() *node {
	for n != nil && n.control == nil {
		n = n.parent
	}
	return n
}

// scroller returns the nearest node above n that scrolls, or nil.
func (n *node) scroller() *node {
	for n = n.parent; n != nil && n.scroll == nil; {
		n = n.parent
	}
	return n
}

func (n *node) clickPoint() (pixel.Vec, bool) {
	r := n.visible()
	if r.Area() == 0 {
		return pixel.Vec{}, false
	}
	corners := shrunk(r, 4).Vertices()
	for _, p := range append([]pixel.Vec{r.Center()}, corners[:]...) {
		if found := n.hit(p); found == nil || found.operated() == n.operated() {
			return p, true
		}
	}
	return r.Center(), true
}

func (n *node) reveal() {
	r := n.rect
	for view := n.scroller(); view != nil; view = view.scroller() {
		frame := shrunk(view.rect, view.Padding+view.Flow.Inset)
		moved := view.scrollBy(pixel.V(
			min(max(r.Max.X-frame.Max.X, 0), r.Min.X-frame.Min.X),
			min(max(frame.Min.Y-r.Min.Y, 0), frame.Max.Y-r.Max.Y)))
		r = r.Moved(pixel.V(-moved.X, moved.Y))
	}
}

// inside leaves out r's top and right edges, so that an empty rectangle holds nothing and neighbours share no point.
func inside(r pixel.Rect, p pixel.Vec) bool {
	return r.Min.X <= p.X && p.X < r.Max.X && r.Min.Y <= p.Y && p.Y < r.Max.Y
}

// shrunk moves each side of r inwards, as far as the centre.
func shrunk(r pixel.Rect, by float64) pixel.Rect {
	step := pixel.V(min(by, r.W()/2), min(by, r.H()/2))
	return pixel.Rect{Min: r.Min.Add(step), Max: r.Max.Sub(step)}
}

// clamp takes NaN for low.
func clamp(x, low, high float64) float64 {
	if !(x > low) {
		return low
	}
	return max(min(x, high), low)
}
