package physics

// Sweeping a body.
//
// A move never steps and then tests for overlap. It casts the body's shape along its way, goes as far as the first impact,
// turns what is left of the way along that surface, and casts again. So a body cannot tunnel, at any speed.
//
// A whole move has three parts. Ride follows the ground, and gets out of whatever has moved into the body. Walk is the
// body's own way. Finish keeps a walker on the ground, and learns what the body touches.
//
// Invariants:
//   - A move works on a copy of the shape, and nothing else moves meanwhile. The caller applies Moved at the end.
//   - A body that starts outside everything solid ends outside it. A cast meets neither what the shape only grazes, within
//     geom.Slop, nor what it starts in: so seams do not catch a body, and one that is buried can leave.
//   - Only Walk makes bumps and crossings. Being carried or pushed makes none.
//   - A slide ends after maxSlides surfaces, and drops what is left of the way.

import (
	"cmp"
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
)

// TinyMove is the length below which a move is only rounding.
const TinyMove = 1e-9

const (
	touchReach = 0.01 // a body this near to a surface is on it
	maxSlides  = 6
)

// Body is what a move needs to know of a body.
type Body struct {
	Solid    int     // the slot of the collider that is its shape; with NoSlot, nothing stops it
	Swept    int     // the slot that makes contacts on the way: Solid, or else a trigger, or NoSlot
	MaxSlope float64 // radians up to which a slope is ground
	Heavy    bool    // gravity pulls it, so it walks on ground and does not slide along it
	OnGround bool    // before the move
}

// Touch is what a body touches at the end of a move.
type Touch struct {
	OnGround, OnCeiling bool
	Ground              ect.Entity
	WallSide            float64 // -1, 0 or 1
}

// Move is one move of a body. The zero Move is ready for Begin.
type Move struct {
	Moved    pixel.Vec // so far
	Velocity pixel.Vec // the caller sets it, and what stops the body takes its part away

	body    Body
	space   *Space
	filter  Filter
	groundY float64 // the least y of a normal that is ground
	shape   geom.Shape
	cling   float64 // how far the ground may have sloped away under its steps

	carrier   ect.Entity // passed through, while it carries the body
	dropping  bool       // passes through what is one-way
	reporting bool       // makes bumps and crossings
}

// Begin starts the move from where the body's colliders were last placed.
func (m *Move) Begin(s *Space, body Body) {
	m.space, m.body, m.groundY = s, body, math.Cos(body.MaxSlope)-geom.Slop
	if m.Solid() {
		p := &s.proxies[body.Solid]
		m.shape, m.filter = s.shapeAt(body.Solid), Filter{Mask: *p.Mask, Ignore: p.entity, Local: p.entity.Local()}
	}
}

// Solid reports whether anything can stop the body.
func (m *Move) Solid() bool { return m.body.Solid != NoSlot }

// Feet returns the middle of the bottom of the body's bounds.
func (m *Move) Feet() pixel.Vec { return pixel.V(m.shape.Bounds.Center().X, m.shape.Bounds.Min.Y) }

// Ride moves a solid body as far as its ground has shifted, and then out of whatever has moved into it.
func (m *Move) Ride(ground ect.Entity, shift pixel.Vec) {
	m.carrier = ground
	m.slide(shift)
	m.carrier = ect.Entity{}
	m.pushOut()
}

// Walk is the body's own part of the move. It returns what the body bumped into, in a slice that is good until the next Walk.
func (m *Move) Walk(delta pixel.Vec) []Hit {
	start := m.Moved
	m.space.bumps = m.space.bumps[:0]
	m.reporting = true
	m.slide(delta)
	m.reporting = false
	if m.body.OnGround && m.body.Heavy && delta.Y <= 0 {
		m.cling = math.Abs(start.To(m.Moved).X) * math.Tan(m.body.MaxSlope)
	}
	return m.space.bumps
}

// Drop moves the body down through what is one-way, and reports whether the way was free. If not, the body stays.
func (m *Move) Drop(depth float64) bool {
	m.dropping = true
	_, blocked := m.cast(pixel.V(0, -1), depth)
	if !blocked {
		m.advance(pixel.V(0, -depth))
	}
	return !blocked
}

// Finish keeps a body that walks on the ground, and returns what it touches.
func (m *Move) Finish() (t Touch) {
	if !m.Solid() {
		return t
	}
	if m.Velocity.Y <= 0 {
		t.Ground, t.OnGround = m.snapToGround(touchReach + m.cling)
	}
	m.findWalls(&t)
	return t
}

func (m *Move) advance(delta pixel.Vec) {
	if m.reporting && m.body.Swept != NoSlot {
		m.space.noteCrossings(m.body.Swept, m.Moved, delta)
	}
	m.shape, m.Moved = m.shape.Moved(delta), m.Moved.Add(delta)
}

// meet returns where the body would meet an obstacle along a direction.
func (m *Move) meet(direction pixel.Vec, o *obstacle) (geom.Impact, bool) {
	if o.entity == m.carrier || o.oneWay && m.dropping {
		return geom.Impact{}, false
	}
	impact, ok := geom.Sweep(&m.shape, direction, &o.shape)
	return impact, ok && (!o.oneWay || impact.Normal.Y >= m.groundY)
}

func (m *Move) cast(direction pixel.Vec, distance float64) (collision, bool) {
	if !m.Solid() {
		return collision{}, false
	}
	return m.space.cast(m.shape.Bounds, direction, distance, &m.filter, func(o obstacle) (geom.Impact, bool) { return m.meet(direction, &o) })
}

// slide moves as far as it can, and goes on along each surface that it meets.
func (m *Move) slide(rest pixel.Vec) {
	heavy, walking, start := m.body.Heavy, false, m.Moved
	var previous pixel.Vec
	for range maxSlides {
		distance := rest.Len()
		if distance < TinyMove || !geom.Finite(rest) {
			return
		}
		direction := pixel.V(rest.X/distance, rest.Y/distance)
		hit, ok := m.cast(direction, distance)
		if !ok {
			m.advance(rest)
			return
		}
		m.advance(direction.Scaled(hit.Distance))
		rest = direction.Scaled(distance - hit.Distance)
		normal, ground := hit.Normal, heavy && hit.Normal.Y >= m.groundY
		if m.reporting && (!ground || !m.body.OnGround) {
			m.noteBump(&hit, start.To(m.Moved).Len())
		}
		switch along := alongSurface(rest, normal); {
		case ground: // It keeps its pace, and does not slip down a slope.
			walking = m.Velocity.Y <= 0
			rest.Y, m.Velocity.Y = -rest.X*normal.X/normal.Y, max(m.Velocity.Y, 0)
		case walking: // It has walked into a wall.
			m.Velocity.X = 0
			return
		case heavy && normal.Y > 0 && along.Y > max(rest.Y, 0): // It does not climb what is too steep.
			rest.X, m.Velocity.X = 0, 0
			continue
		case along.Dot(previous) < -TinyMove: // It is wedged.
			m.Velocity = pixel.ZV
			return
		default:
			rest, m.Velocity = along, alongSurface(m.Velocity, normal)
		}
		previous = normal
	}
}

// noteBump notes a collision that the body has reached, a distance into its walk.
func (m *Move) noteBump(hit *collision, distance float64) {
	s := m.space
	// Going to and fro between the two outlines brings the body's leading point to where they touch.
	point := hit.shape.Nearest(m.shape.Nearest(hit.shape.Nearest(m.shape.Farthest(hit.Normal.Scaled(-1)))))
	s.bumps = append(s.bumps, Hit{hit.entity, point, hit.Normal, distance})
	s.crossings = append(s.crossings, crossing{body: s.refTo(s.memberAt(m.body.Solid)), other: s.refTo(hit.member)})
}

// alongSurface returns v less its part that goes into a surface.
func alongSurface(v, normal pixel.Vec) pixel.Vec { return v.Sub(normal.Scaled(min(v.Dot(normal), 0))) }

// findOverlaps lists in space.overlapping the solid shapes that the body is in. It returns the lift that puts the body on a
// one-way platform which has risen through its feet.
func (m *Move) findOverlaps() (lift float64) {
	m.space.overlapping = m.space.overlapping[:0]
	m.space.search(m.shape.Bounds, &m.filter, func(o obstacle) {
		if gap, _ := geom.Gap(&m.shape, &o.shape); gap > -geom.Slop/2 {
			return
		}
		if !o.oneWay {
			m.space.overlapping = append(m.space.overlapping, o.shape)
		} else if depth := geom.Escape(&m.shape, pixel.V(0, 1), &o.shape); depth <= o.risen+geom.Slop {
			lift = max(lift, depth)
		}
	})
	return lift
}

// pushOut takes the body out of what it is in, by the shortest way that is open. With none open it stays.
func (m *Move) pushOut() {
	if lift := m.findOverlaps(); lift > 0 {
		m.slide(pixel.V(0, lift))
		m.findOverlaps()
	}
	overlapping := m.space.overlapping
	if len(overlapping) == 0 {
		return
	}
	var buffer [16]pixel.Vec
	ways := append(buffer[:0], pixel.V(0, 1), pixel.V(1, 0), pixel.V(-1, 0), pixel.V(0, -1))
	for i := range overlapping {
		if _, out := geom.Gap(&m.shape, &overlapping[i]); !slices.Contains(ways, out) {
			ways = append(ways, out)
		}
	}
	for i, way := range ways {
		distance := 0.0
		for j := range overlapping {
			distance = max(distance, geom.Escape(&m.shape, way, &overlapping[j]))
		}
		ways[i] = way.Scaled(distance)
	}
	slices.SortFunc(ways, func(a, b pixel.Vec) int {
		return cmp.Or(cmp.Compare(Snap(a.Len()), Snap(b.Len())), cmp.Compare(b.Y, a.Y), cmp.Compare(b.X, a.X))
	})
	for _, way := range ways {
		trial := *m
		trial.slide(way)
		trial.findOverlaps()
		if len(m.space.overlapping) == 0 {
			m.shape, m.Moved = trial.shape, trial.Moved
			return
		}
	}
}

// snapToGround finds ground that is at most a drop below the body, and puts a heavy body on it.
func (m *Move) snapToGround(drop float64) (ect.Entity, bool) {
	down, free := pixel.V(0, -1), drop
	ground, ok := m.space.cast(m.shape.Bounds, down, drop, &m.filter, func(o obstacle) (geom.Impact, bool) {
		impact, ok := m.meet(down, &o)
		if ok {
			free = min(free, impact.Distance)
		}
		return impact, ok && impact.Normal.Y >= m.groundY
	})
	if !ok || ground.Distance > free+touchReach {
		return ect.Entity{}, false
	}
	if m.body.Heavy {
		m.advance(down.Scaled(free))
		m.Velocity.Y = 0
	}
	return ground.entity, true
}

// findWalls finds walls and the ceiling. Between two walls, the right one counts.
func (m *Move) findWalls(t *Touch) {
	m.space.search(geom.Grown(m.shape.Bounds, touchReach), &m.filter, func(o obstacle) {
		for _, direction := range [...]pixel.Vec{{X: -1}, {X: 1}, {Y: 1}} {
			switch impact, ok := m.meet(direction, &o); {
			case !ok || impact.Distance > touchReach || impact.Normal.Y >= m.groundY:
			case -impact.Normal.Y >= m.groundY:
				t.OnCeiling = true
			case t.WallSide != 1:
				t.WallSide = -math.Copysign(1, impact.Normal.X)
			}
		}
	})
}

// Snap takes the rounding error off a round number, so that a body rests at 8 and not at 8.000000000000002.
func Snap(x float64) float64 {
	if round := math.Round(x*1024)/1024 + 0; math.Abs(x-round) < TinyMove { // Adding zero turns -0 into 0.
		return round
	}
	return x
}
