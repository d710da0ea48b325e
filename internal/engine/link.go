package engine

import "slices"

// Link is one validation or reference of one system, or one member of a list of references.
type Link struct {
	owner  *System
	target *System // the candidate, bound or not
	watch  *watch  // nil unless the link reaches beyond its own entity
	index  uint16  // of Kind.Links
	kind   LinkKind
	flags  linkFlags
}

type linkFlags uint16

const (
	found      linkFlags = 1 << iota // it has a candidate
	met                              // the slot holds the candidate
	dirty                            // in binder.dirty
	stale                            // its candidate must be looked for again
	retargeted                       // the candidate has changed since the slot was written
	lost                             // its entity was destroyed
	logged
	member   // of a list
	outdated // a list whose members have changed since it was gathered
)

func (l *Link) is(flags linkFlags) bool { return l.flags&flags != 0 }

func (l *Link) set(flag linkFlags, on bool) {
	l.flags &^= flag
	if on {
		l.flags |= flag
	}
}

// Field returns the system's field that l stands for.
func (l *Link) Field() *LinkField { return &l.owner.kind().Links[l.index] }

func (l *Link) slot() place { return l.owner.at().plus(l.Field().Offset) }

// isHead reports whether l is a list itself, not one of its members.
func (l *Link) isHead() bool { return l.kind == ListRef && !l.is(member) }

// holds reports whether the candidate counts.
func (l *Link) holds() bool { return l.is(found) && (l.target == nil || l.target.is(bound)) }

// current returns the system that the slot holds, or nil.
func (l *Link) current() *System {
	if l.is(met) {
		return l.target
	}
	return nil
}

// Links returns the system's validations and references, by the index of Kind().Links.
func (s *System) Links() []Link { return s.links() }

func (s *System) attachLinks() {
	links, fields := s.links(), s.kind().Links
	for i := range links {
		l, f := &links[i], &fields[i]
		l.owner, l.index, l.kind = s, uint16(i), f.Kind //nolint:gosec // A struct has fewer fields than that.
		if f.handle != 0 {
			*as[*Link](s.at().plus(f.handle)) = l
		}
		if f.Kind.IsReference() {
			l.aim(s.part.refs(i), nil)
		}
	}
}

// aim gives a reference new targets: addresses[i] where that is given, starting out bound to nodes[i] where that is.
// It keeps pointers into addresses. The caller rebinds.
func (l *Link) aim(addresses []Address, nodes []*node) {
	if h := l.owner.chunk.world.past(); h != nil {
		h.noteAim(l)
	}
	if l.kind != ListRef {
		l.aimAt(addresses, nodes, 0)
		return
	}
	l.release()
	list := l.watching().listed()
	list.members = make([]Link, max(len(addresses), len(nodes)))
	for i := range list.members {
		m := &list.members[i]
		*m = Link{owner: l.owner, index: l.index, kind: ListRef, flags: member}
		m.aimAt(addresses, nodes, i)
	}
	l.touch()
}

func (l *Link) aimAt(addresses []Address, nodes []*node, i int) {
	if l.watch == nil && i >= len(addresses) && i >= len(nodes) {
		return
	}
	w := l.watching()
	w.address, w.start = nil, nil
	if i < len(addresses) && addresses[i].Kind() != NoAddress {
		w.address = &addresses[i]
	}
	if i < len(nodes) {
		w.start = nodes[i]
	}
	w.aimed = true
	l.flags &^= lost
	l.touch()
}

// Set binds a reference to those entities and never to others. A dead entity counts as none.
func (l *Link) Set(entities ...Entity) {
	if l == nil {
		panic("trellis: Set was called on a reference of a system that is in no world; use it from OnInit on")
	}
	if !l.owner.changeable("Set") {
		return
	}
	var buffer [1]*node
	nodes := buffer[:0]
	for _, e := range entities {
		if n := e.live(); n != nil {
			if n.world != l.owner.chunk.world {
				panic("trellis: " + l.owner.String() + ": Set was given an entity of another world")
			}
			nodes = append(nodes, n)
		}
	}
	l.aim(nil, nodes)
	l.owner.chunk.world.rebind()
}

// SetAddresses points a reference where a file could.
func (l *Link) SetAddresses(addresses ...Address) {
	if l.owner.changeable("Set") {
		l.aim(slices.Clone(addresses), nil)
		l.owner.chunk.world.rebind()
	}
}

// Target is where one reference, or one member of a list, points.
type Target struct {
	Address Address // zero if it was given to Set, or is not set
	Entity  Entity  // zero while nothing is there. It may lack the wanted system
	Met     bool
	Lost    string // if its entity was destroyed and nothing took its place: the address, or that entity's path
}

// Targets returns one Target for a reference, one for each member of a list, and none for other links.
func (l *Link) Targets() []Target {
	if !l.kind.IsReference() {
		return nil
	}
	if !l.isHead() {
		return []Target{l.describe()}
	}
	members := l.members()
	targets := make([]Target, len(members))
	for i := range members {
		targets[i] = members[i].describe()
	}
	return targets
}

func (l *Link) describe() Target {
	t := Target{Met: l.is(met)}
	if w := l.watch; w != nil {
		t.Entity = w.node.handle()
		if w.address != nil && w.address.Kind() != NoAddress {
			t.Address = *w.address
		}
		if l.is(lost) {
			t.Lost = w.address.text
		}
	}
	return t
}

// Bound returns the system that the link holds now, or nil.
func (l *Link) Bound() *System { return l.current() }

func (l *Link) members() []Link {
	if l.isHead() && l.watch != nil {
		return l.watch.list.members
	}
	return nil
}

// Complaint is what Get panics with while the link is unmet.
func (l *Link) Complaint() string {
	if l == nil {
		return "trellis: Get was called on a system that is in no world; use it from OnInit on"
	}
	return "trellis: " + l.owner.node.path() + ": " + l.owner.Key() + " is waiting: " + l.Reason()
}

// seen returns what the links of a system with an OnStop held when it started.
func (s *System) seen() []*System {
	count := s.chunk.linkCount
	return s.chunk.seen[int(s.slot)*count:][:count]
}

// remember notes what the slot holds, for recall.
func (l *Link) remember() {
	l.owner.seen()[l.index] = l.current()
	if w := l.watch; w != nil {
		w.seen = w.node
		if w.list != nil {
			w.list.seen = w.list.shown
		}
	}
}

func (l *Link) forget() {
	l.owner.seen()[l.index] = nil
	if w := l.watch; w != nil {
		w.seen = nil
		if w.list != nil {
			w.list.seen = nil
		}
	}
}

// recall writes what the owner started with into the slot.
func (l *Link) recall() {
	switch l.kind {
	case Service:
	case ListRef:
		l.Field().ops.setList(l.slot(), l.watch.list.seen)
	case EntityRef:
		if l.watch != nil {
			as[Slot[Entity]](l.slot()).Target = l.watch.seen.handle()
		}
	default:
		l.write(l.owner.seen()[l.index])
	}
}

func (l *Link) write(target *System) {
	switch f := l.Field(); {
	case target == nil:
		f.ops.set(l.slot(), nil)
	case f.direct:
		*as[place](l.slot()) = target.at()
	default:
		f.ops.set(l.slot(), target.Self())
	}
}

// show writes the link's present target into its slot.
func (l *Link) show() {
	switch l.kind {
	case ListRef:
		l.showList()
	case Service:
		l.Field().ops.set(l.slot(), l.service())
	case EntityRef:
		var target Entity
		if l.is(met) {
			target = l.watch.node.handle()
		}
		as[Slot[Entity]](l.slot()).Target = target
	default:
		l.write(l.current())
	}
}
