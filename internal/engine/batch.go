package engine

import (
	"fmt"
	"math/bits"
	"runtime/debug"
	"slices"
)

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
	for _, c := range st.chunks {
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
