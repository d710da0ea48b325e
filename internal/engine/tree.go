package engine

import (
	"errors"
	"fmt"

	"github.com/google/uuid"
)

// NewChild makes an empty entity, the last child of e.
func (e Entity) NewChild(name string) Entity {
	parent := e.live()
	if parent == nil {
		return Entity{}
	}
	w := parent.world
	w.checkNotFrozen("NewChild")
	if err := w.checkRoom(parent, false, 1); err != nil {
		panic(fmt.Errorf("trellis: NewChild: %w", err))
	}
	w.storage.newChild.Name = FitName(name)
	n := w.newNode(parent, &w.storage.newChild, uuid.UUID{})
	n.origin = nil
	w.rebind()
	return n.handle()
}

// SetName renames e. The root keeps its empty name.
func (e Entity) SetName(name string) {
	n := e.changeable("SetName")
	name = FitName(name)
	if n == nil || n.parent == nil || name == n.fullName() {
		return
	}
	if h := n.world.past(); h.logs(n) {
		h.noteName(n)
	}
	n.dropName()
	n.nameAt, n.suffix = nil, 0
	n.takeName(name, 0)
	for d := n; d != nil; d = d.following(n) {
		d.wakePaths()
	}
	n.world.rebind()
}

// SetEnabled sets e's own flag.
func (e Entity) SetEnabled(on bool) { e.setFlag(disabled, !on, "SetEnabled") }

// SetPaused takes e's subtree out of the tick's updates without stopping it, or puts it back when the pass ends.
func (e Entity) SetPaused(on bool) {
	if n := e.changeable("SetPaused"); n != nil {
		locally := on && n.world.Caller() == ByLocal && !n.is(local) && !n.pausedForAll()
		if h := n.world.past(); h.logs(n) && locally != n.is(pausedLocally) {
			h.noteFlags(n)
		}
		n.set(pausedLocally, locally)
		e.setFlag(paused, on, "SetPaused")
	}
}

// pausedForAll is the flag that snapshots and hashes hold. A local system's pause is left out, as that system is: after a
// restore, nothing would lift it.
func (n *node) pausedForAll() bool { return n.is(paused) && !n.is(pausedLocally) }

// SetChildrenActive keeps e's children inactive, or lets them be.
func (e Entity) SetChildrenActive(on bool) { e.setFlag(childrenInactive, !on, "SetChildrenActive") }

func (e Entity) setFlag(flag nodeFlags, on bool, change string) {
	n := e.changeable(change)
	if n == nil || n.is(flag) == on {
		return
	}
	if h := n.world.past(); h.logs(n) {
		h.noteFlags(n)
	}
	n.set(flag, on)
	n.refreshSubtree()
}

// SetAwake keeps the pause of e's ancestors from reaching e. It is not state, so it also works while a restore replays OnStart.
func (e Entity) SetAwake(on bool) {
	n := e.live()
	if n == nil || !on && n.extra == nil {
		return
	}
	n.world.checkNotFrozen("SetAwake")
	if h := n.world.past(); h.logs(n) && on != n.more().awake {
		h.noteFlags(n)
	}
	n.more().awake = on
	n.refreshSubtree()
}

func (n *node) refreshSubtree() {
	for d := n; d != nil; {
		if d.refresh() || d == n {
			d = d.following(n)
		} else {
			d = d.after(n)
		}
	}
}

// refresh brings n's inherited flags and its systems up to date, and reports whether the flags changed.
func (n *node) refresh() bool {
	before := n.flags
	n.inherit()
	changed := before ^ n.flags
	for s := n.systems; s != nil && changed != 0; s = s.next {
		switch {
		case changed&inactive != 0 && n.is(inactive):
			s.halt()
		case changed&inactive != 0:
			s.queue()
		case changed&inheritsPause != 0 && n.is(inheritsPause):
			s.leave(ticking)
		case changed&inheritsPause != 0 && s.is(running):
			n.world.settler.resumed = append(n.world.settler.resumed, s)
		}
	}
	return changed != 0
}

// SetParent makes e the last child of parent.
func (e Entity) SetParent(parent Entity) error {
	n, p := e.live(), parent.live()
	switch {
	case n == nil:
		return nil
	case n.parent == nil:
		return errors.New("cannot move the root")
	case p == nil:
		return fmt.Errorf("cannot move %s to a new parent: %w", n.path(), ErrDead)
	case p.world != n.world:
		return fmt.Errorf("cannot move %s into another world", n.path())
	case p.within(n):
		return fmt.Errorf("cannot move %s under %s, which is part of it", n.path(), p.path())
	case !n.accepts("SetParent") || p == n.parent || n.world.restoring && p.is(temporary) != n.is(temporary):
		return nil
	}
	if h := n.world.past(); h.logs(n) {
		h.noteParent(n, p)
	}
	n.rememberAncestors()
	n.set(localRoot, n.is(localRoot) || n.is(local) && !p.is(local))
	name := n.fullName()
	n.dropName()
	n.unsortInGroups()
	if p.is(local) {
		n.countAsLocal()
	}
	n.detach()
	n.parent = p
	n.flags |= p.flags & local // who gives way in a clash of names depends on it
	n.takeName(name, 0)
	n.attach(p)
	n.arrive()
	n.world.rebind()
	return nil
}

// arrive brings n's subtree up to date with its new parent. The caller rebinds.
func (n *node) arrive() {
	for d := n; d != nil; d = d.following(n) {
		d.refresh()
		d.wakePaths()
		d.touchLinks(ancestorLinks, true)
	}
	n.noteMove()
}

// rememberAncestors keeps n's ancestors, because a "/" in its references still starts at the top of its file.
func (n *node) rememberAncestors() {
	if n.origin == nil || n.extra != nil && n.extra.homes != nil {
		return
	}
	x := n.more()
	for p := n.parent; p != nil; p = p.parent {
		x.homes = append(x.homes, p.handle())
		if p.extra != nil && p.extra.homes != nil {
			x.homes = append(x.homes, p.extra.homes...)
			break
		}
	}
}

// Index returns e's place among its siblings, from 0.
func (e Entity) Index() int {
	if n := e.live(); n != nil && n.parent != nil {
		return n.index()
	}
	return 0
}

// SetIndex moves e among its siblings. An index out of range means first or last.
func (e Entity) SetIndex(index int) {
	n := e.live()
	if n == nil || n.parent == nil {
		return
	}
	n.world.checkNotFrozen("SetIndex")
	other := n.parent.childAt(index)
	if other == n || n.world.restoring && !n.is(temporary) ||
		n.world.runsOnOneMachine() && n.passesShared(other) && n.refusesLocalChange("SetIndex") {
		return
	}
	if h := n.world.past(); h.logs(n) {
		h.noteIndex(n)
	}
	n.unsortInGroups()
	n.moveTo(other)
	n.noteMove()
}

// noteMove has n's subtree put in its new place in the schedule when the pass ends.
func (n *node) noteMove() {
	w := n.world
	w.schedule.moves++
	if !n.is(relocated) {
		n.flags |= relocated
		w.schedule.moved = append(w.schedule.moved, n)
	}
}

// Destroy ends e and its subtree. The root stays, and loses its children and components.
func (e Entity) Destroy() {
	n := e.changeable("Destroy")
	if n == nil {
		return
	}
	if n.parent != nil {
		n.destroy()
	} else {
		for n.first != nil {
			n.first.destroy()
		}
		for n.systems != nil {
			n.systems.remove()
		}
	}
	n.world.rebind()
}

// destroy leaves the subtree whole, apart from the tree, for OnStop and OnDispose to look at. The caller rebinds.
func (n *node) destroy() {
	w := n.world
	if h := w.past(); h != nil {
		h.noteDestroy(n)
	}
	n.dropName()
	n.detach()
	for d := n; d != nil; d = d.following(n) {
		d.flags |= dying
		*w.population(d.is(local))--
		w.storage.deadNodes = append(w.storage.deadNodes, d)
		for s := d.systems; s != nil; s = s.next {
			s.kill()
		}
		for r := d.referrers; r != nil; r = r.next {
			r.link.touch()
		}
		if w.index.byID != nil {
			delete(w.index.byID, d.id)
		}
		if d.extra != nil {
			w.dropAlias(d)
			d.wakePaths()
			for _, name := range d.extra.groups {
				w.leaveGroup(d, name)
			}
		}
	}
}
