package ui

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ui/internal/layout"
)

// focusGraph says where each of the four directions leads from each control of a scope.
//
// A direction leads to the nearest control that way, and up and down go round at the ends. That alone can leave a control
// out of reach: behind a slider, which takes left and right for itself, or where boxes overlap. So wherever a control has no
// way to the next in tree order, one of its directions is made to lead there. Every control then reaches every other.
//
// For that to hold while the player moves, the graph does not depend on how far any view is scrolled. Scrolling only picks
// the control at which a move enters a view.
type focusGraph struct {
	vertices []vertex // in tree order
}

// direction counts from IntentLeft.
type direction = int

const directions = 4

func directionOf(intent Intent) direction { return direction(intent - IntentLeft) }

type vertex struct {
	node *node
	view *node // the innermost that scrolls around it, or nil
	// inner is its box with nothing scrolled, and outer that box with each view's content squeezed into the view. Both are
	// turned by facingRight for each direction.
	inner, outer [directions]pixel.Rect
	sideways     bool // it may take left and right for itself
	edges        [directions]edge
}

type edge struct {
	to     int  // the index of a vertex, or -1
	atEnd  bool // no control lies that way
	forced bool // it was changed, to bring a control within reach
}

// neighbor returns the control that a direction leads to from n, or nil, and whether n is the last that way.
func (s *surface) neighbor(scope *WindowSystem, n *node, intent Intent) (to *node, atEnd bool) {
	g, from := &focusGraph{}, 0
	for _, other := range s.controls {
		if other == n {
			from = len(g.vertices)
		} else if !other.takesFocus(scope) {
			continue
		}
		g.vertices = append(g.vertices, newVertex(other))
	}
	d, v := directionOf(intent), &g.vertices[from]
	g.link(from)
	// The whole graph takes quadratic time. A control that leads straight to the next keeps its edges, and has no need of it.
	whole := !g.leadsTo(from, g.next(from))
	if whole {
		g.connect()
	}
	e := v.edges[d]
	if e.to < 0 {
		return nil, true
	}
	if view := g.vertices[e.to].view; view != v.view && !e.atEnd && !e.forced {
		// Land on what is in sight, if the graph's own target can be reached from there without leaving the view.
		seen := g.nearest(from, d, true)
		if seen >= 0 && seen != e.to && g.vertices[seen].view == view {
			if !whole {
				g.connect()
			}
			if g.reaches(seen, e.to, true) {
				e.to = seen
			}
		}
	}
	return g.vertices[e.to].node, e.atEnd
}

func newVertex(n *node) vertex {
	_, slider := n.control.(*SliderSystem)
	handled := slices.ContainsFunc(handlersOf(n.control), func(h ControlHandler) bool {
		_, drags := h.(*DraggableSystem)
		return !drags
	})
	v := vertex{node: n, view: n.scrollParent(), sideways: slider || handled}
	inner := n.unscrolledRect()
	outer := inner
	for view := v.view; view != nil; view = view.scrollParent() {
		if view.list != nil { // Its rows are never out of sight.
			continue
		}
		box := view.unscrolledRect()
		share := func(a layout.Axis) float64 { return max(view.Len[a], 1) / (max(view.Len[a], 1) + view.MaxOffset[a]) }
		squeeze := pixel.IM.ScaledXY(pixel.V(box.Min.X, box.Max.Y), pixel.V(share(layout.X), share(layout.Y)))
		outer = pixel.Rect{Min: squeeze.Project(outer.Min), Max: squeeze.Project(outer.Max)}
	}
	for d := range directions {
		v.inner[d], v.outer[d] = facingRight(inner, d), facingRight(outer, d)
	}
	return v
}

// unscrolledRect returns where n's box would be if no view above it were scrolled.
func (n *node) unscrolledRect() pixel.Rect {
	if n.scrollParent() == nil {
		return n.rect
	}
	x, top := n.Pos[layout.X], n.surface.screen.Len[layout.Y]-n.Pos[layout.Y]
	for view := n.scrollParent(); view != nil; view = view.scrollParent() {
		if view.list == nil {
			x, top = x+view.Offset[layout.X], top-view.Offset[layout.Y]
		}
	}
	round := func(x float64) float64 { return math.Round(x + 1e-6) } // so that the sum's rounding error never shows
	return pixel.R(round(x), round(top-n.Len[layout.Y]), round(x+n.Len[layout.X]), round(top))
}

func (g *focusGraph) next(i int) int { return (i + 1) % len(g.vertices) }

// link sets a vertex's edges by where the controls lie.
func (g *focusGraph) link(i int) {
	for d := range directions {
		e := edge{to: g.nearest(i, d, false)}
		e.atEnd = e.to < 0
		if e.atEnd && d == directionOf(IntentUp) {
			e.to = len(g.vertices) - 1
		} else if e.atEnd && d == directionOf(IntentDown) {
			e.to = 0
		}
		g.vertices[i].edges[d] = e
	}
}

// nearest returns the control nearest to another in a direction, or -1. It leaves that one's view only if it must. With
// inSight, it goes by what the screen shows now.
func (g *focusGraph) nearest(i int, d direction, inSight bool) int {
	v, best, least := &g.vertices[i], -1, math.Inf(1)
	for j := range g.vertices {
		other := &g.vertices[j]
		var cost float64
		switch {
		case j == i, inSight && other.node.visible().Area() == 0:
			continue
		case inSight:
			cost = distance(facingRight(v.node.rect, d), facingRight(other.node.visible(), d))
		case other.view == v.view:
			cost = distance(v.inner[d], other.inner[d])
		default:
			cost = distance(v.outer[d], other.outer[d])
		}
		if cost < least && other.view != v.view && !other.node.isIn(v.view) {
			const leaving = 1e9
			cost += leaving
		}
		if cost < least {
			best, least = j, cost
		}
	}
	return best
}

// isIn reports whether a view is above n. Everything is in the nil view.
func (n *node) isIn(view *node) bool {
	for n != nil && n != view {
		n = n.parent
	}
	return n == view
}

// passes reports whether a direction is sure to move the focus on from v.
func (v *vertex) passes(d direction) bool { return !v.sideways || d >= directionOf(IntentUp) }

func (g *focusGraph) leadsTo(i, j int) bool {
	v := &g.vertices[i]
	for d, e := range v.edges {
		if e.to == j && v.passes(d) {
			return true
		}
	}
	return i == j
}

// connect links all the vertices, and then changes edges until each reaches the next. It ends, because a vertex that has
// been changed leads straight to the next, and is never changed again.
func (g *focusGraph) connect() {
	for i := range g.vertices {
		g.link(i)
	}
	for changed := true; changed; {
		changed = false
		for i := range g.vertices {
			if j := g.next(i); !g.leadsTo(i, j) && !g.reaches(i, j, false) {
				e := &g.vertices[i].edges[g.directionTo(i, j)]
				e.to, e.forced, changed = j, true, true
			}
		}
	}
}

// directionTo returns a direction that passes from one vertex and in which another lies, or else down.
func (g *focusGraph) directionTo(i, j int) direction {
	from, to := &g.vertices[i], &g.vertices[j]
	for _, intent := range [...]Intent{IntentDown, IntentRight, IntentUp, IntentLeft} {
		if d := directionOf(intent); from.passes(d) && !math.IsInf(distance(from.outer[d], to.outer[d]), 1) {
			return d
		}
	}
	return directionOf(IntentDown)
}

// reaches reports whether some moves lead from one vertex to another: with sameView, moves that all stay in the first's view.
func (g *focusGraph) reaches(from, to int, sameView bool) bool {
	seen := map[int]bool{from: true}
	for queue := []int{from}; len(queue) > 0 && !seen[to]; queue = queue[1:] {
		v := &g.vertices[queue[0]]
		for d, e := range v.edges {
			if e.to >= 0 && !seen[e.to] && v.passes(d) && (!sameView || g.vertices[e.to].view == v.view) {
				seen[e.to], queue = true, append(queue, e.to)
			}
		}
	}
	return seen[to]
}

// facingRight turns r so that a direction points right.
func facingRight(r pixel.Rect, d direction) pixel.Rect {
	intent := IntentLeft + Intent(d)
	if intent == IntentUp || intent == IntentDown {
		r = pixel.R(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
	}
	if intent == IntentLeft || intent == IntentDown {
		r.Min.X, r.Max.X = -r.Max.X, -r.Min.X
	}
	return r
}

// distance is infinite unless to lies right of from, and counts a step aside for more than one ahead.
func distance(from, to pixel.Rect) float64 {
	if to.Min.X < from.Center().X || to.Center().X < from.Max.X {
		return math.Inf(1)
	}
	aside := max(to.Min.Y-from.Max.Y, from.Min.Y-to.Max.Y, 0)
	return max(to.Min.X-from.Max.X, 0) + 2*aside + math.Abs(to.Center().Y-from.Center().Y)/1000
}
