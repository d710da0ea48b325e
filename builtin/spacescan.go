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

// addStarting takes in the colliders and maps that are about to start, and that the mirror does not have.
func (m *spaceMirror) addStarting() {
	for c := range ect.StartingSince[*ColliderSystem](m.world, &m.ration.colliderMark) {
		if m.slotOf(c) == physics.NoSlot {
			c.OnInit()
			m.rank(m.admit(c, true))
			m.hasEarly = true
		}
	}
	for t := range ect.StartingSince[*TilemapSystem](m.world, &m.ration.mapMark) {
		if !slices.ContainsFunc(m.maps, func(seen seenMap) bool { return seen.tilemap == t }) {
			m.addMap(t, true)
		}
	}
}

// admit returns the slot of a collider that has started or is about to, and gives it one if it has none.
func (m *spaceMirror) admit(c *ColliderSystem, early bool) (slot int) {
	e, transform := c.Entity(), c.transform.Get()
	slot = m.slotOf(c)
	if slot == physics.NoSlot {
		slot = m.NextSlot()
		if slot == len(m.seen) {
			m.poses, m.seen = append(m.poses, seenPose{}), append(m.seen, seenCollider{})
		}
		pose, above := &m.poses[slot], m.frames.above(transform)
		c.slots[m.side], *pose, m.seen[slot] = int32(slot+1), seenPose{collider: c, transform: transform}, seenCollider{entity: e, body: runningBody(e)}
		pose.class, pose.form = m.classOf(slot), formOf(pose, above)
		m.Add(c.view(), pose.class, m.record(slot, above))
	}
	chief, _ := ect.Lookup[*TransformSystem](e)
	m.poses[slot].transform, m.seen[slot].settled, m.seen[slot].chief = transform, !early, chief == transform
	m.setBody(slot, runningBody(e))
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

// dropStopped leaves in the mirror only what runs, in the middle of a pass.
func (m *spaceMirror) dropStopped() {
	if m.hasEarly || m.reordered() {
		m.frames.reset()
		m.scan()
		m.refreshMaps()
	}
}

// dropGone leaves in the mirror only what runs or is about to, in the middle of a pass.
func (m *spaceMirror) dropGone() {
	if m.reordered() {
		m.stale = true
		m.refresh()
	}
}
