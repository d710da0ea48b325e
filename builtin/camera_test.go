package builtin_test

import (
	"math"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

func TestCameraFollows(t *testing.T) {
	for _, c := range []struct {
		keys        string
		start, next pixel.Vec // before and after the target goes from (100, 0) to (200, 10)
	}{
		{"", pixel.V(100, 0), pixel.V(200, 10)},
		{"Camera.offset = [0, 7]", pixel.V(100, 7), pixel.V(200, 17)},
		{"Camera.dead_zone = [40, 40]", pixel.V(100, 0), pixel.V(180, 0)},
		{"Camera.lag = 1", pixel.V(100, 0), pixel.V(100, 0).Add(pixel.V(100, 10).Scaled(1 - math.Exp(-1.0/60)))},
		{"Camera.bounds = {min = [0, 0], max = [210, 500]}", pixel.V(100, 20), pixel.V(170, 20)},
		{"Camera.bounds = {min = [0, 0], max = [210, 500]}; Camera.zoom = 2", pixel.V(100, 10), pixel.V(190, 10)},
		{"Camera.bounds = {min = [0, 0], max = [50, 10]}", pixel.V(25, 5), pixel.V(25, 5)},
	} {
		g := startStage(t, pixel.V(80, 40), stageScene(`Cam: Transform = {}; Camera.target = "../Hero";`+c.keys, "Hero: Transform.position = [100, 0]"))
		camera := onStage[*builtin.TransformSystem](g, "Cam")
		wantPoint(t, "the start with "+c.keys, camera.Position, c.start)
		onStage[*builtin.TransformSystem](g, "Hero").Position = pixel.V(200, 10)
		g.Step(1)
		wantPoint(t, "the next place with "+c.keys, camera.Position, c.next)
		g.Entity("Hero").Destroy()
		g.Step(1)
		wantPoint(t, "the place without a target, with "+c.keys, camera.Position, c.next)
	}
}

func TestCameraMapsTheScreenToWhatItShows(t *testing.T) {
	g := startStage(t, pixel.V(8, 4), stageScene(
		`Cam: Transform = {position = [50, 50], rotation = 90, scale = [-3, 3]}; Camera = {zoom = 2, background = "blue"}`,
		`Dot: Transform.position = [50.5, 51.5]; Shape.size = [1, 1]`))
	g.wantPicture(g.draw(), "bbbbbbbb", "bbbbbbbb", "bbbbbbww", "bbbbbbww")
	camera := onStage[*builtin.CameraSystem](g, "Cam")
	wantPoint(t, "the world at the dot", camera.ScreenToWorld(pixel.V(7, 1)), pixel.V(50.5, 51.5))
	wantPoint(t, "the dot on the screen", camera.WorldToScreen(pixel.V(50.5, 51.5)), pixel.V(7, 1))
	if got, want := camera.View(), pixel.R(49, 48, 51, 52); got != want {
		t.Errorf("the view is %v, want %v", got, want)
	}
}

func TestCameraOnAHeroComesBackFromTheBounds(t *testing.T) {
	g := startStage(t, pixel.V(80, 40), stageScene("Hero: Transform.position = [5, 100]",
		"Hero/Cam: Transform.position = [0, 7]; Camera.bounds = {min = [0, 0], max = [500, 500]}"))
	hero, camera := onStage[*builtin.TransformSystem](g, "Hero"), onStage[*builtin.TransformSystem](g, "Hero/Cam")
	wantPoint(t, "the start", camera.WorldPosition(), pixel.V(40, 107))
	for _, step := range [][2]float64{{20, 40}, {200, 200}, {499, 460}, {300, 300}} {
		hero.Position.X = step[0]
		g.Step(2)
		wantPoint(t, "the view's centre", camera.WorldPosition(), pixel.V(step[1], 107))
	}
}

func TestCameraPannedAgainstItsBoundsTurnsBackAtOnce(t *testing.T) {
	g := startStage(t, pixel.V(80, 40), stageScene(
		"Cam: Transform.position = [50, 50]; Glide.velocity = [-60, 0]; Camera.bounds = {min = [0, 0], max = [500, 500]}"), ect.Define(Glide{}))
	g.Step(30)
	onStage[*GlideSystem](g, "Cam").Velocity.X = 60
	g.Step(1)
	onStage[*builtin.CameraSystem](g, "Cam").Zoom = 0 // as at the start of a tween
	g.Step(1)
	wantPoint(t, "the camera", onStage[*builtin.TransformSystem](g, "Cam").Position, pixel.V(42, 50))
}

func TestCameraJumpsWithItsTarget(t *testing.T) {
	g := startStage(t, pixel.V(7, 1), stageScene(`Cam: Transform = {}; Camera.target = "../A"`, "A: Transform = {}; Shape.size = [1, 1]"))
	g.draw()
	onStage[*builtin.TransformSystem](g, "A").Teleport(pixel.V(100, 0))
	g.Step(1)
	g.wantPicture(g.frame(pixel.V(7, 1), 0.5), "...w...")
}
