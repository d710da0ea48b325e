package main

import (
	"errors"
	"slices"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Experience counts the hero's gems. At each new level it has the player choose among three of her upgrades.
// Alone, its window does that, and pauses the night. Online it has none: she is safe while a Chooser asks her player.
type Experience struct {
	Levels   []int   `help:"the points from each level to the next; the last holds for all after it"`
	Patience float64 `min:"0" help:"online, the seconds after which the first is taken for her"`
}

func (e Experience) Validate() error {
	if len(e.Levels) == 0 || slices.Min(e.Levels) < 1 {
		return errors.New("levels needs at least one number, and each must be above 0")
	}
	return nil
}

func (Experience) System() ExperienceSystem { return ExperienceSystem{Level: actions.NewValue(1)} }

type ExperienceSystem struct {
	ect.System[Experience]
	Night  validation.Ancestor[*NightSystem]
	Choice scenerefs.Optional[*ChoiceSystem]
	Level  actions.Value[int]

	Points int   // towards the next level
	Offer  Offer // that waits for a Pick
	waited float64
}

func (s *ExperienceSystem) OnStart() {
	if choice, ok := s.Choice.Get(); ok {
		choice.Await(s, func(chosen ect.Entity, _ bool) { s.take(chosen) })
	}
}

func (s *ExperienceSystem) OnUpdate(dt float64) {
	if s.IsChoosing() {
		s.waited += dt
		if s.waited > s.Component().Patience {
			s.take(s.Offer[0])
		}
		return
	}
	if s.Points < s.Needed() || s.Night.Get().Over {
		return
	}
	if choice, ok := s.Choice.Get(); !ok {
		s.Offer, s.waited = s.offer(), 0
	} else if !choice.Ask(s, s.offer()) {
		return
	}
	s.Points -= s.Needed()
	s.Level.Set(s.Level.Get() + 1)
}

// IsChoosing reports whether an offer waits for a Pick.
func (s *ExperienceSystem) IsChoosing() bool { return s.Offer != Offer{} }

func (s *ExperienceSystem) take(chosen ect.Entity) {
	s.Offer = Offer{}
	if upgrade, ok := ect.Lookup[*UpgradeSystem](chosen); ok {
		upgrade.Take()
	}
}

// Needed returns the points that the next level takes.
func (s *ExperienceSystem) Needed() int {
	levels := s.Component().Levels
	return levels[min(s.Level.Get(), len(levels))-1]
}

// offer draws from the upgrades that have a rank left. The first is a weapon while there is one, so no hero is left unarmed.
func (s *ExperienceSystem) offer() (offer Offer) {
	var open []ect.Entity
	for upgrade := range ect.Under[*UpgradeSystem](s.Entity()) {
		if upgrade.Next() != "" {
			open = append(open, upgrade.Entity())
		}
	}
	s.Rand().Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
	if i := slices.IndexFunc(open, isWeapon); i > 0 {
		open[0], open[i] = open[i], open[0]
	}
	copy(offer[:], open)
	return offer
}

func isWeapon(e ect.Entity) bool {
	_, ok := ect.Lookup[*WeaponSystem](e)
	return ok
}
