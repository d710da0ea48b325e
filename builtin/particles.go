package builtin

import (
	"math"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Particles emits short-lived dots or images from its Transform. Once emitted they live in the world's
// coordinates, so a moving emitter leaves a trail. They use the entity's random stream: mark an effect `local`
// to keep it out of the game's.
type Particles struct {
	Rate      float64                    `min:"0" help:"particles per second"`
	Burst     int                        `min:"0" help:"particles emitted at once in the first tick"`
	Limit     int                        `min:"1" max:"1000000" help:"the most that live at one time"`
	Life      time.Duration              `min:"1ms" help:"how long a particle lives"`
	Area      pixel.Vec                  `help:"width and height of the box in which they appear"`
	Speed     float64                    `help:"pixels per second at birth"`
	Direction float64                    `help:"degrees from the entity's x axis"`
	Spread    float64                    `min:"0" max:"360" help:"degrees of the fan around direction"`
	Variation float64                    `min:"0" max:"1" help:"share by which life, speed and size may fall short, at random"`
	Gravity   pixel.Vec                  `help:"pixels per second squared"`
	Drag      float64                    `min:"0" help:"how fast they slow down, per second"`
	Spin      float64                    `help:"the fastest that an image turns, either way, in degrees per second"`
	Size      float64                    `min:"0" help:"width at birth"`
	EndSize   float64                    `min:"0" help:"width at death"`
	Color     render.Color               `help:"colour at birth"`
	EndColor  render.Color               `help:"colour at death; if absent, color fades out"`
	Image     prefab.Asset[render.Image] `help:"drawn in place of a dot"`
	Region    string                     `help:"a region or a slice of the image; or a pattern such as \"smoke_*\", whose regions follow each other over a particle's life"`
	Frame     int                        `min:"0" help:"the frame of an Aseprite file or an atlas"`
	Additive  bool                       `help:"the same as blend = \"add\""`
	Blend     render.Blend               `help:"how it meets what lies below"`
	Unlit     bool                       `help:"keep its own colours in the dark"`
	Z         float64                    `help:"higher is drawn above lower, within a layer"`
}

// Validate refuses a frame or a region that the image does not have.
func (p Particles) Validate() error {
	if p.Region == "" && p.Frame == 0 {
		return nil
	}
	name := p.Region
	if found := p.regions(); len(found) > 0 {
		name = found[0]
	}
	return render.Sheet{}.Check(p.Image.Get(), name, p.Frame)
}

// regions returns the names that fit Region.
func (p *Particles) regions() []string {
	if file := sheetOf(p.Image.Get(), &render.Sheet{}); file != nil && p.Region != "" {
		return file.Match(p.Region)
	}
	return nil
}

// System returns the state in which a Particles starts.
func (p Particles) System() ParticlesSystem { return ParticlesSystem{Particles: p} }

// ParticlesSystem runs a [Particles], whose fields it embeds as its live values.
type ParticlesSystem struct {
	ect.System[Particles]
	Particles
	// Finished gives the entity when its last particle dies while Rate is 0.
	Finished actions.Action[ect.Entity]

	transform validation.Sibling[*TransformSystem]
	live      []particle
	owed      float64 // particles that Rate has earned or Emit asked for, and that are not yet emitted
	begun     bool
	dt        float64 `ect:"-"`
	updated   uint64  `ect:"-"`
	fading    fading  `ect:"-"`
}

type particle struct {
	Position, Velocity pixel.Vec
	Age, Life          float64
	Scale, Spin        float64
}

// Len returns the number of living particles.
func (s *ParticlesSystem) Len() int { return len(s.live) }

// Emit adds n particles at once, as far as Limit allows. While the system is not running, as right after a spawn,
// they wait for its next update.
func (s *ParticlesSystem) Emit(n int) {
	n = min(n, s.Limit-len(s.live))
	if n <= 0 {
		return
	}
	if !ect.IsRunning(s) {
		s.owed += float64(n)
		return
	}
	m, random := s.transform.Get().Matrix(), s.Rand()
	around := func() float64 { return random.Float64() - 0.5 }
	share := func() float64 { return 1 - s.Variation*random.Float64() }
	for range n {
		sin, cos := sincos(s.Direction + s.Spread*around())
		heading := pixel.V(m[0]*cos+m[2]*sin, m[1]*cos+m[3]*sin).Unit()
		s.live = append(s.live, particle{
			Position: m.Project(pixel.V(s.Area.X*around(), s.Area.Y*around())),
			Velocity: heading.Scaled(s.Speed * share()),
			Life:     s.Life.Seconds() * share(), Scale: share(), Spin: 2 * s.Spin * around(),
		})
	}
}

// OnUpdate moves, ends and emits particles.
func (s *ParticlesSystem) OnUpdate(dt float64) {
	s.dt, s.updated = dt, s.World().Tick()
	had, kept, slowing := len(s.live), s.live[:0], s.fading.by(s.Drag, dt)
	for _, p := range s.live {
		p.Age += dt
		if p.Age < p.Life {
			p.Velocity = p.Velocity.Add(s.Gravity.Scaled(dt)).Scaled(slowing)
			p.Position = p.Position.Add(p.Velocity.Scaled(dt))
			kept = append(kept, p)
		}
	}
	s.live = kept
	if !s.begun {
		s.begun = true
		s.Emit(s.Burst)
	}
	s.owed = min(s.owed+s.Rate*dt, float64(s.Limit))
	due := math.Floor(s.owed + 1e-9)
	s.owed -= due
	s.Emit(int(due))
	if had > 0 && len(s.live) == 0 && s.Rate == 0 {
		s.Finished.Execute(s.Entity())
	}
}

// OnDraw draws the particles, oldest first.
func (s *ParticlesSystem) OnDraw(c *render.Canvas) {
	c.SetZ(s.Z)
	c.SetUnlit(s.Unlit)
	c.SetBlend(s.Blend)
	if s.Additive && s.Blend == render.BlendNormal {
		c.SetBlend(render.BlendAdd)
	}
	end := s.EndColor
	if end == render.Transparent {
		end = s.Color.Fade(0)
	}
	var lag float64 // how far the frame is behind the particles, which in a paused layer is not at all
	if s.updated == s.World().Tick() {
		lag = (1 - c.Fraction()) * s.dt
	}
	image, regions := s.Image.Get(), s.regions()
	region := render.Sheet{}.Region(image, s.Region, s.Frame)
	for _, p := range s.live {
		age := max(p.Age-lag, 0)
		at, t := p.Position.Sub(p.Velocity.Scaled(p.Age-age)), age/p.Life
		size, col := (s.Size+(s.EndSize-s.Size)*t)*p.Scale, s.Color.Lerp(end, t)
		if image == nil {
			c.FillCircle(at, size/2, col)
			continue
		}
		if len(regions) > 0 {
			region = render.Sheet{}.Region(image, regions[min(max(int(t*float64(len(regions))), 0), len(regions)-1)], s.Frame)
		}
		scale := size / region.Frame.W()
		sin, cos := sincos(p.Spin * age)
		right, up := pixel.V(cos*scale, sin*scale), pixel.V(-sin*scale, cos*scale)
		if region.Pivot != pixel.ZV {
			at = at.Sub(right.Scaled(region.Pivot.X)).Sub(up.Scaled(region.Pivot.Y))
		}
		c.Stamp(image, region.Frame, at, right, up, col)
	}
}
