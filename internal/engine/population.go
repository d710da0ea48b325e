package engine

import (
	"errors"
	"fmt"
)

// ErrFull is the cause when a world has no room for more entities.
var ErrFull = errors.New("the world is full")

// population returns the count of the living entities on one side, without the root. Shared and local ones are counted
// apart, so that what is on one machine alone cannot decide whether a shared entity is made.
func (w *World) population(isLocal bool) *int {
	if isLocal {
		return &w.storage.localEntities
	}
	return &w.storage.sharedEntities
}

// checkRoom refuses so many new entities under parent if they would pass [Limits.Entities]. Those that a restore's OnStarts
// make do not count, since they were made once before and go at once.
func (w *World) checkRoom(parent *node, markedLocal bool, entities int) error {
	isLocal := markedLocal || parent.is(local) || w.runsOnOneMachine()
	if *w.population(isLocal)+entities > w.limits.Entities && !w.restoring {
		w.storage.overflowed = true
		return w.errFull()
	}
	return nil
}

// Overflow returns an error if an entity has ever been refused for [Limits.Entities].
func (w *World) Overflow() error {
	if w.storage.overflowed {
		return w.errFull()
	}
	return nil
}

func (w *World) errFull() error {
	return fmt.Errorf("%w: it may hold %d entities; look for what spawns without end, or raise Config.Limits.Entities", ErrFull, w.limits.Entities)
}

// countAsLocal is called before n's subtree moves under a local entity.
func (n *node) countAsLocal() {
	for d := n; d != nil; d = d.following(n) {
		*n.world.population(d.is(local))--
		*n.world.population(true)++
	}
}
