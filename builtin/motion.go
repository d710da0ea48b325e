package builtin

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// Motion smooths what a system draws between ticks. It remembers where the last frames found a Transform,
// so it costs nothing in a tick. The zero value is ready. Tag the field `ect:"-"`: it is not state.
type Motion struct {
	_ struct{} `trellis:"local"` // A rollback leaves it alone.

	previous, latest pixel.Matrix
	clock            *frameClock
	frame            uint64 // that found latest
}

// Matrix returns the matrix at which to draw t in this frame: between those of the previous tick and the latest.
// Call it in every OnDraw, with the same t.
func (m *Motion) Matrix(c *render.Canvas, t *TransformSystem) pixel.Matrix {
	pose := t.Matrix()
	m.smooth(&pose, c.Fraction(), t)
	return pose
}

// smooth takes note of the pose that t has now, and turns it into the one to draw.
func (m *Motion) smooth(pose *pixel.Matrix, fraction float64, t *TransformSystem) {
	if m.clock == nil {
		stage, ok := ect.Service[*Stage](t.World())
		if !ok {
			return
		}
		m.clock = &stage.clock
	}
	var slip *correction
	if len(m.clock.corrections.byTransform) > 0 {
		slip = m.clock.corrections.byTransform[t]
	}
	if slip != nil && m.frame != m.clock.frame {
		slip.move(&m.previous, slip.jump)
		slip.move(&m.latest, slip.jump)
	}
	switch clock := m.clock; {
	case m.frame == clock.frame:
	case m.frame == 0 || m.frame != clock.frame-1 || clock.gap > maxGap,
		clock.teleported(t.Entity()):
		m.previous = *pose
	case clock.gap == 1:
		m.previous = m.latest
	case clock.gap > 1:
		m.previous = *pose
		blend(&m.previous, &m.latest, 1/float64(clock.gap))
	}
	m.frame = m.clock.frame
	last := &m.latest // A copy of the whole array would wait for the stores that have just filled it.
	last[0], last[1], last[2], last[3], last[4], last[5] = pose[0], pose[1], pose[2], pose[3], pose[4], pose[5]
	if fraction < 1 {
		blend(pose, &m.previous, 1-fraction)
	}
	if slip != nil {
		slip.move(pose, slip.offset.Scaled(1-fraction*(1-correctionLeft)))
	}
}

// blend moves m a share of the way back to an earlier matrix. Blending axes that point far apart would shrink the picture
// on the way, so a flip or a sharp turn shows at once.
func blend(m, earlier *pixel.Matrix, share float64) {
	m[4] += (earlier[4] - m[4]) * share
	m[5] += (earlier[5] - m[5]) * share
	same := m[0] == earlier[0] && m[1] == earlier[1] && m[2] == earlier[2] && m[3] == earlier[3]
	if !same && similarDirection(m[0], m[1], earlier[0], earlier[1]) && similarDirection(m[2], m[3], earlier[2], earlier[3]) {
		for i := range 4 {
			m[i] += (earlier[i] - m[i]) * share
		}
	}
}

// similarDirection reports whether two directions are less than 45 degrees apart.
func similarDirection(ax, ay, bx, by float64) bool {
	dot, cross := ax*bx+ay*by, ax*by-ay*bx
	return dot > cross && dot > -cross
}
