package engine

import (
	"sync"

	"github.com/google/uuid"
)

// index finds entities by their ids, aliases and groups, and holds the references that wait for an id or an alias.
type index struct {
	caches     sync.Mutex          // guards what getters build on first use, while the world is frozen
	byID       map[uuid.UUID]*node // nil until an id is first looked up
	awaitedIDs map[uuid.UUID]*waitList
	aliases    map[string]*alias
	groups     map[string]*group
}

// nodeByID builds the index on first use: most games never look an id up, and their spawns do not pay for it.
func (w *World) nodeByID(id uuid.UUID) *node {
	defer w.unlockCaches(w.lockCaches())
	if w.index.byID == nil {
		w.index.byID = map[uuid.UUID]*node{}
		for n := w.root; n != nil; n = n.following(w.root) {
			w.index.byID[n.id] = n
		}
	}
	return w.index.byID[id]
}

func (w *World) registerID(n *node) {
	if w.index.byID != nil {
		w.index.byID[n.id] = n
	}
	if len(w.index.awaitedIDs) > 0 && !n.is(temporary) {
		w.index.awaitedIDs[n.id].wake()
		delete(w.index.awaitedIDs, n.id)
	}
}

// ByID returns the living entity with that id.
func (w *World) ByID(id uuid.UUID) (Entity, bool) {
	n := w.nodeByID(id)
	return n.handle(), n != nil
}
