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

	disconnected, connected []engine.PlanConnection // of the old plan, and of the new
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

// unpairLocalChanges unpairs the entities that become local or cease to be, so that they are rebuilt: a live entity cannot change that.
// A prefab's root stays as it is.
func (c *change) unpairLocalChanges() {
	oldSides, newSides := localFlags(c.old), localFlags(c.new)
	for i, j := range c.to {
		if j != none && oldSides[i] != newSides[j] {
			c.to[i], c.from[j] = none, none
		}
	}
}

func localFlags(s *scene.Scene) []bool {
	local := make([]bool, len(s.Plan.Entities))
	for i := range local {
		e := &s.Plan.Entities[i]
		local[i] = e.Local && (i > 0 || !s.IsPrefab) || e.Parent >= 0 && local[e.Parent]
	}
	return local
}

// compareConnections leaves alone those that both versions have, even where gameplay has cancelled one.
func (c *change) compareConnections() {
	type key struct {
		from, to       int // entities of the new plan
		fromKey, toKey string
		action         int
		method         string
	}
	keyOf := func(plan *engine.Plan, k engine.PlanConnection, from, to int) key {
		return key{from, to, partKey(plan, k.From), partKey(plan, k.To), k.Wiring.Action, k.Wiring.Method.Name}
	}
	unmatched := map[key][]engine.PlanConnection{}
	for _, k := range c.old.Plan.Connections {
		at := keyOf(c.old.Plan, k, c.to[k.From.Entity], c.to[k.To.Entity])
		unmatched[at] = append(unmatched[at], k)
	}
	kept := map[engine.PlanConnection]bool{}
	for _, k := range c.new.Plan.Connections {
		at := keyOf(c.new.Plan, k, k.From.Entity, k.To.Entity)
		if i := slices.IndexFunc(unmatched[at], func(o engine.PlanConnection) bool { return sameArg(o.Wiring, k.Wiring) }); i >= 0 {
			kept[unmatched[at][i]] = true
			unmatched[at] = slices.Delete(unmatched[at], i, i+1)
		} else {
			c.connected = append(c.connected, k)
		}
	}
	c.disconnected = slices.DeleteFunc(slices.Clone(c.old.Plan.Connections), func(k engine.PlanConnection) bool { return kept[k] })
}

func partKey(plan *engine.Plan, at engine.PartIndex) string {
	return syntax.PartKey(plan.Entities[at.Entity].Parts, at.Part)
}

func sameArg(a, b *engine.Wiring) bool {
	if !a.Arg.IsValid() || !b.Arg.IsValid() {
		return a.Arg.IsValid() == b.Arg.IsValid()
	}
	return a.Arg.Type() == b.Arg.Type() && shape.Same(a.Arg, b.Arg)
}
