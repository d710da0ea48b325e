package main

import (
	"fmt"
	"io"
	"runtime"

	"github.com/trellis/trellis/ect/prefab"
)

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// bytesPerEntity is what n running instances of a prefab of two components add to the heap, queues and spare room included.
func bytesPerEntity(n int) float64 {
	g, bullet := newGame(), prefab.NewRef("bullet.toml")
	must(bullet.Spawn(g.Root()))
	before := liveHeap()
	for range n {
		must(bullet.Spawn(g.Root()))
	}
	g.tick()
	defer runtime.KeepAlive(g)
	return (liveHeap() - before) / float64(n)
}

// heapGrowth is what the heap gains over that many spawns and destroys, after the first 10,000.
func heapGrowth(spawns int) float64 {
	s := trellisChurn(1_000, true)
	s.measure(10_000 / churn)
	before := liveHeap()
	s.measure(spawns / churn)
	defer runtime.KeepAlive(s)
	return liveHeap() - before
}

func printMemory(w io.Writer) {
	for _, n := range []int{1_000, 10_000, 100_000} {
		fmt.Fprintf(w, "%-24s %.0f bytes an entity\n", fmt.Sprint("memory/", n), bytesPerEntity(n))
	}
	fmt.Fprintf(w, "%-24s %+.0f bytes after a million spawns and destroys\n", "memory/growth", heapGrowth(1_000_000))
}
