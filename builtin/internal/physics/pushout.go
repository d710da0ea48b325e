package physics

// Getting a body out of what it is in.
//
// Most often a platform has moved into it, and it leaves by the shortest way that is open. Bodies that were put on one spot
// are another matter: the first to leave would wall the others in. So a body in a heap passes through the other bodies, to
// a free place nearby.

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// overlap is something solid that the body is in.
type overlap struct {
	obstacle
	gap    float64
	out    pixel.Vec
	mutual bool // it is a body that this one stops in turn
}

const (
	// A body that is in more bodies than this is in a heap.
	fewOverlaps = 4
	// Of more overlaps than this, only the deepest suggest ways out.
	mostWays = 16
)

// findOverlaps lists the solid shapes that the body is in, and counts the mutual ones. It stops once those make a heap.
// lift puts the body on a one-way platform which has risen through its feet.
func (m *Move) findOverlaps() (lift float64, mutual int) {
	scratch, box := &m.space.moving, m.shape.Bounds
	scratch.overlapping = scratch.overlapping[:0]
	near := m.around(&box)
	for i := 0; i < len(near) && mutual <= fewOverlaps; i++ {
		o := &near[i]
		if !o.isIn(&box) || !m.isIn(&o.shape) {
			continue
		}
		if !o.oneWay {
			gap, out := geom.Gap(&m.shape, &o.shape)
			scratch.overlapping = append(scratch.overlapping, overlap{*o, gap, out, m.blocksEachOther(o.class)})
			if m.blocksEachOther(o.class) {
				mutual++
			}
		} else if depth := geom.Escape(&m.shape, pixel.V(0, 1), &o.shape); depth <= m.risen(o)+geom.Slop {
			lift = max(lift, depth)
		}
	}
	return lift, mutual
}

// risen returns how far the top of something one-way has gone up in this tick.
func (m *Move) risen(o *obstacle) float64 {
	if o.isMap() || !o.class.OneWay || m.space.colliders[o.slot].movedAt != m.space.ticks {
		return 0
	}
	return o.shape.Bounds.Max.Y - m.space.colliders[o.slot].top
}

func (m *Move) isIn(shape *geom.Shape) bool { return geom.Within(&m.shape, shape, -geom.Slop/2) }

// pushOut takes the body out of what it is in. With no way open it stays.
func (m *Move) pushOut() {
	if m.inHeap {
		m.leaveHeap()
		return
	}
	lift, mutual := m.findOverlaps()
	if lift > 0 && mutual <= fewOverlaps {
		m.slide(pixel.V(0, lift))
		_, mutual = m.findOverlaps()
	}
	overlapping := m.space.moving.overlapping
	if len(overlapping) == 0 || mutual <= fewOverlaps && m.takeShortestWay() {
		return
	}
	if mutual > fewOverlaps || slices.ContainsFunc(overlapping, func(o overlap) bool { return o.mutual && o.gap < -touchReach }) {
		m.leaveHeap()
	}
}

// takeShortestWay tries the four axes and the way out of each overlap, and reports whether one led out of everything.
func (m *Move) takeShortestWay() bool {
	overlapping := m.space.moving.overlapping
	if len(overlapping) > mostWays {
		slices.SortFunc(overlapping, func(a, b overlap) int {
			return cmp.Or(cmp.Compare(a.gap, b.gap), cmp.Compare(a.out.X, b.out.X), cmp.Compare(a.out.Y, b.out.Y))
		})
	}
	type way struct {
		pixel.Vec
		length  float64
		blocked int // 1 if it would put the body in the path of one that it was passing
	}
	var buffer [4 + mostWays]way
	ways := append(buffer[:0], way{Vec: pixel.V(0, 1)}, way{Vec: pixel.V(1, 0)}, way{Vec: pixel.V(-1, 0)}, way{Vec: pixel.V(0, -1)})
	for i := range min(len(overlapping), mostWays) {
		if out := (way{Vec: overlapping[i].out}); !slices.Contains(ways, out) {
			ways = append(ways, out)
		}
	}
	for i := range ways {
		w, distance := &ways[i], 0.0
		for j := range overlapping {
			distance = max(distance, geom.Escape(&m.shape, w.Vec, &overlapping[j].shape))
			if m.wouldMeetAgain(&overlapping[j], w.Vec) {
				w.blocked = 1
			}
		}
		w.Vec = w.Scaled(distance)
		w.length = Snap(w.Len())
	}
	slices.SortFunc(ways, func(a, b way) int {
		return cmp.Or(a.blocked-b.blocked, cmp.Compare(a.length, b.length), cmp.Compare(b.Y, a.Y), cmp.Compare(b.X, a.X))
	})
	return slices.ContainsFunc(ways, func(w way) bool { return m.tryWay(w.Vec) })
}

// wouldMeetAgain reports whether leaving a body along a direction would put the two head on. It holds only for bodies seen from
// above that are at least half within each other: those were passing, and did not collide.
func (m *Move) wouldMeetAgain(o *overlap, direction pixel.Vec) bool {
	if !o.mutual || m.body.Falls || -2*o.gap < min(m.shape.Bounds.W(), m.shape.Bounds.H()) {
		return false
	}
	own, other := m.space.colliders[m.body.Solid].Velocity, m.space.colliders[o.slot].Velocity
	if own == nil || other == nil {
		return false
	}
	closing := own.To(*other)
	return closing.Dot(direction) > math.Abs(closing.Cross(direction))
}

// tryWay slides the body along a way, if that leads out of everything solid.
func (m *Move) tryWay(way pixel.Vec) bool {
	trial := *m
	trial.slide(way)
	if trial.passesWalkers {
		trial.passesWalkers = false
		m.space.moving.searched = geom.Nowhere()
	}
	if trial.isInAnything() {
		return false
	}
	m.shape, m.Moved = trial.shape, trial.Moved
	return true
}

// isInAnything asks the index itself, since it can stop at the first of a heap.
func (m *Move) isInAnything() bool {
	s, box := m.space, geom.Grown(m.shape.Bounds, 2*geom.Slop)
	if m.findColliders(&box, func(slot int, c *Class) bool { return !c.OneWay && !m.pushes(c) && m.isIn(&s.proxies[slot].shape) }) {
		return true
	}
	for i, t := range s.terrains {
		if m.mayMeetMap(t, &box) && t.find(box, s.mapAt(i), func(o obstacle) bool { return !o.oneWay && m.isIn(&o.shape) }) {
			return true
		}
	}
	return false
}

// leaveHeap tries places on a spiral, as a sunflower sets its seeds, and takes the first that is free. It leaves out ever more
// of them, so that a heap of any size takes a hundred tries or so. Walls still stop the body on its way there.
func (m *Move) leaveHeap() {
	bodies := 0
	for _, c := range m.class.notices {
		if m.blocksEachOther(c) {
			bodies += c.count()
		}
	}
	e := m.space.proxies[m.body.Solid].entity
	id := e.ID() // With the tick, it gives each body other places to try, and new ones if it has to try again.
	direction, spacing := directionOf(binary.LittleEndian.Uint64(id[:])+e.World().Tick()), 0.55*max(m.shape.Bounds.W(), m.shape.Bounds.H())
	for seed := 1; seed < 32+8*bodies; seed += 1 + seed/10 {
		direction = turnedGolden(direction)
		m.passesWalkers, m.space.moving.searched = true, geom.Nowhere()
		if m.tryWay(direction.Scaled(spacing * math.Sqrt(float64(seed)))) {
			break
		}
	}
	m.passesWalkers = false
}

// directionOf turns a number into a unit vector. It uses only arithmetic, which is the same on every machine.
func directionOf(n uint64) pixel.Vec {
	n *= 0x9e3779b97f4a7c15
	t := float64(n>>40&0x7fffff)/(1<<22) - 1
	direction := pixel.V((1-t*t)/(1+t*t), 2*t/(1+t*t))
	if n>>63 == 1 {
		direction.X = -direction.X
	}
	return direction
}

// turnedGolden turns v by the golden angle, which never comes back to where it has been.
func turnedGolden(v pixel.Vec) pixel.Vec {
	const sin, cos = 0.6754902942615238, -0.7373688780783197
	return pixel.V(v.X*cos-v.Y*sin, v.X*sin+v.Y*cos)
}
