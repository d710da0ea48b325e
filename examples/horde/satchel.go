package main

import (
	"slices"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Profile is what this machine keeps from one run to the next.
type Profile struct {
	Nights uint64
	Slain  int
	Hands  [2]string // the paths of the relics that she carries; empty for a free hand
	Arena  int       // as chosen on the title screen: 0 for the churchyard, 1 for the abbey

	Name, Address string // as they were last typed in the Lobby
}

// Satchel is the inventory of relics. It is local, since it reads and changes the profile.
type Satchel struct{}

func (Satchel) System() SatchelSystem { return SatchelSystem{} }

type SatchelSystem struct {
	ect.System[Satchel]
	Profile  validation.Service[*settings.File[Profile]]
	Commands validation.Service[command.Executor]

	Shelf, Hands actions.List[prefab.Data[Relic]]
}

func (s *SatchelSystem) OnStart() {
	s.Profile.Get().Subscribe(s, s.show)
	s.show(s.Profile.Get().Get())
}

func (s *SatchelSystem) show(p Profile) {
	relics, err := prefab.ListData[Relic](s.World(), "relics")
	if err != nil {
		ect.Fail(s, err)
	}
	slices.SortFunc(relics, func(a, b prefab.Data[Relic]) int { return a.Get().Price - b.Get().Price })
	var hands [len(p.Hands)]prefab.Data[Relic]
	for _, relic := range relics {
		if i := slices.Index(p.Hands[:], relic.String()); i >= 0 {
			hands[i] = relic
		}
	}
	s.Shelf.Replace(0, s.Shelf.Len(), relics...)
	s.Hands.Replace(0, s.Hands.Len(), hands[:]...)
}

// Put gives a hand a relic. If the other hand has it, the two swap.
func (s *SatchelSystem) Put(hand int, path string) {
	s.Profile.Get().Change(func(p *Profile) {
		if other := slices.Index(p.Hands[:], path); other >= 0 {
			p.Hands[other] = p.Hands[hand]
		}
		p.Hands[hand] = path
	})
}

// Toggle lays a relic down, or takes it into a free hand, or else the first.
func (s *SatchelSystem) Toggle(path string) {
	s.Profile.Get().Change(func(p *Profile) {
		if hand := slices.Index(p.Hands[:], path); hand >= 0 {
			p.Hands[hand] = ""
		} else {
			p.Hands[max(slices.Index(p.Hands[:], ""), 0)] = path
		}
	})
}

// SetOut begins a night that is unlike the ones before.
func (s *SatchelSystem) SetOut() {
	p := s.Profile.Get().Get()
	s.Commands.Get().Submit(Begin{Seed: s.Rand().Uint64() + p.Nights, Relics: p.Hands, Abbey: p.Arena == 1})
}

// Note adds a night to the profile.
func (s *SatchelSystem) Note(night Outcome) {
	s.Profile.Get().Change(func(p *Profile) { p.Nights, p.Slain = p.Nights+1, p.Slain+night.Slain })
}
