package builtin_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

// gap returns how far apart two models are, or below 0 if they overlap.
func (a roundBox) gap(b roundBox) float64 {
	apart := a.centre.To(b.centre).Map(math.Abs).Sub(a.half).Sub(b.half)
	return pixel.V(max(apart.X, 0), max(apart.Y, 0)).Len() + min(max(apart.X, apart.Y), 0) - a.rim - b.rim
}

// naiveThing is a collider or a tile, for a space that compares everything with everything.
type naiveThing struct {
	roundBox
	entity   ect.Entity
	collider *builtin.ColliderSystem // nil for a tile
	layers   []string
	trigger  bool
}

func selects(mask, layers []string) bool {
	if len(layers) == 0 {
		layers = []string{"default"}
	}
	return len(mask) == 0 || slices.ContainsFunc(mask, func(name string) bool { return slices.Contains(layers, name) })
}

func (g *physicsGame) naiveThings() (things []naiveThing) {
	for c := range ect.All[*builtin.ColliderSystem](g.World()) {
		model, _ := modelOf(c.Entity())
		things = append(things, naiveThing{roundBox: model, entity: c.Entity(), collider: c, layers: c.Layers, trigger: c.Trigger})
	}
	level := g.tilemap()
	_, end := level.Cells()
	for i := range end.X * end.Y {
		if cell := (builtin.Cell{X: i % end.X, Y: i / end.X}); level.Tile("Ground", cell) == 1 {
			things = append(things, naiveThing{roundBox: roundBox{centre: level.CellCenter(cell), half: pixel.V(8, 8)}, entity: level.Entity(), layers: level.Layers})
		}
	}
	return things
}

// The world is large enough for classes that searches skip, and lasts long enough for colliders to fall asleep and be woken.
func TestALargeSpaceAgreesWithANaiveOne(t *testing.T) {
	for seed := range uint64(3) {
		r := rand.New(rand.NewPCG(seed, 13))
		spot := func() pixel.Vec { return pixel.V(r.Float64(), r.Float64()).Scaled(560) }
		names := func() []string { return [][]string{nil, nil, nil, {"a"}, {"a"}, {"default", "b"}}[r.IntN(6)] }
		files := levelFiles(slices.Repeat([]string{strings.Repeat(" ", 35)}, 35), "Script 0 0 Script = {}", "Group 0 0", "Mine 0 0 local = true")
		files["thing.toml"] = prefabFile("Collider = {}")
		files["ball.toml"] = prefabFile(`Collider = {radius = 7, layers = ["ball"], mask = ["ball"]}; Body.mass = 1`)
		g := startPhysics(t, files)
		spawn := func() {
			_, err := prefab.NewRef("thing.toml").Spawn([]ect.Entity{g.World().Root(), g.Entity("Group")}[r.IntN(8)/7], builtin.At(spot()), prefab.With(func(c *builtin.Collider) {
				c.Size, c.Layers, c.Mask, c.Trigger = pixel.V(1+r.Float64(), 1+r.Float64()).Scaled(math.Pow(2, 2+math.Floor(r.ExpFloat64()*0.7))), names(), names(), r.IntN(9) == 0
				if r.IntN(2) == 0 {
					c.Size, c.Radius = pixel.ZV, c.Size.X/2
				}
			}))
			if err != nil {
				t.Fatal(err)
			}
		}
		for range 400 {
			spawn()
		}
		for _, ball := range g.spawnAt("ball.toml", scattered(80, 200)) {
			ball.Position = ball.Position.Add(pixel.V(100, 100))
			g.body(ball.Entity().Path()).Velocity = pixel.Unit(r.Float64()).Scaled(60)
		}
		g.Step(1)
		change := func(things []naiveThing) {
			it := things[r.IntN(len(things))]
			if it.collider == nil || !it.entity.Alive() || slices.Contains(it.layers, "ball") {
				_ = g.tilemap().SetTile("Ground", builtin.Cell{X: r.IntN(35), Y: r.IntN(35)}, builtin.Tile(min(r.IntN(4), 1)))
				return
			}
			transform := g.transform(it.entity.Path())
			switch r.IntN(12) {
			case 0:
				it.entity.Destroy()
			case 1:
				spawn()
			case 2:
				it.collider.Layers = names()
			case 3:
				it.collider.Mask = names()
			case 4:
				it.collider.Trigger = !it.collider.Trigger
			case 5:
				transform.Position = spot()
			case 6:
				_ = it.entity.SetParent(g.Entity("Mine"))
			case 7:
				it.collider.SetEnabled(false)
				ect.AfterPass(g.script(), func() { it.collider.SetEnabled(true) })
			default:
				transform.Position = transform.Position.Add(pixel.Unit(r.Float64() * 7).Scaled(6))
			}
		}
		for tick := range 130 {
			things := g.naiveThings()
			g.script().update = func() { change(things); change(things) }
			change(things)
			if tick%45 == 44 {
				g.transform("Group").Position.X += 5
				g.tilemap().Layers = names()
			}
			g.Step(1)
			things = g.naiveThings()
			if tick%3 == 0 {
				wantNaiveContacts(t, things)
			}
			wantNaiveAnswers(g, things, spot(), spot(), builtin.Filter{Mask: names(), Triggers: r.IntN(2) == 0})
			if t.Failed() {
				t.Fatalf("that was in tick %d of seed %d", tick, seed)
			}
		}
	}
}

func wantNaiveContacts(t *testing.T, things []naiveThing) {
	t.Helper()
	for _, a := range things {
		if a.collider == nil {
			break
		}
		var want []string
		for i := range things {
			b := &things[i]
			if math.Abs(a.centre.X-b.centre.X) > a.half.X+a.rim+b.half.X+b.rim+1 || a.entity == b.entity {
				continue
			}
			if selects(a.collider.Mask, b.layers) && (a.entity.Local() || !b.entity.Local()) && a.gap(b.roundBox) < 0 {
				want = append(want, b.entity.Path())
			}
		}
		var got []string
		for e := range a.collider.Contacts() {
			got = append(got, e.Path())
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, slices.Compact(want)) {
			t.Errorf("%s touches %q, want %q", a.entity, got, want)
		}
	}
}

func wantNaiveAnswers(g *physicsGame, things []naiveThing, from, to pixel.Vec, f builtin.Filter) {
	g.t.Helper()
	things = slices.DeleteFunc(slices.Clone(things), func(it naiveThing) bool {
		return !selects(f.Mask, it.layers) || it.trigger && !f.Triggers || it.entity.Local()
	})
	leastGap := func(shape roundBox) float64 {
		least := math.Inf(1)
		for _, it := range things {
			least = min(least, it.gap(shape))
		}
		return least
	}
	for _, p := range []pixel.Vec{from, from.Scaled(-9)} {
		for _, within := range []float64{10, math.Inf(1)} {
			want := max(leastGap(roundBox{centre: p}), 0)
			if hit, ok := g.space.Nearest(p, within, f); ok != (want <= within) || ok && (math.Abs(hit.Distance-want) > 1e-9 || math.Abs(hit.Point.To(p).Len()-want) > 1e-9) {
				g.t.Errorf("the nearest to %v within %v is %v, want one at %v", p, within, hit, want)
			}
		}
	}
	for _, shape := range []roundBox{{rim: 3}, {half: pixel.V(4, 2)}} {
		hit, ok := g.space.SweepCircle(from, to, shape.rim, f)
		if shape.rim == 0 {
			hit, ok = g.space.SweepBox(from, to, shape.half.Scaled(2), f)
		}
		end := to
		if ok {
			end = from.Add(from.To(to).Unit().Scaled(hit.Distance))
			shape.centre = end
			if gap := leastGap(shape); gap > 1e-6 || hit.Distance > 0 && math.Abs(shape.gap(roundBox{centre: hit.Point})) > 1e-3 {
				g.t.Errorf("a sweep of %v hit %v, with a gap of %v", shape, hit, gap)
			}
		}
		for part := 0.0; part < 1 && end != from; part += 0.05 {
			shape.centre = pixel.Lerp(from, end, part)
			if leastGap(shape) < -1e-5 {
				g.t.Errorf("a sweep went through something at %v", shape)
			}
		}
	}
}

// A thousand questions in one pass do not each look at everything, and must still see what a game has just done.
func TestManyQuestionsInALargeWorldSeeWhatWasJustMovedOrSpawned(t *testing.T) {
	files := physicsFiles("Script 0 0 Script = {}", "Hero 0 -500 Collider.radius = 4; Body = {}", "Wall 30 -500 Collider.size = [2, 40]")
	g := startCrowd(t, files, scattered(300, 900), "", 1)
	g.script().late = func() {
		for i := range 20 {
			at := pixel.V(1000+40*float64(i), 0)
			crate := g.spawnAt("still.toml", []pixel.Vec{at})[0]
			g.transforms[i].Position.X += 10
			if got, want := foundNames(g.space.Point(at, anything))+foundNames(g.space.Point(g.transforms[i].Position, anything)),
				crate.Entity().Name()+g.transforms[i].Entity().Name(); got != want {
				t.Errorf("question %d finds %q, want %q", i, got, want)
			}
			g.transform("Wall").Position.X++
			if got := g.body("Hero").Move(pixel.V(50, 0)).X; i > 0 && math.Abs(got-1) > 1e-9 {
				t.Errorf("move %d gets %v far, and not up to the wall", i, got)
			}
		}
	}
	g.Step(1)
}

func TestWhatALocalSystemAsksSpendsNoSharedLooks(t *testing.T) {
	answers := func(localQuestions int) string {
		g := startCrowd(t, physicsFiles("Local 0 0 Script = {}; local = true", "Script 0 0 Script = {}"), scattered(300, 900), "", 1)
		g.scriptAt("Local").late = func() {
			for range localQuestions {
				g.space.Nearest(pixel.ZV, 1, anything)
			}
		}
		var found []bool
		g.script().late = func() {
			for i := range 6 {
				g.transforms[i].Position = pixel.V(5000, 100*float64(i))
				found = append(found, foundNames(g.space.Point(g.transforms[i].Position, anything)) != "")
			}
		}
		g.Step(1)
		return fmt.Sprint(found)
	}
	if alone, beside := answers(0), answers(10); alone != "[true true true true false false]" || beside != alone {
		t.Errorf("a shared system finds %s alone, and %s after a local one has asked", alone, beside)
	}
}
