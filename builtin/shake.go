package builtin

import (
	"math"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Shake rattles the view of the [Camera] beside it. It moves only the picture, so aiming and the game's random numbers stay as they are.
type Shake struct {
	Strength  float64       `min:"0" help:"the farthest that the view moves, in pixels of the screen"`
	Angle     float64       `min:"0" max:"180" help:"the farthest that it turns, in degrees"`
	Frequency float64       `min:"0" max:"1000" help:"swings in a second"`
	Duration  time.Duration `min:"0" help:"time for a full shake to die away; 0 never does"`
	Amount    float64       `min:"0" max:"1" help:"how hard it shakes now"`
}

// System returns the state in which a Shake starts.
func (k Shake) System() ShakeSystem { return ShakeSystem{Shake: k} }

// ShakeSystem runs a [Shake], whose fields it embeds as its live values.
type ShakeSystem struct {
	ect.System[Shake]
	Shake

	camera  validation.Sibling[*CameraSystem]
	swings  float64 // so far
	updated uint64  `ect:"-"`
}

// Start shakes at full strength.
func (s *ShakeSystem) Start() { s.Amount = 1 }

// Add shakes harder by an amount, up to 1. Many small hits so add up.
func (s *ShakeSystem) Add(amount float64) { s.Amount = pixel.Clamp(s.Amount+amount, 0, 1) }

// OnUpdate lets the shake die away.
func (s *ShakeSystem) OnUpdate(dt float64) {
	if s.Amount <= 0 {
		return
	}
	s.swings, s.updated = s.swings+float64(s.Frequency*dt), s.World().Tick()
	if s.Duration > 0 {
		s.Amount = max(s.Amount-dt/s.Duration.Seconds(), 0)
	}
}

// displace returns a camera's matrix shaken about the centre of its view.
func (s *ShakeSystem) displace(view pixel.Matrix, centre pixel.Vec, fraction float64) pixel.Matrix {
	if !(s.Amount > 0) {
		return view
	}
	swings := s.swings
	if s.updated == s.World().Tick() {
		swings -= (1 - fraction) * s.Frequency * s.World().TickLength()
	}
	// Two waves whose lengths have no common measure look random, and are smooth.
	noise := func(pace, phase float64) float64 {
		turn := 2 * math.Pi * swings * pace
		return min(s.Amount, 1) * (0.65*math.Sin(turn+phase) + 0.35*math.Sin(turn/math.Phi+2*phase))
	}
	if s.Angle != 0 {
		view = view.Rotated(centre, s.Angle*degree*noise(0.71, 4))
	}
	return view.Moved(pixel.V(noise(1, 1), noise(0.87, 2.5)).Scaled(s.Strength))
}
