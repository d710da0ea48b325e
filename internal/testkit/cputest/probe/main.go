// Probe is a game whose state depends on the last bit of much arithmetic. With the one argument "digests", it prints a
// digest of each function that should be the same on every CPU.
package main

import (
	"embed"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/portable"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/mathtest"
	"github.com/trellis/trellis/validation"
)

// Sums keeps the bits of many results in its state, and logs every second.
type Sums struct{}

func (Sums) System() SumsSystem { return SumsSystem{} }

type SumsSystem struct {
	ect.System[Sums]
	Bits uint64
}

func (s *SumsSystem) OnUpdate(dt float64) {
	x := s.Rand().NormFloat64()*3 + dt
	for _, y := range []float64{portable.Exp(x), portable.Pow(2.5, x), portable.Tanh(x), math.Sin(x), math.Hypot(x, dt)} {
		s.Bits = s.Bits*31 + math.Float64bits(y)
	}
	if s.World().Tick()%60 == 0 {
		fmt.Println("a second has passed")
	}
}

// Thrust pushes a body by a player's keys.
type Thrust struct{}

func (Thrust) System() ThrustSystem { return ThrustSystem{} }

type ThrustSystem struct {
	ect.System[Thrust]
	Body   validation.Sibling[*builtin.BodySystem]
	Keys   validation.Sibling[*builtin.InputSystem]
	Pushed bool
}

func (s *ThrustSystem) OnUpdate(dt float64) {
	body, way := s.Body.Get(), s.Keys.Get().Vector("left", "right", "down", "up")
	body.Velocity = body.Velocity.Add(way.Rotated(0.3).Scaled(170 * dt))
	s.Pushed = s.Pushed || way.X != 0
}

//go:embed scene
var files embed.FS

func main() {
	if slices.Equal(os.Args[1:], []string{"digests"}) {
		printDigests()
		return
	}
	config := app.Config{Title: "Probe", Files: files, Scene: "scene/main.toml", Components: []ect.Definition{ect.Define(Sums{}), ect.Define(Thrust{})}}
	config.Network.Limits = netplay.Limits{Silence: time.Minute, Grace: time.Minute}
	app.Main(config)
}

func printDigests() {
	for _, f := range mathtest.Portable() {
		fmt.Println("portable", f.Name, mathtest.Digest(f.Own))
	}
	same := mathtest.Same()
	for _, name := range slices.Sorted(maps.Keys(same)) {
		fmt.Println("math", name, mathtest.Digest(same[name]))
	}
}
