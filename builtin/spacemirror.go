package builtin

import (
	"math"
	"math/bits"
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

	poses  []seenPose        // by slot; all that a refresh reads of its own for a collider that is still
	seen   []seenCollider    // by slot
	ranked []*ColliderSystem // by rank
	maps   []seenMap         // by rank
	mobile []int32           // the slots that a body's move changes without placing them, as of the last refresh
	broken []int32           // the slots whose shapes have been found not to be finite
	frames frameCache
	glance glance
	shape  geom.Shape // scratch

	stale    bool   // something has started or stopped since the last scan
	stepping bool   // the bodies are making their moves of the tick, so nothing starts or stops
	hasEarly bool   // something was taken in before it started
	scanTick uint64 // of the last scan
	scans    uint32 // how many there have been
	moves    uint64 // the world's count, as of the last refresh

	ration ration
	grids  gridCache
}

// seenPose is a collider as it was when it was last placed.
type seenPose struct {
	collider  *ColliderSystem // nil in a free slot
	transform *TransformSystem
	class     *physics.Class
	position  pixel.Vec
	form      uint64 // see formOf
}

// seenCollider is the rest of what the mirror knows of a collider.
type seenCollider struct {
	entity           ect.Entity
	body             *BodySystem // the one that runs on its entity, or nil
	scan             uint32      // the last that found it
	settled          bool        // it has neither started nor stopped since a scan found it running
	onFirstTransform bool        // its Transform is the one that ect.Lookup finds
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
	moved := m.world.Moves() != m.moves
	if m.stale || moved || m.hasEarly && m.scanTick != m.world.Tick() {
		m.scan()
	}
	m.ration.colliderMark, m.ration.mapMark = ect.StartMark{}, ect.StartMark{}
	m.addStarting()
	if moved {
		m.moves = m.world.Moves()
		for slot := range m.poses {
			if pose := &m.poses[slot]; pose.collider != nil && pose.class.Local != m.seen[slot].entity.Local() {
				m.classify(slot)
			}
		}
	}
	m.mobile = m.mobile[:0]
	m.glanceAtAll()
	m.refreshMaps()
}

// refreshAndList refreshes a slot, and lists it as mobile if a body may move it without placing it: it is below a body, or is
// on one and may not be its shape.
func (m *spaceMirror) refreshAndList(slot int) {
	m.refreshSlot(slot)
	pose := &m.poses[slot]
	if class := pose.class; class.Carried || class.Role != physics.Fixed && (class.Trigger || m.seen[slot].body.firstCollider != pose.collider) {
		m.mobile = append(m.mobile, int32(slot))
	}
}

// refreshMobile does what refresh would, provided that nothing has happened since the last but the bodies' moves.
func (m *spaceMirror) refreshMobile() {
	m.frames.reset()
	for _, slot := range m.mobile {
		m.refreshSlot(int(slot))
	}
	m.refreshMaps()
}

func (m *spaceMirror) refreshMaps() {
	for i, seen := range m.maps {
		var toWorld pixel.Matrix
		content := seen.tilemap.current()
		if content != nil {
			toWorld = fromTiled(content).Chained(seen.transform.Matrix())
		}
		m.PlaceMap(i, content, toWorld)
	}
}

// refreshOne brings one collider up to date.
func (m *spaceMirror) refreshOne(slot int) {
	m.frames.reset()
	m.refreshSlot(slot)
}

// refreshSlot brings one collider up to date. No Transform above it may have changed since frames was reset.
func (m *spaceMirror) refreshSlot(slot int) {
	pose := &m.poses[slot]
	above := m.frames.above(pose.transform)
	if !pose.fitsClass(above) || pose.class.Role != physics.Fixed && pose.class.Role != roleOf(m.seen[slot].body) {
		m.classify(slot)
	}
	if form := formOf(pose, above); form != pose.form || pose.transform.Position != pose.position {
		pose.form = form
		m.place(slot, above)
	}
}

// fitsClass reports whether a collider's own fields, and what is above it, are still those of its class.
func (pose *seenPose) fitsClass(above *frame) bool {
	c, class := pose.collider, pose.class
	return c.Trigger == class.Trigger && c.OneWay == class.OneWay && above.carried == class.Carried &&
		slices.Equal(c.Layers, class.Layers) && slices.Equal(c.Mask, class.Mask)
}

// formOf returns a digest of all that a collider's shape depends on, its position aside. Comparing copies of those 14 numbers
// would double the memory that a refresh reads. Any change shows, but for a chance of about one in 2^64.
func formOf(pose *seenPose, above *frame) uint64 {
	c, t := pose.collider, pose.transform
	return above.digest + scaleDigest(t) + sizeDigest(c) + offsetDigest(c) + turnDigest(t, c)
}

// These are apart so that they inline.

func scaleDigest(t *TransformSystem) uint64 {
	return digestOf(t.Scale.X, t.Scale.Y, 0x9e3779b97f4a7c15)
}
func sizeDigest(c *ColliderSystem) uint64 { return digestOf(c.Size.X, c.Size.Y, 0xbf58476d1ce4e5b9) }
func offsetDigest(c *ColliderSystem) uint64 {
	return digestOf(c.Offset.X, c.Offset.Y, 0x94d049bb133111eb)
}
func turnDigest(t *TransformSystem, c *ColliderSystem) uint64 {
	return digestOf(t.Rotation, c.Radius, 0xd6e8feb86659fd93)
}

// digestOf mixes two numbers by their full product. The salt, which looks random, keeps either from being zero.
func digestOf(a, b float64, salt uint64) uint64 {
	high, low := bits.Mul64(math.Float64bits(a)^salt, math.Float64bits(b)^(salt>>1))
	return high ^ low
}

func roleOf(body *BodySystem) physics.Role {
	switch {
	case body == nil:
		return physics.Fixed
	case body.Mass > 0:
		return physics.Massive
	}
	return physics.Walker
}

func (m *spaceMirror) classOf(slot int) *physics.Class {
	c, seen := m.poses[slot].collider, &m.seen[slot]
	return m.ClassOf(physics.Traits{Layers: c.Layers, Mask: c.Mask, Flags: physics.Flags{
		Trigger: c.Trigger, OneWay: c.OneWay, Local: seen.entity.Local(), Carried: m.frames.above(m.poses[slot].transform).carried, Role: roleOf(seen.body),
	}})
}

func (m *spaceMirror) classify(slot int) {
	if class := m.classOf(slot); class != m.poses[slot].class {
		m.poses[slot].class = class
		m.SetClass(slot, class)
	}
}

func (m *spaceMirror) place(slot int, above *frame) {
	m.Place(slot, m.record(slot, above))
}

// record notes a collider's position, and returns its shape in the world. That is good until the next call.
func (m *spaceMirror) record(slot int, above *frame) *geom.Shape {
	pose, shape := &m.poses[slot], &m.shape
	c, t := pose.collider, pose.transform
	pose.position = t.Position
	if above.nested || t.Rotation != 0 || t.Scale.X != 1 || t.Scale.Y != 1 || c.Radius <= 0 || c.Offset != pixel.ZV {
		toWorld := t.local()
		if above.nested {
			toWorld = toWorld.Chained(above.matrix)
		}
		c.shapeUnder(&toWorld, shape)
	} else {
		shape.SetCircle(t.Position, c.Radius) // The same, for the usual member of a crowd.
	}
	if !geom.Finite(shape.Bounds.Size()) && m.side == 0 {
		m.broken = append(m.broken, int32(slot))
	}
	return shape
}

// slotOf returns a collider's slot, or physics.NoSlot.
func (m *spaceMirror) slotOf(c *ColliderSystem) int {
	if slot := int(c.slots[m.side]) - 1; slot >= 0 && slot < len(m.poses) && m.poses[slot].collider == c {
		return slot
	}
	return physics.NoSlot
}
