package layout

import "iter"

// Kind is the way in which a node places the children that have no anchor.
type Kind uint8

// The kinds of flow.
const (
	Column Kind = iota
	Row
	Grid
)

// Align places children along one axis.
type Align uint8

// The alignments.
const (
	Stretch Align = iota // along a flow, it spreads the free space between the children
	Start
	Center
	End
	Block // across a flow: all as large as the largest, and centred
)

func (a Align) share() float64 {
	switch a {
	case Center, Block:
		return 0.5
	case End:
		return 1
	default:
		return 0
	}
}

// Flow says how a node places the children that have no anchor.
type Flow struct {
	Kind          Kind
	Gap           float64
	Inset         float64 // like padding, but not for anchored children
	Across, Along Align
	Columns       int     // of a grid; 0 is as many as fit
	CellWidth     float64 // the least width of a grid's cell; 0 is the widest child's
}

func (n *Node) inFlow() iter.Seq2[int, *Node] {
	return func(yield func(int, *Node) bool) {
		i := 0
		for _, c := range n.Children {
			if c.Anchor.Set {
				continue
			}
			if !yield(i, c) {
				return
			}
			i++
		}
	}
}

func (n *Node) runsAlong(a Axis) bool { return (n.Flow.Kind == Row) == (a == X) }

func (n *Node) measureFlow(a Axis) (natural, least float64) {
	if n.Flow.Kind == Grid {
		return n.measureGrid(a)
	}
	for i, c := range n.inFlow() {
		if !n.runsAlong(a) {
			natural, least = max(natural, c.natural[a]), max(least, c.least[a])
			continue
		}
		gap := n.Flow.Gap * float64(min(i, 1))
		natural, least = natural+gap+c.natural[a], least+gap+c.least[a]
	}
	return natural, least
}

func (n *Node) arrangeFlow(a Axis, start, space float64) {
	switch {
	case n.Flow.Kind == Grid:
		n.arrangeGrid(a, start, space)
	case n.runsAlong(a):
		n.arrangeAlong(a, start, space)
	default:
		across, room := n.Flow.Across, space
		if across == Block {
			widest, _ := n.measureFlow(a)
			room = min(widest, space)
		}
		for _, c := range n.inFlow() {
			c.Len[a] = c.fit(a, room, across == Stretch || across == Block)
			c.Pos[a] = start + (space-c.Len[a])*across.share()
		}
	}
}

func (n *Node) arrangeAlong(a Axis, start, space float64) {
	free, slack, weight, gaps := space, 0.0, 0.0, -1.0
	for _, c := range n.inFlow() {
		gaps++
		c.sized = c.Grow <= 0 || c.Fixed[a] > 0
		if c.sized {
			c.Len[a] = c.natural[a]
			slack += c.natural[a] - c.least[a]
		} else {
			c.Len[a] = c.least[a]
			weight += c.Grow
		}
		free -= c.Len[a]
	}
	gap := n.Flow.Gap
	free -= gap * gaps
	switch {
	case free < 0 && slack > 0:
		share := min(-free/slack, 1)
		for _, c := range n.inFlow() {
			c.Len[a] -= (c.Len[a] - c.least[a]) * share
		}
		free = 0
	case free > 0 && weight > 0:
		free = n.grow(a, free, weight)
	}
	free = max(free, 0)
	start += free * n.Flow.Along.share()
	if n.Flow.Along == Stretch && gaps > 0 {
		gap += free / gaps
	}
	for _, c := range n.inFlow() {
		c.Pos[a] = start
		start += c.Len[a] + gap
	}
}

// grow sizes the unsettled children in proportion to their weights, each within its limits, and returns what is left over.
// Each round settles those that are held up or those that are held down, whichever are further from their shares.
// The conversions keep a fused multiply-add from finding a gap between a share and itself.
func (n *Node) grow(a Axis, free, weight float64) float64 {
	for _, c := range n.inFlow() {
		if !c.sized {
			free += c.Len[a]
		}
	}
	for again := true; again; {
		unit, excess := free/weight, 0.0
		for _, c := range n.inFlow() {
			if !c.sized {
				c.Len[a] = max(c.limit(a, unit*c.Grow), c.least[a])
				excess += c.Len[a] - float64(unit*c.Grow)
			}
		}
		again = false
		for _, c := range n.inFlow() {
			if !c.sized && (excess == 0 || (c.Len[a]-float64(unit*c.Grow))*excess > 0) {
				c.sized, again = true, true
				free, weight = free-c.Len[a], weight-c.Grow
			}
		}
	}
	return free
}

// WrapColumn moves the children that run past the end of a solved column into further columns beside it, while those fit.
func (n *Node) WrapColumn() {
	var shift Pair
	top, width := n.Pos[Y]+n.Flow.Inset, 0.0
	for i, c := range n.inFlow() {
		beside := shift[X] + width + n.Flow.Gap
		if i > 0 && c.Pos[Y]+shift[Y]+c.Len[Y] > n.Pos[Y]+n.Len[Y] && c.Pos[X]+beside+c.Len[X] <= n.Pos[X]+n.Len[X] {
			shift, width = Pair{beside, top - c.Pos[Y]}, 0
		}
		width = max(width, c.Len[X])
		if shift[X] > 0 {
			c.move(shift)
		}
	}
}

func (n *Node) move(by Pair) {
	n.Pos = Pair{n.Pos[X] + by[X], n.Pos[Y] + by[Y]}
	for _, c := range n.Children {
		c.move(by)
	}
}
