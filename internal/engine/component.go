package engine

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/trellis/trellis/internal/shape"
)

// maxNesting is how deep components may be nested.
const maxNesting = 256

// Add gives e a component: its defaults after edit, which may be nil. enclosing is nil, or the system of e to nest it in.
func Add[C any](e Entity, enclosing *System, edit func(*C)) error {
	component := reflect.TypeFor[C]()
	if !e.Alive() {
		return fmt.Errorf("cannot add %s to an entity: %w", component.Name(), ErrDead)
	}
	kind, ok := e.World().catalog.Of(component)
	if !ok {
		return fmt.Errorf("%s: cannot add %s: it is not defined; list ect.Define(%s{}) among the game's components",
			e.Path(), component.Name(), component.Name())
	}
	data := kind.NewData()
	if edit != nil {
		edit(data.(*C)) //nolint:forcetypeassert // The kind was found by C.
	}
	if err := kind.Check(data); err != nil {
		return fmt.Errorf("%s: %w", e.Path(), err)
	}
	_, err := e.AddPart(enclosing, &Part{Kind: kind, Data: data})
	return err
}

// AddPart gives e a component, after the others at its level. Part.Parent is ignored in favour of enclosing, and a label
// that is taken is replaced. During a restore it may return nil and no error.
func (e Entity) AddPart(enclosing *System, part *Part) (*System, error) {
	n := e.live()
	switch {
	case n == nil || enclosing != nil && !enclosing.Alive():
		return nil, fmt.Errorf("cannot add %s to its owner: %w", part.Kind.Name, ErrDead)
	case enclosing != nil && enclosing.depth()+1 >= maxNesting:
		return nil, fmt.Errorf("%s: cannot add %s: components nest %d deep at most", n.path(), part.Kind.Name, maxNesting)
	case !n.accepts("Add"):
		return nil, nil
	case n.isKept() && n.firstOf(part.Kind) != nil:
		return n.firstOf(part.Kind), nil
	}
	if label := n.freeLabel(enclosing, part); label != part.Label {
		relabelled := *part
		relabelled.Label, part = label, &relabelled
	}
	after, next := enclosing, n.systems
	if enclosing != nil {
		next = enclosing.next
	}
	for ; next != nil && (enclosing == nil || enclosing.encloses(next)); next = next.next {
		after = next
	}
	s := n.world.newSystem(n, enclosing, after, part, part.Data)
	s.touchAll()
	n.touchLinksThatWant(s.kind().wantedBy)
	n.world.rebind()
	return s, nil
}

func (n *node) freeLabel(enclosing *System, part *Part) string {
	taken := map[string]bool{}
	for s := n.systems; s != nil; s = s.next {
		if s.enclosing() == enclosing && s.kind() == part.Kind {
			taken[s.part.Label] = true
		}
	}
	label := part.Label
	for number := 2; taken[label]; number++ {
		label = strconv.Itoa(number)
	}
	return label
}

// newSystem builds a system and lists it in n behind after, or first. The caller has it bound.
func (w *World) newSystem(n *node, enclosing, after *System, part *Part, data any) *System {
	var s *System
	var flags systemFlags
	var born func()
	if h := w.past(); h != nil {
		s, flags, born = h.placeFor(n, part.Kind)
	} else {
		s = w.storage.stores[part.Kind.index].allocate()
	}
	n.births++
	s.node, s.part, s.birth, s.flags = n, part, n.births, newborn|flags
	if seq := w.nextSeq(); w.settler.generation > 0 {
		s.more().bornAt, s.more().generation = seq, w.settler.generation
	}
	if enclosing != nil {
		s.flags |= nested
		s.more().parent, s.more().depth = enclosing, enclosing.depth()+1
	}
	if after != nil {
		s.next, after.next = after.next, s
	} else {
		s.next, n.systems = n.systems, s
	}
	if part.Disabled {
		s.flags |= systemDisabled
	}
	if w.inTick && s.has(tickHooks) {
		s.flags |= fresh
		w.schedule.fresh = append(w.schedule.fresh, s)
	}
	kind, at := part.Kind, s.at()
	if st := s.chunk.store; st.modelOf == placeOfData(data) {
		kind.ops.copy(at, st.model)
	} else {
		s.construct(data)
	}
	as[rawHeader](at.plus(kind.header)).sys = s
	for i := range kind.Actions {
		*s.source(i) = source{host: s}
	}
	for i := range kind.unshared {
		f := &kind.unshared[i]
		f.Shape.Unshare(at.plus(f.Offset).value(f.Type), shape.AsState)
	}
	if born != nil {
		born()
	}
	s.attachLinks()
	if kind.Data.Owns {
		s.announceData()
	}
	return s
}

// ObserveData has f called whenever a system gets data that holds a slice, map or pointer, at its birth or by an edit,
// before any hook sees it.
func (w *World) ObserveData(f func(*System)) {
	w.storage.dataObservers = append(w.storage.dataObservers, f)
}

func (s *System) announceData() {
	if !s.kind().Data.Owns {
		return
	}
	for _, f := range s.chunk.world.storage.dataObservers {
		f(s)
	}
}

func (s *System) construct(data any) {
	st, ops := s.chunk.store, s.kind().ops
	defer ops.bind(s.at(), data)
	defer s.contain("System", st.world.current)
	ops.construct(s.at(), data)
	if st.kind.flat && data == s.part.Data {
		ops.bind(s.at(), data)
		ops.copy(st.model, s.at())
		st.modelOf = placeOfData(data)
	}
}

// Remove ends s and the systems nested in it.
func (s *System) Remove() {
	if s.changeable("Remove") {
		s.remove()
		s.chunk.world.rebind()
	}
}

// remove keeps the next pointers of what it takes out, so that a loop over the entity's systems can go on.
func (s *System) remove() {
	if h := s.chunk.world.past(); h != nil {
		h.noteRemove(s)
	}
	at := &s.node.systems
	for *at != s {
		at = &(*at).next
	}
	end := s.next
	for s.encloses(end) {
		end = end.next
	}
	for gone := s; gone != end; gone = gone.next {
		gone.kill()
	}
	*at = end
	for gone := s; gone != end; gone = gone.next {
		gone.touchDependants()
	}
}

// kill stops s for good. Its validations keep their values for OnStop and OnDispose.
func (s *System) kill() {
	w := s.chunk.world
	s.flags = s.flags&^bound | dead
	if s.flags&running != 0 && s.owned() == nil && !s.has(hookStop) && !s.encloses(s.next) {
		s.flags &^= running // all that is left of halt
		s.leave(everywhere)
	} else {
		s.halt()
	}
	links := s.links()
	for i := range links {
		if l := &links[i]; l.watch != nil {
			l.release()
		}
	}
	if s.has(hookDispose) && s.is(initialized) && !s.disposesLate() {
		w.settler.disposals = append(w.settler.disposals, s)
	}
	w.storage.deadSystems = append(w.storage.deadSystems, s)
}

// recycle hands the dead s back to its store.
func (s *System) recycle() {
	st := s.chunk.store
	for i := range st.kind.Actions {
		s.source(i).cancelAll()
	}
	s.wipe()
	st.free = append(st.free, s)
}

// wipe leaves the place of the dead s as if it had never been used.
func (s *System) wipe() {
	st := s.chunk.store
	if s.is(hasExtra) {
		s.endSubscriptions(true)
		*s.more() = systemExtra{}
	}
	if s.has(hookStop) {
		clear(s.seen())
	}
	if s.is(failed | invalid) {
		delete(st.world.failures.reasons, s)
	}
	if !st.kind.flat {
		st.kind.ops.clear(s.at())
	}
	links := s.links()
	for i := range links {
		if spare := links[i].watch; spare != nil {
			*spare = watch{}
			st.world.binder.freeWatches = append(st.world.binder.freeWatches, spare)
		}
		links[i] = Link{}
	}
	*s = System{chunk: s.chunk, slot: s.slot, flags: dead}
}
