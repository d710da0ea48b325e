package builtin

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
)

// Space is the service that knows where every [Collider] and solid tile is. It moves the bodies, finds the contacts,
// and answers queries:
//
//	Space validation.Service[*builtin.Space]
type Space struct {
	world     *ect.World
	index     geom.Index // the proxies' boxes, by their slots
	proxies   []proxy
	details   []proxyDetail // by slot too
	free      []int
	colliders []*ColliderSystem // in tree order
	order     []int             // their slots
	terrains  []terrain

	updating bool   // between BeforeUpdate and the end of AfterUpdate, when queries trust the index
	twin     *Space // answers fresh queries meanwhile, so that a local system's cannot change what a shared one finds
	side     int    // 1 in a twin: which of a collider's slots is this space's

	stale    bool   // something has started or stopped since the last roll call
	rolls    uint64 // how many roll calls there have been
	rolledAt uint64 // the tick of the last
	updates  uint64 // how many ticks' updates have begun
	early    bool   // some proxy's collider has yet to start

	contacts  contactSearch
	crossings []crossing // since the tick's updates began
	reports   []bodyReport
	buried    []geom.Shape // scratch for the body that is moving
}

// proxy is what the space last saw of a collider.
type proxy struct {
	collider  *ColliderSystem // nil in a free slot
	transform *TransformSystem
	pose      colliderPose
	nested    bool // above is not the identity
	box       bool // its shape is its bounds
	early     bool
	entity    ect.Entity
	rank      int    // place in order
	roll      uint64 // the last that found it

	placed uint64  // the value of updates when it last moved
	top    float64 // of its shape when those updates began
}

// proxyDetail is apart from its proxy because few need it, and every tick reads all proxies twice.
type proxyDetail struct {
	shape geom.Shape   // unless the proxy is a box
	above pixel.Matrix // of the parent's Transform, if the proxy is nested
}

// colliderPose is all that a collider's shape depends on, its parent aside.
type colliderPose struct {
	position, scale, size, offset pixel.Vec
	rotation, radius              float64
}

// NewSpace returns the space of a world. It is for hosts: package app makes a game's space and gives it as a service.
func NewSpace(world *ect.World) *Space { return &Space{world: world} }

// BeforeUpdate notes where everything is before a tick's updates. The world calls it.
func (s *Space) BeforeUpdate() {
	if s.rearranged() {
		s.noteChange()
	}
	s.refresh()
	s.updates, s.updating = s.updates+1, true
	s.crossings = s.crossings[:0]
}

// rearranged reports whether the running colliders and maps are not those of the last roll call, in its order.
func (s *Space) rearranged() bool {
	colliders, maps := s.colliders, s.terrains
	for c := range ect.All[*ColliderSystem](s.world) {
		if len(colliders) == 0 || colliders[0] != c {
			return true
		}
		colliders = colliders[1:]
	}
	for m := range ect.All[*TilemapSystem](s.world) {
		if len(maps) == 0 || maps[0].tilemap != m {
			return true
		}
		maps = maps[1:]
	}
	return len(colliders)+len(maps) > 0
}

// AfterUpdate moves the bodies and then tells of contacts. The world calls it, between the updates and the late updates.
func (s *Space) AfterUpdate(dt float64) {
	bodies := false
	for body := range ect.All[*BodySystem](s.world) {
		if !bodies {
			s.refresh()
		}
		bodies = true
		body.step(s, dt)
	}
	s.report(0)
	s.contacts.find(s)
	s.contacts.tell()
	s.updating = false
}

// refresh brings the index up to date. A position is a plain field that anything may have written, so it has to glance at
// every collider; it works only on those that have changed.
func (s *Space) refresh() { s.refreshAnd(nil) }

// refreshAnd is refresh, and shows each slot to visit while its memory is at hand.
func (s *Space) refreshAnd(visit func(*proxy)) {
	if s.stale || s.early && s.rolledAt != s.world.Tick() {
		s.rollCall()
	}
	for c := range ect.Starting[*ColliderSystem](s.world) {
		s.admit(c)
	}
	for m := range ect.Starting[*TilemapSystem](s.world) {
		s.addTerrain(m, true)
	}
	var parent *TransformSystem // Most colliders follow a sibling's.
	above, nested := pixel.IM, false
	for slot := range s.proxies {
		p := &s.proxies[slot]
		if p.collider != nil {
			if next, ok := p.transform.parent.Get(); next != parent {
				if parent, above = next, pixel.IM; ok {
					above = parent.Matrix()
				}
				nested = above != pixel.IM
			}
			if s.outdated(slot, &above, nested) {
				s.place(slot, &above)
			}
		}
		if visit != nil {
			visit(p)
		}
	}
	for i := range s.terrains {
		s.terrains[i].refresh()
	}
}

// admit gives a proxy to a collider that is about to start.
func (s *Space) admit(c *ColliderSystem) {
	if s.proxyOf(c) == nil {
		c.OnInit()
		s.enrol(c).early, s.early = true, true
	}
}

// rollCall makes the proxies those of the running colliders.
func (s *Space) rollCall() {
	s.stale, s.early, s.rolledAt = false, false, s.world.Tick()
	s.rolls++
	s.colliders, s.order = s.colliders[:0], s.order[:0]
	for c := range ect.All[*ColliderSystem](s.world) {
		s.enrol(c)
	}
	if len(s.order)+len(s.free) < len(s.proxies) {
		for slot := range s.proxies {
			if p := &s.proxies[slot]; p.collider != nil && p.roll != s.rolls {
				*p = proxy{}
				s.index.Remove(slot)
				s.free = append(s.free, slot)
			}
		}
	}
	s.terrains = s.terrains[:0]
	for m := range ect.All[*TilemapSystem](s.world) {
		s.addTerrain(m, false)
	}
}

func (s *Space) slotOf(c *ColliderSystem) int { return int(c.slots[s.side]) }

func (s *Space) proxyOf(c *ColliderSystem) *proxy {
	if slot := s.slotOf(c); slot < len(s.proxies) && s.proxies[slot].collider == c && s.proxies[slot].entity == c.Entity() {
		return &s.proxies[slot]
	}
	return nil
}

// enrol puts a collider last in the order, and gives it a proxy if it has none.
func (s *Space) enrol(c *ColliderSystem) *proxy {
	p := s.proxyOf(c)
	if p == nil {
		slot := len(s.proxies)
		if last := len(s.free) - 1; last >= 0 {
			slot, s.free = s.free[last], s.free[:last]
		} else {
			s.proxies, s.details = append(s.proxies, proxy{}), append(s.details, proxyDetail{})
		}
		c.slots[s.side], p = int32(slot), &s.proxies[slot]
		p.collider, p.entity, p.transform = c, c.Entity(), c.transform.Get()
		above := parentMatrix(p.transform)
		p.placed = s.updates
		s.place(slot, &above)
		p.top = s.index.Box(slot).Max.Y
	}
	p.transform, p.rank, p.roll, p.early = c.transform.Get(), len(s.order), s.rolls, false
	s.colliders, s.order = append(s.colliders, c), append(s.order, s.slotOf(c))
	return p
}

// replace brings the proxy of one collider up to date.
func (s *Space) replace(c *ColliderSystem) {
	slot, above := s.slotOf(c), parentMatrix(c.transform.Get())
	if s.outdated(slot, &above, above != pixel.IM) {
		s.place(slot, &above)
	}
}

func (s *Space) place(slot int, above *pixel.Matrix) {
	p := &s.proxies[slot]
	c, t := p.collider, p.transform
	m := t.local()
	if p.placed != s.updates {
		p.top, p.placed = s.index.Box(slot).Max.Y, s.updates
	}
	if p.nested = *above != pixel.IM; p.nested {
		m, s.details[slot].above = m.Chained(*above), *above
	}
	p.pose = colliderPose{t.Position, t.Scale, c.Size, c.Offset, t.Rotation, c.Radius}
	shape := c.shapeUnder(&m)
	shape.Thicken()
	if p.box = shape.IsBox(); !p.box {
		s.details[slot].shape = shape
	}
	s.index.Set(slot, shape.Bounds)
}

// shapeAt returns the shape that a proxy was last seen with.
func (s *Space) shapeAt(slot int) geom.Shape {
	if s.proxies[slot].box {
		return geom.Shape{Bounds: *s.index.Box(slot)}
	}
	return s.details[slot].shape
}

// risen returns how far a proxy's top has gone up since the tick's updates began.
func (s *Space) risen(slot int) float64 {
	p := &s.proxies[slot]
	if p.placed != s.updates {
		return 0
	}
	return s.index.Box(slot).Max.Y - p.top
}

func (p *proxy) ranked() ranked { return ranked{p.rank, p.entity, p.collider} }

// outdated reports whether a collider has changed since it was placed. above is its parent's matrix now, and nested whether
// that is not the identity.
func (s *Space) outdated(slot int, above *pixel.Matrix, nested bool) bool {
	p := &s.proxies[slot]
	c, t, was := p.collider, p.transform, &p.pose
	return t.Position != was.position || t.Scale != was.scale || t.Rotation != was.rotation ||
		c.Size != was.size || c.Offset != was.offset || c.Radius != was.radius ||
		p.nested != nested || nested && s.details[slot].above != *above
}

// takesPart reports whether a system runs or, if it was enrolled early, is still about to.
func takesPart(s ect.AnySystem, early bool) bool {
	if running := ect.IsRunning(s); running || !early {
		return running
	}
	status, _ := ect.StatusOf(s)
	return status == ect.Waiting
}

func parentMatrix(t *TransformSystem) pixel.Matrix {
	if parent, ok := t.parent.Get(); ok {
		return parent.Matrix()
	}
	return pixel.IM
}
