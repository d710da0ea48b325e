package engine

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/google/uuid"
)

// Plan is a scene or prefab, checked and ready to be copied into a world any number of times.
// Entities keep pointers into it, so it must not change once it has been instantiated.
type Plan struct {
	Entities    []PlanEntity // in tree order
	Connections []PlanConnection
}

// PlanEntity is one entity of a [Plan].
type PlanEntity struct {
	Parent   int       // the index of an earlier entity, or -1 for the entity that the plan is instantiated under
	Name     string    // fit, by [CheckName], and not that of a sibling in the plan
	ID       uuid.UUID // used with [Instance.KeepIDs]
	Disabled bool
	Local    bool
	Alias    string // without the "@"
	Groups   []string
	Parts    []Part // each followed by its nested ones
	Source   Source
}

// Part is one component of a [PlanEntity].
type Part struct {
	Kind     *Kind
	Label    string // "bye" in "Say#bye"
	Parent   int    // the index of the enclosing part, or -1
	Disabled bool
	Data     any         // a *C that has passed [Kind.Check], shared by all instances
	Refs     [][]Address // nil, or by the index of Kind.Links: one address for a reference, any number for a list
	Source   Source
}

// Source is what the loader wants to remember about where something was written. The engine only carries it.
type Source interface {
	// Position returns "file:line:column".
	Position() string
}

// PartIndex names a part within a [Plan].
type PartIndex struct{ Entity, Part int }

// PlanConnection is a [[connect]] within a [Plan].
type PlanConnection struct {
	From, To PartIndex
	Wiring   *Wiring
	Source   Source
}

// Override changes the data of the first component of a type on a plan's first entity, for one instance.
type Override struct {
	Component reflect.Type
	Apply     func(data any) // receives a *C of the instance's own
}

// Instance says how one copy of a [Plan] differs.
type Instance struct {
	Overrides []Override
	KeepIDs   bool // use those of the plan's ids that are free; the others come from the world's counter
}

// Instantiate builds plan under e and returns its first entity, or the zero Entity for an empty plan. Validations are
// bound when it returns, and no hook has run: that waits for the end of the pass. After an error nothing has changed.
func (e Entity) Instantiate(plan *Plan, in Instance) (Entity, error) {
	parent := e.live()
	if parent == nil {
		return Entity{}, fmt.Errorf("the parent: %w", ErrDead)
	}
	w := parent.world
	w.checkNotFrozen("Spawn")
	var buffer [4]overridden
	changed, err := plan.override(w.catalog, buffer[:0], in.Overrides)
	if err != nil || len(plan.Entities) == 0 {
		return Entity{}, err
	}
	if parent.is(dying) { // an override is the game's code
		return Entity{}, fmt.Errorf("the parent: %w", ErrDead)
	}
	if err := w.checkRoom(parent, plan.Entities[0].Local, len(plan.Entities)); err != nil {
		return Entity{}, err
	}
	alone := w.root.first == nil // so no id is taken, and the index of ids need not be built
	nodes := w.storage.building[:0]
	w.storage.building = nil // System methods are the game's code, and may reach Instantiate again
	large := len(plan.Entities) > largePlan
	if large {
		nodes = slices.Grow(nodes, len(plan.Entities))
		w.makeRoom(plan)
	}
	for i := range plan.Entities {
		pe, under := &plan.Entities[i], parent
		if pe.Parent >= 0 {
			under = nodes[pe.Parent]
		}
		var id uuid.UUID
		if in.KeepIDs && (alone || w.nodeByID(pe.ID) == nil) {
			id = pe.ID
		}
		nodes = append(nodes, w.build(under, plan, i, id, changed))
		changed = nil
		if large {
			nodes[i].flags |= filling
		}
	}
	for i := 0; large && i < len(nodes); i++ {
		nodes[i].flags &^= filling
	}
	for _, c := range plan.Connections {
		if from := nodes[c.From.Entity].systemAt(c.From.Part); from != nil && !nodes[c.To.Entity].isKept() {
			c.Wiring.connect(from, nodes[c.To.Entity].systemAt(c.To.Part), c.Source)
		}
	}
	w.rebind()
	first := nodes[0]
	w.storage.building = nodes
	return first.handle(), nil
}

const largePlan = 256

// makeRoom grows the queues once for a plan, where growing by steps would copy them many times.
func (w *World) makeRoom(plan *Plan) {
	var systems, referring, links int
	for i := range plan.Entities {
		parts := plan.Entities[i].Parts
		systems += len(parts)
		if slices.ContainsFunc(parts, func(p Part) bool { return p.Refs != nil }) {
			referring += len(parts)
			for j := range parts {
				links += len(parts[j].Kind.Links)
			}
		}
	}
	w.settler.pending, w.binder.reviewing, w.binder.dirty = slices.Grow(w.settler.pending, systems), slices.Grow(w.binder.reviewing, referring), slices.Grow(w.binder.dirty, links)
}

// overridden is an instance's own data for a part of the plan's first entity.
type overridden struct {
	part int
	data any
}

func (p *Plan) override(catalog *Catalog, changed []overridden, overrides []Override) ([]overridden, error) {
	if len(overrides) == 0 {
		return nil, nil
	}
	var parts []Part
	if len(p.Entities) > 0 {
		parts = p.Entities[0].Parts
	}
	for _, o := range overrides {
		if o.Apply == nil {
			continue
		}
		part := PartOf(parts, o.Component)
		if part < 0 {
			return nil, fmt.Errorf("its root has no %s to override; add one to the prefab", catalog.nameOf(o.Component))
		}
		data := dataFor(changed, part)
		if data == nil {
			data = parts[part].Kind.CloneData(parts[part].Data)
			changed = append(changed, overridden{part, data})
		}
		o.Apply(data)
	}
	for _, c := range changed {
		if err := parts[c.part].Kind.Check(c.data); err != nil {
			return nil, err
		}
	}
	return changed, nil
}

// PartOf returns the first part of a type that is not nested, or else the first nested one, or -1.
func PartOf(parts []Part, component reflect.Type) int {
	found := -1
	for i := range parts {
		if parts[i].Kind.Component != component {
			continue
		}
		if parts[i].Parent < 0 {
			return i
		}
		if found < 0 {
			found = i
		}
	}
	return found
}

func dataFor(changed []overridden, part int) any {
	for _, c := range changed {
		if c.part == part {
			return c.data
		}
	}
	return nil
}

// build makes one entity of a plan and its systems. A zero id is replaced by one from the counter. The caller rebinds.
func (w *World) build(parent *node, plan *Plan, index int, id uuid.UUID, changed []overridden) *node {
	pe := &plan.Entities[index]
	n := w.newNode(parent, pe, id)
	if n.isKept() {
		return n
	}
	if pe.Local && !parent.is(local) {
		if spawner := w.Current(); spawner == nil || !spawner.node.is(local) {
			n.more().plan, n.more().planIndex = plan, index
		}
	}
	var last *System
	var buffer [16]*System
	systems := buffer[:0]
	for i := range pe.Parts {
		part := &pe.Parts[i]
		data := part.Data
		if own := dataFor(changed, i); own != nil {
			data = own
		}
		var enclosing *System
		if part.Parent >= 0 {
			enclosing = systems[part.Parent]
		}
		last = w.newSystem(n, enclosing, last, part, data)
		systems = append(systems, last)
	}
	if last != nil {
		w.bindSpawn(pe, systems)
	}
	return n
}

// systemAt returns nil if n has fewer.
func (n *node) systemAt(index int) *System {
	s := n.systems
	for ; index > 0 && s != nil; index-- {
		s = s.next
	}
	return s
}
