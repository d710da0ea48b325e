package reload

import (
	"cmp"
	"reflect"
	"slices"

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
	c.destroy(in, false) // first, to free names, ids and aliases
	if c.old.IsPrefab != c.new.IsPrefab {
		return // it is another kind of file now, and no longer has a place here
	}
	entities := make([]engine.Entity, len(c.from))
	orders := map[int]*order{} // by the plan's parent
	for j, i := range c.from {
		now, parent := &c.new.Plan.Entities[j], in.top
		if now.Parent >= 0 {
			parent = entities[now.Parent]
		}
		arrived := true
		if i == none {
			entities[j] = c.build(parent, j)
		} else if in.entities[i].Alive() {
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
	for _, k := range c.connected {
		if from, to := systemAt(entities, c.new.Plan, k.From), systemAt(entities, c.new.Plan, k.To); from != nil && to != nil {
			k.Wiring.Connect(from, to, k.Source)
		}
	}
}

// destroy ends the entities that the file has lost: those that something must move out of first, or the others.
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

// place follows a move or a rename in the file, and reports whether e has a new parent.
func (c *change) place(e, parent engine.Entity, i, j int) (moved bool) {
	old, now := &c.old.Plan.Entities[i], &c.new.Plan.Entities[j]
	if stays := old.Parent < 0 && now.Parent < 0 || old.Parent >= 0 && now.Parent >= 0 && c.to[old.Parent] == now.Parent; !stays {
		moved = e.SetParent(parent) == nil
		if moved {
			e.Rehome()
		}
	}
	if moved || old.Name != now.Name {
		e.SetName(now.Name)
	}
	return moved
}

// order puts siblings, which are added in the new file's order, into that order where the file has changed it.
type order struct {
	last    engine.Entity
	highest int // the greatest old index so far
}

func (o *order) add(e engine.Entity, oldIndex int, arrived bool) {
	if arrived || oldIndex < o.highest {
		index := 0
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

func disconnect(from, to *engine.System, w *engine.Wiring) {
	if from == nil {
		return
	}
	for _, sub := range from.Subscribers(w.Action) {
		if k := sub.Connection; k != nil && k.To == to && k.Wiring.Method.Name == w.Method.Name && sameArg(k.Wiring, w) {
			sub.Cancel()
			return
		}
	}
}
