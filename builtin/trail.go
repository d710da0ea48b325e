package builtin

import (
	"cmp"
	"slices"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Trail draws a fading ribbon along the way that its Transform has come. A Teleport leaves a gap.
type Trail struct {
	Life     time.Duration `min:"1ms" max:"1m" help:"how long each part of it lasts"`
	Width    float64       `min:"0" help:"width at the head"`
	EndWidth float64       `min:"0" help:"width at the tail"`
	Color    render.Color  `help:"colour at the head"`
	EndColor render.Color  `help:"colour at the tail; if absent, color fades out"`
	Offset   pixel.Vec     `help:"from the Transform to the head"`
	Stopped  bool          `help:"lay no more; what there is fades away"`
	Blend    render.Blend  `help:"how it meets what lies below"`
	Unlit    bool          `help:"keep its own colours in the dark"`
	Z        float64       `help:"higher is drawn above lower, within a layer"`
}

// System returns the state in which a Trail starts.
func (t Trail) System() TrailSystem { return TrailSystem{Trail: t} }

// TrailSystem runs a [Trail], whose fields it embeds as its live values.
type TrailSystem struct {
	ect.System[Trail]
	Trail

	transform validation.Sibling[*TransformSystem]
	points    []trailPoint // oldest first, one for each tick
	joined    bool         // the next point continues the ribbon

	updated uint64               `ect:"-"`
	ribbon  []render.RibbonPoint `ect:"-"` // scratch for drawing
}

type trailPoint struct {
	Position pixel.Vec
	Age      float64
	Joined   bool // to the one before
}

// Clear removes the ribbon at once.
func (s *TrailSystem) Clear() { s.points, s.joined = s.points[:0], false }

// OnStop removes the ribbon, which would not age while the trail is stopped.
func (s *TrailSystem) OnStop() { s.Clear() }

// OnLateUpdate ages the ribbon, and adds where the entity has come to.
func (s *TrailSystem) OnLateUpdate(dt float64) {
	s.updated = s.World().Tick()
	dead := 0
	for i := range s.points {
		if s.points[i].Age > s.Life.Seconds() { // It stays a tick longer, so that frames can draw the tail up to it.
			dead = i + 1
		}
		s.points[i].Age += dt
	}
	s.points = slices.Delete(s.points, 0, dead)
	if !s.Stopped {
		s.points = append(s.points, trailPoint{Position: s.transform.Get().Matrix().Project(s.Offset), Joined: s.joined})
	}
	s.joined = !s.Stopped
}

// OnDraw draws the ribbon.
func (s *TrailSystem) OnDraw(c *render.Canvas) {
	c.SetZ(s.Z)
	c.SetBlend(s.Blend)
	c.SetUnlit(s.Unlit)
	var lag float64 // how far the frame is behind the points, which in a paused layer is not at all
	if s.updated == s.World().Tick() {
		lag = (1 - c.Fraction()) * s.World().TickLength()
	}
	life, end := s.Life.Seconds(), cmp.Or(s.EndColor, s.Color.Fade(0))
	s.ribbon = s.ribbon[:0]
	for i, p := range s.points {
		if !p.Joined {
			c.Ribbon(s.ribbon)
			s.ribbon = s.ribbon[:0]
		}
		at, age := p.Position, p.Age-lag
		if age < 0 && p.Joined && i > 0 {
			at = p.towards(s.points[i-1], -age)
		} else if age > life && i+1 < len(s.points) && s.points[i+1].Joined {
			at = p.towards(s.points[i+1], life-age)
		}
		t := pixel.Clamp(age/life, 0, 1)
		s.ribbon = append(s.ribbon, render.RibbonPoint{At: at, Width: mixNumbers(s.Width, s.EndWidth, t), Color: s.Color.Lerp(end, t)})
	}
	c.Ribbon(s.ribbon)
}

// towards returns the place on the way to a neighbour that is so many seconds older than p, or else the neighbour's.
func (p trailPoint) towards(other trailPoint, older float64) pixel.Vec {
	return mixVectors(p.Position, other.Position, min(older/(other.Age-p.Age), 1))
}
