package render

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
)

// A view's lights are drawn on a picture of their own, which starts as the ambient colour, and by which all that is lit is then
// multiplied. Each light wipes the shadows in its square, draws its own into the picture's alpha, and shines where that is clear.
// One blend does all three, so lights with the same image share a draw call. See [gfx.BlendLight].

// coneEdge is the share of a cone's angle over which its edge fades.
const coneEdge = 0.3

// Light is what [Canvas.Light] draws.
type Light struct {
	At     pixel.Vec
	Radius float64
	// Color is added to the ambient colour. Its opacity dims it.
	Color Color
	// Intensity multiplies the colour, up to 2. All lights together make a thing at most twice as bright as it is drawn.
	Intensity float64
	// Falloff is how the light fades to its rim: 0 not at all, and 2 softly. More keeps it nearer to the centre.
	Falloff float64
	// Direction is in degrees anticlockwise from the right. Cone is the degrees around it that are lit; 0 is all round.
	Direction, Cone float64
	// Image, unless it is nil, fills the light's square in place of the fading disc, and turns with Direction.
	Image *Image
}

// SetUnlit keeps what is drawn after it in its own colours, whatever the ambient colour and the lights.
func (c *Canvas) SetUnlit(unlit bool) { c.vertex.Unlit, c.dirty = unlit, true }

// Light lights the whole layer, whatever its z, the clip and the order of drawing. Each of walls casts a shadow. To leave an
// obstacle itself lit, give only its sides that face away from the light.
func (c *Canvas) Light(l Light, walls []pixel.Line) {
	sin, cos := math.Sincos(l.Direction * math.Pi / 180)
	centre := c.matrix.Project(l.At)
	right := centre.To(c.matrix.Project(l.At.Add(pixel.V(cos, sin).Scaled(l.Radius))))
	up := centre.To(c.matrix.Project(l.At.Add(pixel.V(-sin, cos).Scaled(l.Radius))))
	square := [4]pixel.Vec{centre.Sub(right).Sub(up), centre.Add(right).Sub(up), centre.Add(right).Add(up), centre.Sub(right).Add(up)}
	reach := math.Sqrt(right.Dot(right) + up.Dot(up))
	if !(l.Radius > 0 && l.Intensity > 0) || !finite(reach) || !overlaps(around(centre, reach), c.base.clip) {
		return
	}
	shine := gfx.Vertex{Kind: gfx.Light, Color: gfx.Color(l.Color.premultiplied().Scaled(min(l.Intensity, 2) * gfx.FullLight))}
	shine.Params[0] = gfx.Param(l.Falloff)
	if l.Cone > 0 && l.Cone < 360 {
		edge := func(degrees float64) uint16 { return uint16((math.Cos(degrees*math.Pi/360) + 1) / 2 * 65534) }
		shine.Params[1], shine.Params[2] = edge(l.Cone), max(edge(l.Cone*(1-coneEdge)), edge(l.Cone)+1)
	}
	s := style{blend: gfx.BlendLight, smooth: true}
	if l.Image != nil && l.Image.texture != nil {
		s.texture, shine.Intensity = l.Image.whole(), 255
	}

	c.lightQuad(s, &gfx.Vertex{}, &square)
	rim := reach * reach // squared
	if s.texture == nil {
		rim = max(right.Dot(right), up.Dot(up)) + math.Abs(right.Dot(up))
	}
	m := &c.matrix
	fromCentre := func(p pixel.Vec) pixel.Vec {
		x, y := p.X-l.At.X, p.Y-l.At.Y
		return pixel.V(m[0]*x+m[2]*y, m[1]*x+m[3]*y)
	}
	for i := range walls {
		a, b := fromCentre(walls[i].A), fromCentre(walls[i].B)
		if x, y := fromZero(a.X, b.X), fromZero(a.Y, b.Y); x*x+y*y > rim {
			continue
		}
		if along := a.To(b); a.Dot(b) < 0 { // It spans more than a right angle, so it is split where it is nearest.
			nearest := a.Sub(along.Scaled(a.Dot(along) / along.Dot(along)))
			c.shadow(s, centre, a, nearest, reach)
			a = nearest
		}
		c.shadow(s, centre, a, b, reach)
	}
	c.lightQuad(s, &shine, &square)
}

// shadow darkens what lies behind a wall, to at least a distance. The wall's ends are given from the centre, and are at most a
// right angle apart.
func (c *Canvas) shadow(s style, centre, a, b pixel.Vec, reach float64) {
	farA, farB := beyond(a, reach), beyond(b, reach)
	if !finite(farA.X + farA.Y + farB.X + farB.Y) {
		return
	}
	q := c.lights.add(s, 0, 0)
	*q = quad{}
	for i, at := range [4]pixel.Vec{a, b, farB, farA} {
		q[i].X, q[i].Y, q[i].Color[3] = float32(centre.X+at.X), float32(centre.Y+at.Y), math.MaxUint16
	}
}

// beyond returns a point behind p, so far that the line to another within a right angle stays out of reach.
func beyond(p pixel.Vec, reach float64) pixel.Vec {
	if squared := p.Dot(p); squared < 2*reach*reach {
		return p.Scaled(math.Sqrt(2 * reach * reach / squared))
	}
	return p
}

// fromZero returns how far the span between two numbers is from zero.
func fromZero(a, b float64) float64 {
	if a*b <= 0 {
		return 0
	}
	if math.Abs(a) < math.Abs(b) {
		return a
	}
	return b
}

func (c *Canvas) lightQuad(s style, v *gfx.Vertex, corners *[4]pixel.Vec) {
	q := c.lights.add(s, 0, 0)
	q[0], q[1], q[2], q[3] = *v, *v, *v, *v
	place(&q[0], corners[0], -1, -1)
	place(&q[1], corners[1], 1, -1)
	place(&q[2], corners[2], 1, 1)
	place(&q[3], corners[3], -1, 1)
}
