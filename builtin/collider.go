package builtin

import (
	"errors"
	"iter"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Collider gives an entity a box or a circle, which moves, turns and scales with its Transform. It tells what it touches,
// stops a [Body] unless it is a trigger, and is found by the queries of the [Space]. With neither a size nor a radius it
// takes the size of the Tiled object that spawned it, or else of the entity's Sprite or Shape, or else it is a point.
type Collider struct {
	Size    pixel.Vec `help:"width and height of a box"`
	Radius  float64   `min:"0" help:"radius of a circle"`
	Offset  pixel.Vec `help:"from the Transform to the centre"`
	Trigger bool      `help:"notices and is noticed, but stops nothing"`
	OneWay  bool      `help:"stops only what comes down on it from above"`
	Layers  []string  `help:"names for what it is; none means \"default\""`
	Mask    []string  `help:"the layers that it notices, and that stop its Body; none means all"`
}

// Validate refuses measures that make no shape, and keys that contradict each other.
func (c Collider) Validate() error {
	switch {
	case c.Size.X < 0 || c.Size.Y < 0:
		return errors.New("size cannot be negative")
	case c.Size != pixel.ZV && c.Radius > 0:
		return errors.New("it has both a size and a radius; keep size for a box, or radius for a circle")
	case c.Trigger && c.OneWay:
		return errors.New("a trigger stops nothing, so it cannot be one_way; drop one of the two")
	}
	return nil
}

// System returns the state in which a Collider starts.
func (c Collider) System() ColliderSystem {
	return ColliderSystem{Size: c.Size, Radius: c.Radius, Offset: c.Offset, Trigger: c.Trigger, OneWay: c.OneWay, Layers: c.Layers, Mask: c.Mask}
}

// ColliderSystem runs a [Collider]. Contacts are found once a tick, after the bodies have moved and before the late updates.
// Two solid things are in contact when they touch, and a trigger only with what it overlaps. A map's solid tiles count as
// the map's entity. Colliders of one entity never notice each other.
type ColliderSystem struct {
	ect.System[Collider]
	Size    pixel.Vec
	Radius  float64 // above 0 it makes a circle, whatever Size is
	Offset  pixel.Vec
	Trigger bool
	OneWay  bool
	Layers  []string
	Mask    []string

	// Entered tells of an entity that has come into contact. The two sides of a contact hear of it one after the other, so
	// the second may be given an entity that the first has just destroyed.
	Entered actions.Action[ect.Entity]
	// Exited follows each Entered: when the two part, when the other is destroyed, disabled or removed, and when this is.
	Exited actions.Action[ect.Entity]

	transform validation.Sibling[*TransformSystem]
	space     validation.Service[*Space]
	contacts  []ect.Entity

	firstContacts [2]ect.Entity `ect:"-"`     // backs a short list of contacts, which a crowd would otherwise read from all over the heap
	slots         [2]int32      `ect:"local"` // in the space's two mirrors, plus one
}

// Touching reports whether the collider is in contact with an entity: it has had its Entered, and not yet its Exited.
func (s *ColliderSystem) Touching(e ect.Entity) bool { return slices.Contains(s.contacts, e) }

// Contacts yields the living entities that the collider is in contact with, oldest contact first.
func (s *ColliderSystem) Contacts() iter.Seq[ect.Entity] {
	return func(yield func(ect.Entity) bool) {
		for _, e := range s.contacts {
			if e.Alive() && !yield(e) {
				return
			}
		}
	}
}

// WorldBounds returns the upright box around the collider, in the world.
func (s *ColliderSystem) WorldBounds() pixel.Rect { return s.shape().Bounds }

func (s *ColliderSystem) shape() (shape geom.Shape) {
	var m pixel.Matrix
	s.transform.Get().matrixInto(&m)
	s.shapeUnder(&m, &shape)
	return shape
}

// OnInit gives a collider with no measures those of its entity's picture.
func (s *ColliderSystem) OnInit() {
	if !s.unmeasured() {
		return
	}
	var box pixel.Rect
	if sprite, ok := ect.Lookup[*SpriteSystem](s.Entity()); ok {
		box = sprite.Bounds()
	} else if shape, ok := ect.Lookup[*ShapeSystem](s.Entity()); ok {
		if shape.Size == pixel.ZV && len(shape.Points) == 0 && shape.Radius > 0 {
			s.Radius = shape.Radius
			return
		}
		box = shape.Bounds()
	}
	s.Size, s.Offset = box.Size(), s.Offset.Add(box.Center())
}

// OnStart joins the space.
func (s *ColliderSystem) OnStart() { s.noteChange() }

func (s *ColliderSystem) noteChange() {
	space := s.space.Get()
	space.main.noteCollider(s)
	space.side.noteCollider(s)
}

// OnStop leaves the space, and ends the contacts unless the collider is only about to start again.
func (s *ColliderSystem) OnStop() {
	s.noteChange()
	if len(s.contacts) > 0 && s.Entity().Active() && ect.IsEnabled(s) {
		for starting := range ect.Starting[*ColliderSystem](s.World()) {
			if starting == s {
				return
			}
		}
	}
	ended := s.contacts
	s.contacts = nil
	for _, e := range ended {
		s.Exited.Execute(e)
	}
	if !s.space.Get().rewinds {
		s.space.Get().contactPool.giveBack(ended)
	}
}

func (s *ColliderSystem) unmeasured() bool { return s.Size == pixel.ZV && s.Radius == 0 }

// shapeUnder sets shape to the collider's under a matrix.
func (s *ColliderSystem) shapeUnder(m *pixel.Matrix, shape *geom.Shape) {
	if s.Radius > 0 {
		shape.SetCircle(s.Offset, s.Radius)
	} else {
		box := centred(s.Size).Moved(s.Offset)
		shape.SetBox(box.Min, box.Max)
	}
	shape.Apply(m)
}

func (s *ColliderSystem) view() physics.Collider {
	return physics.Collider{System: s, Trigger: &s.Trigger, OneWay: &s.OneWay, Layers: &s.Layers, Mask: &s.Mask, Contacts: &s.contacts}
}

// tellContacts executes every Exited and then every Entered. A pair is dropped if a handler has stopped either side before
// its turn, so that one bullet hits one enemy; once one side has heard, the other does too.
func (s *Space) tellContacts(ended, begun []physics.ContactChange) {
	heard := false // Until a handler has run, everything that was found still runs.
	for i := range ended {
		if self := ended[i].Self.(*ColliderSystem); !heard || ect.IsRunning(self) {
			heard = heard || self.Exited.HasHandlers()
			self.exit(ended[i].Other)
		}
	}
	var told physics.Pair
	for i := range begun {
		change := &begun[i]
		self := change.Self.(*ColliderSystem)
		if !heard || ect.IsRunning(self) && (change.Pair == told || change.Other.Active() && (change.OtherCollider == nil || ect.IsRunning(change.OtherCollider))) {
			told, heard = change.Pair, heard || self.Entered.HasHandlers()
			self.enter(change.Other)
		} else {
			s.main.Doubt(change.Slot)
		}
	}
}

func (s *ColliderSystem) enter(other ect.Entity) {
	if len(s.contacts) == 0 && cap(s.contacts) <= len(s.firstContacts) {
		s.contacts = s.firstContacts[:0]
	} else if len(s.contacts) == cap(s.contacts) && len(s.contacts) < pooledContacts {
		s.contacts = append(s.space.Get().contactPool.take(), s.contacts...)
	}
	s.contacts = append(s.contacts, other)
	s.Entered.Execute(other)
}

func (s *ColliderSystem) exit(other ect.Entity) {
	i := slices.Index(s.contacts, other)
	s.contacts = slices.Delete(s.contacts, i, i+1)
	s.Exited.Execute(other)
}
