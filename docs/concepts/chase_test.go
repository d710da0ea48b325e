// Package concepts_test holds the code of concepts.md.
package concepts_test

import (
	"embed"
	"testing"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

//go:embed main.toml
var files embed.FS

// Chase moves its entity towards a target.
type Chase struct {
	Speed float64 `min:"0" help:"pixels per second"`
}

func (Chase) System() ChaseSystem { return ChaseSystem{} }

type ChaseSystem struct {
	ect.System[Chase]
	Body   validation.Sibling[*builtin.TransformSystem]
	Target scenerefs.Ref[*builtin.TransformSystem] // the key `target` in TOML
	Caught actions.Action[ect.Entity]
}

func (s *ChaseSystem) OnUpdate(dt float64) { // It runs only while Body and Target exist.
	body, target := s.Body.Get(), s.Target.Get()
	gap := body.Position.To(target.Position)
	if gap.Len() < 4 {
		s.Caught.Execute(target.Entity())
		return
	}
	body.Position = body.Position.Add(gap.Unit().Scaled(s.Component().Speed * dt))
}

// Appetite eats what the Chase beside it catches.
type Appetite struct{}

func (Appetite) System() AppetiteSystem { return AppetiteSystem{} }

type AppetiteSystem struct {
	ect.System[Appetite]
	Chase validation.Sibling[*ChaseSystem]
	Meals actions.Value[int]
}

func (s *AppetiteSystem) OnStart() {
	s.Chase.Get().Caught.Subscribe(s, func(prey ect.Entity) {
		prey.Destroy()
		s.Meals.Set(s.Meals.Get() + 1)
	})
}

func TestTheBatEatsTheHeroAndWaitsForAnother(t *testing.T) {
	g := apptest.Start(t, app.Config{Files: files, Scene: "main.toml",
		Components: []ect.Definition{ect.Define(Chase{Speed: 60}), ect.Define(Appetite{})}})
	g.Step(120)
	status, reason := ect.StatusOf(apptest.System[*ChaseSystem](g, "Bat"))
	if meals := apptest.System[*AppetiteSystem](g, "Bat").Meals.Get(); meals != 1 || status != ect.Waiting ||
		reason != `Chase.target: "@player" was destroyed` {
		t.Errorf("after %d meals the bat is %s: %s", meals, status, reason)
	}
}
