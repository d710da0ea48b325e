package builtin

import "github.com/trellis/trellis/ect"

// noteChange notes that a collider or map has started, stopped or moved in the tree.
func (s *Space) noteChange() {
	if s.stale = true; s.twin != nil {
		s.twin.stale = true
	}
}

// answering returns the space that answers a query, as up to date as it has to be.
func (s *Space) answering(f *Filter) *Space {
	if s.updating {
		if !f.Fresh {
			return s
		}
		if s.twin == nil {
			s.twin = &Space{world: s.world, side: 1, stale: true}
		}
		s = s.twin
	}
	s.refresh()
	return s
}

// prepareMove readies the index for a body that moves at once. A local one brings only its own colliders up to date,
// for the reason that there is a twin.
func (s *Space) prepareMove(body ect.Entity) {
	if !s.updating || !body.Local() {
		s.refresh()
		return
	}
	for c := range ect.Starting[*ColliderSystem](s.world) {
		if c.Entity() == body {
			s.admit(c)
		}
	}
}
