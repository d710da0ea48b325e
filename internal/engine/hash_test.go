package engine_test

import (
	"math"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/net/replay/format1"
	"github.com/trellis/trellis/internal/net/stamp"
	"github.com/trellis/trellis/internal/testkit/worldtest"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Sampler has state for each step that a plan knows.
type Sampler struct{}

func (Sampler) System() SamplerSystem {
	way, _ := engine.ParseAddress("../a")
	return SamplerSystem{
		a: -1, b: -2, c: -3, d: -4, e: 5, f: 6, g: 7, h: 0.5, i: math.NaN(), on: true, text: "more than eight bytes",
		grid: [2][]int{1: {0, 8}}, by: map[string]struct{ n int }{"k": {9}}, when: time.Unix(1, 0).UTC(),
		file: prefab.NewRef("a.toml"), way: scenerefs.Address(way.Below(1)),
	}
}

type SamplerSystem struct {
	ect.System[Sampler]
	a    int8
	b    int16
	c    int32
	d    int
	e    uint8
	f    uint16
	g    uint32
	h    float32
	i    float64
	on   bool
	text string
	grid [2][]int
	by   map[string]struct{ n int }
	when time.Time
	file prefab.Ref
	way  scenerefs.Address
}

func TestTheHashesNeverChange(t *testing.T) {
	w := imps(t, 3)
	w.Step(20)
	sampled := worldtest.New(t, ect.Define(Sampler{}))
	worldtest.Add(t, sampled.Root().NewChild("a"), Sampler{})
	for _, c := range [][2]string{
		{format1.NewHasher(w.Engine.Catalog(), stamp.Stamp{}).Hash(w.Engine), "2967464e9a2809d5cb5c187d603e3d2d"},
		{w.Engine.Hash(), "d1b3fb269195b05401b7256f6126e681"},
		{sampled.Engine.Hash(), "ae76b1c0ba1c477f36c1a3ebfebceb3a"},
	} {
		if c[0] != c[1] {
			t.Errorf("the hash is %s, want %s; stored replays would no longer play", c[0], c[1])
		}
	}
}

func TestEachChangeToTheTreeChangesTheHash(t *testing.T) {
	w := imps(t, 0)
	a, b := worldtest.Add(t, w.Root().NewChild("a"), Imp{}), worldtest.Add(t, w.Root().NewChild("b"), Imp{})
	e, seen := a.Entity(), map[string]int{}
	for i, change := range []func(){
		func() {},
		func() { e.SetName("a#7") },
		func() { e.SetName("a#07") },
		func() { e.SetIndex(1) },
		func() { _ = e.SetParent(b.Entity()) },
		func() { e.SetAlias("x") },
		func() { e.JoinGroup("x") },
		func() { e.SetPaused(true) },
		func() { engine.Entity(e).SetChildrenActive(false) },
		func() { e.SetEnabled(false) },
		func() { a.SetEnabled(false) },
		func() { a.Friend.Set(b.Entity()) },
		func() { a.Gang.Set(e, b.Entity()) },
		func() { a.Gang.Set(b.Entity(), e) },
		func() { a.met[e] = 0 },
		func() { a.Rand().Uint64() },
		func() { a.Remove() },
	} {
		change()
		hash := w.Engine.Hash()
		if earlier, ok := seen[hash]; ok {
			t.Errorf("change %d leaves the hash that change %d did", i, earlier)
		}
		seen[hash] = i
	}
}

func TestANumberedNameHashesAlikeHoweverItIsKept(t *testing.T) {
	w := imps(t, 0)
	w.Root().NewChild("coin")
	second := w.Root().NewChild("coin")
	before, name := w.Engine.Hash(), second.Name()
	spelled := w.Engine.Hash()
	second.SetName("other")
	second.SetName(name)
	if spelled != before || w.Engine.Hash() != before {
		t.Errorf("the hashes of %s are %s, %s and %s", name, before, spelled, w.Engine.Hash())
	}
}

// BenchmarkHash times the hash of 10,000 movers against that of replay format 1, which walks them by reflection.
func BenchmarkHash(b *testing.B) {
	w := worldtest.New(b, ect.Define(builtin.Transform{}), ect.Define(Mover{}))
	for i := range 10_000 {
		e := w.Root().NewChild("Mover")
		worldtest.Add(b, e, builtin.Transform{Position: pixel.V(float64(i), 1), Scale: pixel.V(1, 1)})
		worldtest.Add(b, e, Mover{})
	}
	w.Step(1)
	old := format1.NewHasher(w.Engine.Catalog(), stamp.Stamp{})
	var planned, reflected time.Duration
	for b.Loop() {
		began := time.Now()
		old.Hash(w.Engine)
		between := time.Now()
		w.Engine.Hash()
		planned, reflected = planned+time.Since(between), reflected+between.Sub(began)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(planned.Seconds()*1e3/float64(b.N), "ms/hash")
	b.ReportMetric(float64(planned)/float64(reflected), "of-format-1")
}

type Mover struct{}

func (Mover) System() MoverSystem { return MoverSystem{Velocity: pixel.V(3, 4)} }

type MoverSystem struct {
	ect.System[Mover]
	Body     validation.Sibling[*builtin.TransformSystem]
	Velocity pixel.Vec
}
