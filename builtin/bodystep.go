package builtin

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/ect"
)

// crowd is the bodies with mass on one side of the world, shared or local, during a tick's moves.
type crowd struct {
	physics.Crowd
	waiting []crowdBody // in tree order
	members []crowdBody // as they have joined
}

type crowdBody struct {
	*BodySystem
	slot int
}

// moveBodies makes a tick's moves in the main mirror, which is up to date and has only running colliders.
func (s *Space) moveBodies(dt float64) {
	s.main.stepping = true
	defer func() { s.main.stepping = false }()
	for i := range s.crowds {
		c := &s.crowds[i]
		c.Reset(&s.main.Space)
		c.waiting, c.members = c.waiting[:0], c.members[:0]
	}
	for body := range ect.All[*BodySystem](s.world) {
		if c, slot := s.crowdOf(body); c != nil {
			c.waiting = append(c.waiting, crowdBody{body, slot})
		} else if s.main.groundBody(body) != nil && s.entityOf(body).Local() {
			s.riders = append(s.riders, body)
		} else {
			s.step(body, dt)
		}
	}
	for _, body := range s.riders { // In its own turn, each would make its ground move before the shared bodies that come first.
		s.step(body, dt)
	}
	s.riders = s.riders[:0]
	for i := range s.crowds { // The shared one is first, since it is a wall to the local one.
		s.moveCrowd(&s.crowds[i], dt)
	}
}

// crowdOf returns the crowd in which a body pushes, or nil, and the slot of its shape.
func (s *Space) crowdOf(body *BodySystem) (*crowd, int) {
	if !(body.Mass > 0) {
		return nil, physics.NoSlot
	}
	slot := body.solidSlot(&s.main, false)
	switch {
	case slot == physics.NoSlot || s.main.poses[slot].class.OneWay || s.main.seen[slot].body != body:
		return nil, slot
	case s.main.poses[slot].class.Local:
		return &s.crowds[1], slot
	}
	return &s.crowds[0], slot
}

// takeTurn reports whether a body is to move now, which is so at most once in a tick. It fails one whose numbers make no sense.
func (s *Space) takeTurn(body *BodySystem, e ect.Entity) bool {
	tick := s.world.Tick()
	if body.stepped == tick || e.Paused() {
		return false
	}
	body.stepped = tick
	err := body.fault()
	if err != nil {
		ect.Fail(body, err)
	}
	return err == nil
}

// step moves a body that is in no crowd by its velocity.
func (s *Space) step(body *BodySystem, dt float64) {
	if body.stepped != s.world.Tick() && s.takeTurn(body, s.entityOf(body)) {
		s.stepGround(body, nil, dt)
		s.sweepStep(body, dt)
		body.fade(dt)
	}
}

// entityOf returns a body's entity from the mirror, which is nearer in memory than the engine's record.
func (s *Space) entityOf(body *BodySystem) ect.Entity {
	if slot := s.main.slotOf(body.firstCollider); slot != physics.NoSlot {
		return s.main.seen[slot].entity
	}
	return body.Entity()
}

// stepGround moves the body that another stands on, unless that is in a crowd whose turn has not come.
func (s *Space) stepGround(body *BodySystem, turn *crowd, dt float64) {
	if under := s.main.groundBody(body); under != nil && under.stepped != s.world.Tick() {
		if c, slot := s.crowdOf(under); c == nil {
			s.step(under, dt)
		} else if c == turn {
			s.join(c, crowdBody{under, slot}, dt)
		}
	}
}

// sweepStep makes a body's whole move against what is solid.
func (s *Space) sweepStep(body *BodySystem, dt float64) {
	m, velocity := &s.mover, body.Velocity.Sub(pixel.V(0, body.Gravity*dt))
	if body.MaxFall > 0 {
		velocity.Y = max(velocity.Y, -body.MaxFall)
	}
	m.begin(body, &s.main, false)
	m.Look(velocity.Scaled(dt))
	body.footing.Rise = m.ride(body).Y / dt
	m.Velocity = velocity
	s.reports = m.walk(body, velocity.Scaled(dt), max(-velocity.Y, 0), s.reports)
	body.Velocity = m.Velocity
}

// join makes a body's own step, or has the crowd plan it if nothing solid is near.
func (s *Space) join(c *crowd, body crowdBody, dt float64) {
	if !s.takeTurn(body.BodySystem, s.main.seen[body.slot].entity) {
		return
	}
	const leastMass = 1e-300 // One over a smaller one, or the sum of two such, may be infinite.
	member := physics.Member{
		Slot: body.slot, Step: body.Velocity.Scaled(dt), InverseMass: 1 / max(body.Mass, leastMass), Bounce: body.Bounce,
		Velocity: &body.Velocity, Squeezed: &body.squeezed,
	}
	if body.Gravity != 0 || body.MaxFall > 0 || body.OnGround || s.main.poses[body.slot].class.Carried || !c.JoinInTheOpen(&member) {
		s.stepGround(body.BodySystem, c, dt)
		s.sweepStep(body.BodySystem, dt)
		c.JoinAfter(&s.mover.Move, &member)
	} else if body.OnWall || body.OnCeiling {
		body.noteTouch(&s.main, &physics.Touch{}, false)
	}
	c.members = append(c.members, body)
}

// moveCrowd has each body of a crowd make its own step, and then moves it as far as the others push it.
func (s *Space) moveCrowd(c *crowd, dt float64) {
	if len(c.waiting) == 0 {
		return
	}
	for _, body := range c.waiting {
		s.join(c, body, dt)
	}
	for i := 0; i < len(c.waiting) && len(c.members) < len(c.waiting); i++ {
		if body := c.waiting[i]; body.Entity().Paused() || !ect.IsRunning(body.BodySystem) {
			c.JoinStill(body.slot)
		}
	}
	c.Solve()
	for i, body := range c.members {
		if shift, free := c.Shift(i); free {
			s.main.shift(body.transform.Get(), body.slot, shift)
		} else if shift != pixel.ZV {
			s.mover.begin(body.BodySystem, &s.main, false)
			s.mover.Shove(shift)
			s.mover.apply(body.BodySystem)
		}
		body.fade(dt)
	}
}
