package engine

import (
	"runtime"
	"runtime/debug"
	"sort"
	"sync"
	"sync/atomic"
)

// parallel shares out the calls of OnCompute.
type parallel struct {
	next   atomic.Int64
	grain  int // entries that a core takes at a time; it divides blockSize
	helper func()
	done   sync.WaitGroup
	panics []computePanic // guarded by index.caches
}

type computePanic struct {
	system *System
	err    error
	stack  string
}

// compute runs OnCompute on all cores. Failures are applied afterwards, in tree order, so they are the same on any number.
func (w *World) compute() {
	blocks := w.schedule.computes.blocks
	if len(blocks) == 0 {
		return
	}
	c, cores := &w.schedule.parallel, runtime.GOMAXPROCS(0)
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
	c := &w.schedule.parallel
	c.done.Wait()
	w.frozen = ""
	if len(c.panics) > 1 {
		sort.Slice(c.panics, func(i, j int) bool { return compareSystems(c.panics[i].system, c.panics[j].system) < 0 })
	}
	for _, p := range c.panics {
		p.system.fail(p.err, p.stack)
	}
	c.panics = nil
}

func (w *World) computeShare() {
	c, blocks := &w.schedule.parallel, w.schedule.computes.blocks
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
			w.schedule.parallel.panics = append(w.schedule.parallel.panics, computePanic{b.systems[i], panicError("OnCompute", r), string(debug.Stack())})
			next = i + 1
		}
	}()
	for ; i < end; i++ {
		b.calls[i].OnUpdate(w.dt)
	}
	return end
}
