package ui

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui/internal/layout"
	"github.com/trellis/trellis/validation"
)

// Follow centres its entity's box on something in the world, as for a health bar or a name, and takes it out of any row or column.
// The box keeps its size, whatever the camera's zoom.
type Follow struct {
	Offset   pixel.Vec `help:"from the target, in pixels of the world"`
	OnScreen bool      `help:"stay at the edge of the screen while the target is beyond it"`
}

// System returns the state in which a Follow starts.
func (f Follow) System() FollowSystem { return FollowSystem{Follow: f} }

// FollowSystem runs a [Follow]. With nothing to follow, the box is off the screen.
type FollowSystem struct {
	widget[Follow]
	Follow
	Target scenerefs.Optional[*builtin.TransformSystem] `help:"what to follow; by default the nearest Transform on or above its entity"`

	own      validation.Optional[*builtin.TransformSystem]
	ancestor validation.OptionalAncestor[*builtin.TransformSystem]

	// The box's centre as of the latest tick that was laid out, and of the tick before.
	centre, before pixel.Vec `ect:"-"`
	tick           uint64    `ect:"-"`
}

func (s *FollowSystem) configure(n *node) { n.follow, n.Anchor = s, layout.Anchor{Set: true} }

func (s *FollowSystem) target() (*builtin.TransformSystem, bool) {
	if t, ok := s.Target.Get(); ok {
		return t, true
	}
	if t, ok := s.own.Get(); ok {
		return t, true
	}
	return s.ancestor.Get()
}

// originFor returns where the layout's origin has to lie for a node to be in its place.
func (s *FollowSystem) originFor(n *node) pixel.Vec {
	stage, half := n.surface.cache.stage, pixel.V(n.Len[layout.X], n.Len[layout.Y]).Scaled(0.5)
	centre := half.Scaled(-2)
	if t, ok := s.target(); ok {
		centre = stage.ViewMatrix(t.Entity()).Project(t.WorldPosition().Add(s.Offset))
		if room := stage.Screen().Max.Sub(half); s.OnScreen {
			centre = pixel.V(clamp(centre.X, half.X, room.X), clamp(centre.Y, half.Y, room.Y))
		}
	}
	switch tick := s.World().Tick(); {
	case tick == s.tick+1 && s.tick > 0:
		s.before = s.centre
	case tick != s.tick || tick == 0:
		s.before = centre
	}
	s.centre, s.tick = centre, s.World().Tick()
	return centre.Add(pixel.V(-half.X-n.Pos[layout.X], half.Y+n.Pos[layout.Y]))
}

// lagAt returns how far a frame between two ticks is behind the box.
func (s *FollowSystem) lagAt(fraction float64) pixel.Vec {
	return s.centre.To(s.before).Scaled(1 - fraction)
}
