package builtin

import (
	"cmp"
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
)

const (
	tinyMove   = 1e-9 // shorter than this is rounding
	touchReach = 0.01 // a body this near to a surface is on it
	maxSlides  = 6
)

// bodyMove is one move of a body, worked out on a copy of its shape.
type bodyMove struct {
	body     *BodySystem
	space    *Space
	collider *ColliderSystem // nil if nothing stops the body
	swept    *ColliderSystem // makes contacts on the way: collider, or else a trigger, or nil
	filter   Filter
	level    float64 // the least y of a normal that is ground

	shape           geom.Shape
	moved, velocity pixel.Vec
	cling           float64 // how far the ground may have sloped away under its steps

	carrier   ect.Entity // passed through, while it carries the body
	dropping  bool       // passes through what is one-way
	reporting bool
}

func (s *BodySystem) newMove(space *Space) bodyMove {
	m := bodyMove{body: s, space: space, collider: s.solid(space), level: math.Cos(s.MaxSlope*degree) - geom.Slop}
	if m.swept = m.collider; m.swept == nil && space.proxyOf(s.collider.Get()) != nil {
		m.swept = s.collider.Get()
	}
	if m.swept != nil {
		space.replace(m.swept)
	}
	if m.collider != nil {
		m.shape, m.filter = space.shapeAt(space.slotOf(m.collider)), Filter{Mask: m.collider.Mask, Ignore: s.Entity(), Local: s.Entity().Local()}
	}
	return m
}

func (m *bodyMove) feet() pixel.Vec { return pixel.V(m.shape.Bounds.Center().X, m.shape.Bounds.Min.Y) }

func (m *bodyMove) advance(delta pixel.Vec) {
	if m.reporting && m.swept != nil {
		m.space.cross(m.swept, m.moved, delta)
	}
	m.shape, m.moved = m.shape.Moved(delta), m.moved.Add(delta)
}

// meet returns where the body would meet an obstacle along a direction.
func (m *bodyMove) meet(direction pixel.Vec, o *obstacle) (geom.Impact, bool) {
	if o.owner.entity == m.carrier || o.oneWay && m.dropping {
		return geom.Impact{}, false
	}
	impact, ok := geom.Sweep(&m.shape, direction, &o.shape)
	return impact, ok && (!o.oneWay || impact.Normal.Y >= m.level)
}

func (m *bodyMove) cast(direction pixel.Vec, distance float64) (encounter, bool) {
	if m.collider == nil {
		return encounter{}, false
	}
	return m.space.cast(m.shape.Bounds, direction, distance, &m.filter, func(o obstacle) (geom.Impact, bool) { return m.meet(direction, &o) })
}

// ride moves the body with its ground, which it returns the shift of, and then out of whatever has moved into it.
func (m *bodyMove) ride() pixel.Vec {
	if m.collider == nil {
		return pixel.ZV
	}
	shift := m.body.groundShift(m.feet())
	m.carrier = m.body.Ground
	m.slide(shift)
	m.carrier = ect.Entity{}
	m.surface()
	return shift
}

// walk is the body's own part of the move.
func (m *bodyMove) walk(delta pixel.Vec) {
	start := m.moved
	m.reporting = true
	m.slide(delta)
	m.reporting = false
	if m.body.OnGround && m.body.Gravity > 0 && delta.Y <= 0 {
		m.cling = math.Abs(start.To(m.moved).X) * math.Tan(m.body.MaxSlope*degree)
	}
}

// slide moves as far as it can, and goes on along each surface that it meets.
func (m *bodyMove) slide(rest pixel.Vec) {
	heavy, walking, start := m.body.Gravity > 0, false, m.moved
	var previous pixel.Vec
	for range maxSlides {
		distance := rest.Len()
		if distance < tinyMove || !geom.Finite(rest) {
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
		normal, ground := hit.Normal, heavy && hit.Normal.Y >= m.level
		if m.reporting && (!ground || !m.body.OnGround) {
			point := hit.shape.Nearest(m.shape.Nearest(hit.shape.Nearest(m.shape.Farthest(normal.Scaled(-1)))))
			m.space.reports = append(m.space.reports, bodyReport{body: m.body, hit: Hit{hit.entity, point, normal, start.To(m.moved).Len()}})
			m.space.crossings = append(m.space.crossings, crossing{body: m.space.proxyOf(m.collider).ranked(), other: hit.ranked})
		}
		switch along := alongSurface(rest, normal); {
		case ground: // It keeps its pace, and does not slip down a slope.
			walking = m.velocity.Y <= 0
			rest.Y, m.velocity.Y = -rest.X*normal.X/normal.Y, max(m.velocity.Y, 0)
		case walking:
			m.velocity.X = 0
			return
		case heavy && normal.Y > 0 && along.Y > max(rest.Y, 0): // It does not climb what is too steep.
			rest.X, m.velocity.X = 0, 0
			continue
		case along.Dot(previous) < -tinyMove: // It is wedged.
			m.velocity = pixel.ZV
			return
		default:
			rest, m.velocity = along, alongSurface(m.velocity, normal)
		}
		previous = normal
	}
}

// alongSurface returns v less its part that goes into a surface.
func alongSurface(v, normal pixel.Vec) pixel.Vec { return v.Sub(normal.Scaled(min(v.Dot(normal), 0))) }

// overlaps lists in space.buried the solid shapes that the body is in. It returns the lift that puts the body on a one-way
// platform which has risen through its feet.
func (m *bodyMove) overlaps() (lift float64) {
	m.space.buried = m.space.buried[:0]
	m.space.search(m.shape.Bounds, &m.filter, func(o obstacle) {
		if gap, _ := geom.Gap(&m.shape, &o.shape); gap > -geom.Slop/2 {
			return
		}
		if !o.oneWay {
			m.space.buried = append(m.space.buried, o.shape)
		} else if depth := geom.Escape(&m.shape, pixel.V(0, 1), &o.shape); depth <= o.risen+geom.Slop {
			lift = max(lift, depth)
		}
	})
	return lift
}

// surface takes the body out of what it is in, by the shortest way that is open. With none open it stays.
func (m *bodyMove) surface() {
	if lift := m.overlaps(); lift > 0 {
		m.slide(pixel.V(0, lift))
		m.overlaps()
	}
	if len(m.space.buried) == 0 {
		return
	}
	var buffer [16]pixel.Vec
	ways := append(buffer[:0], pixel.V(0, 1), pixel.V(1, 0), pixel.V(-1, 0), pixel.V(0, -1))
	for i := range m.space.buried {
		if _, out := geom.Gap(&m.shape, &m.space.buried[i]); !slices.Contains(ways, out) {
			ways = append(ways, out)
		}
	}
	for i, way := range ways {
		distance := 0.0
		for j := range m.space.buried {
			distance = max(distance, geom.Escape(&m.shape, way, &m.space.buried[j]))
		}
		ways[i] = way.Scaled(distance)
	}
	slices.SortFunc(ways, func(a, b pixel.Vec) int {
		return cmp.Or(cmp.Compare(tidy(a.Len()), tidy(b.Len())), cmp.Compare(b.Y, a.Y), cmp.Compare(b.X, a.X))
	})
	for _, way := range ways {
		trial := *m
		trial.slide(way)
		if trial.overlaps(); len(m.space.buried) == 0 {
			m.shape, m.moved = trial.shape, trial.moved
			return
		}
	}
}

// finish learns what the body touches, keeps one that walks on the ground, and moves the Transform.
func (m *bodyMove) finish(fall float64) {
	b := m.body
	stood := b.OnGround
	b.OnGround, b.Ground, b.OnCeiling, b.WallSide = false, ect.Entity{}, false, 0
	if m.collider != nil {
		if m.velocity.Y <= 0 {
			m.settle(touchReach + m.cling)
		}
		m.feel()
	}
	b.OnWall = b.WallSide != 0
	m.apply()
	b.stand(m.feet())
	if b.OnGround && !stood {
		m.space.reports = append(m.space.reports, bodyReport{body: b, landed: true, speed: fall})
	}
}

// settle puts the body on ground that is at most a drop below it.
func (m *bodyMove) settle(drop float64) {
	down, free := pixel.V(0, -1), drop
	ground, ok := m.space.cast(m.shape.Bounds, down, drop, &m.filter, func(o obstacle) (geom.Impact, bool) {
		impact, ok := m.meet(down, &o)
		if ok {
			free = min(free, impact.Distance)
		}
		return impact, ok && impact.Normal.Y >= m.level
	})
	if !ok || ground.Distance > free+touchReach {
		return
	}
	m.body.OnGround, m.body.Ground = true, ground.entity
	if m.body.Gravity > 0 {
		m.advance(down.Scaled(free))
		m.velocity.Y = 0
	}
}

// feel finds walls and the ceiling. Between two walls, the right one counts.
func (m *bodyMove) feel() {
	m.space.search(geom.Grown(m.shape.Bounds, touchReach), &m.filter, func(o obstacle) {
		for _, direction := range [...]pixel.Vec{{X: -1}, {X: 1}, {Y: 1}} {
			switch impact, ok := m.meet(direction, &o); {
			case !ok || impact.Distance > touchReach || impact.Normal.Y >= m.level:
			case -impact.Normal.Y >= m.level:
				m.body.OnCeiling = true
			case m.body.WallSide != 1:
				m.body.WallSide = -math.Copysign(1, impact.Normal.X)
			}
		}
	})
}

func (m *bodyMove) apply() {
	if m.moved == pixel.ZV {
		return
	}
	t := m.body.transform.Get()
	t.SetWorldPosition(t.WorldPosition().Add(m.moved))
	t.Position = t.Position.Map(tidy)
	if m.collider != nil {
		m.space.replace(m.collider)
	}
}

// tidy takes the rounding error off a round number, so that a body rests at 8 and not at 8.000000000000002.
func tidy(x float64) float64 {
	if round := math.Round(x*1024)/1024 + 0; math.Abs(x-round) < tinyMove { // Adding zero turns -0 into 0.
		return round
	}
	return x
}
