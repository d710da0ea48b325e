package builtin

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Light lights what is around its Transform, in its layer. It shows best under a [Camera] with a dark `ambient`.
type Light struct {
	Radius    float64                    `min:"0" help:"how far it reaches"`
	Color     render.Color               `help:"added to the ambient colour; its opacity dims it"`
	Intensity float64                    `min:"0" max:"2" help:"multiplies the colour"`
	Falloff   float64                    `min:"0" max:"16" help:"how it fades to its rim: 0 not at all, 2 softly, more sooner"`
	Cone      float64                    `min:"0" max:"360" help:"degrees that it lights, around direction; 0 is all round"`
	Direction float64                    `help:"degrees from the entity's x axis"`
	Offset    pixel.Vec                  `help:"from the Transform to the light"`
	Image     prefab.Asset[render.Image] `help:"its pattern, in place of the fading disc"`
	Shadows   bool                       `help:"solid tiles, and the colliders that mask names, cast shadows"`
	Mask      []string                   `help:"the layers of the colliders that cast shadows; none means only tiles do"`
}

// System returns the state in which a Light starts.
func (l Light) System() LightSystem { return LightSystem{Light: l} }

// LightSystem draws a [Light], whose fields it embeds as its live values.
type LightSystem struct {
	ect.System[Light]
	Light

	transform validation.Sibling[*TransformSystem]
	stage     validation.Service[*Stage]
	motion    Motion `ect:"-"`
}

// OnDraw adds the light to its layer.
func (s *LightSystem) OnDraw(c *render.Canvas) {
	pose := s.motion.Matrix(c, s.transform.Get())
	along := pixel.V(pose[0], pose[1])
	sin, cos := sincos(s.Direction)
	light := render.Light{
		At: pose.Project(s.Offset), Radius: s.Radius * max(along.Len(), pixel.V(pose[2], pose[3]).Len()),
		Color: s.Color, Intensity: s.Intensity, Falloff: s.Falloff, Cone: s.Cone, Image: s.Image.Get(),
	}
	if light.Cone > 0 || light.Image != nil {
		light.Direction = along.Scaled(cos).Add(pixel.V(pose[2], pose[3]).Scaled(sin)).Angle() / degree
	}
	var walls []pixel.Line
	if s.Shadows {
		walls = s.stage.Get().frames.shadows.wallsAround(s, &light, c.Bounds())
	}
	c.Light(light, walls)
}
