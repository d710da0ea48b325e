package builtin

import (
	"slices"

	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/ect"
)

// scan makes the mirror's colliders and maps those that run, in tree order.
func (m *spaceMirror) scan() {
	m.stale, m.hasEarly, m.scanTick = false, false, m.world.Tick()
	m.scans++
	m.ranked, m.maps = m.ranked[:0], m.maps[:0]
	m.ClearRanks()
	for c := range ect.All[*ColliderSystem](m.world) {
		slot := m.slotOf(c)
		if slot == physics.NoSlot || !m.seen[slot].settled {
			slot = m.admit(c, false)
		}
		m.rank(slot)
	}
	if m.HasUnranked() {
		for slot := range m.seen {
			if m.seen[slot].scan != m.scans && m.poses[slot].collider != nil {
				m.poses[slot], m.seen[slot] = seenPose{}, seenCollider{}
				m.Remove(slot)
			}
		}
	}
	for t := range ect.All[*TilemapSystem](m.world) {
		m.addMap(t, false)
	}
	m.DropUnrankedMaps()
}

func (m *spaceMirror) rank(slot int) {
	m.seen[slot].scan = m.scans
	m.ranked = append(m.ranked, m.poses[slot].collider)
	m.Rank(slot)
}

// addStarting takes in the colliders and maps that are about to start, and ranks them last.
//
// The mirror may still have one that has just stopped and is about to start again, or a scan may have dropped it. A local system
// can cause that scan, so both cases must end alike.
func (m *spaceMirror) addStarting() {
	for c := range ect.StartingSince[*ColliderSystem](m.world, &m.ration.colliderMark) {
		if slot := m.slotOf(c); slot != physics.NoSlot && m.Present(slot) {
			continue
		}
		if c.unmeasured() && !c.Entity().Local() && m.world.Caller() == ect.CallerLocal {
			continue // OnInit would write its measures, and a local system must not bring that forward.
		}
		c.OnInit()
		slot := m.admit(c, true)
		m.refreshSlot(slot)
		m.rank(slot)
		m.hasEarly = true
	}
	for t := range ect.StartingSince[*TilemapSystem](m.world, &m.ration.mapMark) {
		i := slices.IndexFunc(m.maps, func(seen seenMap) bool { return seen.tilemap == t })
		if i >= 0 && m.MapPresent(i) {
			continue
		}
		if i >= 0 {
			m.maps = slices.Delete(m.maps, i, i+1)
			m.UnrankMap(i)
		}
		m.addMap(t, true)
	}
}

// admit returns the slot of a collider that has started or is about to, and gives it one if it has none.
// early says that it is only about to.
func (m *spaceMirror) admit(c *ColliderSystem, early bool) (slot int) {
	e, transform := c.Entity(), c.transform.Get()
	body := runningBody(e)
	slot = m.slotOf(c)
	if slot == physics.NoSlot {
		slot = m.NextSlot()
		if slot == len(m.seen) {
			m.poses, m.seen = append(m.poses, seenPose{}), append(m.seen, seenCollider{})
		}
		pose, above := &m.poses[slot], m.frames.above(transform)
		c.slots[m.side], *pose, m.seen[slot] = int32(slot+1), seenPose{collider: c, transform: transform}, seenCollider{entity: e, body: body}
		pose.class, pose.form = m.classOf(slot), formOf(pose, above)
		m.Add(c.view(), pose.class, m.record(slot, above))
	}
	first, _ := ect.Lookup[*TransformSystem](e)
	m.poses[slot].transform, m.seen[slot].settled, m.seen[slot].onFirstTransform = transform, !early, first == transform
	m.setBody(slot, body)
	m.SetEarly(slot, early)
	return slot
}

func (m *spaceMirror) addMap(t *TilemapSystem, early bool) {
	m.maps = append(m.maps, seenMap{t, t.transform.Get()})
	m.RankMap(t.view(), early)
	m.hasEarly = m.hasEarly || early
}

func (m *spaceMirror) setBody(slot int, body *BodySystem) {
	m.seen[slot].body = body
	m.SetVelocity(slot, nil)
	if body != nil {
		m.SetVelocity(slot, &body.Velocity)
	}
	if m.poses[slot].class.Role != roleOf(body) {
		m.classify(slot)
	}
}

// runningBody returns an entity's body if that runs, or else nil.
func runningBody(e ect.Entity) *BodySystem {
	if body, ok := ect.Lookup[*BodySystem](e); ok && ect.IsRunning(body) {
		return body
	}
	return nil
}

// noteCollider notes that a collider has started or stopped.
func (m *spaceMirror) noteCollider(c *ColliderSystem) {
	m.stale = true
	if slot := m.slotOf(c); slot != physics.NoSlot {
		m.seen[slot].settled = false
		m.Doubt(slot)
	}
	m.ration.noteStart(c)
}

// noteBody notes that a body has started or stopped.
func (m *spaceMirror) noteBody(e ect.Entity) {
	m.frames.reset()
	for system := range e.Systems() {
		if c, ok := system.(*ColliderSystem); ok {
			if slot := m.slotOf(c); slot != physics.NoSlot {
				m.setBody(slot, runningBody(e))
			}
		}
	}
}

// keepOnlyRunning follows a refresh in the middle of a pass. It drops what has stopped, and what has yet to start.
func (m *spaceMirror) keepOnlyRunning() {
	if m.hasEarly || m.reordered() {
		m.frames.reset()
		m.scan()
		m.refreshMaps()
	}
}

// keepRunningAndStarting follows a refresh in the middle of a pass. It drops what has stopped, or will now never start.
func (m *spaceMirror) keepRunningAndStarting() {
	if m.reordered() {
		m.stale = true
		m.refresh()
	}
}
