// Package layout sizes and places a tree of boxes. It settles all widths before any height, so that wrapped text is
// measured once. x grows to the right and y downwards.
package layout

// Axis indexes a [Pair].
type Axis int

// The axes.
const (
	X Axis = iota
	Y
)

// Pair is a length or position on each axis.
type Pair [2]float64

// Content is what a node shows apart from its children.
type Content interface {
	// Measure returns the length that the content would like, and the least that it can do with.
	// For Y, the node's width is final.
	Measure(a Axis) (natural, least float64)
}

// Anchor takes a node out of its parent's flow.
type Anchor struct {
	Set     bool
	At      Pair // the share of the free space that lies before the node
	Stretch [2]bool
	Offset  Pair
	Margin  float64
}

// Node is a box. The zero Node is an empty column as large as its children.
type Node struct {
	Children []*Node
	Content  Content
	Flow     Flow
	Anchor   Anchor
	Padding  float64
	Fixed    Pair // 0 fits the content
	Min      Pair
	MaxWidth float64 // 0 is no limit
	SoftMax  bool    // MaxWidth gives way to content that cannot shrink to fit it
	Grow     float64 // its weight in sharing a row's or column's free space

	Scrolls           [2]bool
	ScrollsOnOverflow bool // it scrolls, but only as far as its flow cannot shrink to fit
	Gutter            Pair // kept free for scroll bars
	Offset            Pair // how far it is scrolled; Solve clamps it

	// Solve sets the rest.
	Pos, Len  Pair
	MaxOffset Pair // the largest Offset

	natural, least   Pair
	inner            Pair    // what the children ask for
	rigidFlow, rigid float64 // the widths below which a box would stick out of its flow, and of itself
	leastFlow        float64 // on the axis that is being solved
	columns          int
	sized            bool
}

// Solve lays out the tree of n, which gets the given size.
func (n *Node) Solve(size Pair) {
	for _, a := range [...]Axis{X, Y} {
		n.measure(a)
		n.Pos[a], n.Len[a] = 0, size[a]
		n.arrange(a)
	}
}

func (n *Node) measure(a Axis) {
	for _, c := range n.Children {
		c.measure(a)
	}
	natural, least := n.measureFlow(a)
	n.leastFlow = least + 2*n.Flow.Inset
	for _, c := range n.Children {
		if c.Anchor.Set {
			natural, least = max(natural, c.natural[a]+2*c.Anchor.Margin), max(least, c.least[a]+2*c.Anchor.Margin)
		}
	}
	n.inner[a] = natural
	if a == X {
		n.measureRigid()
	}
	frame := 2*n.Padding + n.Gutter[a]
	natural, least = natural+frame, least+frame
	if n.Content != nil {
		own, ownLeast := n.Content.Measure(a)
		natural, least = max(natural, own), max(least, ownLeast)
	}
	natural = max(natural, n.Min[a])
	if n.Fixed[a] > 0 {
		natural, least = n.Fixed[a], n.Fixed[a]
	}
	const leastViewport = 48
	if n.Scrolls[a] {
		least = leastViewport
	}
	if a == X && n.SoftMax {
		n.MaxWidth = max(n.MaxWidth, least)
	}
	n.natural[a] = n.limit(a, natural)
	n.least[a] = min(least, n.natural[a])
}

// measureRigid differs from the least width in that a column or a grid squeezes a child of any width to fit, while a row
// never makes one narrower than its least.
func (n *Node) measureRigid() {
	width := 0.0
	for i, c := range n.inFlow() {
		if n.Flow.Kind == Row {
			width += c.least[X] + n.Flow.Gap*float64(min(i, 1))
		} else {
			width = max(width, min(c.rigid, c.natural[X]))
		}
	}
	if n.Flow.Kind == Grid && n.Flow.Columns > 0 && width > 0 {
		width = float64(n.Flow.Columns)*(width+n.Flow.Gap) - n.Flow.Gap
	}
	n.rigidFlow, n.rigid = 0, 0
	if width > 0 && !n.Scrolls[X] {
		n.rigidFlow = width + 2*n.Flow.Inset
		n.rigid = n.rigidFlow + 2*n.Padding + n.Gutter[X]
	}
}

func (n *Node) limit(a Axis, length float64) float64 {
	if a == X && n.MaxWidth > 0 {
		return min(length, n.MaxWidth)
	}
	return length
}

// fit returns n's length in a space, which it fills if asked to and its own length is not fixed.
func (n *Node) fit(a Axis, space float64, stretch bool) float64 {
	if stretch && n.Fixed[a] <= 0 {
		return max(n.limit(a, space), 0)
	}
	return max(min(n.natural[a], space), 0)
}

func (n *Node) arrange(a Axis) {
	if len(n.Children) == 0 {
		n.Offset[a] = 0
		return
	}
	start, space := n.Pos[a]+n.Padding, max(n.Len[a]-2*n.Padding-n.Gutter[a], 0)
	n.MaxOffset[a] = 0
	if n.Scrolls[a] {
		n.MaxOffset[a] = max(n.inner[a]-space, 0)
	} else if overflow := (Pair{n.rigidFlow, n.leastFlow})[a] - space; n.ScrollsOnOverflow && overflow >= 1 {
		n.MaxOffset[a] = overflow
	}
	if !(n.Offset[a] > 0) {
		n.Offset[a] = 0
	}
	n.Offset[a] = min(n.Offset[a], n.MaxOffset[a])
	start, space = start-n.Offset[a], space+n.MaxOffset[a]
	n.arrangeFlow(a, start+n.Flow.Inset, max(space-2*n.Flow.Inset, 0))
	for _, c := range n.Children {
		if anchor := &c.Anchor; anchor.Set {
			room := space - 2*anchor.Margin
			c.Len[a] = c.fit(a, room, anchor.Stretch[a])
			c.Pos[a] = start + anchor.Margin + (room-c.Len[a])*anchor.At[a] + anchor.Offset[a]
		}
		c.arrange(a)
	}
}
