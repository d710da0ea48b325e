package builtin_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

func TestParticlesAreBornAndDie(t *testing.T) {
	for keys, want := range map[string]string{
		"rate = 30":             "0 1 1 2 2 2 2 2",
		"burst = 5":             "5 5 5 5 finished 0 0 0 0",
		"rate = 120, limit = 3": "2 3 3 3 3 3 3 3",
	} {
		g := startStage(t, pixel.V(1, 1), stageScene(`A: Transform = {}; Particles = {life = "60ms", variation = 0, `+keys+"}"))
		particles := onStage[*builtin.ParticlesSystem](g, "A")
		var got []string
		particles.Finished.Subscribe(nil, func(ect.Entity) { got = append(got, "finished") })
		for range 8 {
			g.Step(1)
			got = append(got, strconv.Itoa(particles.Len()))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: counts %v, want %s", keys, got, want)
		}
	}
}

func TestParticlesLeaveTheirEmitterBehind(t *testing.T) {
	g := startStage(t, pixel.V(10, 2), stageScene(`A: Transform = {position = [2, 1], rotation = -90};`+
		`Particles = {image = "swatch.png", speed = 120, spread = 0, variation = 0, size = 4, end_size = 4, end_color = "white"}`))
	onStage[*builtin.ParticlesSystem](g, "A").Emit(1)
	onStage[*builtin.TransformSystem](g, "A").Position.Y = 500
	g.Step(2)
	g.wantPicture(g.draw(), "....rgww..", "....byww..")
	g.wantPicture(g.frame(pixel.V(10, 2), 0.5), "...rgww...", "...byww...")

	g.Entity("A").SetPaused(true)
	g.Step(1)
	g.wantPicture(g.frame(pixel.V(10, 2), 0.5), "....rgww..", "....byww..")
}

func TestParticlesAskedForBeforeTheStartAreEmitted(t *testing.T) {
	g := startStage(t, pixel.V(1, 1), stageScene("A: Transform = {}"))
	g.must(ect.Add[builtin.Particles](g.Entity("A"), nil))
	particles := onStage[*builtin.ParticlesSystem](g, "A")
	particles.Emit(7)
	g.Step(2)
	if particles.Len() != 7 {
		t.Errorf("%d particles live, want 7", particles.Len())
	}
}
