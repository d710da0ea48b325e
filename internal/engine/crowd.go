package engine

import (
	"fmt"
	"math/bits"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
)

func (w *World) isFrozen() bool { return w.frozen != "" }

// checkThawed refuses, in OnCompute and OnBatch, whatever would make the result depend on the order of the systems.
func (w *World) checkThawed(what string) {
	if w.isFrozen() {
		w.refuse(what)
	}
}

func (w *World) refuse(what string) {
	if w.frozen == frozenForCheck {
		panic(fmt.Sprintf("trellis: %s is not allowed in %s, which must change nothing; do it in Execute", what, w.frozen))
	}
	panic(fmt.Sprintf("trellis: %s is not allowed in %s, which runs systems in no fixed order; do it in OnUpdate", what, w.frozen))
}

// lockCaches lets a getter build a cache while other cores read the world. Pass its result to unlockCaches.
func (w *World) lockCaches() bool {
	if w.isFrozen() {
		w.caches.Lock()
	}
	return w.isFrozen()
}

func (w *World) unlockCaches(locked bool) {
	if locked {
		w.caches.Unlock()
	}
}

// batch hands a store's running systems to its component's OnBatch, as slices of their slabs.
type batch interface {
	reset()
	add(s slab, from, to int)
	run(dt float64)
}

type batchOf[S any] struct {
	hook func([][]S, float64)
	runs [][]S
}

func (b *batchOf[S]) reset() { b.runs = b.runs[:0] }

func (b *batchOf[S]) add(s slab, from, to int) {
	b.runs = append(b.runs, s.(slabOf[S])[from:to]) //nolint:forcetypeassert // Both were made by one Define.
}

func (b *batchOf[S]) run(dt float64) {
	if len(b.runs) > 0 {
		b.hook(b.runs, dt)
	}
}

// seek returns the first index from i on, and before end, whose bit in batched is as wanted; or end.
func (st *store) seek(i, end int, want bool) int {
	for ; i < end; i = i/64*64 + 64 {
		word := st.batched[i/64]
		if !want {
			word = ^word
		}
		word >>= i % 64
		if word != 0 {
			return min(i+bits.TrailingZeros64(word), end)
		}
	}
	return end
}

func (st *store) eachRun(visit func(c *chunk, from, to int)) {
	for i := range st.chunks {
		c := &st.chunks[i]
		end := c.first + len(c.systems)
		for from := st.seek(c.first, end, true); from < end; {
			to := st.seek(from, end, false)
			visit(c, from-c.first, to-c.first)
			from = st.seek(to, end, true)
		}
	}
}

func (st *store) runBatch() {
	if st.stale {
		st.stale = false
		st.batch.reset()
		st.eachRun(func(c *chunk, from, to int) { st.batch.add(c.slab, from, to) })
	}
	w := st.world
	w.frozen = "OnBatch"
	defer func() {
		w.frozen = ""
		if r := recover(); r != nil {
			st.failBatch(panicError("OnBatch", r), string(debug.Stack()))
		}
	}()
	st.batch.run(w.dt)
}

// failBatch fails every system in the batch, since nothing tells which one the hook had reached.
func (st *store) failBatch(err error, stack string) {
	var systems []*System
	st.eachRun(func(c *chunk, from, to int) {
		for i := from; i < to; i++ {
			systems = append(systems, &c.systems[i])
		}
	})
	for _, s := range systems {
		s.markFailed(err)
	}
	st.world.report(slices.MinFunc(systems, compareSystems), fmt.Errorf("%w (all %d in the batch have failed)", err, len(systems)), stack)
}

// crowd shares out the calls of OnCompute.
type crowd struct {
	next   atomic.Int64
	grain  int // entries that a core takes at a time; it divides blockSize
	helper func()
	done   sync.WaitGroup
	panics []computePanic // guarded by World.caches
}

type computePanic struct {
	system *System
	err    error
	stack  string
}

// compute runs OnCompute on all cores. Failures are applied afterwards, in tree order, so they are the same on any number.
func (w *World) compute() {
	blocks := w.computes.blocks
	if len(blocks) == 0 {
		return
	}
	c, cores := &w.crowd, runtime.GOMAXPROCS(0)
	if c.helper == nil {
		c.helper = func() {
			defer c.done.Done()
			w.computeShare()
		}
	}
	count := blocks[0].n + (len(blocks)-1)*blockSize
	const sharesPerCore = 16
	for c.grain = blockSize; c.grain > 1 && c.grain*cores*sharesPerCore > count; {
		c.grain /= 2
	}
	c.next.Store(0)
	w.frozen = "OnCompute"
	defer w.finishCompute()
	for range min(cores, count) - 1 {
		c.done.Add(1)
		go c.helper()
	}
	w.computeShare()
}

func (w *World) finishCompute() {
	c := &w.crowd
	c.done.Wait()
	w.frozen = ""
	slices.SortFunc(c.panics, func(a, b computePanic) int { return compareSystems(a.system, b.system) })
	for _, p := range c.panics {
		p.system.fail(p.err, p.stack)
	}
	c.panics = nil
}

func (w *World) computeShare() {
	c, blocks := &w.crowd, w.computes.blocks
	for {
		at := int(c.next.Add(int64(c.grain))) - c.grain
		if at >= len(blocks)*blockSize {
			return
		}
		b := blocks[at/blockSize]
		for i, end := at%blockSize, min(at%blockSize+c.grain, b.n); i < end; {
			i = w.computeRange(b, i, end)
		}
	}
}

// computeRange returns where to go on: end, or the entry after one that panicked.
func (w *World) computeRange(b *block, i, end int) (next int) {
	defer func() {
		if r := recover(); r != nil {
			defer w.unlockCaches(w.lockCaches())
			w.crowd.panics = append(w.crowd.panics, computePanic{b.systems[i], panicError("OnCompute", r), string(debug.Stack())})
			next = i + 1
		}
	}()
	for ; i < end; i++ {
		b.calls[i].OnUpdate(w.dt)
	}
	return end
}
