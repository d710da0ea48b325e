package inspector

import (
	"slices"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
)

// idSet is a set of entities that outlasts a rewind or an undo, in the order in which they joined.
type idSet struct {
	list []uuid.UUID
	has  map[uuid.UUID]bool
}

func idsOf(entities []engine.Entity) idSet {
	s := idSet{has: make(map[uuid.UUID]bool, len(entities))}
	for _, e := range entities {
		if e.Alive() && !s.has[e.ID()] {
			s.list, s.has[e.ID()] = append(s.list, e.ID()), true
		}
	}
	return s
}

// in returns those that are alive in a world.
func (s idSet) in(w *engine.World) []engine.Entity {
	entities := make([]engine.Entity, 0, len(s.list))
	for _, id := range s.list {
		if e, ok := w.ByID(id); ok {
			entities = append(entities, e)
		}
	}
	return entities
}

// selection returns the entity that was selected last, which the right panel shows. It is dead if there is none.
func (v *view) selection() engine.Entity {
	e, _ := v.game.World.ByID(v.selected)
	return e
}

// selectedEntities returns all that are selected, in the order in which they were.
func (v *view) selectedEntities() []engine.Entity { return v.chosen.in(v.game.World) }

func (v *view) isSelected(e engine.Entity) bool { return e.Alive() && v.chosen.has[e.ID()] }

// selectedTops returns the selected entities that are below no other of them, in tree order.
func (v *view) selectedTops() []engine.Entity {
	if len(v.chosen.list) < 2 {
		return v.selectedEntities()
	}
	var (
		tops  []engine.Entity
		visit func(engine.Entity)
	)
	visit = func(e engine.Entity) {
		if v.isSelected(e) {
			tops = append(tops, e)
			return
		}
		for child := range e.EachChild {
			visit(child)
		}
	}
	visit(v.game.World.Root())
	return tops
}

// choose is a click on an entity, in the tree or in the game.
func (v *view) choose(e engine.Entity) {
	if pick := v.picking; pick != nil {
		v.picking, v.notice = nil, (notice{})
		if e.Alive() {
			pick(e)
		}
		return
	}
	v.selectEntity(e)
}

// selectEntity selects one entity alone, or for a dead one none.
func (v *view) selectEntity(e engine.Entity) { v.selectAll([]engine.Entity{e}) }

// selectAll selects these entities and no others.
func (v *view) selectAll(entities []engine.Entity) {
	v.chosen, v.details.comparison = idsOf(entities), nil
	var last engine.Entity
	if n := len(v.chosen.list); n > 0 {
		last, _ = v.game.World.ByID(v.chosen.list[n-1])
	}
	if last.ID() == v.selected {
		return
	}
	v.selected, v.place, v.details.selectionChanged = last.ID(), inspect.Place{}, true
	if last.Alive() {
		v.place = v.editor.DefaultPlace(last)
		v.tree.reveal(last)
	}
}

// toggleSelected adds an entity to the selection, or takes it out.
func (v *view) toggleSelected(e engine.Entity) {
	all := v.selectedEntities()
	if i := slices.Index(all, e); i >= 0 {
		v.selectAll(slices.Delete(all, i, i+1))
	} else {
		v.selectAll(append(all, e))
	}
}

// selectRange adds the tree's rows from the last one that was selected to e.
func (v *view) selectRange(e engine.Entity) {
	all, to := v.selectedEntities(), v.tree.index(e)
	from := v.tree.index(v.selection())
	if from < 0 {
		from = to
	}
	for i := min(from, to); i >= 0 && i <= max(from, to); i++ {
		all = append(all, v.tree.rows[i].entity)
	}
	v.selectAll(append(slices.DeleteFunc(all, func(other engine.Entity) bool { return other == e }), e))
}
