package builtin

import "github.com/trellis/trellis/ect"

// Space is the service that knows where every [Collider] and solid tile is. It moves the bodies, finds the contacts,
// and answers queries:
//
//	Space validation.Service[*builtin.Space]
type Space struct {
	world *ect.World
	main  spaceMirror
	// fresh answers fresh queries while updating. If those refreshed main, a local system's query would change what a shared
	// system finds, and machines would disagree.
	fresh    spaceMirror
	updating bool // between BeforeUpdate and the end of AfterUpdate, when queries trust the index
	reports  []bodyReport
}

// NewSpace returns the space of a world. It is for hosts: package app makes a game's space and gives it as a service.
func NewSpace(world *ect.World) *Space {
	return &Space{world: world, main: spaceMirror{world: world}, fresh: spaceMirror{world: world, side: 1, stale: true}}
}

// BeforeUpdate notes where everything is before a tick's updates. The world calls it.
func (s *Space) BeforeUpdate() {
	if s.main.reordered() {
		s.noteChange()
	}
	s.main.refresh()
	s.main.BeginTick()
	s.updating = true
}

// AfterUpdate moves the bodies and then tells of contacts. The world calls it, between the updates and the late updates.
func (s *Space) AfterUpdate(dt float64) {
	refreshed := false
	for body := range ect.All[*BodySystem](s.world) {
		if !refreshed {
			s.main.refresh()
			refreshed = true
		}
		body.step(s, dt)
	}
	s.report(0)
	tellContacts(s.main.findContacts())
	s.updating = false
}

// noteChange notes that a collider or map has started, stopped or moved in the tree.
func (s *Space) noteChange() { s.main.stale, s.fresh.stale = true, true }

// forQuery returns the mirror that answers a query, as up to date as it has to be.
func (s *Space) forQuery(f *Filter) *spaceMirror {
	m := &s.main
	if s.updating {
		if !f.Fresh {
			return m
		}
		m = &s.fresh
	}
	m.refresh()
	return m
}

// prepareMove readies the main mirror for a body that moves at once. While updating, a local body takes in only its own
// colliders, so that it changes nothing that a shared system finds.
func (s *Space) prepareMove(body ect.Entity) {
	if !s.updating || !body.Local() {
		s.main.refresh()
		return
	}
	for c := range ect.Starting[*ColliderSystem](s.world) {
		if c.Entity() == body {
			s.main.addEarly(c)
		}
	}
}
