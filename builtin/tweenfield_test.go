package builtin_test

import (
	"fmt"
	"image/color"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

// Dials has a live value of each kind.
type Dials struct{}

func (Dials) System() DialsSystem { return DialsSystem{Spots: []pixel.Vec{{}, {X: 10}}} }

type DialsSystem struct {
	ect.System[Dials]
	Small uint8
	Wait  time.Duration
	Share actions.Value[float64]
	Spots []pixel.Vec
	Ink   color.NRGBA
	Name  string
}

func TestATweenDrivesAnyField(t *testing.T) {
	const all = `It: Transform = {}; Light.radius = 100; Dials = {}; Sprite = {}; Material.shader = "wave.glsl"; `
	for keys, want := range map[string]string{
		`field = "Light.radius", values = [0, 50]`:                 "radius 25",
		`field = "light.Radius", values = [0]`:                     "radius 50",
		`field = "Light.radius", values = [10], relative = true`:   "radius 105",
		`field = "Light.radius"`:                                   "radius 0.5",
		`field = "Light.offset", vectors = [[2, 4]]`:               "offset Vec(1, 2)",
		`field = "Light.offset.y", values = [4]`:                   "offset Vec(0, 2)",
		`field = "Sprite.flash", color = ["#ffffff", "#ffffff00"]`: "flash #ffffff80 tint #ffffff",
		`field = "Dials.small", values = [0, 1000]`:                "small 255",
		`field = "Dials.wait", values = [3]`:                       "wait 1.5s",
		`field = "Dials.share", values = [3]`:                      "share 1.5",
		`field = "Dials.spots.1", vectors = [[20, 2]]`:             "spots [Vec(0, 0) Vec(15, 1)]",
		`field = "Dials.ink", color = ["#20406080"]`:               "ink {16 32 48 64}",
		`field = "Material.uniforms.amount", values = [1]`:         "amount 0.75",
		`field = "Material.uniforms.way", vectors = [[2, 4]]`:      "way [1 2]",
		`field = "Material.uniforms.way.y", values = [4]`:          "way [0 2]",
		`field = "Material.uniforms.tint.g", values = [5]`:         "tint2 [1 3 1 1]",
		`field = "Material.uniforms.tint", color = ["#ff0000"]`:    "ink2 #ff8080",
	} {
		g := startLooks(t, pixel.V(1, 1), nil, all+"Tween = {"+keys+"}")
		g.Step(30)
		light, sprite, dials := onStage[*builtin.LightSystem](g, "It"), onStage[*builtin.SpriteSystem](g, "It"), onStage[*DialsSystem](g, "It")
		uniforms := onStage[*builtin.MaterialSystem](g, "It").Uniforms
		got := fmt.Sprintln("radius", light.Radius, "offset", light.Offset, "flash", sprite.Flash, "tint", sprite.Tint, "small", dials.Small, "wait", dials.Wait,
			"share", dials.Share.Get(), "spots", dials.Spots, "ink", dials.Ink, "amount", uniforms["amount"].Number, "way", uniforms["way"].Vector, "ink2", uniforms["tint"].Color,
			"tint2", uniforms["tint"].Vector, "")
		if !strings.Contains(got, want+" ") {
			t.Errorf("half way through %s there is %swant %s", keys, got, want)
		}
	}
	for keys, want := range map[string]string{
		`field = "radius"`:                        `name a component and one of its values, such as "Light.radius"`,
		`field = "Ligth.radius"`:                  `cannot change Ligth.radius of ".": it has no Ligth; did you mean "Light"?`,
		`field = "Light.raduis"`:                  `Light has no live value "raduis"; did you mean "radius"?`,
		`field = "Dials.name"`:                    "it is no number, vector or colour",
		`field = "Sprite.blend"`:                  "it is no number, vector or colour",
		`field = "Light."`:                        `Light has no live value ""`,
		`field = "Material.uniforms.way.z"`:       `the uniform way is a vec2, which has no part "z"`,
		`field = "Material.uniforms.amount.x"`:    `the uniform amount is a float, which has no part "x"`,
		`field = "Dials.spots.2"`:                 `Dials.spots has no element "2"`,
		`field = "Material.uniforms.amont"`:       `the shader has no uniform "amont"`,
		`field = "Light.color", values = [1]`:     "Light.color is a colour; write its keys in color",
		`field = "Light.offset", values = [1]`:    "Light.offset is a vector; write its keys in vectors",
		`field = "Light.radius", color = ["red"]`: "Light.radius is a number; write its keys in values",
		`vectors = [[1, 1]]`:                      "vectors are keys for a field",
	} {
		wantCheckFault(t, want, all+"Tween = {"+keys+"}")
	}
}

func TestATweenOutlivesItsField(t *testing.T) {
	g := startLooks(t, pixel.V(1, 1), nil, "Lamp: Transform = {}; Light = {}", `It: Tween = {target = "../Lamp", field = "Light.radius", values = [0, 60]}`)
	g.Step(10)
	onStage[*builtin.LightSystem](g, "Lamp").Remove()
	g.Step(10)
	g.must(ect.Add[builtin.Light](g.Entity("Lamp"), nil))
	g.Step(10)
	if got := onStage[*builtin.LightSystem](g, "Lamp").Radius; got != 30 {
		t.Errorf("a new light has the radius %v, want 30", got)
	}
	g.Entity("Lamp").Destroy()
	g.Step(30)
	if !onStage[*builtin.TweenSystem](g, "It").Stopped {
		t.Error("it has not finished")
	}
}

func TestATweenDoesNotTakeAnotherComponentForOneThatHasGone(t *testing.T) {
	g := startLooks(t, pixel.V(1, 1), nil, `Lamp: Transform = {}; "Light#torch" = {}; Tween = {field = "Light#torch.radius", values = [0, 60]}`)
	g.Step(10)
	torch := onStage[*builtin.LightSystem](g, "Lamp")
	if torch.Radius != 10 {
		t.Errorf("the light with a label has the radius %v, want 10", torch.Radius)
	}
	torch.Remove()
	g.Step(2)
	g.must(ect.Add[builtin.Light](g.Entity("Lamp"), nil))
	g.Step(10)
	if got := onStage[*builtin.LightSystem](g, "Lamp").Radius; got != 200 {
		t.Errorf("a light without the label has the radius %v, want 200", got)
	}
}

func TestASaveKeepsWhatATweenHasTakenPastItsLimits(t *testing.T) {
	g := startLooks(t, pixel.V(1, 1), nil, `It: Transform = {}; Light = {}; Sprite = {}; Material = {shader = "wave.glsl", uniforms.way = [1, 1]};`+
		`"Tween#a" = {field = "Light.intensity", values = [90]}; "Tween#b" = {field = "Light.radius", values = [-900]};`+
		`"Tween#c" = {field = "Material.uniforms.way", vectors = [[5, 5]]}; "Tween#d" = {field = "Material.uniforms.tint", color = ["#0000"]}`)
	g.Step(30)
	g.save()
	g.Step(10)
	want := g.Hash()
	g.restore()
	g.StepUntil(20, func() bool { return g.Hash() == want })
}

func TestATweenChangesOnlyItsOwnInstance(t *testing.T) {
	const keys = `Sprite = {}; Material = {shader = "wave.glsl", uniforms.way = [1, 1]}; Tween = {field = "Material.uniforms.way", vectors = [[5, 5]]}`
	g := startLooks(t, pixel.V(1, 1), fstest.MapFS{"it.toml": prefabFile(keys)}, `A: prefab = "it.toml"`, `B: prefab = "it.toml"`)
	onStage[*builtin.TweenSystem](g, "B").Stop()
	g.Step(30)
	a, b := onStage[*builtin.MaterialSystem](g, "A"), onStage[*builtin.MaterialSystem](g, "B")
	if got := fmt.Sprint(a.Uniforms["way"].Vector, a.Component().Uniforms["way"].Vector, b.Uniforms["way"].Vector); got != "[3 3] [1 1] [1 1]" {
		t.Errorf("the instance, its component and another instance have %s", got)
	}
}
