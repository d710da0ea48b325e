package builtin

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/trellis/trellis/builtin/internal/physics"
)

// glance shares out a mirror's look at all of its colliders among the cores. They only read, and list the slots that need a
// closer look. Those then get it in order on one core, so the result is the same on any number.
type glance struct {
	parts  []glancePart
	next   atomic.Int32
	helper func()
	done   sync.WaitGroup
}

type glancePart struct {
	frames frameCache
	slots  []int32
}

const (
	glancePartSize = 1024
	// With fewer colliders asleep, to wake another core costs more than it saves.
	fewestToShare = 4 * glancePartSize
)

// glanceAtAll refreshes every collider.
func (m *spaceMirror) glanceAtAll() {
	g := &m.glance
	if m.AsleepCount() < fewestToShare {
		for slot := range m.poses {
			if m.poses[slot].collider != nil {
				m.refreshAndList(slot)
			}
		}
		return
	}
	for len(g.parts)*glancePartSize < len(m.poses) {
		g.parts = append(g.parts, glancePart{})
	}
	if g.helper == nil {
		g.helper = func() {
			m.glanceAtParts()
			g.done.Done()
		}
	}
	g.next.Store(0)
	for range min(runtime.GOMAXPROCS(0), len(g.parts)/2) - 1 {
		g.done.Add(1)
		go g.helper()
	}
	m.glanceAtParts()
	g.done.Wait()
	for i := range g.parts {
		for _, slot := range g.parts[i].slots {
			m.refreshAndList(int(slot))
		}
	}
}

func (m *spaceMirror) glanceAtParts() {
	g := &m.glance
	for i := int(g.next.Add(1)) - 1; i < len(g.parts); i = int(g.next.Add(1)) - 1 {
		part, first := &g.parts[i], i*glancePartSize
		part.frames.reset()
		slots, poses := part.slots[:0], m.poses[first:min(first+glancePartSize, len(m.poses))]
		for j := range poses {
			pose := &poses[j]
			if pose.collider == nil {
				continue
			}
			above := part.frames.above(pose.transform)
			if pose.class.Role != physics.Fixed || above.carried || pose.transform.Position != pose.position || formOf(pose, above) != pose.form || !pose.fitsClass(above) {
				slots = append(slots, int32(first+j))
			}
		}
		part.slots = slots
	}
}
