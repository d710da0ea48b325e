package builtin_test

import (
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Glide moves its entity steadily.
type Glide struct{ Velocity pixel.Vec }

func (g Glide) System() GlideSystem { return GlideSystem{Velocity: g.Velocity} }

type GlideSystem struct {
	ect.System[Glide]
	Body     validation.Sibling[*builtin.TransformSystem]
	Velocity pixel.Vec
}

func (s *GlideSystem) OnUpdate(dt float64) {
	s.Body.Get().Position = s.Body.Get().Position.Add(s.Velocity.Scaled(dt))
}

func TestMotionIsInterpolated(t *testing.T) {
	g := startStage(t, pixel.V(16, 1), stageScene("A: Transform.position = [0.5, 0.5]; Glide.velocity = [240, 0]",
		"A/Dot: Transform = {}; Shape.size = [1, 1]"), ect.Define(Glide{}))
	at := func(fraction float64, want string) {
		t.Helper()
		g.wantPicture(g.frame(pixel.V(16, 1), fraction), want)
	}
	at(0.5, "w...............")
	g.Step(1)
	at(0.25, ".w..............")
	at(0.75, "...w............")
	g.Step(2) // A slow frame still lies between the last two ticks.
	at(0.5, "..........w.....")

	onStage[*GlideSystem](g, "A").Velocity = pixel.ZV
	g.Step(1)
	at(0, "............w...")
	onStage[*builtin.TransformSystem](g, "A").Teleport(pixel.V(2.5, 0.5))
	g.Step(1)
	at(0.5, "..w.............")

	g.Entity("A").SetEnabled(false)
	g.Step(1)
	at(0.5, "................")
	onStage[*builtin.TransformSystem](g, "A").Position.X = 14.5
	g.Entity("A").SetEnabled(true)
	g.Step(1)
	at(0.5, "..............w.")
}

func TestFollowedEntityStaysStillOnTheScreen(t *testing.T) {
	g := startStage(t, pixel.V(7, 1), stageScene(`Cam: Transform = {}; Camera.target = "../A"`,
		"A: Transform = {}; Glide.velocity = [240, 0]; Shape.size = [1, 1]"), ect.Define(Glide{}))
	for tick := range 6 {
		g.Step(tick % 3)
		g.wantPicture(g.frame(pixel.V(7, 1), 0.3), "...w...")
	}
}
