package physics

import "github.com/faiface/pixel"

// collide changes the velocities of two members that have pushed, if either bounces.
func (c *Crowd) collide(p *push) {
	a, b := &c.members[p.a], &c.members[p.b]
	closing := -p.normal.Dot(a.Velocity.Sub(*b.Velocity))
	bounce, settles := max(a.Bounce, b.Bounce), max(a.settles, b.settles)
	lying := settles > 0 && (closing <= settles || p.need > 0) // on each other, under gravity
	if closing <= 0 || bounce == 0 || lying {
		return
	}
	a.bounced, b.bounced = true, true
	change, share := p.normal.Scaled((1+bounce)*closing), p.share
	if a.standsOn(p.normal) || b.standsOn(p.normal.Scaled(-1)) { // The lower one yields no ground, but it takes its part of the blow.
		share = a.InverseMass / (a.InverseMass + b.InverseMass)
	}
	*a.Velocity, *b.Velocity = a.Velocity.Add(change.Scaled(share)), b.Velocity.Sub(change.Scaled(1-share))
}

// slowFalls takes from the fall of each body with gravity as much as others have held it up, since gravity would add to that for
// ever. From one that bounces it takes the same sideways, so that balls settle.
func (c *Crowd) slowFalls() {
	for i := range c.members {
		m := &c.members[i]
		if m.groundY == 0 || !c.bodies[i].pressed || m.bounced {
			continue
		}
		if m.Step.Y < 0 && m.Velocity.Y < 0 {
			m.Velocity.Y *= pixel.Clamp(c.shifts[i].Y/m.Step.Y, 0, 1)
		}
		if m.Bounce > 0 && m.Step.X*m.Velocity.X > 0 {
			m.Velocity.X *= pixel.Clamp(c.shifts[i].X/m.Step.X, 0, 1)
		}
	}
}

// standsOn reports whether a surface with a normal is ground to the member.
func (m *Member) standsOn(normal pixel.Vec) bool { return m.groundY > 0 && normal.Y >= m.groundY }
