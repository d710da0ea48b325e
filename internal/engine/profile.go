package engine

import (
	"cmp"
	"reflect"
	"slices"
	"sync/atomic"
	"time"
)

// Profile measures the time that each kind of system takes in a tick. It works by standing timed calls in for the schedule's
// own, so a world that has no profile pays nothing for it.
type Profile struct {
	// Sampling turns the clocks on. Reading one costs more than a small hook does, so sample only some ticks. Set it between them.
	Sampling bool

	world  *World
	meters []*meter // by the index of the kinds, and then the services
	undo   []func()
	began  time.Time
	clock  time.Duration // what timing an empty call measures
}

// Cost is the time that one kind of system, or one service, has taken. For OnCompute it is summed over the cores.
type Cost struct {
	Name  string
	Calls int
	Time  time.Duration
}

type meter struct {
	profile     *Profile
	name        string
	calls, time atomic.Int64
}

func (m *meter) add(since time.Duration) {
	m.time.Add(int64(time.Since(m.profile.began) - since))
	m.calls.Add(1)
}

type timedCall struct {
	call  updater
	meter *meter
}

func (t *timedCall) OnUpdate(dt float64) {
	p := t.meter.profile
	if !p.Sampling {
		t.call.OnUpdate(dt)
		return
	}
	since := time.Since(p.began)
	t.call.OnUpdate(dt)
	t.meter.add(since)
}

type timedBatch struct {
	batch
	meter *meter
}

func (t timedBatch) run(dt float64) {
	if p := t.meter.profile; p.Sampling {
		since := time.Since(p.began)
		defer t.meter.add(since)
	}
	t.batch.run(dt)
}

// Profile starts to measure. Call it, and [Profile.Close], between ticks.
func (w *World) Profile() *Profile {
	p := &Profile{world: w, began: time.Now(), clock: time.Hour}
	for range 100 {
		since := time.Since(p.began)
		p.clock = min(p.clock, time.Since(p.began)-since)
	}
	for _, k := range w.catalog.kinds {
		p.meters = append(p.meters, &meter{profile: p, name: k.Name})
	}
	for _, l := range []*list{&w.schedule.updates, &w.schedule.lateUpdates, &w.schedule.computes, &w.schedule.validates} {
		plain := l.callOf
		l.recall(func(s *System) updater { return &timedCall{plain(s), p.meters[s.kind().index]} })
		p.undo = append(p.undo, func() { l.recall(plain) })
	}
	for _, st := range w.schedule.batches {
		plain := st.batch
		st.batch = timedBatch{plain, p.meters[st.kind.index]}
		p.undo = append(p.undo, func() { st.batch = plain })
	}
	p.timeServices()
	return p
}

func (p *Profile) timeServices() {
	for i := range p.world.services.hooked {
		s := &p.world.services.hooked[i]
		named := s.of
		if named.Kind() == reflect.Pointer {
			named = named.Elem()
		}
		s.meter = &meter{profile: p, name: named.Name()}
		p.meters, p.undo = append(p.meters, s.meter), append(p.undo, func() { s.meter = nil })
	}
}

// recall changes how l calls its systems.
func (l *list) recall(callOf func(*System) updater) {
	l.callOf = callOf
	for _, b := range l.blocks {
		for i := range b.n {
			if b.removed&(1<<i) == 0 {
				b.calls[i] = callOf(b.systems[i])
			}
		}
	}
}

// Take returns what has been measured since the last call, the dearest first.
func (p *Profile) Take() []Cost {
	var costs []Cost
	for _, m := range p.meters {
		if calls := m.calls.Swap(0); calls > 0 {
			costs = append(costs, Cost{m.name, int(calls), max(time.Duration(m.time.Swap(0)-calls*int64(p.clock)), 0)})
		}
	}
	slices.SortStableFunc(costs, func(a, b Cost) int { return cmp.Compare(b.Time, a.Time) })
	return costs
}

// Close gives the schedule its own calls back.
func (p *Profile) Close() {
	for _, undo := range p.undo {
		undo()
	}
	p.undo = nil
}
