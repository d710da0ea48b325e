package builtin

import (
	"sync"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/ect"
)

// Space is the service that knows where every [Collider] and solid tile is. It moves the bodies, finds the contacts,
// and answers queries:
//
//	Space validation.Service[*builtin.Space]
type Space struct {
	world *ect.World
	main  spaceMirror // moves the bodies, finds the contacts, and answers shared systems
	// side serves whatever must not change what a shared system finds in main: local systems, tools, and fresh queries while
	// updating. Otherwise machines would disagree.
	side     spaceMirror
	sideLock sync.Mutex // held for a path, since OnCompute may ask for one
	updating bool       // between BeforeUpdate and the end of AfterUpdate, when queries trust the index

	mover       mover
	riders      []*BodySystem // local bodies that stand on a body, during a tick's moves
	crowds      [2]crowd      // shared and local
	routes      routeCache
	reports     []report
	contactPool contactPool
	rewinds     bool // so a collider that has stopped may want its list of contacts back
}

// NewSpace returns the space of a world. It is for hosts: package app makes a game's space and gives it as a service.
func NewSpace(world *ect.World) *Space {
	return &Space{world: world, main: spaceMirror{world: world}, side: spaceMirror{world: world, side: 1, stale: true}}
}

// BeforeUpdate notes where everything is before a tick's updates. The world calls it.
func (s *Space) BeforeUpdate() {
	s.main.refresh()
	s.main.BeginTick()
	s.side.BeginTick()
	s.setUpdating(true)
}

// AfterUpdate moves the bodies and then tells of contacts. The world calls it, between the updates and the late updates.
func (s *Space) AfterUpdate(dt float64) {
	s.main.stale = s.main.stale || s.main.hasEarly
	s.main.refresh()
	s.failBroken()
	if hasExtras {
		s.steerNavigators(dt)
	}
	s.moveBodies(dt)
	if len(s.reports) == 0 {
		s.main.refreshMobile()
	} else {
		s.tellReports(0)
		s.main.refresh()
		s.main.keepOnlyRunning()
	}
	s.tellContacts(s.main.FindContacts())
	s.setUpdating(false)
}

// SaveTick lets the world go back. The world calls it.
func (s *Space) SaveTick() (restore func()) {
	s.rewinds = true
	return s.doubtAll
}

// doubtAll has the mirrors take nothing for granted. They keep their indexes and their paths, which follow each change that they then find.
func (s *Space) doubtAll() {
	for _, m := range []*spaceMirror{&s.main, &s.side} {
		m.stale, m.broken = true, m.broken[:0]
		m.ration.renew()
		for slot := range m.seen {
			m.seen[slot].settled = false
			m.Doubt(slot)
		}
	}
}

// setUpdating begins or ends the updates. Each part of a tick has a ration of its own.
func (s *Space) setUpdating(on bool) {
	s.updating = on
	s.main.ration.renew()
	s.side.ration.renew()
}

// noteMap notes that a map has started or stopped.
func (s *Space) noteMap(e ect.Entity) {
	s.main.stale, s.side.stale = true, true
	s.side.ration.renew()
	if !e.Local() {
		s.main.ration.renew()
	}
}

// forQuery returns the mirror that answers a query about a box, as up to date as it has to be.
func (s *Space) forQuery(box pixel.Rect, f *physics.Filter, fresh bool) *spaceMirror {
	if s.updating && !fresh {
		return &s.main
	}
	caller, m := s.world.Caller(), &s.side
	if caller == ect.CallerShared && !s.updating {
		m = &s.main
	}
	if fresh || caller == ect.CallerNone {
		m.refresh()
	} else {
		m.refreshFor(box, f)
	}
	return m
}

// beginMove readies the mover for a body that moves at once.
func (s *Space) beginMove(body *BodySystem, delta pixel.Vec) *mover {
	m, onlyNear := &s.main, false
	if body.Entity().Local() {
		m = &s.side
	}
	if s.world.Caller() == ect.CallerNone {
		m.refresh()
	} else {
		collider := body.firstSolid()
		onlyNear = m.refreshFor(geom.Stretched(collider.WorldBounds(), delta), &physics.Filter{Mask: collider.Mask, Local: m == &s.side})
		onlyNear = onlyNear && body.solidSlot(m, true) == m.slotOf(collider)
	}
	s.mover.begin(body, m, true)
	if onlyNear {
		s.mover.LookAmong(m.ration.nearBox, m.ration.near)
	} else {
		s.mover.Look(delta)
	}
	return &s.mover
}
