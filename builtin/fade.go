package builtin

import (
	"math"
	"time"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
)

// Fade covers the screen with a colour and clears it again, as between two levels. It lies in front of its layer, so put it on
// an entity that is in no layer. One that is replaced with its level leaves the clearing to the next level's own.
type Fade struct {
	Duration time.Duration     `min:"0" help:"time to cover the screen, and again to clear it"`
	Color    render.Color      `help:"what covers it"`
	Amount   float64           `min:"0" max:"1" help:"how much is covered now; 1 has the game fade in"`
	Into     scenerefs.Address `help:"the entity whose children Play replaces; the whole scene if absent"`
}

// System returns the state in which a Fade starts.
func (f Fade) System() FadeSystem { return FadeSystem{Fade: f} }

// FadeSystem runs a [Fade], whose fields it embeds as its live values.
type FadeSystem struct {
	ect.System[Fade]
	Fade
	// Covered tells that nothing shows, which is the moment to change the scene.
	Covered actions.Action[struct{}]
	// Cleared tells that the fade is over.
	Cleared actions.Action[struct{}]

	covering bool
	level    prefab.Ref
	parent   ect.Entity
}

// Start covers the screen, executes Covered, and clears it.
func (s *FadeSystem) Start() { s.covering = true }

// Replace is Start with [prefab.Ref.Replace] at the moment when the screen is covered. The last call before that wins.
// If the file has a fault, that is logged and the old level stays.
func (s *FadeSystem) Replace(parent ect.Entity, level prefab.Ref) {
	s.covering, s.level, s.parent = true, level, parent
}

// Play is Replace for the entity at Into, or else for the world's root. A connection gives it the level as its `arg`.
func (s *FadeSystem) Play(level prefab.Ref) {
	parent, ok := s.World().Root(), true
	if s.Into.String() != "" {
		parent, ok = s.Into.Resolve(s.Entity())
	}
	if !ok {
		s.World().Logf("%s: %s keeps the old level: into: there is nothing at %q", s.Entity(), ect.NameOf(s), s.Into)
		return
	}
	s.Replace(parent, level)
}

// OnUpdate covers or clears a little more.
func (s *FadeSystem) OnUpdate(dt float64) {
	const slack = 1e-9 // so that rounding adds no tick
	step := dt / max(s.Duration.Seconds(), dt)
	switch {
	case s.covering && s.Amount+step < 1-slack:
		s.Amount += step
	case s.covering:
		s.Amount, s.covering = 1, false
		s.changeLevel()
		s.Covered.Execute(struct{}{})
	case s.Amount-step > slack:
		s.Amount -= step
	case s.Amount > 0:
		s.Amount = 0
		s.Cleared.Execute(struct{}{})
	}
}

func (s *FadeSystem) changeLevel() {
	level, parent := s.level, s.parent
	s.level, s.parent = prefab.Ref{}, ect.Entity{}
	if level.IsZero() {
		return
	}
	if err := level.Replace(parent); err != nil {
		s.World().Logf("%s: %s keeps the old level: %v", s.Entity(), ect.NameOf(s), err)
	}
}

// InForeground marks it as drawn on the screen, above its layer.
func (*FadeSystem) InForeground() {}

// OnDraw covers the screen.
func (s *FadeSystem) OnDraw(c *render.Canvas) {
	c.SetZ(math.Inf(1))
	c.FillRect(c.Screen(), s.Color.Fade(s.Amount))
}
