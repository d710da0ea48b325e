package growthtest_test

import (
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

var spaceRows = []row{
	{"TickAChainOfColliders", 300, func(tb testing.TB, n int) func() {
		g := start(tb, "")
		for e, i := g.World().Root(), 0; i < n; i++ {
			e = e.NewChild("Link")
			if ect.Add(e, func(t *builtin.Transform) { t.Position.X = 10 }) != nil || ect.Add(e, func(c *builtin.Collider) { c.Radius = 1 }) != nil {
				tb.Fatal("a link was refused")
			}
		}
		g.Step(1)
		return func() { g.Step(5) }
	}},
	{"QueryFromOnStart", 400, func(tb testing.TB, n int) func() {
		scene := numbered(n, "[[entity]]\npath = 'E$'\nTransform.position = [$0, 0]\nCollider.radius = 1\nLooker = {}")
		return func() { start(tb, scene, ect.Define(Looker{})) }
	}},
	{"PartAHeapOfBodies", 200, heapOf("Body = {}")},
	{"PartAHeapOfBodiesWithMass", 200, heapOf("Body.mass = 1")},
}

func heapOf(body string) func(tb testing.TB, n int) func() {
	return func(tb testing.TB, n int) func() {
		g := start(tb, numbered(n, "[[entity]]\npath = 'E$'\nTransform = {}\nCollider.radius = 8\n"+body))
		return func() { g.Step(5) }
	}
}

// Looker asks the space a question as it starts.
type Looker struct{}

func (Looker) System() LookerSystem { return LookerSystem{} }

type LookerSystem struct {
	ect.System[Looker]
	Space validation.Service[*builtin.Space]
}

func (s *LookerSystem) OnStart() { s.Space.Get().Ray(pixel.V(0, 50), pixel.V(0, 60), builtin.Filter{}) }
