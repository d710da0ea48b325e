package physics

import (
	"slices"

	"github.com/trellis/trellis/ect"
)

// Filter says what a search finds. Its exported fields are those of builtin.Filter.
type Filter struct {
	Mask     []string
	Ignore   ect.Entity
	Triggers bool
	Local    bool

	relatedTo *Class // if set, large classes that have nothing to do with this one are left out
}

// smallClass is how many members a class may have and still be searched whatever its traits. Their fields are read as they
// are now, so a collider of a small class is found by a layer that it was given a moment ago.
const smallClass = 64

// searches reports whether a class is worth a look.
func (f *Filter) searches(c *Class) bool {
	switch count := c.count(); {
	case count == 0 || c.Local && !f.Local:
		return false
	case count <= smallClass:
		return true
	case f.relatedTo != nil:
		return slices.Contains(f.relatedTo.related, c)
	}
	return (f.Triggers || !c.Trigger) && maskSelects(f.Mask, c.Layers)
}

// selects applies a filter to a collider as it is at this moment.
func (s *Space) selects(f *Filter, slot int) bool {
	c := &s.colliders[slot]
	return (f.Triggers || !*c.Trigger) && f.selects(s.proxies[slot].entity, *c.Layers) && present(c.System, c.early)
}

func (f *Filter) selectsMap(t *terrain) bool {
	return f.selects(t.entity, *t.Layers) && present(t.System, t.early)
}

func (f *Filter) selects(e ect.Entity, layers []string) bool {
	return maskSelects(f.Mask, layers) && (f.Local || !e.Local()) && (f.Ignore == ect.Entity{} || !isWithin(e, f.Ignore))
}

// isWithin reports whether e is top or lies below it.
func isWithin(e, top ect.Entity) bool {
	for e != top {
		e = e.Parent()
		if !e.Alive() {
			return false
		}
	}
	return true
}
