package builtin

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// maxGap is the most ticks between two frames across which motion is interpolated.
const maxGap = 8

// Motion smooths what a system draws between ticks. It remembers where the last frames found a Transform,
// so it costs nothing in a tick. The zero value is ready. Tag the field `ect:"-"`: it is not state.
type Motion struct {
	previous, latest pixel.Matrix
	stage            *Stage
	frame            uint64 // that found latest
}

// Matrix returns the matrix at which to draw t in this frame: between those of the previous tick and the latest.
// Call it in every OnDraw, with the same t.
func (m *Motion) Matrix(c *render.Canvas, t *TransformSystem) pixel.Matrix {
	return m.at(c.Fraction(), t, t.Matrix())
}

// at takes note of the pose that t has now, and returns the one to draw.
func (m *Motion) at(fraction float64, t *TransformSystem, now pixel.Matrix) pixel.Matrix {
	if m.stage == nil {
		m.stage, _ = ect.Service[*Stage](t.World())
	}
	stage := m.stage
	if stage == nil {
		return now
	}
	switch {
	case m.frame == stage.frame:
	case m.frame == 0 || m.frame != stage.frame-1 || stage.gap > maxGap,
		len(stage.teleports) > 0 && stage.teleported(t.Entity()):
		m.previous = now
	case stage.gap == 1:
		m.previous = m.latest
	case stage.gap > 1:
		m.previous = between(&m.latest, &now, float64(stage.gap-1)/float64(stage.gap))
	}
	m.frame = stage.frame
	m.latest = now
	if fraction >= 1 {
		return now
	}
	return between(&m.previous, &now, fraction)
}

// noteTeleport keeps e out of the next frame's interpolation.
func (s *Stage) noteTeleport(e ect.Entity) {
	if s.frame > 0 && s.world.Tick()-s.tick <= maxGap { // Otherwise that frame interpolates nothing, if it ever comes.
		s.teleports[e] = struct{}{}
	}
}

func (s *Stage) teleported(e ect.Entity) bool {
	for ; e.Alive(); e = e.Parent() {
		if _, ok := s.teleports[e]; ok {
			return true
		}
	}
	return false
}

// between blends two matrices. Blending axes that point far apart would shrink the picture on the way,
// so a flip or a sharp turn shows at once.
func between(a, b *pixel.Matrix, t float64) pixel.Matrix {
	x, y := a[4]+(b[4]-a[4])*t, a[5]+(b[5]-a[5])*t
	if !alike(a[0], a[1], b[0], b[1]) || !alike(a[2], a[3], b[2], b[3]) {
		return pixel.Matrix{b[0], b[1], b[2], b[3], x, y}
	}
	return pixel.Matrix{a[0] + (b[0]-a[0])*t, a[1] + (b[1]-a[1])*t, a[2] + (b[2]-a[2])*t, a[3] + (b[3]-a[3])*t, x, y}
}

// alike reports whether two directions are less than 45 degrees apart.
func alike(ax, ay, bx, by float64) bool {
	dot, cross := ax*bx+ay*by, ax*by-ay*bx
	return dot > cross && dot > -cross
}
