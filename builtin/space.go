package builtin

import (
	"fmt"
	"sync"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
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
	main  spaceMirror
	// side serves whatever must not change what a shared system finds in main: local systems, tools, and fresh queries while
	// updating. Otherwise machines would disagree.
	side     spaceMirror
	sideLock sync.Mutex // for paths, which OnCompute may ask for
	updating bool       // between BeforeUpdate and the end of AfterUpdate, when queries trust the index

	mover   mover
	crowds  [2]crowd // shared and local
	routes  routeCache
	reports []report
}

// report is an action of a body or a navigator that waits until the index is no longer in use. One of the three is set.
type report struct {
	from   ect.AnySystem
	plain  *actions.Action[struct{}]
	landed *actions.Action[float64]
	bumped *actions.Action[Hit]
	speed  float64
	hit    Hit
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
	s.steerNavigators(dt)
	s.moveBodies(dt)
	if len(s.reports) == 0 {
		s.main.refreshMobile()
	} else {
		s.tellReports(0)
		s.main.refresh()
		s.main.dropStopped()
	}
	s.tellContacts(s.main.FindContacts())
	s.setUpdating(false)
}

// tellReports executes the reports from an index on, and drops them.
func (s *Space) tellReports(first int) {
	for i, end := first, len(s.reports); i < end; i++ {
		switch r := s.reports[i]; {
		case !physics.RunsOrWaits(r.from):
		case r.plain != nil:
			r.plain.Execute(struct{}{})
		case r.landed != nil:
			r.landed.Execute(r.speed)
		default:
			r.bumped.Execute(r.hit)
		}
	}
	s.reports = s.reports[:first]
}

func (s *Space) setUpdating(on bool) {
	s.updating = on
	s.main.ration.renew()
	s.side.ration.renew()
}

// failBroken fails each collider whose place or size is not a finite number.
func (s *Space) failBroken() {
	m := &s.main
	for _, slot := range m.broken {
		if pose := &m.poses[slot]; pose.collider != nil && !geom.Finite(m.Shape(int(slot)).Bounds.Size()) {
			ect.Fail(pose.collider, pose.fault())
			m.stale = true
		}
	}
	m.broken = m.broken[:0]
	if m.stale {
		m.refresh()
	}
}

func (pose *seenPose) fault() error {
	c, t := pose.collider, pose.transform
	switch {
	case !geom.Finite(t.Position):
		return fmt.Errorf("the position of its Transform is %v; look for a division by zero where that is written", t.Position)
	case !geom.Finite(c.Size) || !geom.Finite(c.Offset) || !geom.Finite(pixel.V(c.Radius, 0)):
		return fmt.Errorf("its size is %v, its radius %v and its offset %v; they must be finite", c.Size, c.Radius, c.Offset)
	}
	return fmt.Errorf("its Transform, with those above it, gives the matrix %v; positions, rotations and scales must be finite", t.Matrix())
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
