package paths

import (
	"image"

	"github.com/faiface/pixel"
)

// Route leads any number of walkers of one grid to one target. The zero Route is ready for Aim.
type Route struct {
	field   field
	version uint64 // of the grid, when field was started
	target  pixel.Vec
	end     pixel.Vec // the target, or the nearest place to it where the walker fits
	open    bool      // there are no obstacles at all
	hasGoal bool

	pockets []*field // closed places in which somebody has asked, and then one to spare
	closed  int      // how many of those there are
}

// aim is where to head from a node: so many nodes along x and y, or one of the marks below. It is 0 until it is needed.
type aim uint8

const (
	straight aim = 0xfe // at the target
	near     aim = 0xff // the target is near enough to look whether it is in sight

	lookAhead = 3
	// The goal is every so many nodes, where the target is in sight from there. So a target that moves costs few searches.
	goalStride = 4
)

// Aim points the route at a target, in a grid that is up to date.
func (r *Route) Aim(g *Grid, target pixel.Vec) {
	r.target, r.end, r.open = target, target, g.nodes.Empty()
	if r.open {
		return
	}
	goal, ok := r.findGoal(g, goalStride)
	if ok && (!r.hasGoal || g != r.field.grid || g.version != r.version || goal != r.field.goal) {
		r.field.start(g, goal, nil)
		r.version, r.closed = g.version, 0
	}
	r.hasGoal = ok
}

func (r *Route) findGoal(g *Grid, stride int) (image.Point, bool) {
	node, fits, ok := g.entry(r.target)
	if !fits {
		r.end = g.place(node)
	}
	round := image.Pt(node.X+stride/2, node.Y+stride/2)
	round = image.Pt(round.X&^(stride-1), round.Y&^(stride-1))
	if ok && g.exitsOf(round) != 0 && g.isClear(g.walker, g.place(round), r.end) {
		return round, true
	}
	return node, ok
}

// End returns where walkers come to rest: the target, or the nearest place to it where they fit.
func (r *Route) End() pixel.Vec { return r.end }

// Next returns the point that a walker should head for, or false if there is no way. final says that it is [Route.End].
func (r *Route) Next(from pixel.Vec) (next pixel.Vec, final, ok bool) {
	if r.open {
		return r.end, true, true
	}
	if !r.hasGoal {
		return next, false, false
	}
	f, g := &r.field, r.field.grid
	node, ok := r.nodeFor(from)
	if !ok {
		return next, false, false
	}
	a := &f.pageAt(node).aims[indexOf(node)]
	if *a == 0 {
		if !r.settle(node) {
			return next, false, false
		}
		*a = r.aimFrom(node)
	}
	switch {
	case *a == straight || *a == near && (node == f.goal || g.isClear(g.walker, from, r.end)):
		return r.end, true, true
	case *a == near:
		return g.place(f.downhill(node)), false, true
	}
	return g.place(node.Add(image.Pt(int(*a&7)-lookAhead, int(*a>>3&7)-lookAhead))), false, true
}

// Sees reports whether no wall lies between a point and [Route.End].
func (r *Route) Sees(from pixel.Vec) bool {
	return r.open || r.field.grid.isClear(Walker{}, from, r.end)
}

// nodeFor returns the node that speaks for a walker's place. Outside the field all is open, and the nearest node within does.
func (r *Route) nodeFor(from pixel.Vec) (image.Point, bool) {
	f, g := &r.field, r.field.grid
	node := g.nearest(from)
	if !node.In(f.nodes) {
		return image.Pt(min(max(node.X, f.nodes.Min.X), f.nodes.Max.X-1), min(max(node.Y, f.nodes.Min.Y), f.nodes.Max.Y-1)), true
	}
	// Two places that the walker fits in have no wall between them if they are less than its width apart.
	width := 2 * min(g.walker.Half.X, g.walker.Half.Y)
	if exits := f.pageAt(node).exits[indexOf(node)]; exits == allExits || exits != 0 && g.spacing.X+g.spacing.Y <= 2*width {
		return node, true
	}
	least, found := width*width, node
	for _, step := range &directions {
		other := node.Add(step)
		if way := from.To(g.place(other)); way.Dot(way) < least && f.pageAt(other).exits[indexOf(other)] != 0 {
			least, found = way.Dot(way), other
		}
	}
	if found != node && f.pageAt(node).exits[indexOf(node)] == 0 {
		return found, true
	}
	node, _, ok := g.entry(from)
	return node, ok
}

// settle reports whether there is a way from a node. In a large world the search from the goal would take long to find that a
// walker is shut in, so a smaller one from the walker takes turns with it.
func (r *Route) settle(node image.Point) bool {
	const firstEffort = 1 << 14
	f := &r.field
	if f.known(node) != 0 {
		return true
	}
	for _, pocket := range r.pockets[:r.closed] {
		if p := pocket.byChunk[chunkOf(node)]; p != nil && p.distance[indexOf(node)] != 0 {
			return false
		}
	}
	for effort := firstEffort; !f.spread(node, effort); effort *= 2 {
		if f.isOver() {
			return false
		}
		if r.closed == len(r.pockets) {
			r.pockets = append(r.pockets, &field{})
		}
		pocket := r.pockets[r.closed]
		if effort == firstEffort {
			pocket.start(f.grid, node, nil)
			pocket.nodes = f.nodes
		}
		if !pocket.spread(f.goal, effort/8) && pocket.queued == 0 && pocket.pageAt(f.goal).distance[indexOf(f.goal)] == 0 {
			r.closed++
			return false
		}
	}
	return true
}

// aimFrom decides where to head from a settled node.
func (r *Route) aimFrom(node image.Point) aim {
	f, g := &r.field, r.field.grid
	distance := f.known(node) - 1
	if distance <= (goalStride+1)*g.weights[1] {
		return near
	}
	isRoomy := func(node image.Point) bool { return f.pageAt(node).exits[indexOf(node)] == allExits }
	isDirect := func(node image.Point) bool { return f.known(node) == 1+g.between(node, f.goal) }
	// The straight line runs between a slanting step and one along an axis. If nothing lengthens the way after either, it is taken.
	way := f.goal.Sub(node)
	slant, along := image.Pt(sign(way.X), sign(way.Y)), image.Pt(sign(way.X), 0)
	if way.Y*slant.Y > way.X*slant.X {
		along = image.Pt(0, slant.Y)
	}
	if isRoomy(node) && isDirect(node) && isDirect(node.Add(slant)) && isDirect(node.Add(along)) {
		return straight
	}
	ahead := f.downhill(node)
	for steps := 1; steps < lookAhead && isRoomy(node) && isRoomy(ahead); steps++ {
		ahead = f.downhill(ahead)
	}
	step := ahead.Sub(node)
	return 1<<6 | aim(step.Y+lookAhead)<<3 | aim(step.X+lookAhead)
}

func sign(n int) int { return min(max(n, -1), 1) }

// Path returns the corners of a short way, with both its ends, or false if there is none. It leaves the route to be aimed anew.
func (r *Route) Path(g *Grid, from, to pixel.Vec) ([]pixel.Vec, bool) {
	r.target, r.end, r.hasGoal, r.closed = to, to, false, 0
	first, fits, startOK := g.entry(from)
	if fits && g.isClear(g.walker, from, to) {
		return []pixel.Vec{from, to}, true
	}
	goal, ok := r.findGoal(g, 1)
	if !ok || !startOK {
		return nil, false
	}
	r.field.start(g, goal, &first)
	r.field.nodes = r.field.nodes.Union(image.Rectangle{first, first}.Inset(-2))
	if !r.settle(first) {
		return nil, false
	}
	points := []pixel.Vec{g.place(first)}
	for node := first; node != goal; {
		node = r.field.downhill(node)
		points = append(points, g.place(node))
	}
	points = append(points, r.end)
	if !fits {
		return append([]pixel.Vec{from}, g.pulledTight(points[0], points[1:])...), true
	}
	return g.pulledTight(from, points), true
}

// pulledTight returns from, and those of the points that cannot be left out. Each of them is in sight of the one before.
func (g *Grid) pulledTight(from pixel.Vec, points []pixel.Vec) []pixel.Vec {
	corners := []pixel.Vec{from}
	for len(points) > 0 {
		seen := 0
		for leap := 1; leap > 0; { // Leaps double while they stay in sight, and then halve.
			if seen+leap < len(points) && g.isClear(g.walker, from, points[seen+leap]) {
				seen, leap = seen+leap, 2*leap
			} else {
				leap /= 2
			}
		}
		if points[seen] != from {
			from = points[seen]
			corners = append(corners, from)
		}
		points = points[seen+1:]
	}
	return corners
}
