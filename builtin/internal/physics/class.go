package physics

// Sorting by layer before geometry.
//
// Colliders with the same traits form a class, which has indexes of its own. Whether two classes notice each other is worked
// out once, so a search never looks at a collider that its mask leaves out, however many of those lie in the way.

import (
	"slices"

	"github.com/faiface/pixel"
)

// Role says what moves a collider's entity.
type Role uint8

// The roles.
const (
	Fixed   Role = iota // it has no running body
	Walker              // a body without mass
	Massive             // a body with mass
)

// Traits is all that decides, geometry aside, how a collider acts on others.
type Traits struct {
	Layers, Mask []string
	Flags
}

// Flags is the part of Traits that == can compare.
type Flags struct {
	Trigger, OneWay, Local bool
	Carried                bool // an entity above it has a running body
	Role                   Role
}

// Class is the colliders of a space that have the same traits.
type Class struct {
	Traits
	awake, asleep shelf
	notices       []*Class // those that its mask selects, itself included if so
	related       []*Class // those, and the ones that notice it
}

// ClassOf returns the class with some traits. It keeps none of their slices. A class lasts while it has a member.
func (s *Space) ClassOf(t Traits) *Class {
	for _, c := range s.classes {
		if c.Flags == t.Flags && slices.Equal(c.Layers, t.Layers) && slices.Equal(c.Mask, t.Mask) {
			return c
		}
	}
	c := &Class{Traits: Traits{slices.Clone(t.Layers), slices.Clone(t.Mask), t.Flags}}
	s.classes = append(s.classes, c)
	for _, other := range s.classes {
		c.relate(other)
		if other != c {
			other.relate(c)
		}
	}
	return c
}

func (c *Class) relate(other *Class) {
	if c.noticesClass(other) {
		c.notices = append(c.notices, other)
	}
	if c.noticesClass(other) || other.noticesClass(c) {
		c.related = append(c.related, other)
	}
}

// dropEmptyClasses keeps a game that makes up layers as it goes from filling the memory. A few stay, since bullets come back.
func (s *Space) dropEmptyClasses() {
	const spare = 32
	isEmpty, empty := func(c *Class) bool { return c.count() == 0 }, 0
	for _, c := range s.classes {
		if isEmpty(c) {
			empty++
		}
	}
	if empty <= spare {
		return
	}
	s.classes = slices.DeleteFunc(s.classes, isEmpty)
	for _, c := range s.classes {
		c.notices, c.related = slices.DeleteFunc(c.notices, isEmpty), slices.DeleteFunc(c.related, isEmpty)
	}
}

// HasMoreShared reports whether more than so many colliders are present and not local.
func (s *Space) HasMoreShared(than int) bool {
	for slot := 0; slot < len(s.proxies) && than >= 0; slot++ {
		if class := s.proxies[slot].class; class != nil && !class.Local && s.Present(slot) {
			than--
		}
	}
	return than < 0
}

// AsleepCount returns how many colliders have been still for a while.
func (s *Space) AsleepCount() (count int) {
	for _, c := range s.classes {
		count += len(c.asleep.slots)
	}
	return count
}

func (c *Class) count() int { return len(c.awake.slots) + len(c.asleep.slots) }

func (c *Class) noticesClass(other *Class) bool { return c.noticesLayers(other.Layers, other.Local) }

// noticesLayers applies the mask. What is shared never notices what is local.
func (c *Class) noticesLayers(layers []string, local bool) bool {
	return (c.Local || !local) && maskSelects(c.Mask, layers)
}

// BlocksPaths reports whether paths go round these colliders, as far as their layers allow.
func (c *Class) BlocksPaths() bool { return c.Role == Fixed && !c.Carried && !c.Trigger && !c.OneWay }

// maskSelects reports whether a mask selects one of some layers. An empty mask selects all, and no layers mean "default".
func maskSelects(mask, layers []string) bool {
	if len(mask) == 0 {
		return true
	}
	if len(layers) == 0 {
		return slices.Contains(mask, "default")
	}
	return slices.ContainsFunc(layers, func(layer string) bool { return slices.Contains(mask, layer) })
}

// enterClass files a collider that is in no class. It is awake, and has changed.
func (s *Space) enterClass(slot int, c *Class) {
	p := &s.proxies[slot]
	p.class, p.asleep, p.changed, p.quiet = c, false, true, 0
	s.contacts.records[slot].was = p.shape.Bounds
	s.shelve(slot)
	s.tellWatcher(p, &p.shape.Bounds)
}

// leaveClass takes a collider off its shelf, and wakes what may have it as a contact.
func (s *Space) leaveClass(slot int) {
	p := &s.proxies[slot]
	s.unshelve(slot)
	if p.changed {
		s.wakeNear(s.contacts.records[slot].was, p.class.related)
	} else {
		s.wakeNear(p.shape.Bounds, p.class.related)
	}
	s.tellWatcher(p, &p.shape.Bounds)
}

// find calls wanted for the members whose bounds meet a box, until it returns true, and reports whether it has.
func (c *Class) find(box *pixel.Rect, wanted func(slot int) bool) bool {
	return c.awake.mayMeet(box) && c.awake.find(box, wanted) || c.asleep.mayMeet(box) && c.asleep.find(box, wanted)
}
