package engine

// Step runs one tick. The host's passes, commands and then input events, come before the updates.
func (w *World) Step(passes ...func()) {
	if w.Busy() {
		panic("trellis: Step was called during a tick")
	}
	if w.closed {
		return
	}
	if h := w.past(); h != nil {
		defer h.step()()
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
	for _, st := range w.schedule.batches {
		st.runBatch()
	}
	w.run(&w.schedule.updates, "OnUpdate")
	w.settle()
	w.afterUpdate()
	w.run(&w.schedule.lateUpdates, "OnLateUpdate")
	w.settle()
	w.endTick()
	w.Settle()
}

func (w *World) endTick() {
	w.inTick = false
	for _, s := range w.schedule.fresh {
		s.flags &^= fresh
	}
	w.schedule.fresh = joinRunning(w.schedule.fresh)
}

// Busy reports whether the game's code is being run: in a tick, or in a hook or handler between ticks.
func (w *World) Busy() bool { return w.inTick || w.settler.active || w.restoring || w.current != nil }

// Settle calls the hooks that changes made between ticks have earned. It does nothing while the world is [World.Busy].
func (w *World) Settle() {
	if w.Busy() {
		return
	}
	w.settle()
	// What these ask for in turn waits for the next call, so that a level that reloads itself on start cannot hang the game.
	due := w.atTickEnd
	w.atTickEnd = nil
	for _, c := range due {
		w.callAtTickEnd(c)
	}
	w.storage.disposed.nodes, w.storage.disposed.systems = len(w.storage.deadNodes), len(w.storage.deadSystems)
}

// tickEndCall is a call that waits for the end of a tick.
type tickEndCall struct {
	call    func()
	byLocal bool // only in a world with a history
}

func (w *World) callAtTickEnd(c tickEndCall) {
	if h := w.past(); h != nil && c.byLocal {
		defer h.onBehalfOfLocal()()
	}
	c.call()
	w.settle()
}

// AtTickEnd runs f at once if the world is not [World.Busy], and otherwise at the end of this tick or of the next Settle.
func (w *World) AtTickEnd(f func()) {
	w.checkNotFrozen("a request for the tick's end")
	switch {
	case w.restoring || w.closed:
	case w.Busy():
		w.atTickEnd = append(w.atTickEnd, tickEndCall{f, w.past() != nil && !w.Simulating()})
	default:
		f()
	}
}

// Close stops and disposes every system. Nothing starts afterwards.
func (w *World) Close() { w.empty() }

// empty closes the world and ends all that is in it, with what the last hooks spawn.
func (w *World) empty() {
	if h := w.past(); h != nil {
		h.End()
	}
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

// revalidate asks Validate of the running systems, and queues those that objected before to be asked again.
func (w *World) revalidate() {
	for _, s := range w.settler.invalid {
		s.flags &^= invalid
		if !s.is(failed) {
			delete(w.failures.reasons, s)
		}
		s.queue()
	}
	w.settler.invalid = w.settler.invalid[:0]
	w.run(&w.schedule.validates, "Validate")
}
