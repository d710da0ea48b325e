package builtin

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/ect"
)

// ration bounds how often systems make a mirror look at every collider. A thousand bodies that each call Move, or ask a
// question in OnStart, would otherwise cost a million looks. Once it is spent, the mirror looks only near the place in question,
// and at what has been spawned.
//
// What a shared system then finds depends on the looks before. So the ration is renewed at fixed points of the tick, which
// a restored game has too, and only shared systems draw on that of the main mirror.
type ration struct {
	tick  uint64
	looks int  // since it was renewed
	spent bool // and so started is being kept

	started               []*ColliderSystem // since the last look
	colliderMark, mapMark ect.StartMark

	// What the last refreshFor has looked at, if the ration was spent.
	near    []int
	nearBox pixel.Rect
}

const (
	smallWorld = 256 // shared colliders, up to which there is no ration
	fullLooks  = 4   // in a larger world, between two renewals
	nearMargin = 8   // pixels round the place in question
)

func (r *ration) renew() { r.looks, r.spent, r.started = 0, false, r.started[:0] }

func (r *ration) noteStart(c *ColliderSystem) {
	if r.spent {
		r.started = append(r.started, c)
	}
}

// refreshFor brings the mirror up to date for a system's question about a box, as far as the ration allows.
// It reports whether it has looked only near the box.
func (m *spaceMirror) refreshFor(box pixel.Rect, f *physics.Filter) (onlyNear bool) {
	r := &m.ration
	if tick := m.world.Tick(); r.tick != tick {
		r.tick = tick
		r.renew()
	}
	if !r.spent {
		m.refresh()
		r.looks++
		r.spent = r.looks >= fullLooks && m.HasMoreShared(smallWorld)
		return false
	}
	m.frames.reset()
	for _, c := range r.started {
		if known := m.slotOf(c) != physics.NoSlot; ect.IsRunning(c) {
			if slot := m.admit(c, false); !known {
				m.rank(slot)
			}
		}
	}
	r.started = r.started[:0]
	m.addStarting()
	m.refreshMaps()
	r.nearBox = geom.Grown(box, nearMargin)
	r.near = m.SlotsNear(r.near[:0], r.nearBox, f)
	for _, slot := range r.near {
		m.refreshSlot(slot)
	}
	return true
}
