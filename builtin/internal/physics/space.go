// Package physics is the machinery behind builtin's Space, Collider and Body: an index of where things are, the queries
// on it, the sweeping of a body, and the finding of contacts.
//
// It knows no component and runs no handler of a game. Package builtin tells a [Space] which colliders and maps there are
// and what shapes they have, and acts on what comes back.
//
// A collider is known by its slot, a small number that indexes flat arrays. Slots depend on the history of a world, so no
// result may depend on them, nor on the order in which the index finds things. Results are ordered by rank instead:
// colliders in tree order, then maps.
package physics

import (
	"slices"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
)

// NoSlot stands where there is no collider.
const NoSlot = -1

// Space holds the shapes of colliders and maps, as it was last told them. The zero Space is empty.
type Space struct {
	index    geom.Index   // the proxies' boxes, by slot
	proxies  []proxy      // by slot
	shapes   []geom.Shape // by slot, for the proxies that are not boxes; apart, since few need one
	free     []int        // slots
	order    []int        // slots, by rank
	terrains []terrain

	ticks     uint64     // how many have begun
	crossings []crossing // in this tick
	contacts  contactSearch

	// Scratch for the body that is moving.
	overlapping []geom.Shape
	bumps       []Hit
}

// Collider points at the fields of a collider's system that count from the moment they are written. Systems never move in
// memory, so the pointers stay good.
type Collider struct {
	System          ect.AnySystem
	Trigger, OneWay *bool
	Layers, Mask    *[]string
	Contacts        *[]ect.Entity // only read here
}

// proxy is the space's record of a collider. In a free slot it is zero.
type proxy struct {
	Collider
	entity ect.Entity
	rank   int32
	box    bool // its shape is its bounds
	early  bool // its system has yet to start

	movedAt uint64  // the value of ticks when it last moved
	top     float64 // of its shape when that tick began
}

// member is a collider or a map.
type member struct {
	entity ect.Entity
	rank   int32
	slot   int32 // NoSlot for a map
}

// BeginTick forgets what the bodies met in the last tick. How far a collider has risen counts from here.
func (s *Space) BeginTick() {
	s.ticks++
	s.crossings = s.crossings[:0]
}

// Add gives a collider a slot, which is either one that was freed or the next after all that there have been.
// [Space.Rank] must follow.
func (s *Space) Add(c Collider, shape *geom.Shape) (slot int) {
	slot = len(s.proxies)
	if last := len(s.free) - 1; last >= 0 {
		slot, s.free = s.free[last], s.free[:last]
	} else {
		s.proxies, s.shapes = append(s.proxies, proxy{}), append(s.shapes, geom.Shape{})
	}
	s.proxies[slot] = proxy{Collider: c, entity: c.System.Entity(), movedAt: s.ticks}
	s.Place(slot, shape)
	s.proxies[slot].top = s.index.Box(slot).Max.Y
	return slot
}

// Remove frees a slot that has no rank.
func (s *Space) Remove(slot int) {
	s.proxies[slot] = proxy{}
	s.index.Remove(slot)
	s.free = append(s.free, slot)
}

// Place gives a collider a new shape in the world. It thickens a shape that is a point or a line.
func (s *Space) Place(slot int, shape *geom.Shape) {
	p := &s.proxies[slot]
	if p.movedAt != s.ticks {
		p.top, p.movedAt = s.index.Box(slot).Max.Y, s.ticks
	}
	shape.Thicken()
	p.box = shape.IsBox()
	if !p.box {
		s.shapes[slot] = *shape
	}
	s.index.Set(slot, shape.Bounds)
}

// ClearRanks takes every collider's rank away, and drops the maps. Before the space is used again, each collider must be
// ranked or removed.
func (s *Space) ClearRanks() { s.order, s.terrains = s.order[:0], s.terrains[:0] }

// Rank puts a collider after those that have been ranked. early says that its system is only about to start.
func (s *Space) Rank(slot int, early bool) {
	p := &s.proxies[slot]
	p.rank, p.early = int32(len(s.order)), early
	s.order = append(s.order, slot)
}

// HasUnranked reports whether some collider has been neither ranked nor removed since ClearRanks.
func (s *Space) HasUnranked() bool { return len(s.order)+len(s.free) < len(s.proxies) }

// Entity returns the entity of the collider that was given a slot.
func (s *Space) Entity(slot int) ect.Entity { return s.proxies[slot].entity }

// Present reports whether the collider in a slot can be met: it runs, or was ranked early and is still about to.
func (s *Space) Present(slot int) bool { return present(s.proxies[slot].System, s.proxies[slot].early) }

// RunsOrWaits reports whether a system runs, or may yet start.
func RunsOrWaits(system ect.AnySystem) bool { return present(system, true) }

func present(system ect.AnySystem, early bool) bool {
	if running := ect.IsRunning(system); running || !early {
		return running
	}
	status, _ := ect.StatusOf(system)
	return status == ect.Waiting
}

func (s *Space) memberAt(slot int) member {
	return member{s.proxies[slot].entity, s.proxies[slot].rank, int32(slot)}
}

// systemOf returns a collider's system, and nil for a map.
func (s *Space) systemOf(m member) ect.AnySystem {
	if m.slot == NoSlot {
		return nil
	}
	return s.proxies[m.slot].System
}

func (s *Space) shapeAt(slot int) geom.Shape {
	if s.proxies[slot].box {
		return geom.Shape{Bounds: *s.index.Box(slot)}
	}
	return s.shapes[slot]
}

// risen returns how far a collider's top has gone up in this tick.
func (s *Space) risen(slot int) float64 {
	p := &s.proxies[slot]
	if p.movedAt != s.ticks {
		return 0
	}
	return s.index.Box(slot).Max.Y - p.top
}

// maskSelects reports whether a mask selects one of some layers. An empty mask selects all, and no layers mean "default".
func maskSelects(mask, layers []string) bool {
	if len(layers) == 0 {
		return len(mask) == 0 || slices.Contains(mask, "default")
	}
	return len(mask) == 0 || slices.ContainsFunc(layers, func(layer string) bool { return slices.Contains(mask, layer) })
}
