package builtin

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/ect"
)

// spaceMirror keeps a physics.Space in step with the components. A position is a plain field that anything may have
// written, so the mirror remembers each collider's pose, and a refresh compares them all.
type spaceMirror struct {
	physics.Space
	world *ect.World
	side  int // which of a collider's slots is this mirror's

	seen      []seenCollider    // by slot
	parents   []pixel.Matrix    // by slot, for the nested ones; apart, since few need one and every tick reads seen twice
	colliders []*ColliderSystem // by rank
	maps      []seenMap         // likewise

	stale    bool   // something has started or stopped since the last scan
	hasEarly bool   // something was taken in before it started
	scans    uint64 // how many there have been
	scanTick uint64 // of the last
}

// seenCollider is a collider as it was when it was last placed.
type seenCollider struct {
	collider  *ColliderSystem // nil in a free slot
	transform *TransformSystem
	pose      colliderPose
	nested    bool   // its parent's matrix was not the identity
	scan      uint64 // the last that found it
}

// colliderPose is all that a collider's shape depends on, its parent aside.
type colliderPose struct {
	position, scale, size, offset pixel.Vec
	rotation, radius              float64
}

type seenMap struct {
	tilemap   *TilemapSystem
	transform *TransformSystem
}

// reordered reports whether the running colliders and maps are not those that the mirror has, in its order.
func (m *spaceMirror) reordered() bool {
	colliders, maps := m.colliders, m.maps
	for c := range ect.All[*ColliderSystem](m.world) {
		if len(colliders) == 0 || colliders[0] != c {
			return true
		}
		colliders = colliders[1:]
	}
	for t := range ect.All[*TilemapSystem](m.world) {
		if len(maps) == 0 || maps[0].tilemap != t {
			return true
		}
		maps = maps[1:]
	}
	return len(colliders)+len(maps) > 0
}

// refresh brings the space up to date. It looks at every collider, and works only on those that have changed.
func (m *spaceMirror) refresh() { m.update(false) }

// findContacts is refresh, and then [physics.Space.FindContacts].
func (m *spaceMirror) findContacts() (ended, begun []physics.ContactChange) {
	m.update(true)
	return m.FindContacts()
}

func (m *spaceMirror) update(summarize bool) {
	if m.stale || m.hasEarly && m.scanTick != m.world.Tick() {
		m.scan()
	}
	for c := range ect.Starting[*ColliderSystem](m.world) {
		m.addEarly(c)
	}
	for t := range ect.Starting[*TilemapSystem](m.world) {
		if !slices.ContainsFunc(m.maps, func(seen seenMap) bool { return seen.tilemap == t }) {
			m.addMap(t, true)
		}
	}
	var parent *TransformSystem // Most colliders have the parent of the one before.
	above, nested := pixel.IM, false
	for slot := range m.seen {
		seen := &m.seen[slot]
		if seen.collider != nil {
			if next, _ := seen.transform.parent.Get(); next != parent {
				parent, above = next, parentMatrix(seen.transform)
				nested = above != pixel.IM
			}
			if m.outdated(slot, &above, nested) {
				m.place(slot, &above)
			}
		}
		if summarize {
			m.Summarize(slot, seen.collider != nil && ect.IsRunning(seen.collider))
		}
	}
	for i, seen := range m.maps {
		var toWorld pixel.Matrix
		content := seen.tilemap.indexEdits()
		if content != nil {
			toWorld = fromTiled(content).Chained(seen.transform.Matrix())
		}
		m.PlaceMap(i, content, toWorld)
	}
}

// scan makes the space's colliders and maps those that run, in tree order.
func (m *spaceMirror) scan() {
	m.stale, m.hasEarly, m.scanTick = false, false, m.world.Tick()
	m.scans++
	m.colliders, m.maps = m.colliders[:0], m.maps[:0]
	m.ClearRanks()
	for c := range ect.All[*ColliderSystem](m.world) {
		m.add(c, false)
	}
	if m.HasUnranked() {
		for slot := range m.seen {
			if seen := &m.seen[slot]; seen.collider != nil && seen.scan != m.scans {
				*seen = seenCollider{}
				m.Remove(slot)
			}
		}
	}
	for t := range ect.All[*TilemapSystem](m.world) {
		m.addMap(t, false)
	}
}

// slotOf returns a collider's slot, or physics.NoSlot.
func (m *spaceMirror) slotOf(c *ColliderSystem) int {
	if slot := int(c.slots[m.side]); slot < len(m.seen) && m.seen[slot].collider == c && m.Entity(slot) == c.Entity() {
		return slot
	}
	return physics.NoSlot
}

// addEarly takes in a collider that is about to start, unless the mirror has it.
func (m *spaceMirror) addEarly(c *ColliderSystem) {
	if m.slotOf(c) == physics.NoSlot {
		c.OnInit()
		m.add(c, true)
		m.hasEarly = true
	}
}

// add ranks a collider last, and gives it a slot if it has none.
func (m *spaceMirror) add(c *ColliderSystem, early bool) {
	slot := m.slotOf(c)
	if slot == physics.NoSlot {
		seen := seenCollider{collider: c, transform: c.transform.Get()}
		above := parentMatrix(seen.transform)
		var shape geom.Shape
		seen.record(&above, &shape)
		slot = m.Add(c.view(), &shape)
		if slot == len(m.seen) {
			m.seen, m.parents = append(m.seen, seenCollider{}), append(m.parents, pixel.Matrix{})
		}
		c.slots[m.side], m.seen[slot], m.parents[slot] = int32(slot), seen, above
	}
	m.seen[slot].transform, m.seen[slot].scan = c.transform.Get(), m.scans
	m.colliders = append(m.colliders, c)
	m.Rank(slot, early)
}

func (m *spaceMirror) addMap(t *TilemapSystem, early bool) {
	m.maps = append(m.maps, seenMap{t, t.transform.Get()})
	m.AddMap(t.view(), early)
	m.hasEarly = m.hasEarly || early
}

// refreshOne brings one collider up to date.
func (m *spaceMirror) refreshOne(slot int) {
	above := parentMatrix(m.seen[slot].collider.transform.Get())
	if m.outdated(slot, &above, above != pixel.IM) {
		m.place(slot, &above)
	}
}

// outdated reports whether a collider has changed since it was placed. above is its parent's matrix now, and nested whether
// that is not the identity.
func (m *spaceMirror) outdated(slot int, above *pixel.Matrix, nested bool) bool {
	seen := &m.seen[slot]
	c, t, was := seen.collider, seen.transform, &seen.pose
	return t.Position != was.position || t.Scale != was.scale || t.Rotation != was.rotation ||
		c.Size != was.size || c.Offset != was.offset || c.Radius != was.radius ||
		seen.nested != nested || nested && m.parents[slot] != *above
}

func (m *spaceMirror) place(slot int, above *pixel.Matrix) {
	seen := &m.seen[slot]
	var shape geom.Shape
	seen.record(above, &shape)
	if seen.nested {
		m.parents[slot] = *above
	}
	m.Place(slot, &shape)
}

// record notes the collider's pose under its parent's matrix, and sets shape to its shape in the world.
func (seen *seenCollider) record(above *pixel.Matrix, shape *geom.Shape) {
	c, t := seen.collider, seen.transform
	seen.pose = colliderPose{t.Position, t.Scale, c.Size, c.Offset, t.Rotation, c.Radius}
	seen.nested = *above != pixel.IM
	toWorld := t.local()
	if seen.nested {
		toWorld = toWorld.Chained(*above)
	}
	*shape = c.shapeUnder(&toWorld)
}
