package builtin_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
)

func TestTweenValues(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string]string{
		``:                                   "1 0.25, 2 0.5, 3 0.75, 4 1, 4 end",
		`values = [8, 0, 4]`:                 "1 4, 2 0, 3 2, 4 4, 4 end",
		`values = [0, 16], ease = "in_quad"`: "1 1, 2 4, 3 9, 4 16, 4 end",
		`values = [4], delay = 0.5`:          "3 1, 4 2, 5 3, 6 4, 6 end",
		`values = [0, 4], ping_pong = true`:  "1 1, 2 2, 3 3, 4 4, 5 3, 6 2, 7 1, 8 0, 8 end",
		`values = [0, 4], times = 2`:         "1 1, 2 2, 3 3, 4 4, 5 1, 6 2, 7 3, 8 4, 8 end",
		`values = [0, 4], repeat = true`:     "1 1, 2 2, 3 3, 4 4, 5 1, 6 2, 7 3, 8 4, 9 1",
		`duration = 0`:                       "1 1, 1 end",
		`stopped = true`:                     "",
	} {
		config, trace := logicConfig("Tween = {" + keys + "}" + logicNote("Tween.Finished", "end") +
			"[[connect]]\nfrom = 'It:Tween.Value'\nto = 'Log:Probe.Number'")
		config.TickRate = 4
		apptest.Start(t, config).Step(9)
		trace.want(t, want)
	}
}

func TestTweenMovesATransformAndAColour(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		relative        string
		position, scale pixel.Vec
		rotation        float64
	}{
		{"false", pixel.V(20, 5), pixel.V(2.5, 1.5), 60},
		{"true", pixel.V(25, 10), pixel.V(4, 2), 75},
	} {
		g, _ := logicGame(t, `
			Tween = { target = "Dot", position = [[30, 0]], rotation = [90], scale = [[3, 1]], color = ["red"], relative = `+test.relative+` }
			[[entity]]
			path = "It/Dot"
			Transform = { position = [10, 10], rotation = 30, scale = [2, 2] }
			Shape = {}`)
		dot := apptest.System[*builtin.TransformSystem](g, "It/Dot")
		g.Step(30)
		if dot.Position != test.position || dot.Rotation != test.rotation || dot.Scale != test.scale {
			t.Errorf("relative = %s: half way it has %v, %v, %v", test.relative, dot.Position, dot.Rotation, dot.Scale)
		}
		g.Step(30)
		if apptest.System[*builtin.ShapeSystem](g, "It/Dot").Color != render.RGB(255, 0, 0) {
			t.Error("it does not end red")
		}
	}
}

func TestARepeatingTweenComesBackExactly(t *testing.T) {
	t.Parallel()
	g, _ := logicGame(t, `
		Transform.position = [0.1, 0.7]
		Tween = { duration = "50ms", position = [[3.3, 1.9]], relative = true, ping_pong = true, repeat = true, ease = "in_out_sine" }`)
	g.Step(6000)
	if apptest.System[*builtin.TransformSystem](g, "It").Position != pixel.V(0.1, 0.7) {
		t.Error("it has drifted")
	}
}

func TestTweenSaysOnceWhatItLacks(t *testing.T) {
	t.Parallel()
	g, _ := logicGame(t, `Tween.rotation = [90]`)
	g.Step(5)
	if strings.Count(g.Log(), `/It: Tween cannot change the place of ".": it finds no Transform there`) != 1 {
		t.Errorf("the log is %q", g.Log())
	}
}

func TestCheckFindsWhatATweenLacks(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`Tween.rotation = [90]`:                          `cannot change the place of ".": it finds no Transform there`,
		`Tween = { color = ["red"], target = "../Log" }`: `cannot change the color of "../Log": it finds no Sprite, Shape or Text there`,
		"Tween.rotation = [90]\nTransform = {}":          "<nil>",
	} {
		g, _ := logicGame(t, text)
		if got := fmt.Sprint(apptest.System[*builtin.TweenSystem](g, "It").OnCheck()); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestATweenThatIsStartedAgainWhileItPlays(t *testing.T) {
	t.Parallel()
	const home = "Vec(10, 0) 30 Vec(2, 2) #ffffff"
	for keys, want := range map[string]string{
		`relative = true, position = [[0, 0], [8, 0]], ping_pong = true`:      home,
		`relative = true, position = [[8, 0], [-8, 0], [0, 0]]`:               home,
		`relative = true, scale = [[3, 3]], ping_pong = true, delay = 0.1`:    home,
		`relative = true, scale = [[3, 3], [1, 1]], color = ["red", "white"]`: home,
		`position = [[50, 0]], color = ["red"], ping_pong = true`:             home,
		`relative = true, rotation = [0, 360]`:                                "Vec(10, 0) 390 Vec(2, 2) #ffffff",
		// These lead away, so each start goes on from where the last had got to.
		`relative = true, position = [[8, 0]]`:                        "Vec(30, 0) 30 Vec(2, 2) #ffffff",
		`relative = true, position = [[8, 0]], rotation = [0, 10, 0]`: "Vec(30, 0) 60 Vec(2, 2) #ffffff",
	} {
		g, _ := logicGame(t, "Transform = { position = [10, 0], rotation = 30, scale = [2, 2] }\nShape = {}\nTween = { "+keys+" }")
		for range 3 {
			g.Step(30)
			apptest.System[*builtin.TweenSystem](g, "It").Start()
		}
		g.Step(130)
		at := apptest.System[*builtin.TransformSystem](g, "It")
		if got := fmt.Sprint(at.Position, " ", at.Rotation, " ", at.Scale, " ", apptest.System[*builtin.ShapeSystem](g, "It").Color); got != want {
			t.Errorf("%s: it rests at %s, want %s", keys, got, want)
		}
	}
}

func TestAShakeInASequenceComesBackUnlessItWasLeftLongAgo(t *testing.T) {
	t.Parallel()
	g, _ := logicGame(t, "Transform = {}\nSequence.Tween = { relative = true, position = [[0, 0], [8, 0], [0, 0]] }")
	sequence, at := apptest.System[*builtin.SequenceSystem](g, "It"), &apptest.System[*builtin.TransformSystem](g, "It").Position
	for range 3 {
		g.Step(20)
		sequence.Start()
	}
	g.Step(70)
	if *at != pixel.ZV {
		t.Errorf("it rests at %v", *at)
	}

	sequence.Start()
	g.Step(20)
	sequence.Stop()
	g.Step(5)
	*at = pixel.V(100, 0)
	sequence.Start()
	g.Step(70)
	if *at != pixel.V(100, 0) {
		t.Errorf("after a move it rests at %v", *at)
	}
}
