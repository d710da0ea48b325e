package reload

import (
	"path"
	"slices"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
)

// none is the index of an entity or a part that the other version does not have.
const none = -1

// change is how the entities of two versions of a file correspond. It is worked out once for all instances.
type change struct {
	old, new    *scene.Scene
	to          []int  // for each old entity, its index in the new plan
	from        []int  // the reverse
	hasSurvivor []bool // for each old entity, whether anything at or below it stays

	disconnected []engine.PlanConnection // of the old plan
	connected    []connection            // of the new
}

// connection is one that the new version makes.
type connection struct {
	engine.PlanConnection
	reordered bool // the old version has it too, in another place among its action's handlers
}

// compare matches entities by path, then by `was` in either version, since an undo takes a `was` away, and then by a written id.
func compare(old, now *scene.Scene) *change {
	c := &change{old: old, new: now}
	oldPaths, newPaths := pathsOf(old), pathsOf(now)
	c.to, c.from = slices.Repeat([]int{none}, len(oldPaths)), slices.Repeat([]int{none}, len(newPaths))
	if old.IsPrefab == now.IsPrefab {
		oldAt, newAt := indexOf(oldPaths), indexOf(newPaths)
		for i, p := range oldPaths {
			c.pair(i, newAt[p]-1)
		}
		for i, p := range oldPaths {
			if c.to[i] == none {
				c.pair(i, resolve(now, newAt, p))
			}
		}
		for j, p := range newPaths {
			if c.from[j] == none {
				c.pair(resolve(old, oldAt, p), j)
			}
		}
		c.pairByID(newPaths, oldPaths, oldAt)
		c.unpairLocalChanges()
		c.unpairIDChanges()
	}
	c.hasSurvivor = make([]bool, len(c.to))
	for i := len(c.to) - 1; i >= 0; i-- {
		c.hasSurvivor[i] = c.hasSurvivor[i] || c.to[i] != none
		if parent := old.Plan.Entities[i].Parent; parent >= 0 && c.hasSurvivor[i] {
			c.hasSurvivor[parent] = true
		}
	}
	c.compareConnections()
	return c
}

func pathsOf(s *scene.Scene) []string {
	paths := make([]string, len(s.Plan.Entities))
	for i := range paths {
		paths[i] = scene.OriginOf(&s.Plan.Entities[i]).Path()
	}
	return paths
}

// indexOf counts from 1, so that a missing path gives none once 1 is taken off.
func indexOf(paths []string) map[string]int {
	at := make(map[string]int, len(paths))
	for i, p := range paths {
		at[p] = i + 1
	}
	return at
}

func resolve(s *scene.Scene, at map[string]int, p string) int {
	if present, ok := s.Root.Resolve(p); ok {
		return at[present] - 1
	}
	return none
}

func (c *change) pair(i, j int) {
	if i != none && j != none && c.to[i] == none && c.from[j] == none {
		c.to[i], c.from[j] = j, i
	}
}

// pairByID also pairs what lies below such an entity under the same name.
func (c *change) pairByID(newPaths, oldPaths []string, oldAt map[string]int) {
	written := map[uuid.UUID]int{}
	for i := range c.to {
		if id := scene.EntityOf(&c.old.Plan.Entities[i]).ID; c.to[i] == none && id != (uuid.UUID{}) {
			written[id] = i
		}
	}
	for j := 0; j < len(newPaths) && len(written) > 0; j++ {
		e := &c.new.Plan.Entities[j]
		if i, ok := written[scene.EntityOf(e).ID]; ok {
			c.pair(i, j)
		} else if e.Parent >= 0 && c.from[e.Parent] != none {
			c.pair(oldAt[path.Join(oldPaths[c.from[e.Parent]], e.Name)]-1, j)
		}
	}
}

func (c *change) unpair(i int) {
	if j := c.to[i]; j != none {
		c.to[i], c.from[j] = none, none
	}
}

// unpairLocalChanges has the entities rebuilt that become local or cease to be, since a live entity cannot change that.
func (c *change) unpairLocalChanges() {
	wasLocal, isLocal := localFlags(c.old), localFlags(c.new)
	for i, j := range c.to {
		if j != none && (wasLocal[i] != isLocal[j] || c.old.Plan.Entities[i].Local != c.new.Plan.Entities[j].Local) {
			c.unpair(i)
		}
	}
}

// localFlags tells for each entity whether it or an ancestor is local.
func localFlags(s *scene.Scene) []bool {
	local := make([]bool, len(s.Plan.Entities))
	for i := range local {
		e := &s.Plan.Entities[i]
		local[i] = e.Local || e.Parent >= 0 && local[e.Parent]
	}
	return local
}

// unpairIDChanges has the entities rebuilt whose written id changes, since a live entity cannot change its id. One whose id goes to
// another entity is rebuilt with its subtree, so that it can be destroyed before the other is built.
func (c *change) unpairIDChanges() {
	holders := map[uuid.UUID]int{}
	for j := range c.from {
		if id := writtenID(c.new, j); id != (uuid.UUID{}) {
			holders[id] = j
		}
	}
	losesID := make([]bool, len(c.to))
	for i, j := range c.to {
		holder, held := holders[writtenID(c.old, i)]
		parent := c.old.Plan.Entities[i].Parent
		losesID[i] = held && holder != j || parent >= 0 && losesID[parent]
		if losesID[i] || j != none && writtenID(c.old, i) != writtenID(c.new, j) {
			c.unpair(i)
		}
	}
}

// writtenID returns the id that a file gives an entity in the world, or zero if that is derived.
func writtenID(s *scene.Scene, i int) uuid.UUID {
	if e := &s.Plan.Entities[i]; !s.IsPrefab && e.ID == scene.EntityOf(e).ID {
		return e.ID
	}
	return uuid.UUID{}
}

// compareConnections leaves alone those that both versions have, even where gameplay has cancelled one. A new connection joins the
// end of its action's handlers, so those that the file has after it are made again.
func (c *change) compareConnections() {
	type action struct {
		entity int // of the new plan
		part   string
		index  int
	}
	type key struct {
		from         action
		to           int
		part, method string
	}
	keyOf := func(plan *engine.Plan, k engine.PlanConnection, from, to int) key {
		return key{action{from, partKey(plan, k.From), k.Wiring.Action}, to, partKey(plan, k.To), k.Wiring.Method.Name}
	}
	old := c.old.Plan.Connections
	unmatched := map[key][]int{}
	for i, k := range old {
		at := keyOf(c.old.Plan, k, c.to[k.From.Entity], c.to[k.To.Entity])
		unmatched[at] = append(unmatched[at], i)
	}
	kept := make([]bool, len(old))
	inPlace := map[action]int{} // the lowest old index that the action's next connection may have and stay where it is
	for _, k := range c.new.Plan.Connections {
		at, i := keyOf(c.new.Plan, k, k.From.Entity, k.To.Entity), none
		if n := slices.IndexFunc(unmatched[at], func(i int) bool { return sameArg(old[i].Wiring, k.Wiring) }); n >= 0 {
			i = unmatched[at][n]
			kept[i], unmatched[at] = true, slices.Delete(unmatched[at], n, n+1)
		}
		if i >= inPlace[at.from] {
			inPlace[at.from] = i
		} else {
			inPlace[at.from], c.connected = len(old), append(c.connected, connection{k, i != none})
		}
	}
	for i, k := range old {
		if !kept[i] {
			c.disconnected = append(c.disconnected, k)
		}
	}
}

func partKey(plan *engine.Plan, at engine.PartIndex) string {
	return syntax.PartKey(plan.Entities[at.Entity].Parts, at.Part)
}

func sameArg(a, b *engine.Wiring) bool {
	if a.Confirmed != b.Confirmed {
		return false
	}
	if !a.Arg.IsValid() || !b.Arg.IsValid() {
		return a.Arg.IsValid() == b.Arg.IsValid()
	}
	return a.Arg.Type() == b.Arg.Type() && shape.Same(a.Arg, b.Arg)
}
