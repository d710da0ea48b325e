package builtin

import (
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// Definitions returns the built-in components with their defaults. Package app defines them for every game.
func Definitions() []ect.Definition {
	return append([]ect.Definition{
		ect.Define(Transform{Scale: pixel.V(1, 1)}),
		ect.Define(Camera{Zoom: 1, Ambient: render.White}),
		ect.Define(Fade{Duration: 300 * time.Millisecond, Color: render.Black}),
		ect.Define(Shape{Color: render.White, OutlineColor: render.Black}),
		ect.Define(Sprite{Tint: render.White}),
		ect.Define(Animator{Speed: 1}),
		ect.Define(Text{Size: 16, Align: render.AlignCenter, LineSpacing: 1, Color: render.White}),
		ect.Define(Particles{Limit: 1000, Life: time.Second, Speed: 60, Direction: 90, Spread: 360, Variation: 0.5, Size: 6, Color: render.White}),
		ect.Define(YSort{}),
		ect.Define(Parallax{Factor: pixel.V(0.5, 0.5)}),
		withLayerHooks(ect.Define(LayerStack{})),
		ect.Define(Layer{Parallax: pixel.V(1, 1)}),

		ect.Define(Input{}),
		ect.Define(InputAction{}),
		ect.Define(TouchStick{
			Position: pixel.V(160, 160), Radius: 80, Color: render.White,
			Left: input.AxisLeftXMinus, Right: input.AxisLeftXPlus, Down: input.AxisLeftYMinus, Up: input.AxisLeftYPlus,
		}),
		ect.Define(TouchButton{Key: input.ButtonA, Position: pixel.V(-140, 140), Radius: 64, Color: render.White}),
		ect.Define(Players{}),
		ect.Define(Owner{Player: 1}),
		ect.Define(Mine{}),
		ect.Define(Sound{Volume: 1, Pitch: 1, Linger: true}),

		ect.Define(Collider{}),
		ect.Define(Body{MaxSlope: 50}),
		ect.Define(Tilemap{Tint: render.White}),

		ect.Define(Timer{After: time.Second}),
		ect.Define(Lifetime{After: time.Second}),
		ect.Define(Spawner{Every: time.Second, Count: 1}),
		ect.Define(Tween{Duration: time.Second, Times: 1}),
		ect.Hook[turnHooks](ect.Define(StateMachine{})),
		ect.Hook[turnHooks](ect.Define(Sequence{})),
		ect.Define(Wait{Duration: time.Second}),
		ect.Define(Cue{}),
		ect.Define(Enable{On: true}),
		ect.Define(Together{}),
	}, extraDefinitions()...)
}

// turnHooks are what a [StateMachine] and a [Sequence] call.
type turnHooks interface {
	Step
	Enterer
	Exiter
}
