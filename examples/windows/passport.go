package main

import (
	"context"
	"fmt"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Greeting is what the passport hands back.
type Greeting struct{ To string }

// Passport is the controller of the passport popup. Its view binds to its Values, and knows nothing else of it.
type Passport struct{}

func (Passport) System() PassportSystem { return PassportSystem{} }

type PassportSystem struct {
	ect.System[Passport]
	ui.Controller[PlayerID, Greeting]
	Registry validation.Service[Registry]
	Wave     scenerefs.Optional[*ui.ButtonSystem]

	Name, Trade, Motto actions.Value[string]
	Progress           actions.Value[float64]
	Profile            Profile
	Loading            bool
}

// OnStart is called again at the first show, which builds the view and so the button.
func (s *PassportSystem) OnStart() {
	if wave, ok := s.Wave.Get(); ok {
		wave.Clicked.Subscribe(s, func(struct{}) { s.Finish(Greeting{To: string(s.Input())}) })
	}
	if s.Loading { // A saved game keeps no load.
		s.fetch()
	}
}

func (s *PassportSystem) OnBeforeViewShow() {
	s.present(Profile{Name: "One moment…"}, "Asking the registry")
	s.fetch()
}

func (s *PassportSystem) OnViewClose() { s.Loading = false }

func (s *PassportSystem) fetch() {
	s.Loading = true
	id, registry := s.Input(), s.Registry.Get()
	ui.LoadModel(s,
		func(ctx context.Context) (Profile, error) { return registry.Profile(ctx, id) },
		func(p Profile, err error) {
			s.Loading = false
			if err != nil {
				s.present(Profile{Name: "Unknown", Motto: err.Error()}, "No passport")
				return
			}
			s.present(p, fmt.Sprintf("%s · level %d", p.Trade, p.Level))
		})
}

func (s *PassportSystem) present(p Profile, trade string) {
	s.Profile = p
	s.Name.Set(p.Name)
	s.Trade.Set(trade)
	s.Motto.Set(p.Motto)
	s.Progress.Set(p.Progress)
}
