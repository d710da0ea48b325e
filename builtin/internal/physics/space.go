// Package physics is the machinery behind builtin's Space, Collider and Body: an index of where things are, the queries
// on it, the sweeping of a body, the pushing in a crowd, and the finding of contacts.
//
// It knows no component and runs no handler of a game. Package builtin tells a [Space] which colliders and maps there are
// and what shapes they have, and acts on what comes back.
//
// A collider is known by its slot, a small number that indexes flat arrays. Slots depend on the history of a world, as does
// which colliders are asleep, so no result may depend on either, nor on the order in which the index finds things. Results
// are ordered by rank instead: colliders in tree order, then maps.
package physics

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/shape"
)

// NoSlot stands where there is no collider.
const NoSlot = -1

// Space holds the shapes of colliders and maps, as it was last told them. The zero Space is empty.
type Space struct {
	// Watcher, if it is set, hears of each box of the world in which [Obstacles] may have changed, and of whose they are.
	Watcher func(box pixel.Rect, e ect.Entity, layers []string, local bool)

	proxies   []proxy    // by slot
	colliders []Collider // likewise; apart, since the loops over neighbours never read them
	ranks     []int32    // likewise; apart, since any spawn renumbers them all
	free      []int      // slots
	ranked    int32
	classes   []*Class
	terrains  []*terrain // by rank
	unranked  []*terrain // since ClearRanks

	ticks     uint64     // how many have begun
	tags      uint64     // how many have been given out
	crossings []crossing // in this tick
	contacts  contactSearch
	moving    moveScratch
}

// Collider points at the fields of a collider's system that count from the moment they are written. Systems never move in
// memory, so the pointers stay good.
type Collider struct {
	System          ect.AnySystem
	Trigger, OneWay *bool
	Layers, Mask    *[]string
	Contacts        *[]ect.Entity // only read here
	Velocity        *pixel.Vec    // of its entity's body, or nil

	early   bool    // its system has yet to start
	movedAt uint64  // for what is one-way: the value of ticks when it last moved
	top     float64 // and the top of its shape when that tick began
}

// proxy is the space's record of a collider. In a free slot it is zero.
type proxy struct {
	entity  ect.Entity
	class   *Class
	place   int32 // on its shelf
	asleep  bool
	changed bool  // since contacts were last found
	quiet   uint8 // searches for contacts since it changed or was woken
	shape   geom.Shape
}

// member is a collider or a map.
type member struct {
	entity ect.Entity
	rank   int32
	slot   int32 // below 0 for a map: see mapAt
}

func (m member) isMap() bool { return m.slot < 0 }

// BeginTick forgets what the bodies met in the last tick. How far a collider has risen counts from here.
func (s *Space) BeginTick() {
	s.ticks++
	s.crossings = s.crossings[:0]
	s.dropEmptyClasses()
}

// NextSlot returns the slot that Add will use, which is either one that was freed or the next after all that there have been.
func (s *Space) NextSlot() int {
	if last := len(s.free) - 1; last >= 0 {
		return s.free[last]
	}
	return len(s.proxies)
}

// Add gives a collider a slot. [Space.Rank] must follow.
func (s *Space) Add(c Collider, class *Class, shape *geom.Shape) {
	slot := s.NextSlot()
	if slot < len(s.proxies) {
		s.free = s.free[:len(s.free)-1]
	} else {
		s.proxies, s.colliders, s.ranks = append(s.proxies, proxy{}), append(s.colliders, Collider{}), append(s.ranks, 0)
		s.contacts.records = append(s.contacts.records, contactRecord{})
	}
	shape.Thicken()
	c.movedAt, c.top = s.ticks, shape.Bounds.Max.Y
	s.colliders[slot] = c
	s.proxies[slot] = proxy{entity: c.System.Entity(), shape: *shape}
	s.contacts.records[slot] = contactRecord{tag: s.newTag(), found: doubted}
	s.enterClass(slot, class)
}

// Remove frees a slot that has no rank.
func (s *Space) Remove(slot int) {
	s.leaveClass(slot)
	s.proxies[slot], s.colliders[slot], s.contacts.records[slot] = proxy{}, Collider{}, contactRecord{}
	s.free = append(s.free, slot)
}

// SetClass moves a collider to another class.
func (s *Space) SetClass(slot int, class *Class) {
	s.leaveClass(slot)
	s.enterClass(slot, class)
}

// SetVelocity points at the velocity of the body on a collider's entity, or with nil says that there is none.
func (s *Space) SetVelocity(slot int, velocity *pixel.Vec) { s.colliders[slot].Velocity = velocity }

// Place gives a collider a new shape in the world. It thickens a shape that is a point or a line.
func (s *Space) Place(slot int, shape *geom.Shape) {
	p := &s.proxies[slot]
	if p.class.OneWay {
		if c := &s.colliders[slot]; c.movedAt != s.ticks {
			c.top, c.movedAt = p.shape.Bounds.Max.Y, s.ticks
		}
	}
	shape.Thicken()
	if s.Watcher != nil {
		s.tellWatcher(p, &p.shape.Bounds)
		s.tellWatcher(p, &shape.Bounds)
	}
	if !p.changed {
		s.wake(slot)
		p.changed, s.contacts.records[slot].was = true, p.shape.Bounds
	}
	p.shape.Set(shape)
	p.class.awake.set(p.place, &p.shape.Bounds)
}

func (s *Space) tellWatcher(p *proxy, box *pixel.Rect) {
	if s.Watcher != nil && p.class.BlocksPaths() {
		s.Watcher(*box, p.entity, p.class.Layers, p.class.Local)
	}
}

// ClearRanks takes the ranks of all colliders and maps away. Before the space is used again, each collider must be ranked or
// removed, and [Space.DropUnrankedMaps] must follow the last map.
func (s *Space) ClearRanks() {
	s.ranked = 0
	s.unranked, s.terrains = s.terrains, s.unranked[:0]
}

// Rank puts a collider after those that have been ranked.
func (s *Space) Rank(slot int) {
	s.ranks[slot] = s.ranked
	s.ranked++
}

// SetEarly says whether a collider's system is only about to start.
func (s *Space) SetEarly(slot int, early bool) { s.colliders[slot].early = early }

// HasUnranked reports whether some collider has been neither ranked nor removed since ClearRanks.
func (s *Space) HasUnranked() bool { return int(s.ranked)+len(s.free) < len(s.proxies) }

// Shape returns a collider's shape as it was last placed. It must not be changed.
func (s *Space) Shape(slot int) *geom.Shape { return &s.proxies[slot].shape }

// Present reports whether the collider in a slot can be met: it runs, or is early and still about to.
func (s *Space) Present(slot int) bool {
	return present(s.colliders[slot].System, s.colliders[slot].early)
}

// RunsOrWaits reports whether a system runs, or may yet start.
func RunsOrWaits(system ect.AnySystem) bool { return present(system, true) }

func present(system ect.AnySystem, early bool) bool {
	if running := ect.IsRunning(system); running || !early {
		return running
	}
	status, _ := ect.StatusOf(system)
	return status == ect.Waiting
}

// memberAt returns a collider by its slot, or a map by the slot that mapAt gave it.
func (s *Space) memberAt(slot int) member {
	if slot < 0 {
		return s.mapAt(-1 - slot)
	}
	return member{s.proxies[slot].entity, s.ranks[slot], int32(slot)}
}

// newTag returns a number that looks random, is not zero, and has not been given out before.
func (s *Space) newTag() uint64 {
	s.tags++
	return shape.Scramble(s.tags * 0x9e3779b97f4a7c15)
}
