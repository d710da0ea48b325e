package engine

import (
	"errors"
	"iter"

	"github.com/google/uuid"
)

// Entity is a handle to a node of the tree. The zero Entity is dead.
type Entity struct {
	node *node `trellis:"entity"` // The tag is how package shape knows the type.
	gen  uint32
}

// ErrDead is the cause when something is asked of an entity or system that is gone.
var ErrDead = errors.New("it has been destroyed")

func (e Entity) live() *node {
	if n := e.node; n != nil && n.gen == e.gen && !n.is(dying) {
		return n
	}
	return nil
}

// readable is live, except that a destroyed entity still answers questions during OnStop and OnDispose.
func (e Entity) readable() *node {
	if n := e.node; n != nil && n.gen == e.gen && (!n.is(dying) || n.world.settler.stopping) {
		return n
	}
	return nil
}

// changeable returns e's node if the change is to be made.
func (e Entity) changeable(change string) *node {
	if n := e.live(); n != nil && n.accepts(change) {
		return n
	}
	return nil
}

// accepts panics in a frozen world, and is false for what a restore is about to hand back unchanged, or is out of reach.
func (n *node) accepts(change string) bool {
	n.world.checkNotFrozen(change)
	return (!n.world.restoring || n.is(temporary)) && (!n.world.online || !n.refusesLocalChange(change))
}

func (e Entity) has(flag nodeFlags) bool {
	n := e.readable()
	return n != nil && n.is(flag)
}

func (e Entity) lacks(flag nodeFlags) bool {
	n := e.live()
	return n != nil && !n.is(flag)
}

// Alive reports whether e has not been destroyed.
func (e Entity) Alive() bool { return e.live() != nil }

// Enabled returns e's own flag.
func (e Entity) Enabled() bool { return e.lacks(disabled) }

// Active reports whether e and all its ancestors are enabled.
func (e Entity) Active() bool { return e.lacks(inactive) }

// Paused returns e's own flag.
func (e Entity) Paused() bool { return e.has(paused) }

// PausedForAll is Paused, but false for a pause that a local system made. Saved games and hashes hold this one.
func (e Entity) PausedForAll() bool { return e.Paused() && e.node.pausedForAll() }

// Held reports whether e or an ancestor is paused.
func (e Entity) Held() bool { return e.has(inheritsPause) }

// Local reports whether e is in a local subtree.
func (e Entity) Local() bool { return e.has(local) }

// LocalRoot reports whether e itself is marked local.
func (e Entity) LocalRoot() bool { return e.has(localRoot) }

// Generated reports whether a system above e made it as that system started, and so would make it again.
func (e Entity) Generated() bool { return e.has(generated) }

// World returns e's world, even after its death, and nil for the zero Entity.
func (e Entity) World() *World {
	if e.node == nil {
		return nil
	}
	return e.node.world
}

// Name returns e's name, which is empty for the root.
func (e Entity) Name() string {
	if n := e.readable(); n != nil {
		return n.fullName()
	}
	return ""
}

// Path returns the way to e from the root, which is "/".
func (e Entity) Path() string {
	if n := e.readable(); n != nil {
		return n.path()
	}
	return ""
}

// ID returns e's UUID.
func (e Entity) ID() uuid.UUID {
	if n := e.readable(); n != nil {
		return n.id
	}
	return uuid.UUID{}
}

// Parent returns e's parent.
func (e Entity) Parent() Entity {
	if n := e.readable(); n != nil {
		return n.parent.handle()
	}
	return Entity{}
}

// Origin returns the part of a plan that e was built from, or nil.
func (e Entity) Origin() *PlanEntity {
	if n := e.readable(); n != nil {
		return n.origin
	}
	return nil
}

// EachChild yields e's children in order. The tree may change meanwhile: a child that has left is skipped, and one that
// has arrived is not visited.
func (e Entity) EachChild(yield func(Entity) bool) {
	n := e.readable()
	if n == nil || n.first == nil {
		return
	}
	last := n.first.prev.order()
	for c, seq := n.first, n.first.order(); seq <= last; {
		child, next := c.handle(), c.next.handle()
		var nextSeq uint64
		if c.next != nil {
			nextSeq = c.next.order()
		}
		if !yield(child) || e.readable() == nil || next.node == nil {
			return
		}
		c = next.node
		if c.gen != next.gen || c.parent != n || c.prev == nil || c.order() != nextSeq {
			c = n.childAfter(seq)
			if c == nil {
				return
			}
			nextSeq = c.order()
		}
		seq = nextSeq
	}
}

// Subtree yields e and its descendants in tree order. The tree must not change meanwhile.
func (e Entity) Subtree() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		top := e.live()
		for n := top; n != nil && yield(n.handle()); {
			n = n.following(top)
		}
	}
}

// Systems yields e's systems, each followed by its nested ones, whatever their status.
func (e Entity) Systems() iter.Seq[*System] {
	return func(yield func(*System) bool) {
		n := e.readable()
		if n == nil {
			return
		}
		for s := n.systems; s != nil; s = s.next {
			if (!s.is(dead) || n.is(dying)) && !yield(s) {
				return
			}
		}
	}
}

// Lookup returns e's least nested, and then first, system that is a T.
func Lookup[T any](e Entity) (found T, ok bool) {
	n := e.readable()
	if n == nil {
		return found, false
	}
	var depth uint16
	for s := n.systems; s != nil; s = s.next {
		if t, is := s.Self().(T); is && (!ok || s.depth() < depth) {
			found, ok, depth = t, true, s.depth()
			if depth == 0 {
				break
			}
		}
	}
	return found, ok
}
