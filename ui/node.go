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
	surface    *surface
	parent     *node
	childNodes []*node
	window     *WindowSystem // that it is in or is; nil outside any
	theme      *Theme
	widgets    []Widget
	painters   []Painter
	control    control
	scroll     *ScrollView // nil unless it scrolls
	bar        *barDrag
	list       *ListViewSystem
	follow     *FollowSystem
	tooltip    *TooltipSystem
	hover      *HoverSystem

	solid             bool // it takes the pointer
	paused            bool // it takes no input
	hasPanel, hasFlow bool // it has a Panel; it has a Row, Column or Grid
	hasPadding        bool // a component has set its padding
	hasFrame          bool // it is a popup that is drawn as a panel
	rect, clip        pixel.Rect
}

func (n *node) reset() {
	*n = node{Node: layout.Node{Children: n.Children[:0]}, childNodes: n.childNodes[:0], widgets: n.widgets[:0], painters: n.painters[:0]}
}

func (n *node) addChild(child *node) {
	child.parent = n
	n.childNodes, n.Children = append(n.childNodes, child), append(n.Children, &child.Node)
}

// Measure implements layout.Content.
func (n *node) Measure(a layout.Axis) (natural, least float64) {
	for _, w := range n.widgets {
		own, ownLeast := w.measure(n, a)
		natural, least = max(natural, own), max(least, ownLeast)
	}
	return natural, least
}

// roundToPixels turns the solved layout into whole pixels with y up.
// origin is where the layout's own origin, at the top left, lies on the screen.
func (n *node) roundToPixels(origin pixel.Vec, clip pixel.Rect) {
	if hasExtras && n.follow != nil {
		origin = n.follow.originFor(n)
	}
	if hasExtras && n.list != nil {
		n.list.setRange(n)
	}
	x, top := origin.X+n.Pos[layout.X], origin.Y-n.Pos[layout.Y]
	n.rect = pixel.R(math.Round(x), math.Round(top-n.Len[layout.Y]), math.Round(x+n.Len[layout.X]), math.Round(top))
	if n.ScrollsOnOverflow && n.MaxOffset != (layout.Pair{}) {
		n.window.makeScrollable(n)
	}
	n.clip = clip
	if n.scroll != nil {
		clip = clip.Intersect(n.rect)
	}
	for _, child := range n.childNodes {
		child.roundToPixels(origin, clip)
	}
}

func (n *node) visible() pixel.Rect { return n.rect.Intersect(n.clip) }

func (n *node) contains(p pixel.Vec) bool { return inside(n.rect, p) && inside(n.clip, p) }

// hit returns the topmost solid node of n's tree at a point, or nil.
func (n *node) hit(p pixel.Vec) *node { return n.hitAmong(p, func(n *node) bool { return n.solid }) }

// hitAmong is hit for the nodes that count.
func (n *node) hitAmong(p pixel.Vec, counts func(*node) bool) *node {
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
	for _, child := range slices.Backward(n.childNodes) {
		if found := child.hitAmong(p, counts); found != nil {
			return found
		}
	}
	if counts(n) && n.contains(p) {
		return n
	}
	return nil
}

// nearestControl returns the nearest node on or above n that has a control, or nil. n may be nil.
func (n *node) nearestControl() *node {
	for n != nil && n.control == nil {
		n = n.parent
	}
	return n
}

// scrollParent returns the nearest node above n that scrolls, or nil.
func (n *node) scrollParent() *node {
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
		if found := n.hit(p); found == nil || found.nearestControl() == n.nearestControl() {
			return p, true
		}
	}
	return r.Center(), true
}

func (n *node) reveal() {
	r := n.rect
	for view := n.scrollParent(); view != nil; view = view.scrollParent() {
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
