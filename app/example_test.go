package app_test

import (
	"fmt"
	"os"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/validation"
)

// Candle burns down.
type Candle struct{ Seconds float64 }

func (c Candle) System() CandleSystem { return CandleSystem{Left: c.Seconds} }

type CandleSystem struct {
	ect.System[Candle]
	Left float64
}

func (s *CandleSystem) OnUpdate(dt float64) {
	s.Left -= dt
	fmt.Println(s.Entity(), "has", s.Left, "seconds left")
}

// A game's main function is one call, which does not return.
func ExampleMain() {
	app.Main(app.Config{
		Title:      "Candles",
		Files:      os.DirFS("project"), // or an embed.FS
		Scene:      "main.toml",
		Components: []ect.Definition{ect.Define(Candle{Seconds: 60})},
	})
}

// A Config joins the game's components to its files. The values given to ect.Define are the defaults.
func ExampleConfig() {
	config := app.Config{
		Files: fstest.MapFS{"main.toml": {Data: []byte(`
[[entity]]
path = "Tall"
Candle = {}

[[entity]]
path = "Stub"
Candle.seconds = 2
`)}},
		Scene:      "main.toml",
		Components: []ect.Definition{ect.Define(Candle{Seconds: 60})},
		TickRate:   4,
	}

	// app.Main(config) plays it in a window. Package apptest runs the same loop without one.
	t := exampletest.New()
	defer t.Close()
	apptest.Start(t, config).Step(1)
	// Output:
	// /Tall has 59.75 seconds left
	// /Stub has 1.75 seconds left
}

// Weather is a service. With the method BeforeUpdate it takes part in each tick.
type Weather struct{ Wind int }

func (w *Weather) BeforeUpdate() { w.Wind += 5 }

type Vane struct{}

func (Vane) System() VaneSystem { return VaneSystem{} }

type VaneSystem struct {
	ect.System[Vane]
	Weather validation.Service[*Weather]
}

func (s *VaneSystem) OnUpdate(float64) { fmt.Println("the wind is at", s.Weather.Get().Wind) }

// Systems ask for a service by its type.
func ExampleConfig_services() {
	config := app.Config{
		Files:      fstest.MapFS{"main.toml": {Data: []byte(`entity = [{path = "Roof", Vane = {}}]`)}},
		Scene:      "main.toml",
		Components: []ect.Definition{ect.Define(Vane{})},
		Services:   []any{&Weather{Wind: 10}},
	}

	t := exampletest.New()
	defer t.Close()
	apptest.Start(t, config).Step(2)
	// Output:
	// the wind is at 15
	// the wind is at 20
}
