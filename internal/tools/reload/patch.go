package reload

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
)

// apply carries the change into one instance. Only what differs between the two versions is touched, so what gameplay has
// moved, switched, added or destroyed stays so.
func (c *change) apply(in *instance) {
	for _, k := range c.disconnected {
		disconnect(systemAt(in.entities, c.old.Plan, k.From), systemAt(in.entities, c.old.Plan, k.To), k.Wiring)
	}
	site := siteOf(in)
	c.destroy(in, false) // first, to free names, ids and aliases
	c.freeNames(in)
	entities := make([]engine.Entity, len(c.from))
	orders := map[int]*order{none: {first: site.index, highest: none}} // by the plan's parent
	for j, i := range c.from {
		now, parent := &c.new.Plan.Entities[j], site.parent
		if now.Parent >= 0 {
			parent = entities[now.Parent]
		}
		arrived := true
		switch {
		case i == none && j == 0 && c.old.IsPrefab && c.new.IsPrefab:
			entities[j] = c.rebuildRoot(site)
		case i == none:
			entities[j] = c.build(parent, j)
		case in.entities[i].Alive():
			entities[j] = in.entities[i]
			arrived = c.place(entities[j], parent, i, j)
			update(entities[j], &c.old.Plan.Entities[i], now)
			entities[j].SetOrigin(c.new.Plan, j)
		}
		if e := entities[j]; e.Alive() && e.Parent() == parent {
			if orders[now.Parent] == nil {
				orders[now.Parent] = &order{highest: none}
			}
			orders[now.Parent].add(e, i, arrived)
		}
	}
	c.destroy(in, true)
	c.connect(entities)
	in.scene, in.top, in.entities = c.new, site.parent, entities
	if c.new.IsPrefab {
		in.top = entities[0]
	}
}

// connect makes the new connections, and those that change their places unless gameplay has cancelled them.
func (c *change) connect(entities []engine.Entity) {
	var connects []func()
	for _, k := range c.connected {
		from, to := systemAt(entities, c.new.Plan, k.From), systemAt(entities, c.new.Plan, k.To)
		if from == nil || to == nil {
			continue
		}
		wanted := !k.reordered || disconnect(from, to, k.Wiring)
		if wanted {
			connects = append(connects, func() { k.Wiring.Connect(from, to, k.Source) })
		}
	}
	for _, connect := range connects {
		connect()
	}
}

// site is where an instance stands in the world, and what its spawn gave its root. It outlasts the instance's entities.
type site struct {
	parent engine.Entity
	index  int // of the instance's first entity under parent
	name   string
	data   map[*engine.Part]any
}

func siteOf(in *instance) site {
	s := site{parent: in.top}
	if in.scene.IsPrefab {
		s = site{parent: in.top.Parent(), name: in.top.Name(), data: map[*engine.Part]any{}}
		for system := range in.top.Systems() {
			s.data[system.Part()] = system.Data()
		}
	}
	if i := slices.IndexFunc(in.entities, func(e engine.Entity) bool { return e.Alive() && e.Parent() == s.parent }); i >= 0 {
		s.index = in.entities[i].Index()
	}
	return s
}

// rebuildRoot makes the root of a prefab that has become local, or ceased to be. It builds the old root on the new side and then
// updates it like any other, so that the instance keeps what it was spawned with.
func (c *change) rebuildRoot(at site) engine.Entity {
	old, now := &c.old.Plan.Entities[0], &c.new.Plan.Entities[0]
	alone := *old
	alone.Name, alone.Local = at.name, now.Local
	e, _ := at.parent.Instantiate(&engine.Plan{Entities: []engine.PlanEntity{alone}}, engine.Instance{}) // It refuses only a dead parent.
	for s := range e.Systems() {
		if data, ok := at.data[s.Part()]; ok && data != s.Data() {
			s.SetData(data)
		}
	}
	update(e, old, now)
	e.SetOrigin(c.new.Plan, 0)
	return e
}

// freeNames gives a passing name to each entity that is about to leave its own, so that another can take that before it has left.
func (c *change) freeNames(in *instance) {
	for i, e := range in.entities {
		if j := c.to[i]; e.Alive() && (j == none || c.moves(i, j) || c.renames(i, j)) {
			e.SetName("reloading " + e.ID().String())
		}
	}
}

// destroy ends the entities that the file has lost: those with a survivor below them, which must have moved out by then, or the others.
func (c *change) destroy(in *instance, hasSurvivor bool) {
	for i, e := range in.entities {
		if c.to[i] == none && c.hasSurvivor[i] == hasSurvivor {
			e.Destroy()
		}
	}
}

// build makes one entity of the new plan, without its children. It makes nothing under a parent that gameplay has destroyed.
func (c *change) build(parent engine.Entity, index int) engine.Entity {
	alone := c.new.Plan.Entities[index]
	alone.Parent = -1
	e, _ := parent.Instantiate(&engine.Plan{Entities: []engine.PlanEntity{alone}}, engine.Instance{KeepIDs: !c.new.IsPrefab})
	e.SetOrigin(c.new.Plan, index)
	return e
}

// moves reports whether the file gives a paired entity another parent.
func (c *change) moves(i, j int) bool {
	old, now := c.old.Plan.Entities[i].Parent, c.new.Plan.Entities[j].Parent
	if old < 0 || now < 0 {
		return old != now
	}
	return c.to[old] != now
}

// place follows a move or a rename in the file, and reports whether e has a new parent.
func (c *change) place(e, parent engine.Entity, i, j int) (moved bool) {
	moves, old, name := c.moves(i, j), c.old.Plan.Entities[i].Name, c.new.Plan.Entities[j].Name
	if moves {
		moved = e.SetParent(parent) == nil // Gameplay may have destroyed the parent, or put it below e.
	}
	if moved {
		e.Rehome()
	}
	// A prefab's root is named after its file, unless what spawned it has given it another name.
	if stem, _, _ := strings.Cut(e.Name(), "#"); moves || c.renames(i, j) || c.isRoot(i) && old != name && (stem == old || e.Name() == old) {
		e.SetName(name)
	}
	return moved
}

func (c *change) isRoot(i int) bool { return i == 0 && c.old.IsPrefab }

// renames reports whether the file gives an entity another name.
func (c *change) renames(i, j int) bool {
	return !c.isRoot(i) && c.old.Plan.Entities[i].Name != c.new.Plan.Entities[j].Name
}

// order puts siblings, which are added in the new file's order, into that order where the file has changed it.
type order struct {
	first   int // where the first goes, if it has to move
	last    engine.Entity
	highest int // the greatest old index so far
}

func (o *order) add(e engine.Entity, oldIndex int, arrived bool) {
	if arrived || oldIndex < o.highest {
		index := o.first
		if o.last.Alive() {
			index = o.last.Index()
			if index < e.Index() {
				index++
			}
		}
		e.SetIndex(index)
	} else {
		o.highest = oldIndex
	}
	o.last = e
}

// update carries the changes of one entity's flags and components.
func update(e engine.Entity, old, now *engine.PlanEntity) {
	if old.Disabled != now.Disabled {
		e.SetEnabled(!now.Disabled)
	}
	if old.Alias != now.Alias {
		e.SetAlias(now.Alias)
	}
	for _, group := range slices.Concat(old.Groups, now.Groups) {
		if is := slices.Contains(now.Groups, group); is != slices.Contains(old.Groups, group) {
			e.SetInGroup(group, is)
		}
	}

	oldKeys, newKeys := keysOf(old.Parts), keysOf(now.Parts)
	systems := make([]*engine.System, len(now.Parts))
	for _, s := range slices.Collect(e.Systems()) {
		i := indexOfPart(old.Parts, s.Part())
		if i == none {
			continue
		}
		j := slices.Index(newKeys, oldKeys[i])
		if j == none {
			s.Remove()
			continue
		}
		systems[j] = s
		s.Rebase(&now.Parts[j])
		if status, _ := s.Status(); status == engine.Failed && !shape.Same(reflect.ValueOf(old.Parts[i].Data), reflect.ValueOf(now.Parts[j].Data)) {
			s.Restart()
		}
	}
	if slices.Equal(oldKeys, newKeys) {
		return
	}
	for j := range now.Parts {
		part := &now.Parts[j]
		var enclosing *engine.System
		if part.Parent >= 0 {
			enclosing = systems[part.Parent]
		}
		if !slices.Contains(oldKeys, newKeys[j]) && (part.Parent < 0 || enclosing != nil) {
			systems[j], _ = e.AddPart(enclosing, part) // it refuses only what is dead
		}
	}
	rank := func(s *engine.System) uint { return uint(slices.Index(systems, s)) } // what gameplay added goes last
	e.SortSystems(func(a, b *engine.System) int { return cmp.Compare(rank(a), rank(b)) })
}

func keysOf(parts []engine.Part) []string {
	keys := make([]string, len(parts))
	for i := range parts {
		keys[i] = syntax.PartKey(parts, i)
	}
	return keys
}

func indexOfPart(parts []engine.Part, part *engine.Part) int {
	for i := range parts {
		if &parts[i] == part {
			return i
		}
	}
	return none
}

func systemAt(entities []engine.Entity, plan *engine.Plan, at engine.PartIndex) *engine.System {
	for s := range entities[at.Entity].Systems() {
		if s.Part() == &plan.Entities[at.Entity].Parts[at.Part] {
			return s
		}
	}
	return nil
}

// disconnect reports whether there was such a connection. Of several alike it takes the last, since a change keeps the first.
func disconnect(from, to *engine.System, w *engine.Wiring) bool {
	if from == nil {
		return false
	}
	for _, sub := range slices.Backward(from.Subscribers(w.Action)) {
		if k := sub.Connection; k != nil && k.To == to && k.Wiring.Method.Name == w.Method.Name && sameArg(k.Wiring, w) {
			sub.Cancel()
			return true
		}
	}
	return false
}
