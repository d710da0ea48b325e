package engine

import (
	"math/rand/v2"

	"github.com/trellis/trellis/internal/shape"
)

// randomStreams keeps the numbers that shared systems get apart from those that one machine alone takes.
type randomStreams struct{ shared, local, drawing *stream }

// stream is a random generator that refuses to be used in a frozen world, even through a *rand.Rand kept from before.
type stream struct {
	world *World
	pcg   rand.PCG
	rand  *rand.Rand
}

func newStream(w *World, seed, side uint64) *stream {
	s := &stream{world: w}
	s.seed(seed, side)
	s.rand = rand.New(s) //nolint:gosec // Gameplay needs the same numbers on every run.
	return s
}

func (s *stream) seed(seed, side uint64) { s.pcg.Seed(shape.Scramble(seed), shape.Scramble(side+1)) }

// Reseed starts the shared stream again, as in a new world with that seed.
func (w *World) Reseed(seed uint64) {
	w.checkNotFrozen("Reseed")
	if w.Caller() == ByLocal {
		panic("trellis: a local system or an OnDraw cannot reseed what all machines share; submit a command that calls Reseed")
	}
	w.random.shared.seed(seed, 0)
}

func (s *stream) Uint64() uint64 {
	s.world.checkNotFrozen("Rand")
	if s.world.drawing {
		s = s.world.random.drawing
	}
	return s.pcg.Uint64()
}

// SharedRand returns the random stream of the shared side of the world.
func (w *World) SharedRand() *rand.Rand { return w.random.shared.rand }

// RandomState returns the state of the shared random generator.
func (w *World) RandomState() []byte {
	state, _ := w.random.shared.pcg.MarshalBinary() // It never fails.
	return state
}
