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
//   - Stored replays hold the results to the last bit, so the arithmetic and its order must stay as they are.

import (
	"math"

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
	Bounce   float64 // the share of its speed into a surface that it comes back with
	Settles  float64 // the speed into a surface up to which it does not bounce
	Falls    bool    // gravity pulls it, so it walks on ground and does not slide along it
	OnGround bool    // before the move
	Listens  bool    // Walk returns its bumps
	MidPass  bool    // colliders may have stopped since the space was last told
}

// Touch is what a body touches at the end of a move.
type Touch struct {
	OnGround, OnCeiling bool
	OnBody              bool // the ground is another body, which is neither one-way nor wide and flat like a platform
	Ground              ect.Entity
	GroundSlot          int32   // below 0 for a map
	WallSide            float64 // -1, 0 or 1
}

// Move is one move of a body.
type Move struct {
	Moved    pixel.Vec // so far
	Velocity pixel.Vec // the caller sets it, and what stops the body takes its part away

	body    Body
	space   *Space
	class   *Class
	groundY float64 // the least y of a normal that is ground
	cling   float64 // how far the ground may have sloped away under its steps

	carrier       ect.Entity // passed through, while it carries the body
	dropping      bool       // passes through what is one-way
	passesWalkers bool       // passes through the bodies that it is in a heap with
	inHeap        bool       // Look has found that it is
	reporting     bool       // makes bumps and crossings, and bounces
	shape         geom.Shape
}

// Begin starts the move from where the body's colliders were last placed. m may have been used before.
func (m *Move) Begin(s *Space, body *Body) {
	scratch := &s.moving
	if scratch.groundY == 0 || scratch.slope != body.MaxSlope {
		scratch.slope, scratch.groundY = body.MaxSlope, math.Cos(body.MaxSlope)-geom.Slop
	}
	scratch.searched = geom.Nowhere()
	m.Moved, m.Velocity, m.cling, m.dropping, m.inHeap = pixel.ZV, pixel.ZV, 0, false, false
	m.space, m.body, m.groundY = s, *body, scratch.groundY
	if m.Solid() {
		m.class = s.proxies[body.Solid].class
		m.shape.Set(&s.proxies[body.Solid].shape)
	}
}

// Solid reports whether anything can stop the body.
func (m *Move) Solid() bool { return m.body.Solid != NoSlot }

// Feet returns the middle of the bottom of the body's bounds.
func (m *Move) Feet() pixel.Vec { return pixel.V(m.shape.Centre().X, m.shape.Bounds.Min.Y) }

// Ride moves a solid body as far as its ground has shifted, and then out of whatever has moved into it.
func (m *Move) Ride(ground ect.Entity, shift pixel.Vec) {
	if shift != pixel.ZV {
		m.carrier, m.inHeap = ground, false
		m.slide(shift)
		m.carrier = ect.Entity{}
	}
	m.pushOut()
}

// Shove slides the body as far as others have pushed it.
func (m *Move) Shove(delta pixel.Vec) { m.slide(delta) }

// Walk is the body's own part of the move. It returns what the body bumped into, in a slice that is good until the next Walk.
func (m *Move) Walk(delta pixel.Vec) []Hit {
	start, scratch := m.Moved, &m.space.moving
	scratch.bumps = scratch.bumps[:0]
	m.reporting = true
	m.slide(delta)
	m.reporting = false
	if m.body.OnGround && m.body.Falls && delta.Y <= 0 {
		m.cling = math.Abs(start.To(m.Moved).X) * math.Tan(m.body.MaxSlope)
	}
	return scratch.bumps
}

// Drop moves the body down through what is one-way, and reports whether the way was free. If not, the body stays.
func (m *Move) Drop(depth float64) bool {
	m.dropping = true
	var hit collision
	m.cast(pixel.V(0, -1), depth, &hit)
	if !hit.found {
		m.advance(pixel.V(0, -depth))
	}
	return !hit.found
}

// Finish keeps a body that walks on the ground, and says what it touches.
func (m *Move) Finish(t *Touch) {
	if scratch := &m.space.moving; !m.Solid() || scratch.kept+len(scratch.maps) == 0 && m.keepsWithinSearch(touchReach+m.cling) {
		return
	}
	if m.Velocity.Y <= 0 {
		m.snapToGround(touchReach+m.cling, t)
	}
	m.findWalls(t)
}

func (m *Move) keepsWithinSearch(margin float64) bool {
	box := geom.Grown(m.shape.Bounds, margin+2*geom.Slop)
	return geom.Holds(&m.space.moving.searched, &box)
}

func (m *Move) advance(delta pixel.Vec) {
	if m.reporting && m.body.Swept != NoSlot {
		m.space.noteCrossings(m.body.Swept, m.Moved, delta)
	}
	m.shape.Move(delta)
	m.Moved = m.Moved.Add(delta)
}

// meet returns where the body would meet an obstacle within a distance along a direction.
func (m *Move) meet(direction pixel.Vec, distance float64, o *obstacle) (geom.Impact, bool) {
	if o.entity == m.carrier || m.dropping && o.oneWay && (o.isMap() || o.class.OneWay) {
		return geom.Impact{}, false
	}
	if !o.isMap() && m.pushes(o.class) {
		return m.meetInCrowd(direction, distance, o)
	}
	impact, ok := geom.SweepWithin(&m.shape, direction, &o.shape, distance)
	// A crowd can press a body into a wedge until rounding leaves it a hair inside. That must stop it all the same.
	if !ok && m.class.Role == Massive && !o.oneWay && geom.Within(&m.shape, &o.shape, -geom.Slop) {
		gap, out := geom.Gap(&m.shape, &o.shape)
		return geom.Impact{Normal: out}, gap > -touchReach && out.Dot(direction) < -TinyMove
	}
	return impact, ok && (!o.oneWay || impact.Normal.Y >= m.groundY)
}

// meetInCrowd is meet for a body that this one pushes. A body with gravity can stand on that. One that moves at once, where no crowd is
// solved, goes a little way into it and no further; the tick's pushes then part the two.
func (m *Move) meetInCrowd(direction pixel.Vec, distance float64, o *obstacle) (geom.Impact, bool) {
	own, other := &m.shape.Bounds, &o.shape.Bounds
	width := min(own.W(), own.H(), other.W(), other.H())
	impact, ok := geom.SweepWithin(&m.shape, direction, &o.shape, distance)
	bounces := m.body.Bounce > 0 && -m.Velocity.Y > m.body.Settles // That is for the crowd to solve, which knows both masses.
	if ok && m.body.Falls && impact.Normal.Y >= m.groundY && !bounces {
		along := direction.X * impact.Distance
		return impact, min(own.Max.X+along-other.Min.X, other.Max.X-own.Min.X-along) > cornerSlack(width)
	}
	if !m.body.MidPass || !m.reporting {
		return impact, false
	}
	depth := 2 * cornerSlack(width)
	if !ok {
		gap, out := geom.Gap(&m.shape, &o.shape)
		impact, ok, depth = geom.Impact{Normal: out}, gap < 0, max(depth+gap, 0)
	}
	inwards := -impact.Normal.Dot(direction)
	if !ok || inwards <= TinyMove {
		return impact, false
	}
	impact.Distance += depth / inwards
	return impact, impact.Distance <= distance
}

// cast sets first to the first impact within a distance along a direction.
func (m *Move) cast(direction pixel.Vec, distance float64, first *collision) {
	first.found = false
	for done := 0.0; m.Solid() && done < distance && (!first.found || first.Distance > done); {
		var swept pixel.Rect
		done, swept = nextPiece(&m.shape.Bounds, direction, done, distance)
		near := m.around(&swept)
		for i := range near {
			if o := &near[i]; o.isIn(&swept) {
				if impact, ok := m.meet(direction, distance, o); ok {
					first.keepEarlier(impact, o)
				}
			}
		}
	}
}

// slide moves as far as it can, and goes on along each surface that it meets.
func (m *Move) slide(rest pixel.Vec) {
	falls, walking, start, hit := m.body.Falls, false, m.Moved, &m.space.moving.hit
	var previous pixel.Vec
	for range maxSlides {
		if rest == pixel.ZV {
			return
		}
		distance := rest.Len()
		if distance < TinyMove || !geom.Finite(rest) {
			return
		}
		direction := pixel.V(rest.X/distance, rest.Y/distance)
		m.cast(direction, distance, hit)
		if !hit.found {
			m.advance(rest)
			return
		}
		m.advance(direction.Scaled(hit.Distance))
		rest = direction.Scaled(distance - hit.Distance)
		normal, ground := hit.Normal, falls && hit.Normal.Y >= m.groundY
		bounces := m.body.Bounce > 0 && m.reporting && -m.Velocity.Dot(normal) > m.body.Settles
		if m.reporting && (!ground || !m.body.OnGround || bounces) {
			m.noteBump(hit, start)
		}
		switch along := alongSurface(rest, normal); {
		case bounces:
			rest, m.Velocity = reflected(rest, normal, m.body.Bounce), reflected(m.Velocity, normal, m.body.Bounce)
			walking, previous = false, pixel.ZV
			continue
		case ground: // It keeps its pace, and does not slip down a slope.
			walking = m.Velocity.Y <= 0
			rest.Y, m.Velocity.Y = -rest.X*normal.X/normal.Y, max(m.Velocity.Y, 0)
		case walking: // It has walked into a wall.
			m.Velocity.X = 0
			return
		case falls && normal.Y > 0 && along.Y > max(rest.Y, 0): // It does not climb what is too steep.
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

// noteBump notes a collision that the body has reached in a walk that began at start.
func (m *Move) noteBump(hit *collision, start pixel.Vec) {
	s := m.space
	if m.body.Listens {
		s.moving.bumps = append(s.moving.bumps, Hit{hit.entity, hit.touchedBy(&m.shape), hit.Normal, start.To(m.Moved).Len()})
	}
	s.crossings = append(s.crossings, crossing{body: s.refTo(int32(m.body.Solid)), other: s.refTo(hit.slot)})
}

// alongSurface returns v less its part that goes into a surface.
func alongSurface(v, normal pixel.Vec) pixel.Vec { return v.Sub(normal.Scaled(min(v.Dot(normal), 0))) }

// reflected returns v with a share of its part that goes into a surface turned round.
func reflected(v, normal pixel.Vec, share float64) pixel.Vec {
	return v.Sub(normal.Scaled((1 + share) * min(v.Dot(normal), 0)))
}

// snapToGround finds ground that is at most a drop below the body, and puts one with gravity on it.
func (m *Move) snapToGround(drop float64, t *Touch) {
	down, free, ground := pixel.V(0, -1), drop, &m.space.moving.hit
	ground.found = false
	for done := 0.0; done < drop && (!ground.found || ground.Distance > done); {
		var swept pixel.Rect
		done, swept = nextPiece(&m.shape.Bounds, down, done, drop)
		near := m.around(&swept)
		for i := range near {
			o := &near[i]
			if !o.isIn(&swept) {
				continue
			}
			if impact, ok := m.meet(down, drop, o); ok {
				free = min(free, impact.Distance)
				if impact.Normal.Y >= m.groundY {
					ground.keepEarlier(impact, o)
				}
			}
		}
	}
	if !ground.found || ground.Distance > free+touchReach {
		return
	}
	if m.body.Falls {
		m.advance(down.Scaled(free))
		m.Velocity.Y = 0
	}
	t.OnGround, t.Ground, t.GroundSlot = true, ground.entity, ground.slot
	t.OnBody = !ground.isMap() && ground.class.Role != Fixed && !ground.class.OneWay &&
		ground.shape.Bounds.W() < 2*max(m.shape.Bounds.W(), ground.shape.Bounds.H())-touchReach
}

// findWalls finds walls and the ceiling. Between two walls, the right one counts.
func (m *Move) findWalls(t *Touch) {
	box := geom.Grown(m.shape.Bounds, touchReach)
	near := m.around(&box)
	for i := range near {
		o := &near[i]
		if !o.isIn(&box) || o.shape.Radius() > 0 && m.shape.Radius() > 0 && m.learnsNothingFrom(&o.shape, t) {
			continue
		}
		for _, direction := range [...]pixel.Vec{{X: -1}, {X: 1}, {Y: 1}} {
			switch impact, ok := m.meet(direction, touchReach, o); {
			case !ok || impact.Normal.Y >= m.groundY:
			case -impact.Normal.Y >= m.groundY:
				t.OnCeiling = true
			case t.WallSide != 1:
				t.WallSide = -math.Copysign(1, impact.Normal.X)
			}
		}
	}
}

// learnsNothingFrom reports whether it is plain that one circle adds nothing to what another is known to touch.
func (m *Move) learnsNothingFrom(other *geom.Shape, t *Touch) bool {
	apart, radius := other.Centre().To(m.shape.Centre()), m.shape.Radius()+other.Radius()
	const doubt = 4 * touchReach
	switch flat := m.groundY * radius; {
	case apart.Dot(apart) > (radius+doubt)*(radius+doubt) || apart.Y > flat+doubt:
		return true
	case -apart.Y > flat+doubt:
		return t.OnCeiling
	case -apart.Y < flat-doubt:
		return t.WallSide == 1 || t.WallSide == -1 && apart.X > doubt
	}
	return false
}

// Snap takes the rounding error off a round number, so that a body rests at 8 and not at 8.000000000000002.
func Snap(x float64) float64 {
	if round := math.RoundToEven(x*1024)/1024 + 0; math.Abs(x-round) < TinyMove { // Adding zero turns -0 into 0.
		return round
	}
	return x
}
