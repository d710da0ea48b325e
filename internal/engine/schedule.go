package engine

import "reflect"

// schedule holds the running systems in tree order: a list for each hook of a tick, and one for each type that has been asked for.
// A system that does not run is in no list, so it costs nothing.
type schedule struct {
	cursor cursor

	updates, lateUpdates, computes, validates list
	batches                                   []*store
	parallel                                  parallel
	typed                                     map[reflect.Type]*list

	fresh  []*System     // born during this tick, so they join the lists when it ends
	gapped []gappedBlock // the blocks with removed entries
	moved  []*node       // the subtrees whose entries are out of order
	moves  uint64        // counts moves, for those who keep something sorted
}

// These adapters let one loop run every hook that takes dt. Each is a single pointer, so it costs no allocation.
type (
	lateCall     struct{ s *System }
	computeCall  struct{ s *System }
	validateCall struct{ s *System }
)

func (c lateCall) OnUpdate(dt float64) { c.s.Self().(lateUpdater).OnLateUpdate(dt) } //nolint:forcetypeassert // Listed by its hook.

func (c computeCall) OnUpdate(dt float64) { c.s.Self().(computer).OnCompute(dt) } //nolint:forcetypeassert // Listed by its hook.

func (c validateCall) OnUpdate(float64) {
	if !c.s.validate() {
		c.s.halt()
	}
}

func (w *World) makeSchedule() {
	w.schedule.updates = list{world: w, ticking: true, callOf: func(s *System) updater {
		return s.Self().(updater) //nolint:forcetypeassert // Listed by its hook.
	}}
	w.schedule.lateUpdates = list{world: w, ticking: true, callOf: func(s *System) updater { return lateCall{s} }}
	w.schedule.computes = list{world: w, ticking: true, callOf: func(s *System) updater { return computeCall{s} }}
	w.schedule.validates = list{world: w, callOf: func(s *System) updater { return validateCall{s} }}
	w.schedule.typed = map[reflect.Type]*list{}
	w.storage.stores = make([]store, len(w.catalog.kinds))
	for i, k := range w.catalog.kinds {
		st := &w.storage.stores[i]
		st.world, st.kind, st.hooks, st.nilSystem = w, k, k.hooks, reflect.Zero(reflect.PointerTo(k.System)).Interface()
		for _, scheduled := range []struct {
			hook hookSet
			list *list
		}{{hookUpdate, &w.schedule.updates}, {hookLateUpdate, &w.schedule.lateUpdates}, {hookCompute, &w.schedule.computes}, {hookValidate, &w.schedule.validates}} {
			if k.hooks&scheduled.hook != 0 {
				st.register(scheduled.list)
			}
		}
		if k.ops.newBatch != nil {
			st.batch, st.listed = k.ops.newBatch(), true
			w.schedule.batches = append(w.schedule.batches, st)
		}
	}
}

// compactLists closes the gaps in all lists and puts moved subtrees in their new places. No list may be in use.
func (w *World) compactLists() {
	if len(w.schedule.moved) > 0 || len(w.schedule.gapped) > 0 {
		w.compactListsNow()
	}
}

func (w *World) compactListsNow() {
	var displaced []*System
	for _, n := range w.schedule.moved {
		n.flags &^= relocated
		for d := n; d != nil && !n.is(dying); d = d.following(n) {
			for s := d.systems; s != nil; s = s.next {
				if s.is(running) {
					s.leave(everywhere)
					displaced = append(displaced, s)
				}
			}
		}
	}
	w.schedule.moved = w.schedule.moved[:0]
	for _, gapped := range w.schedule.gapped {
		gapped.block.compact()
	}
	for _, gapped := range w.schedule.gapped {
		gapped.list.merge(gapped.block)
	}
	w.schedule.gapped = w.schedule.gapped[:0]
	for _, s := range displaced {
		s.join()
	}
}
