package engine

import (
	"reflect"
	"slices"
)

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
	w.updates = list{world: w, ticking: true, callOf: func(s *System) updater {
		return s.Self().(updater) //nolint:forcetypeassert // Listed by its hook.
	}}
	w.lateUpdates = list{world: w, ticking: true, callOf: func(s *System) updater { return lateCall{s} }}
	w.computes = list{world: w, ticking: true, callOf: func(s *System) updater { return computeCall{s} }}
	w.validates = list{world: w, callOf: func(s *System) updater { return validateCall{s} }}
	w.stores = make([]store, len(w.catalog.kinds))
	for i, k := range w.catalog.kinds {
		st := &w.stores[i]
		st.world, st.kind, st.hooks, st.nilSystem = w, k, k.hooks, reflect.Zero(reflect.PointerTo(k.System)).Interface()
		for _, scheduled := range []struct {
			hook hookSet
			list *list
		}{{hookUpdate, &w.updates}, {hookLateUpdate, &w.lateUpdates}, {hookCompute, &w.computes}, {hookValidate, &w.validates}} {
			if k.hooks&scheduled.hook != 0 {
				st.enrol(scheduled.list)
			}
		}
		if k.ops.newBatch != nil {
			st.batch, st.listed = k.ops.newBatch(), true
			w.batches = append(w.batches, st)
		}
	}
}

// Step runs one tick. The host's passes, commands and then input events, come before the updates.
func (w *World) Step(passes ...func()) {
	if w.Busy() {
		panic("trellis: Step was called during a tick")
	}
	if w.closed {
		return
	}
	w.recycle()
	w.Settle()
	w.tick++
	w.inTick = true
	defer w.endTick()
	w.revalidate()
	w.settle()
	for _, pass := range passes {
		pass()
		w.settle()
	}
	w.beforeUpdate()
	w.compute()
	for _, st := range w.batches {
		st.runBatch()
	}
	w.run(&w.updates, "OnUpdate")
	w.settle()
	w.afterUpdate()
	w.run(&w.lateUpdates, "OnLateUpdate")
	w.settle()
	w.endTick()
	w.Settle()
}

func (w *World) endTick() {
	w.inTick = false
	for _, s := range w.fresh {
		s.flags &^= fresh
	}
	w.fresh = joinAll(w.fresh)
}

// Busy reports whether the game's code is being run: in a tick, or in a hook or handler between ticks.
func (w *World) Busy() bool { return w.inTick || w.settling || w.restoring || w.current != nil }

// Settle calls the hooks that changes made between ticks have earned. It does nothing while the world is [World.Busy].
func (w *World) Settle() {
	if w.Busy() {
		return
	}
	w.settle()
	// What these ask for in turn waits for the next call, so that a level that reloads itself on start cannot hang the game.
	due := w.atTickEnd
	w.atTickEnd = nil
	for _, f := range due {
		f()
		w.settle()
	}
	w.buried.graves, w.buried.corpses = len(w.graves), len(w.corpses)
}

// AtTickEnd runs f at once if the world is not [World.Busy], and otherwise at the end of this tick or of the next Settle.
func (w *World) AtTickEnd(f func()) {
	w.checkThawed("a request for the tick's end")
	switch {
	case w.restoring || w.closed:
	case w.Busy():
		w.atTickEnd = append(w.atTickEnd, f)
	default:
		f()
	}
}

// Close stops and disposes every system. Nothing starts afterwards.
func (w *World) Close() { w.empty() }

// empty closes the world and ends all that is in it, with what the last hooks spawn.
func (w *World) empty() {
	w.closed, w.atTickEnd = true, nil
	for range 2 {
		w.Root().Destroy()
		w.Settle()
	}
	w.dropAlias(w.root)
	for _, group := range w.Root().Groups() {
		w.Root().SetInGroup(group, false)
	}
}

// recycle frees what was disposed before this tick. Until now, pointers to it were good.
func (w *World) recycle() {
	if w.buried.graves+w.buried.corpses == 0 {
		return
	}
	if w.buried.graves < len(w.graves) || w.buried.corpses < len(w.corpses) {
		w.Settle() // those that died since may point to these, and are owed their hooks
	}
	w.doubted = slices.DeleteFunc(w.doubted, func(s *System) bool { return s.is(dead) })
	for _, s := range w.corpses {
		s.recycle()
	}
	for _, n := range w.graves {
		n.recycle()
	}
	w.graves, w.corpses = w.graves[:0], w.corpses[:0]
	w.buried.graves, w.buried.corpses = 0, 0
}

// revalidate asks Validate of the running systems, and queues those that objected before to be asked again.
func (w *World) revalidate() {
	for _, s := range w.doubted {
		s.flags &^= doubted
		if !s.is(failed) {
			delete(w.objections, s)
		}
		s.queue()
	}
	w.doubted = w.doubted[:0]
	w.run(&w.validates, "Validate")
}
