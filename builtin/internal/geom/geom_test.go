package geom_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

func spot(r *rand.Rand, reach float64) pixel.Vec {
	return pixel.V((2*r.Float64()-1)*reach, (2*r.Float64()-1)*reach)
}

// figure is a shape, and a test of points that shares no code with it.
type figure struct {
	geom.Shape
	holds func(pixel.Vec) bool
}

func anyFigure(r *rand.Rand) figure {
	at, half := spot(r, 25), pixel.V(2+r.Float64()*10, 2+r.Float64()*10)
	box := pixel.Rect{Min: half.Scaled(-1), Max: half}
	m := pixel.IM.Rotated(pixel.ZV, r.Float64()*7).Moved(at)
	switch r.IntN(4) {
	case 0:
		return figure{geom.Box(box.Moved(at)), box.Moved(at).Contains}
	case 1:
		return figure{geom.Circle(at, half.X), func(p pixel.Vec) bool { return p.To(at).Len() <= half.X }}
	case 2:
		upright := geom.Box(box)
		return figure{upright.Under(&m), func(p pixel.Vec) bool { return box.Contains(m.Unproject(p)) }}
	}
	wedge := geom.Polygon(pixel.ZV, pixel.V(half.X, 0), pixel.V(0, half.Y))
	return figure{wedge.Under(&m), func(p pixel.Vec) bool {
		p = m.Unproject(p)
		return p.X >= 0 && p.Y >= 0 && p.X/half.X+p.Y/half.Y <= 1
	}}
}

func gap(a, b geom.Shape) float64 {
	g, _ := geom.Gap(&a, &b)
	return g
}

func TestGapAgreesWithPoints(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for round := range 1500 {
		a, b := anyFigure(r), anyFigure(r)
		shared, both := false, a.Bounds.Intersect(b.Bounds)
		for x := both.Min.X; x < both.Max.X && !shared; x += 0.1 {
			for y := both.Min.Y; y < both.Max.Y && !shared; y += 0.1 {
				shared = a.holds(pixel.V(x, y)) && b.holds(pixel.V(x, y))
			}
		}
		g, out := geom.Gap(&a.Shape, &b.Shape)
		if shared && g > 0 || !shared && g < -1 {
			t.Fatalf("round %d: the gap is %v, and a shared point is %v", round, g, shared)
		}
		if left := gap(a.Moved(out.Scaled(-g)), b.Shape); g < 0 && math.Abs(left) > 1e-6 {
			t.Fatalf("round %d: the way out leaves a gap of %v", round, left)
		}
		way := pixel.Unit(r.Float64() * 7)
		if left := gap(a.Moved(way.Scaled(geom.Escape(&a.Shape, way, &b.Shape))), b.Shape); g < 0 && math.Abs(left) > 1e-6 {
			t.Fatalf("round %d: an escape leaves a gap of %v", round, left)
		}
	}
}

func TestSweepsAndRaysAgreeWithSmallSteps(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	hits := 0
	for round := range 1500 {
		a, b := anyFigure(r), anyFigure(r)
		from := a.Bounds.Center()
		direction := from.To(b.Bounds.Center().Add(spot(r, 20))).Unit()
		check := func(what string, impact geom.Impact, ok bool, gapAt func(float64) float64) {
			end := 120.0
			if ok {
				hits, end = hits+1, impact.Distance
				if g := gapAt(end); math.Abs(g) > 1e-5 || impact.Normal.Dot(direction) > 0 || math.Abs(impact.Normal.Len()-1) > 1e-9 {
					t.Fatalf("round %d: the %s ends at a gap of %v with normal %v", round, what, g, impact.Normal)
				}
			}
			for d := 0.0; d < end; d += 0.5 {
				if gapAt(d) < -1e-5 {
					t.Fatalf("round %d: the %s passes through the shape at %v", round, what, d)
				}
			}
		}
		impact, ok := geom.Sweep(&a.Shape, direction, &b.Shape)
		if gap(a.Shape, b.Shape) > 0 {
			check("sweep", impact, ok, func(d float64) float64 { return gap(a.Moved(direction.Scaled(d)), b.Shape) })
		} else if ok {
			t.Fatalf("round %d: a sweep met the shape that it starts in", round)
		}
		impact, ok = geom.Ray(from, direction, &b.Shape)
		if !b.holds(from) {
			check("ray", impact, ok, func(d float64) float64 { return gap(geom.Circle(from.Add(direction.Scaled(d)), 0), b.Shape) })
		} else if !ok || impact.Distance != 0 {
			t.Fatalf("round %d: a ray from within gave %v, %v", round, impact, ok)
		}
	}
	if hits < 500 {
		t.Errorf("only %d hits were tried", hits)
	}
}

func TestOutlineCoversAConcavePolygonAndNoMore(t *testing.T) {
	u := []pixel.Vec{{X: 0, Y: 0}, {X: 3, Y: 0}, {X: 6, Y: 0}, {X: 6, Y: 6}, {X: 4, Y: 6}, {X: 4, Y: 2}, {X: 2, Y: 2}, {X: 2, Y: 6}, {X: 0, Y: 6}, {X: 0, Y: 0}}
	for range 2 {
		slices.Reverse(u)
		pieces, ok := geom.Outline(u)
		for x := 0.3; x < 7; x++ {
			for y := 0.6; y < 7; y++ {
				want := x < 6 && y < 6 && (x < 2 || x > 4 || y < 2)
				got := slices.ContainsFunc(pieces, func(s geom.Shape) bool { return gap(geom.Circle(pixel.V(x, y), 0), s) <= 0 })
				if !ok || got != want {
					t.Fatalf("(%v, %v) is covered: %v, want %v", x, y, got, want)
				}
			}
		}
	}
	if _, ok := geom.Outline([]pixel.Vec{{X: 0, Y: 0}, {X: 2, Y: 2}, {X: 2, Y: 0}, {X: 0, Y: 2}}); ok {
		t.Error("a bow tie was accepted")
	}
}

func TestIndexAgreesWithAList(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	anyBox := func() pixel.Rect {
		at := spot(r, 300).Map(math.Round)
		switch r.IntN(60) {
		case 0:
			at = at.Scaled(1e15)
		case 1:
			at.X = math.NaN()
		}
		return pixel.Rect{Min: at, Max: at.Add(pixel.V(r.Float64(), r.Float64()).Scaled(math.Pow(4, float64(r.IntN(6)))).Map(math.Floor))}
	}
	var index geom.Index
	boxes := map[int]pixel.Rect{}
	for round := range 6000 {
		if id := r.IntN(500); r.IntN(5) == 0 {
			index.Remove(id)
			delete(boxes, id)
		} else {
			boxes[id] = anyBox()
			index.Set(id, boxes[id])
		}
		var got, want []int
		query := anyBox()
		index.Search(query, func(id int) { got = append(got, id) })
		for id, box := range boxes {
			if geom.Meet(&box, &query) {
				want = append(want, id)
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Fatalf("round %d: %v meets %v, want %v", round, query, got, want)
		}
	}
}

// Stored replays hold what the long ways give, to the last bit.
func TestTheShortWaysGiveWhatTheLongOnesDo(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	anyShape := func() geom.Shape {
		at, size := spot(r, 8).Map(math.Round), pixel.V(float64(1+r.IntN(6)), float64(1+r.IntN(6)))
		if r.IntN(3) == 0 {
			at = at.Add(spot(r, 3*geom.Slop))
		}
		if r.IntN(2) == 0 {
			return geom.Circle(at, size.X)
		}
		return geom.Box(pixel.Rect{Min: at, Max: at.Add(size)})
	}
	hits := 0
	for range 50_000 {
		a, b, distance := anyShape(), anyShape(), float64(r.IntN(12))
		direction := []pixel.Vec{{X: 1}, {Y: -1}, pixel.V(-1, 1).Unit(), pixel.Unit(7 * r.Float64())}[r.IntN(4)]
		want, met := geom.Sweep(&a, direction, &b)
		if got, ok := geom.SweepWithin(&a, direction, &b, distance); ok != (met && want.Distance <= distance) || ok && got != want {
			t.Fatalf("%v along %v meets %v: got %v, %v; want %v, %v", a, direction, b, got, ok, want, met)
		} else if ok {
			hits++
		}
		gap, _ := geom.Gap(&a, &b)
		for _, reach := range []float64{-geom.Slop, 2 * geom.Slop, 3} {
			if geom.Within(&a, &b, reach) != (gap < reach) {
				t.Fatalf("%v and %v are %v apart, but Within says otherwise of %v", a, b, gap, reach)
			}
		}
	}
	if hits < 1000 {
		t.Errorf("only %d sweeps met anything", hits)
	}
}
