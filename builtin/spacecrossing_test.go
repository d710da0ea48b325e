package builtin_test

import (
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
)

func TestAFastBodyMissesNoContact(t *testing.T) {
	const solid, trigger = "Collider.radius = 2", "Collider = {radius = 2, trigger = true}"
	for name, c := range map[string]struct{ bullet, target string }{
		"a trigger through a wall":  {trigger, "150 0 Collider.size = [4, 100]"},
		"a solid through a trigger": {solid, "150 0 Collider = {size = [4, 100], trigger = true}"},
		"a solid off a ball":        {solid, "150 3 Collider.radius = 8"},
		"a solid off a slope":       {solid, "150 0 Transform.rotation = 45; Collider.size = [4, 20]"},
	} {
		t.Run(name, func(t *testing.T) {
			g := startPhysics(t, physicsFiles("B 0 0 Body.velocity = [6000, 0];"+c.bullet, "T "+c.target))
			g.watch("B", "T")
			g.wantTick()
			g.wantTick("B+T", "T+B")
			g.wantTick("B-T", "T-B")
			g.wantTick()
		})
	}
}

func TestWhatABodyGoesThroughKeepsToMasks(t *testing.T) {
	g := startPhysics(t, physicsFiles(`B 0 0 Body.velocity = [6000, 0]; Collider = {radius = 2, mask = ["wall"]}`,
		"Notices 30 0 Collider.radius = 2", `Blind 50 0 Collider = {radius = 2, mask = ["wall"]}`, "Aside 70 5 Collider.radius = 2"))
	g.watch("B", "Notices", "Blind", "Aside")
	g.wantTick("Notices+B")
	g.wantTick("Notices-B")
}

func TestABulletHitsWhatItReachesFirst(t *testing.T) {
	for x, want := range map[string]string{"4": "B+Enemy", "30": "B+Enemy", "70": "B+Map"} {
		g := startPhysics(t, levelFiles([]string{"   #   "},
			"Enemy "+x+" 8 Collider.radius = 4", "B 4 8 Body.velocity = [6000, 0]; Collider = {radius = 1, trigger = true}"))
		g.watch("B")
		g.collider("B").Entered.Subscribe(nil, func(ect.Entity) { g.Entity("B").Destroy() })
		g.wantTick(want, "B-"+want[2:])
	}
}

func TestABodyWithNoThicknessStaysOutOfSeams(t *testing.T) {
	for _, size := range []string{"[0, 0]", "[8, 0]", "[0, 8]"} {
		for velocity, want := range map[pixel.Vec]pixel.Vec{{X: 600}: {X: 48, Y: 32}, {Y: -600}: {X: 32, Y: 16}} {
			g := startPhysics(t, levelFiles([]string{"####", "#  #", "#  #", "####"}, "B 32 32 Body = {}; Collider.size = "+size))
			g.body("B").Velocity = velocity
			g.Step(10)
			box := g.collider("B").WorldBounds()
			if front := box.Center().Add(velocity.Unit().ScaledXY(box.Size()).Scaled(0.5)); front.To(want).Len() > 1e-4 {
				t.Errorf("a body of %s at %v has its front at %v, want %v", size, velocity, front, want)
			}
		}
	}
}
