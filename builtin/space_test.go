package builtin_test

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

func foundNames(found iter.Seq[ect.Entity]) string {
	var names []string
	for e := range found {
		names = append(names, e.Name())
	}
	return strings.Join(names, " ")
}

// roundBox models a collider as a box with a rim: a box has no rim, and a circle no box.
type roundBox struct {
	centre, half pixel.Vec
	rim          float64
}

func (a roundBox) overlaps(b roundBox) bool {
	apart := a.centre.To(b.centre).Map(math.Abs).Sub(a.half).Sub(b.half)
	return apart.X < 0 && apart.Y < 0 || pixel.V(max(apart.X, 0), max(apart.Y, 0)).Len() < a.rim+b.rim
}

func modelOf(e ect.Entity) (roundBox, bool) {
	c, ok := ect.Lookup[*builtin.ColliderSystem](e)
	if !ok || !e.Active() || !ect.IsEnabled(c) {
		return roundBox{}, false
	}
	t, _ := ect.Lookup[*builtin.TransformSystem](e)
	return roundBox{t.WorldPosition(), c.Size.Scaled(0.5), c.Radius}, true
}

func TestSpaceAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(4) {
		r := rand.New(rand.NewPCG(seed, 5))
		spot := func() pixel.Vec { return pixel.V(r.Float64()*400-200, r.Float64()*400-200) }
		files := physicsFiles("Script 0 0 Script = {}", "All 0 0")
		files["thing.toml"] = &fstest.MapFile{Data: []byte("[root.Transform]\n[root.Collider]")}
		g := startPhysics(t, files)
		var things []ect.Entity
		heard := map[[2]ect.Entity]bool{}
		change := func() {
			if len(things) < 5 || r.IntN(4) == 0 {
				e, err := prefab.NewRef("thing.toml").Spawn(g.Entity("All"), builtin.At(spot()), prefab.With(func(c *builtin.Collider) {
					if size := math.Pow(3, 1+r.Float64()*4); r.IntN(2) == 0 {
						c.Radius = size / 2
					} else {
						c.Size = pixel.V(size, size*(0.1+r.Float64()))
					}
				}))
				if err != nil {
					t.Fatal(err)
				}
				things = append(things, e)
				hear := func(in bool) func(ect.Entity) {
					return func(other ect.Entity) {
						if heard[[2]ect.Entity{e, other}] == in {
							t.Errorf("seed %d: %s heard the same of %s twice", seed, e, other)
						}
						heard[[2]ect.Entity{e, other}] = in
					}
				}
				g.collider(e.Path()).Entered.Subscribe(nil, hear(true))
				g.collider(e.Path()).Exited.Subscribe(nil, hear(false))
				return
			}
			i := r.IntN(len(things))
			switch e := things[i]; r.IntN(7) {
			case 0:
				e.Destroy()
				things = slices.Delete(things, i, i+1)
			case 1:
				e.SetEnabled(!e.Enabled())
			case 2:
				g.collider(e.Path()).SetEnabled(r.IntN(3) > 0)
			case 3:
				g.transform("All").Position = spot().Scaled(0.1)
			default:
				g.transform(e.Path()).Position = spot()
			}
		}
		ask := func() {
			same := func(what string, found iter.Seq[ect.Entity], query roundBox) {
				want := slices.DeleteFunc(slices.Clone(things), func(e ect.Entity) bool { m, ok := modelOf(e); return !ok || !m.overlaps(query) })
				got := slices.SortedFunc(found, func(a, b ect.Entity) int { return a.Index() - b.Index() })
				if !slices.Equal(got, want) {
					t.Errorf("seed %d, tick %d: %s found %v, want %v", seed, g.World().Tick(), what, got, want)
				}
			}
			at, half, all := spot(), pixel.V(r.Float64()*60, r.Float64()*60), builtin.Filter{Fresh: true}
			same("Point", g.space.Point(at, all), roundBox{centre: at})
			same("Area", g.space.Area(pixel.Rect{Min: at.Sub(half), Max: at.Add(half)}, all), roundBox{centre: at, half: half})
			same("Circle", g.space.Circle(at, half.X, all), roundBox{centre: at, rim: half.X})
			to := spot()
			hit, ok := g.space.Ray(at, to, all)
			if m, _ := modelOf(hit.Entity); ok && !m.overlaps(roundBox{centre: hit.Point, rim: 1e-6}) {
				t.Errorf("seed %d: a ray hit %v, where that is not", seed, hit)
			} else if ok {
				to = hit.Point
			}
			for _, e := range things {
				m, present := modelOf(e)
				for part := 0.0; present && part < 0.999 && at != to; part += 0.02 {
					if m.overlaps(roundBox{centre: pixel.Lerp(at, to, part)}) {
						t.Errorf("seed %d: a ray passed through %s", seed, e)
					}
				}
			}
		}
		g.script().update = func() { change(); ask(); change(); ask() }
		for range 150 {
			change()
			ask()
			g.Step(1)
			want := map[[2]ect.Entity]bool{}
			for _, a := range things {
				for _, b := range things {
					m, here := modelOf(a)
					if n, there := modelOf(b); a != b && here && there && m.overlaps(n) {
						want[[2]ect.Entity{a, b}] = true
					}
				}
			}
			maps.DeleteFunc(heard, func(_ [2]ect.Entity, in bool) bool { return !in })
			if !maps.Equal(heard, want) || t.Failed() {
				t.Fatalf("seed %d, tick %d: the contacts are %v, want %v", seed, g.World().Tick(), heard, want)
			}
		}
	}
}

func TestFilters(t *testing.T) {
	g := startPhysics(t, levelFiles([]string{"#"},
		`B 8 8 Collider = {radius = 5, layers = ["a", "b"]}; "Collider#2".radius = 6`, `B/Child 0 0 Collider.radius = 1`,
		`A 8 8 Collider = {radius = 5, trigger = true}`, `Local 8 8 Collider.radius = 5; local = true`))
	for _, c := range []struct {
		filter builtin.Filter
		want   string
	}{
		{builtin.Filter{}, "B Child Map"},
		{builtin.Filter{Triggers: true, Local: true}, "B Child A Local Map"},
		{builtin.Filter{Mask: []string{"b"}}, "B"},
		{builtin.Filter{Mask: []string{"default"}, Ignore: g.Entity("B")}, "Map"},
	} {
		if got := foundNames(g.space.Point(pixel.V(8, 8), c.filter)); got != c.want {
			t.Errorf("%+v finds %q, want %q", c.filter, got, c.want)
		}
	}
	g.Entity("A").SetIndex(0)
	g.Step(1)
	if got := foundNames(g.space.Point(pixel.V(8, 8), builtin.Filter{Triggers: true})); got != "A B Child Map" {
		t.Errorf("after a move in the tree, the order is %q", got)
	}
}

func TestQueriesWorkInOnCompute(t *testing.T) {
	g := startPhysics(t, physicsFiles("Script 0 0 Script = {}", "A 0 0 Collider.radius = 1"))
	g.transform("A").Position.X = 500
	var got string
	g.script().compute = func() { got = foundNames(g.space.Circle(pixel.V(500, 0), 5, builtin.Filter{})) }
	g.Step(1)
	if got != "A" {
		t.Errorf("found %q", got)
	}
}

func TestWhatALocalSystemAsksChangesNoOtherAnswer(t *testing.T) {
	for name, meddle := range map[string]func(*physicsGame){
		"nothing": func(*physicsGame) {},
		"a fresh query": func(g *physicsGame) {
			if got := foundNames(g.space.Point(pixel.V(500, 0), builtin.Filter{Fresh: true})); got != "A" {
				t.Errorf("a fresh query finds %q", got)
			}
		},
		"a move": func(g *physicsGame) {
			if got := g.body("Ghost").Move(pixel.V(0, -100)); math.Abs(got.Y+48) > 1e-3 {
				t.Errorf("the local body moved by %v, not up to B", got)
			}
		},
	} {
		g := startPhysics(t, physicsFiles("Script 0 0 Script = {}", "A 0 0 Collider.radius = 1", "B 90 0 Collider.radius = 1",
			"C 20 0 Collider.radius = 1", "Ghost 90 50 Collider.radius = 1; Body = {}; local = true"))
		near := func(x float64) string { return foundNames(g.space.Circle(pixel.V(x, 0), 30, builtin.Filter{})) }
		var got []string
		g.script().update = func() {
			g.transform("A").Position.X = 500
			g.Entity("C").Destroy()
			meddle(g)
			got = append(got, near(0), near(500))
		}
		g.Step(1)
		g.transform("A").Position.X = 900
		got = append(got, near(900))
		if !slices.Equal(got, []string{"A", "", "A"}) {
			t.Errorf("after %s, the answers are %q", name, got)
		}
	}
}

func TestRaysMeetTiles(t *testing.T) {
	g := startPhysics(t, levelFiles([]string{" -   ", "   / ", "#####"}))
	for _, c := range []struct {
		from, to pixel.Vec
		want     string
	}{
		{pixel.V(8, 1e6), pixel.V(8, -1e6), "(8, 16) (0, 1)"},
		{pixel.V(16, 30), pixel.V(16, 0), "(16, 16) (0, 1)"}, // down a seam
		{pixel.V(6, 26), pixel.V(26, 6), "(16, 16) (0, 1)"},  // into a seam
		{pixel.V(26, 26), pixel.V(6, 6), "(16, 16) (0, 1)"},
		{pixel.V(8, 16), pixel.V(8, 0), "(8, 16) (0, 1)"},
		{pixel.V(8, 16), pixel.V(8, 99), ""},
		{pixel.V(8, 8), pixel.V(8, 99), "(8, 8) (0, -1)"},
		{pixel.V(24, 99), pixel.V(24, 0), "(24, 48) (0, 1)"},
		{pixel.V(24, 20), pixel.V(24, 99), ""},
		{pixel.V(0, 24), pixel.V(99, 24), "(56, 24) (-0.707, 0.707)"},
		{pixel.V(0, 24), pixel.V(55, 24), ""},
		{pixel.V(0, 24), pixel.V(math.Inf(1), math.NaN()), ""},
	} {
		got := ""
		if hit, ok := g.space.Ray(c.from, c.to, builtin.Filter{}); ok && hit.Entity == g.Entity("Map") {
			got = fmt.Sprintf("(%.3g, %.3g) (%.3g, %.3g)", hit.Point.X, hit.Point.Y, hit.Normal.X, hit.Normal.Y)
		}
		if got != c.want {
			t.Errorf("from %v to %v: got %q, want %q", c.from, c.to, got, c.want)
		}
	}
}
