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

	seen    []seenCollider // by slot
	parents []pixel.Matrix // by slot, for the nested ones; apart, since few need one and every tick reads seen twice
	ranked  []*ColliderSystem
	maps    []seenMap // by rank
	mobile  []int32   // the slots that a body's move can change, as of the last refresh
	broken  []int32   // the slots whose shapes have been found not to be finite
	frames  frameCache

	stale    bool   // something has started or stopped since the last scan
	hasEarly bool   // something was taken in before it started
	scanTick uint64 // of the last scan
	scans    uint32 // how many there have been

	ration ration
	grids  gridCache
}

// seenCollider is a collider as it was when it was last placed.
type seenCollider struct {
	collider  *ColliderSystem // nil in a free slot
	entity    ect.Entity
	transform *TransformSystem
	body      *BodySystem // the one that runs on its entity, or nil
	class     *physics.Class
	pose      colliderPose
	scan      uint32 // the last that found it
	nested    bool   // its parent's matrix was not the identity
	settled   bool   // it has neither started nor stopped since a scan found it running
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
	ranked, maps := m.ranked, m.maps
	for c := range ect.All[*ColliderSystem](m.world) {
		if len(ranked) == 0 || ranked[0] != c {
			return true
		}
		ranked = ranked[1:]
	}
	for t := range ect.All[*TilemapSystem](m.world) {
		if len(maps) == 0 || maps[0].tilemap != t {
			return true
		}
		maps = maps[1:]
	}
	return len(ranked)+len(maps) > 0
}

// refresh brings the space up to date. It looks at every collider, and works only on those that have changed.
func (m *spaceMirror) refresh() {
	m.frames.reset()
	if m.stale || m.hasEarly && m.scanTick != m.world.Tick() {
		m.scan()
	}
	m.ration.colliderMark, m.ration.mapMark = 0, 0
	m.addStarting()
	m.mobile = m.mobile[:0]
	for slot := range m.seen {
		if seen := &m.seen[slot]; seen.collider != nil {
			m.refreshSlot(slot, seen)
			if seen.body != nil || seen.class.Carried {
				m.mobile = append(m.mobile, int32(slot))
			}
		}
	}
	m.refreshMaps()
}

// refreshMobile is refresh after nothing has happened but the bodies' moves.
func (m *spaceMirror) refreshMobile() {
	m.frames.reset()
	for _, slot := range m.mobile {
		m.refreshSlot(int(slot), &m.seen[slot])
	}
	m.refreshMaps()
}

func (m *spaceMirror) refreshMaps() {
	for i, seen := range m.maps {
		var toWorld pixel.Matrix
		content := seen.tilemap.indexEdits()
		if content != nil {
			toWorld = fromTiled(content).Chained(seen.transform.Matrix())
		}
		m.PlaceMap(i, content, toWorld)
	}
}

// refreshOne brings one collider up to date.
func (m *spaceMirror) refreshOne(slot int) {
	m.frames.reset()
	m.refreshSlot(slot, &m.seen[slot])
}

// refreshSlot is refreshOne where no Transform has changed since frames was reset.
func (m *spaceMirror) refreshSlot(slot int, seen *seenCollider) {
	c, t, was, class := seen.collider, seen.transform, &seen.pose, seen.class
	above := m.frames.above(t)
	if class.Flags != seen.flags(above) || !sameNames(c.Layers, class.Layers) || !sameNames(c.Mask, class.Mask) {
		m.classify(slot, above)
	}
	if t.Position != was.position || t.Scale != was.scale || t.Rotation != was.rotation ||
		c.Size != was.size || c.Offset != was.offset || c.Radius != was.radius ||
		seen.nested != above.nested || above.nested && m.parents[slot] != above.matrix {
		m.place(slot, seen, above)
	}
}

// sameNames is slices.Equal, and inlines.
func sameNames(a, b []string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if a[i] != b[i] {
			return false
		}
	}
	return true
}

func (seen *seenCollider) flags(above *frame) physics.Flags {
	f := physics.Flags{Trigger: seen.collider.Trigger, OneWay: seen.collider.OneWay, Local: seen.entity.Local(), Carried: above.carried}
	if seen.body != nil {
		f.Role = physics.Walker
		if seen.body.Mass > 0 {
			f.Role = physics.Massive
		}
	}
	return f
}

func (m *spaceMirror) classOf(seen *seenCollider, above *frame) *physics.Class {
	c := seen.collider
	return m.ClassOf(physics.Traits{Layers: c.Layers, Mask: c.Mask, Flags: seen.flags(above)})
}

func (m *spaceMirror) classify(slot int, above *frame) {
	seen := &m.seen[slot]
	seen.class = m.classOf(seen, above)
	m.SetClass(slot, seen.class)
}

func (m *spaceMirror) place(slot int, seen *seenCollider, above *frame) {
	var shape geom.Shape
	m.record(slot, seen, above, &shape)
	m.Place(slot, &shape)
}

// record notes a collider's pose under its parent's matrix, and sets shape to its shape in the world.
func (m *spaceMirror) record(slot int, seen *seenCollider, above *frame, shape *geom.Shape) {
	c, t, was := seen.collider, seen.transform, &seen.pose
	was.position, was.scale, was.size, was.offset, was.rotation, was.radius = t.Position, t.Scale, c.Size, c.Offset, t.Rotation, c.Radius
	toWorld := t.local()
	seen.nested = above.nested
	if above.nested {
		m.parents[slot], toWorld = above.matrix, toWorld.Chained(above.matrix)
	}
	c.shapeUnder(&toWorld, shape)
	if !geom.Finite(shape.Bounds.Size()) && m.side == 0 && !slices.Contains(m.broken, int32(slot)) {
		m.broken = append(m.broken, int32(slot))
	}
}

// slotOf returns a collider's slot, or physics.NoSlot.
func (m *spaceMirror) slotOf(c *ColliderSystem) int {
	if slot := int(c.slots[m.side]) - 1; slot >= 0 && slot < len(m.seen) && m.seen[slot].collider == c {
		return slot
	}
	return physics.NoSlot
}
