package engine

import "github.com/google/uuid"

// node is the record behind an [Entity]. Nodes are reused, never freed, so a handle can always look at gen.
type node struct {
	world      *World
	parent     *node
	first      *node // child; first.prev is the last child
	prev, next *node
	systems    *System // each followed by its nested ones
	referrers  *watch  // the links from other entities that are bound here
	origin     *PlanEntity
	extra      *nodeExtra
	nameAt     *string // in its origin, if that has the same
	suffix     serial  // what makes a clashing name unique, or 0
	id         uuid.UUID
	seq        uint64 // rises among siblings; read it through order
	gen        uint32
	depth      int32
	births     uint32 // how many systems it has been given
	flags      nodeFlags
}

// nodeExtra is what few entities need.
type nodeExtra struct {
	alias    string
	aliasSeq uint64   // rises among the holders of the alias
	groups   []string // shared with the plan; copied on write
	homes    []Entity // the ancestors before the first move, nearest first
	byName   map[string]*node
	bySuffix map[serial]*node
	clash    *node // the child whose name a newcomer last clashed with
	waiting  map[string]*waitList
	awake    bool    // it takes no pause from above
	lineup   *lineup // of its children, while it is linedUp

	plan      *Plan // for the top of a local subtree that a restore builds again
	planIndex int
}

type nodeFlags uint32

const (
	disabled         nodeFlags = 1 << iota // its own flag
	paused                                 // its own flag
	localRoot                              // its own flag
	inactive                               // it or an ancestor is disabled
	inheritsPause                          // it or an ancestor is paused
	local                                  // it or an ancestor is a localRoot
	dying                                  // destroyed, and not yet reused
	relocated                              // in schedule.moved
	suffixSpelled                          // name already ends with the suffix
	hashNames                              // a child was given a name with a "#"
	temporary                              // made while a restore replays OnStart
	generated                              // made by a start hook of a system above it
	childrenInactive                       // its children are inactive, whatever their own flags
	pausedLocally                          // it is paused by a local system, and so only on this machine
	filling                                // a large plan is giving it its first children, whose names differ
	linedUp                                // its children are in a lineup

	nodeRewinds // a [History] takes it back
	nodePinned  // dead, and kept until that is confirmed
	nodeUnborn  // its birth has been undone
	nodeKept    // local, and born again

	ownFlags       = disabled | paused | localRoot
	inheritedFlags = inactive | inheritsPause | local
	inheritShift   = 3 // from an own flag to the one that descendants inherit
)

func (n *node) is(flags nodeFlags) bool { return n.flags&flags != 0 }

func (n *node) set(flag nodeFlags, on bool) {
	n.flags &^= flag
	if on {
		n.flags |= flag
	}
}

// inherit works out the flags that come from above.
func (n *node) inherit() {
	n.flags = n.flags&^inheritedFlags | n.flags&ownFlags<<inheritShift
	if n.parent != nil {
		inherited := n.parent.flags & inheritedFlags
		if n.extra != nil && n.extra.awake {
			inherited &^= inheritsPause
		}
		n.flags |= inherited
		if n.parent.is(childrenInactive) {
			n.flags |= inactive
		}
		n.depth = n.parent.depth + 1
	}
}

func (n *node) handle() Entity {
	if n == nil {
		return Entity{}
	}
	return Entity{n, n.gen}
}

func (n *node) more() *nodeExtra {
	if n.extra == nil {
		n.extra = &nodeExtra{}
	}
	return n.extra
}

// following returns the node after n in tree order within top's subtree.
func (n *node) following(top *node) *node {
	if n.first != nil {
		return n.first
	}
	return n.after(top)
}

// after returns the node after n's subtree within top's subtree.
func (n *node) after(top *node) *node {
	for ; n != top; n = n.parent {
		if n.next != nil {
			return n.next
		}
	}
	return nil
}

func (n *node) within(top *node) bool {
	for n.depth > top.depth {
		n = n.parent
	}
	return n == top
}

// insertBefore links n among its parent's children; a nil next puts it last.
func (n *node) insertBefore(next *node) {
	p := n.parent
	n.next = next
	switch {
	case p.first == nil:
		p.first, n.prev = n, n
	case next == nil:
		n.prev = p.first.prev
		n.prev.next, p.first.prev = n, n
	case next == p.first:
		n.prev, next.prev, p.first = next.prev, n, n
	default:
		n.prev = next.prev
		n.prev.next, next.prev = n, n
	}
}

// unlink takes n out of its parent's children. It keeps n.parent.
func (n *node) unlink() {
	p := n.parent
	if n.next != nil {
		n.next.prev = n.prev
	} else {
		p.first.prev = n.prev
	}
	if p.first == n {
		p.first = n.next
	} else {
		n.prev.next = n.next
	}
	n.prev, n.next = nil, nil
}

// attach makes n the last child of parent.
func (n *node) attach(parent *node) {
	n.parent, n.seq = parent, n.world.nextSeq()
	n.insertBefore(nil)
	if parent.is(linedUp) {
		parent.extra.lineup.add(n)
	}
}

// detach undoes attach, but keeps n.parent.
func (n *node) detach() {
	if n.parent.is(linedUp) {
		n.parent.extra.lineup.remove(n)
	}
	n.unlink()
}

// newNode makes a child as pe describes it, without its parts. A zero id is replaced by one from the counter.
func (w *World) newNode(parent *node, pe *PlanEntity, id uuid.UUID) *node {
	n, born := w.nodeFor(parent, pe)
	if n.isKept() {
		return n
	}
	n.origin = pe
	n.set(disabled, pe.Disabled)
	n.set(localRoot, pe.Local || !parent.is(local) && w.runsOnOneMachine())
	if w.settler.active && !w.settler.stopping && w.current != nil && parent.within(w.current.node) {
		n.flags |= generated
	}
	if w.restoring {
		n.flags |= temporary
		w.settler.temporaries = append(w.settler.temporaries, n)
	}
	n.parent = parent
	n.inherit()
	var number serial
	if id == (uuid.UUID{}) {
		number = w.nextSerial(n)
		id = number.id()
	}
	n.id = id
	if parent.is(filling) {
		n.takeFreeName(pe.Name)
	} else {
		n.takeName(pe.Name, number)
	}
	n.attach(parent)
	*w.population(n.is(local))++
	w.registerID(n)
	if pe.Alias != "" && !w.restoring {
		w.holdAlias(n, pe.Alias)
	}
	if len(pe.Groups) > 0 {
		n.more().groups = pe.Groups
		for _, name := range pe.Groups {
			w.joinGroup(n, name)
		}
	}
	if born != nil {
		born()
	}
	return n
}

// nodeFor returns the node for a new entity, and what to call when that is in the tree, or nil.
func (w *World) nodeFor(parent *node, pe *PlanEntity) (n *node, born func()) {
	if h := w.past(); h != nil {
		return h.nodeFor(parent, pe)
	}
	return w.allocateNode(), nil
}

// recycle ends every handle to the dying n. A node whose generations are used up is not used again.
func (n *node) recycle() {
	w, gen, extra := n.world, n.gen+1, n.extra
	if extra != nil {
		*extra = nodeExtra{}
	}
	*n = node{}
	n.world, n.gen, n.extra = w, gen, extra
	if gen < ^uint32(0)-1 { // A history may count one more.
		w.storage.freeNodes = append(w.storage.freeNodes, n)
	}
}
