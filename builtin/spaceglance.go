package builtin

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/trellis/trellis/builtin/internal/physics"
)

// glance shares out a mirror's look at all of its colliders among the cores. They only read, and list the slots that need a
// closer look. Those then get it in order on one core, so the result is the same on any number.
type glance struct {
	slots  []int32 // on one core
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
		const warm = 128 // colliders that are still in the cache for the closer look
		for first := 0; first < len(m.poses); first += warm {
			g.slots = m.lookAt(first, warm, &m.frames, g.slots[:0])
			for _, slot := range g.slots {
				m.refreshAndList(int(slot))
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
		part := &g.parts[i]
		part.frames.reset()
		part.slots = m.lookAt(i*glancePartSize, glancePartSize, &part.frames, part.slots[:0])
	}
}

// lookAt appends those of some slots that refreshAndList may have work for. It is the loop that every collider costs twice a tick,
// so it spells out frameCache.above, fitsClass and formOf, which do not inline. It must check all that they do.
func (m *spaceMirror) lookAt(first, count int, frames *frameCache, slots []int32) []int32 {
	poses := m.poses[min(first, len(m.poses)):min(first+count, len(m.poses))]
	for i := range poses {
		pose := &poses[i]
		c, t, class := pose.collider, pose.transform, pose.class
		if c == nil {
			continue
		}
		if parent, _ := t.parent.Get(); parent != frames.parent {
			frames.enter(parent)
		}
		same := t.Position == pose.position && c.Trigger == class.Trigger && c.OneWay == class.OneWay && !class.Carried && !frames.last.carried &&
			pose.form == frames.last.digest+scaleDigest(t)+sizeDigest(c)+offsetDigest(c)+turnDigest(t, c) &&
			slices.Equal(c.Layers, class.Layers) && slices.Equal(c.Mask, class.Mask)
		if same && class.Role != physics.Fixed {
			body := m.seen[first+i].body
			same = !class.Trigger && class.Role == roleOf(body) && body.firstCollider == c
		}
		if !same {
			slots = append(slots, int32(first+i))
		}
	}
	return slots
}
