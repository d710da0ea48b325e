package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Flock spawns boids as its children, and holds the rules that they fly by.
type Flock struct {
	Boid       prefab.Ref `help:"what to spawn"`
	Count      int        `min:"0" help:"how many"`
	Sight      float64    `min:"4" help:"distance within which a boid sees another"`
	Speed      float64    `min:"1" help:"pixels per second"`
	Alignment  float64    `min:"0" help:"urge to fly as the neighbours do"`
	Cohesion   float64    `min:"0" help:"urge towards their middle"`
	Separation float64    `min:"0" help:"urge away from those that are close"`
}

func (f Flock) System() FlockSystem {
	return FlockSystem{Alignment: f.Alignment, Cohesion: f.Cohesion, Separation: f.Separation}
}

type FlockSystem struct {
	ect.System[Flock]
	Stage validation.Service[*builtin.Stage]

	Alignment, Cohesion, Separation float64
	Hawk                            pixel.Vec // the pointer, which boids flee
	Hunting                         bool

	grid grid `ect:"-"`
}

func (s *FlockSystem) OnInit() {
	data, sky, random := s.Component(), s.Stage.Get().Screen(), s.Rand()
	for range data.Count {
		_, err := data.Boid.Spawn(s.Entity(), prefab.With(func(t *builtin.Transform) {
			t.Position, t.Rotation = pixel.V(random.Float64()*sky.W(), random.Float64()*sky.H()), random.Float64()*360
		}))
		if err != nil {
			s.World().Logf("%s: %v", s.Entity(), err)
			return
		}
	}
}

// OnStart builds the grid, which is not state and so is absent from a restored game.
func (s *FlockSystem) OnStart() { s.index() }

// OnUpdate comes after the batch has moved the boids, and readies the grid for the next tick's OnCompute.
func (s *FlockSystem) OnUpdate(float64) { s.index() }

func (s *FlockSystem) index() {
	s.grid.reset(s.Stage.Get().Screen().Size(), s.Component().Sight)
	for child := range s.Entity().Children() {
		if body, ok := ect.Lookup[*builtin.TransformSystem](child); ok {
			s.grid.add(bird{body.Position, body.Forward()})
		}
	}
}

func (s *FlockSystem) OnEvent(e *input.Event) {
	if e.Kind == input.Move {
		s.Hawk, s.Hunting = e.Position, true
	}
}

func (s *FlockSystem) OnGUI(g *builtin.GUI) {
	g.Text("%d boids flee the pointer", s.Component().Count)
	g.Slider("Alignment", &s.Alignment, 0, 20)
	g.Slider("Cohesion", &s.Cohesion, 0, 20)
	g.Slider("Separation", &s.Separation, 0, 40)
}
