package builtin_test

import (
	"math"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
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
