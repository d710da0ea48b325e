package builtin_test

import (
	"fmt"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/validation"
)

// Walker moves its entity with the bindings "left" and "right".
type Walker struct{ Speed float64 }

func (Walker) System() WalkerSystem { return WalkerSystem{} }

type WalkerSystem struct {
	ect.System[Walker]
	Keys      validation.Sibling[*builtin.InputSystem]
	Transform validation.Sibling[*builtin.TransformSystem]
}

func (s *WalkerSystem) OnUpdate(dt float64) {
	s.Transform.Get().Position.X += s.Keys.Get().Axis("left", "right") * s.Component().Speed * dt
}

// Gameplay asks for bindings by name, and the scene says which keys they are.
func ExampleInput() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`
[[entity]]
path = "Hero"
Transform = {}
Input.bindings = { left = ["A", "Left"], right = ["D", "Right"] }
Walker.speed = 120
`, ect.Define(Walker{})))

	g.Press("D")
	g.Step(30)
	fmt.Printf("x = %.0f\n", apptest.System[*builtin.TransformSystem](g, "Hero").Position.X)
	// Output: x = 60
}

// A body falls until a collider stops it.
func ExampleBody() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`
[[entity]]
path = "Floor"
Transform = {}
Collider.size = [200, 20]

[[entity]]
path = "Crate"
Transform.position = [0, 100]
Collider.size = [16, 16]
Body.gravity = 900
`))
	crate := apptest.System[*builtin.BodySystem](g, "Crate")

	g.StepUntil(60, func() bool { return crate.OnGround })
	fmt.Printf("on %s at y = %.0f\n", crate.Ground, apptest.System[*builtin.TransformSystem](g, "Crate").Position.Y)
	// Output: on /Floor at y = 18
}

// A tween slides a door open.
func ExampleTween() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`
[[entity]]
path = "Door"
Transform.position = [100, 0]
Tween = { position = [[0, 64]], relative = true, duration = "1s", ease = "out_quad" }
`))
	for range 3 {
		g.Step(30)
		fmt.Println(apptest.System[*builtin.TransformSystem](g, "Door").Position)
	}
	// Output:
	// Vec(100, 48)
	// Vec(100, 64)
	// Vec(100, 64)
}

// A state machine runs one of its nested components at a time. Here each state is a Wait that leads to the next.
func ExampleStateMachine() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`
[[entity]]
path = "Light"
[entity.StateMachine]
next = { green = "amber", amber = "red" }
"Wait#green".duration = "2s"
"Wait#amber".duration = "500ms"
"Wait#red".duration = "2s"
`))
	apptest.System[*builtin.StateMachineSystem](g, "Light").Changed.Subscribe(nil, func(state string) {
		fmt.Println(state, "at tick", g.World().Tick())
	})
	g.Step(300)
	// Output:
	// amber at tick 120
	// red at tick 150
}

// A spawner sends a wave, and tells when the last of it is gone.
func ExampleSpawner() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, app.Config{Scene: "main.toml", Files: fstest.MapFS{
		"main.toml": {Data: []byte(`entity = [{ path = "Cave", Spawner = { prefab = "bat.toml", every = "1s", total = 2 } }]`)},
		"bat.toml":  {Data: []byte(`root.Lifetime.after = "3s"`)},
	}})
	cave := apptest.System[*builtin.SpawnerSystem](g, "Cave")
	cave.Spawned.Subscribe(nil, func(ect.Entity) { fmt.Println("bats:", cave.Living()) })
	cave.Cleared.Subscribe(nil, func(struct{}) { fmt.Println("cleared") })
	g.Step(360)
	// Output:
	// bats: 1
	// bats: 2
	// cleared
}

// A camera follows its target, and converts between the screen and the world.
func ExampleCamera() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`
[[entity]]
path = "Hero"
Transform.position = [1000, 50]

[[entity]]
path = "Camera"
Transform = {}
Camera = { target = "../Hero", zoom = 2 }
`), "--size", "400x300")
	camera := apptest.System[*builtin.CameraSystem](g, "Camera")

	fmt.Println("the hero is drawn at", camera.WorldToScreen(pixel.V(1000, 50)))
	fmt.Println("the bottom left corner shows", camera.ScreenToWorld(pixel.ZV))
	// Output:
	// the hero is drawn at Vec(200, 150)
	// the bottom left corner shows Vec(900, -25)
}

// A pushed layer goes above the other layers, and below every overlay.
func ExampleLayerStack() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`
entity = [
  { path = "Layers", LayerStack = {} },
  { path = "Layers/World", Layer = {} },
  { path = "Layers/Hud", Layer.overlay = true },
  { path = "Layers/Map", Layer = {}, enabled = false },
]`))
	stack := apptest.System[*builtin.LayerStackSystem](g, "Layers")

	stack.Push("Map")
	fmt.Println(stack.Layers())
	stack.Pop("Map")
	fmt.Println(stack.Layers())
	// Output:
	// [/Layers/World /Layers/Map /Layers/Hud]
	// [/Layers/World /Layers/Hud]
}
