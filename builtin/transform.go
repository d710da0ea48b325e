package builtin

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

const degree = math.Pi / 180

// Transform places an entity, relative to the nearest Transform on an entity above it.
// It scales, then rotates, then moves. The y axis points up.
type Transform struct {
	Position pixel.Vec `help:"pixels from the parent's origin; y points up"`
	Rotation float64   `help:"degrees, anticlockwise"`
	Scale    pixel.Vec `help:"factor for each axis; a negative one mirrors"`
}

// System returns the state in which a Transform starts.
func (t Transform) System() TransformSystem {
	return TransformSystem{Position: t.Position, Rotation: t.Rotation, Scale: t.Scale}
}

// TransformSystem is where an entity is now. Write its fields to move it. Its getters work from the
// fields each time and store nothing, so OnCompute may call them.
type TransformSystem struct {
	ect.System[Transform]
	Position pixel.Vec
	Rotation float64
	Scale    pixel.Vec

	parent validation.OptionalAncestor[*TransformSystem]
}

// At returns an override that spawns a prefab at a position, relative to its parent.
func At(position pixel.Vec) prefab.Override {
	return prefab.With(func(t *Transform) { t.Position = position })
}

// WorldPosition returns the entity's position with every Transform above it applied.
func (s *TransformSystem) WorldPosition() pixel.Vec {
	position := s.Position
	for above, ok := s.parent.Get(); ok; above, ok = above.parent.Get() {
		position = above.local().Project(position)
	}
	return position
}

// SetWorldPosition sets Position so that WorldPosition returns p. Under a scale of zero it changes nothing.
func (s *TransformSystem) SetWorldPosition(p pixel.Vec) {
	if local, ok := s.fromWorld(p); ok {
		s.Position = local
	}
}

// WorldRotation returns the direction of the entity's x axis in the world, in degrees from -180 to 180.
func (s *TransformSystem) WorldRotation() float64 { return s.Forward().Angle() / degree }

// Forward returns the direction of the entity's x axis in the world, one unit long.
func (s *TransformSystem) Forward() pixel.Vec {
	m := s.Matrix()
	return pixel.V(m[0], m[1]).Unit()
}

// Matrix maps the entity's own coordinates to the world's.
func (s *TransformSystem) Matrix() pixel.Matrix {
	var m pixel.Matrix
	s.matrixInto(&m)
	return m
}

// matrixInto is Matrix for the hot path of a frame, where copying arrays costs more than the arithmetic.
func (s *TransformSystem) matrixInto(m *pixel.Matrix) {
	sin, cos := sincos(s.Rotation)
	a, b, c, d, x, y := cos*s.Scale.X, sin*s.Scale.X, -sin*s.Scale.Y, cos*s.Scale.Y, s.Position.X, s.Position.Y
	for above, ok := s.parent.Get(); ok; above, ok = above.parent.Get() {
		n := above.local()
		a, b = n[0]*a+n[2]*b, n[1]*a+n[3]*b
		c, d = n[0]*c+n[2]*d, n[1]*c+n[3]*d
		x, y = n[0]*x+n[2]*y+n[4], n[1]*x+n[3]*y+n[5]
	}
	m[0], m[1], m[2], m[3], m[4], m[5] = a, b, c, d, x, y
}

// Teleport is SetWorldPosition for a jump: the entity and those below it are not drawn on the way.
func (s *TransformSystem) Teleport(p pixel.Vec) {
	s.SetWorldPosition(p)
	if stage, ok := ect.Service[*Stage](s.World()); ok {
		stage.clock.noteTeleport(s.Entity())
	}
	for trail := range ect.Under[*TrailSystem](s.Entity()) {
		trail.joined = false
	}
}

func (s *TransformSystem) local() pixel.Matrix {
	sin, cos := sincos(s.Rotation)
	return pixel.Matrix{cos * s.Scale.X, sin * s.Scale.X, -sin * s.Scale.Y, cos * s.Scale.Y, s.Position.X, s.Position.Y}
}

// parentMatrix maps the coordinates that t's Position has to the world's.
func parentMatrix(t *TransformSystem) pixel.Matrix {
	if parent, ok := t.parent.Get(); ok {
		return parent.Matrix()
	}
	return pixel.IM
}

// fromWorld returns a point of the world in the coordinates that Position has.
func (s *TransformSystem) fromWorld(p pixel.Vec) (pixel.Vec, bool) {
	above, ok := s.parent.Get()
	if !ok {
		return p, true
	}
	m := above.Matrix()
	return m.Unproject(p), m[0]*m[3] != m[1]*m[2]
}

// sincos is exact at quarter turns, which keeps whole positions whole and upright pictures upright.
func sincos(degrees float64) (sin, cos float64) {
	if degrees == 0 {
		return 0, 1
	}
	return sincosTurned(degrees)
}

// sincosTurned is apart so that sincos inlines.
func sincosTurned(degrees float64) (sin, cos float64) {
	sin, cos = math.Sincos(degrees * degree)
	if quarters := degrees * (1.0 / 90); quarters == math.Floor(quarters) {
		return math.Round(sin) + 0, math.Round(cos) + 0 // Adding zero turns -0 into 0.
	}
	return sin, cos
}
