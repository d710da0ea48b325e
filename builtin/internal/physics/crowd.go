package physics

// Bodies that push each other.
//
// Each body with mass first makes its own step, against the walls alone. Then every two that might overlap get a push: a
// direction, and how far they must part along it. The pushes are solved together, a few rounds of each in turn (projected
// Gauss-Seidel). Since their directions are fixed for the tick, a round takes no root and no division, and suits any shape.
//
// Pushing alone would crush the middle of a pile, where the steps of thousands add up. So a body gives up its step towards one
// that it is already pressed into. The depth of overlaps is then bounded in a pile of any size, and the pile comes to rest.
//
// Invariants:
//   - Nothing here lasts from one tick to the next, and the order of the pushes follows from the bodies' order and places. So a
//     restored game goes on exactly.
//   - The result is only how far each body should go. The caller slides it there along the walls, so none enters a wall.
//   - A body yields to another only if its mask selects that one.

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

const (
	// Each push is solved in so many rounds. A small crowd can afford more, which makes a row of crates stiff.
	fewestRounds, mostRounds, roundsBudget = 4, 64, 16384
	// restingDepth is the overlap that is left in peace, in pixels. It keeps bodies that push in contact.
	restingDepth = 0.02
	// jamDepth is the further overlap at which a body has given up all of its step, as a share of that step. With much less
	// than half, bodies would give up too much in one tick and too little in the next.
	jamDepth = 0.6
	// stillStep is the share of its step below which a body that is pressed stays where it is.
	stillStep = 0.05
	// turningBack is how many times that it takes to move a body back the way it came, which keeps it from trembling.
	turningBack = 8
	// mostNeighbours bounds the pushes of one body with each row of cells.
	mostNeighbours = 48
)

// Crowd solves the pushes among bodies with mass. The zero Crowd is ready for Reset.
type Crowd struct {
	space   *Space
	members []Member
	bodies  []crowdBody // by member
	shifts  []pixel.Vec // likewise: how far each goes in this tick, as far as that is solved
	rooms   []pixel.Rect
	finder  pairFinder

	noVelocity pixel.Vec // of the members that are still

	found  []push // between two bodies that are away from walls, in the order in which they were found
	free   []push // the same, in the order of solving
	walled []push // the others

	square []push       // those between boxes, once more
	limits []pixel.Rect // by member, for stiffenRows
}

// Member is a body as it joins a crowd.
type Member struct {
	Slot        int
	Step        pixel.Vec // its own move in this tick
	InverseMass float64   // 0 for one that stays where it is
	Bounce      float64
	Velocity    *pixel.Vec
	Squeezed    *pixel.Vec // its last move while it was pressed; state of the game

	placed  bool    // its collider has been placed at the end of Step already
	groundY float64 // the least y of a normal that is ground to it; 0 if it has no gravity
	settles float64 // as in Body
	bounced bool    // off another member, in this tick
}

// crowdBody is what the search for pushes reads of a member.
type crowdBody struct {
	start       pixel.Vec // of its centre
	radius      float64   // 0 unless it is a circle
	width       float64   // the shorter side of its bounds
	reach       float64   // how far it is likely to go
	perJam      float64   // one over the overlap at which it has given up all of its step
	still       float64   // the move below which it stays where it is, if it is pressed
	inverseMass float64
	givenUp     pixel.Vec // of its step
	room        int32     // the index in rooms of the shifts that the walls allow it, or -1
	pressed     bool      // it overlaps another, or has had to give way
	scattered   bool      // it is leaving a heap, and takes part in no push
	special     bool      // it is fast, has gravity, bounces or is no circle
}

// push keeps a on the side of b that normal points to.
type push struct {
	a, b   int32
	normal pixel.Vec
	need   float64 // the least that a's shift less b's may be along normal
	share  float64 // of a correction that falls to a; the rest falls to b
	total  float64 // of the corrections so far
}

// Reset empties the crowd.
func (c *Crowd) Reset(s *Space) {
	c.space, c.members, c.bodies, c.shifts, c.rooms = s, c.members[:0], c.bodies[:0], c.shifts[:0], c.rooms[:0]
}

// margin returns how far a body of some width is likely to be pushed in a tick.
func margin(width float64) float64 { return width / 16 }

// JoinInTheOpen adds a body that has not moved yet, if nothing but the crowd is near its step. It reports whether it has.
func (c *Crowd) JoinInTheOpen(member *Member) bool {
	p := &c.space.proxies[member.Slot]
	size := p.shape.Bounds.Size()
	if math.Abs(member.Step.X) > size.X || math.Abs(member.Step.Y) > size.Y {
		return false
	}
	box := geom.Grown(geom.Stretched(p.shape.Bounds, member.Step), openMargin(size)+2*touchReach)
	m := Move{space: c.space, class: p.class}
	m.body.Solid = member.Slot
	for _, t := range c.space.terrains {
		if m.mayMeetMap(t, &box) {
			return false
		}
	}
	if m.findColliders(&box, func(int, *Class) bool { return true }) {
		return false
	}
	c.add(member, -1)
	return true
}

// JoinStill adds a body that neither moves nor yields in this tick.
func (c *Crowd) JoinStill(slot int) { c.add(&Member{Slot: slot, Velocity: &c.noVelocity}, -1) }

// openMargin is how much room a body in the open has on every side of its step.
func openMargin(size pixel.Vec) float64 { return (size.X + size.Y) / 8 }

// JoinAfter adds a body whose move has been made, and whose collider has been placed at its end.
func (c *Crowd) JoinAfter(m *Move, member *Member) {
	member.Step, member.placed = m.Moved, true
	if m.body.Falls {
		member.groundY, member.settles = m.groundY, m.body.Settles
	}
	reach := openMargin(m.shape.Bounds.Size()) + math.Abs(m.Moved.X) + math.Abs(m.Moved.Y)
	room := func(x, y float64) float64 {
		hit := &m.space.moving.hit
		m.cast(pixel.V(x, y), reach, hit)
		if !hit.found || !hit.isMap() && m.pushes(hit.class) || x != 0 && member.standsOn(hit.Normal) { // It can be pushed up a slope.
			return math.Inf(1)
		}
		return hit.Distance
	}
	c.rooms = append(c.rooms, pixel.R(-room(-1, 0), -room(0, -1), room(1, 0), room(0, 1)).Moved(m.Moved))
	c.add(member, int32(len(c.rooms)-1))
}

func (c *Crowd) add(member *Member, room int32) {
	shape := &c.space.proxies[member.Slot].shape
	b := crowdBody{start: shape.Centre(), radius: shape.Radius(), width: shape.Bounds.W(), inverseMass: member.InverseMass, room: room}
	if height := shape.Bounds.H(); height < b.width {
		b.width = height
	}
	if member.placed {
		b.start = b.start.Sub(member.Step)
	}
	step := math.Sqrt(member.Step.Dot(member.Step))
	b.reach, b.special = step+margin(b.width), b.radius == 0 || member.groundY > 0 || member.Bounce > 0
	if step > b.width/4 {
		step, b.special = b.width/4, true
	}
	b.perJam, b.still = 1/(jamDepth*step+restingDepth), stillStep*step+restingDepth
	c.members, c.bodies, c.shifts = append(c.members, *member), append(c.bodies, b), append(c.shifts, member.Step)
}

// Solve works out where each member should go. It changes the velocities of those that bounce off or land on each other.
func (c *Crowd) Solve() {
	c.findPushes()
	for range min(max(roundsBudget/(1+len(c.free)+2*len(c.walled)), fewestRounds), mostRounds) {
		solveFree(c.free, c.shifts)
		c.solveWalled()
	}
	c.stiffenRows()
	c.finish(c.free)
	c.finish(c.walled)
	c.holdStill()
	if len(c.rooms) > 0 {
		c.slowFalls()
	}
}

// holdStill keeps the members that are pressed from making moves too small to matter.
func (c *Crowd) holdStill() {
	for i := range c.bodies {
		b, shift, last := &c.bodies[i], &c.shifts[i], c.members[i].Squeezed
		if !b.pressed || last == nil {
			continue
		}
		least := b.still
		if shift.Dot(*last) < 0 {
			least *= turningBack
		}
		if shift.Dot(*shift) < least*least {
			*shift = pixel.ZV
		} else {
			*last = *shift
		}
	}
}

// Shift returns how far the i'th member has yet to go, and whether it is sure that no wall is in the way.
func (c *Crowd) Shift(i int) (shift pixel.Vec, free bool) {
	m, shift := &c.members[i], c.shifts[i]
	if m.placed {
		return shift.Sub(m.Step), false
	}
	room := geom.Grown(geom.Stretched(pixel.Rect{}, m.Step), openMargin(c.space.proxies[m.Slot].shape.Bounds.Size()))
	return shift, room.Contains(shift)
}

func solveFree(pushes []push, shifts []pixel.Vec) {
	for i := range pushes {
		p := &pushes[i]
		a, b := &shifts[p.a], &shifts[p.b]
		total := p.total + p.need - p.normal.X*(a.X-b.X) - p.normal.Y*(a.Y-b.Y)
		total = (total + math.Abs(total)) * 0.5 // Pushes never pull.
		more := total - p.total
		p.total = total
		toA := more * p.share
		toB := more - toA
		a.X, a.Y = a.X+p.normal.X*toA, a.Y+p.normal.Y*toA
		b.X, b.Y = b.X-p.normal.X*toB, b.Y-p.normal.Y*toB
	}
}

// solveWalled hands what a wall keeps one body from yielding to the other, so a crate against a wall stops whatever pushes it.
func (c *Crowd) solveWalled() {
	for i := range c.walled {
		p := &c.walled[i]
		more := p.need - p.normal.Dot(c.shifts[p.a].Sub(c.shifts[p.b]))
		if more <= 0 {
			continue
		}
		p.total += more
		more -= c.yield(p.a, p.normal, more*p.share)
		if p.share < 1 {
			more -= c.yield(p.b, p.normal.Scaled(-1), more)
		}
		if p.share > 0 && more > 0 {
			c.yield(p.a, p.normal, more)
		}
	}
}

// yield shifts a member along a direction as far as the walls allow, up to a distance, and returns how far that was.
func (c *Crowd) yield(i int32, direction pixel.Vec, distance float64) float64 {
	from := c.shifts[i]
	c.shifts[i] = from.Add(direction.Scaled(distance))
	if c.bodies[i].room < 0 {
		return distance
	}
	room, to := &c.rooms[c.bodies[i].room], &c.shifts[i]
	to.X, to.Y = pixel.Clamp(to.X, room.Min.X, room.Max.X), pixel.Clamp(to.Y, room.Min.Y, room.Max.Y)
	return from.To(*to).Dot(direction)
}

// finish notes who has been pressed, and changes the velocities of those that have bounced.
func (c *Crowd) finish(pushes []push) {
	for i := range pushes {
		p := &pushes[i]
		if p.total == 0 {
			continue
		}
		a, b := &c.bodies[p.a], &c.bodies[p.b]
		a.pressed, b.pressed = true, true
		if a.special || b.special {
			c.collide(p)
		}
	}
}
