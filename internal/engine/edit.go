package engine

import (
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/shape"
)

// SetData gives a living system other data, a *C that has passed [Kind.Check]. The component's System method runs on the old
// and on the new, and only state whose starting value has changed is overwritten. A Value tells its observers.
func (s *System) SetData(data any) {
	if !s.changeable("an edit") {
		return
	}
	kind := s.kind()
	s.chunk.world.Cross()
	defer s.contain("System", s.chunk.world.current)
	before, after := kind.startingState(s.Data()), kind.startingState(data)
	kind.ops.bind(s.at(), data)
	s.announceData()
	for i := range kind.State {
		f := &kind.State[i]
		if value := after.plus(f.Offset).value(f.Type); !f.Shape.SameButForReloads(before.plus(f.Offset).value(f.Type), value) {
			s.SetState(i, value)
		}
	}
}

// SetState copies the state in the settable value to the field Kind().State[i]. If it is a Value and changes, its observers are told.
func (s *System) SetState(i int, value reflect.Value) {
	kind := s.kind()
	f, field := &kind.State[i], s.State(i)
	changed := !f.Shape.SameState(field, value)
	f.Shape.CopyState(field, value)
	for _, a := range kind.Actions {
		if changed && slices.Equal(a.Index, f.Index[:len(f.Index)-1]) {
			a.ops.execute(s.at().plus(a.Offset), field)
		}
	}
}

func (k *Kind) startingState(data any) place {
	at := k.ops.newSlab(1).element(0)
	k.ops.construct(at, data)
	return at
}

// Rebase makes a living system come from a newer version of its part, of the same kind. What has changed from the old part to the
// new takes effect: data by [System.SetData], references, the label and the flag. Fields that this instance overrode when it
// was spawned keep their values, and so does a reference that was given to Set.
func (s *System) Rebase(part *Part) {
	if !s.changeable("an edit") {
		return
	}
	old, kind, data := s.part, s.kind(), part.Data
	if own := s.Data(); own != old.Data {
		data = kind.CloneData(data)
		for _, f := range kind.Fields {
			field := func(of any) reflect.Value { return reflect.ValueOf(of).Elem().FieldByIndex(f.Index) }
			if !shape.Same(field(own), field(old.Data)) {
				field(data).Set(field(own))
			}
		}
	}
	s.part = part
	s.SetData(data)
	if part.Disabled != old.Disabled {
		s.SetEnabled(!part.Disabled)
	}
	links := s.links()
	for i := range links {
		wasSet := slices.ContainsFunc(links[i].Targets(), func(t Target) bool { return t.Address == Address{} && t.Entity.Alive() })
		if !slices.Equal(old.refs(i), part.refs(i)) && !wasSet {
			links[i].SetAddresses(part.refs(i)...)
		}
	}
}

func (p *Part) refs(link int) []Address {
	if link < len(p.Refs) {
		return p.Refs[link]
	}
	return nil
}

// Restart stops s at once, and lets it start again when the pass ends. A failed system is given another chance.
func (s *System) Restart() {
	if !s.changeable("an edit") {
		return
	}
	if s.is(failed) && !s.is(invalid) {
		s.flags &^= failed
		delete(s.chunk.world.failures.reasons, s)
	}
	s.halt()
	s.queue()
}

// SetOrigin makes e come from plan.Entities[index], and changes nothing else.
func (e Entity) SetOrigin(plan *Plan, index int) {
	if n := e.changeable("an edit"); n != nil {
		n.origin = &plan.Entities[index]
		if n.extra != nil && n.extra.plan != nil {
			n.extra.plan, n.extra.planIndex = plan, index
		}
	}
}

// Rehome makes e's present place the one that it was built in, from which a leading "/" finds the top of its file.
func (e Entity) Rehome() {
	if n := e.changeable("an edit"); n != nil && n.extra != nil {
		n.extra.homes = nil
	}
}

// SortSystems puts the systems at each level of e in the order that compare gives. Equal ones keep theirs.
func (e Entity) SortSystems(compare func(a, b *System) int) {
	n := e.changeable("an edit")
	if n == nil {
		return
	}
	before := slices.Collect(e.Systems())
	systems, births := slices.Clone(before), make([]uint32, len(before))
	for i, s := range before {
		births[i] = s.birth
	}
	slices.Sort(births)
	slices.SortStableFunc(systems, compare)
	for i, s := range systems {
		s.birth = births[i]
	}
	slices.SortFunc(systems, compareSystems)
	if slices.Equal(systems, before) {
		return
	}
	n.systems = nil
	for _, s := range slices.Backward(systems) {
		s.next, n.systems = n.systems, s
	}
	n.noteMove()
	n.touchLinksThatWant(localLinks | ancestorLinks | referenceLinks&^(1<<EntityRef))
	n.world.rebind()
}
