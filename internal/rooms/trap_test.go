package rooms_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing/fstest"
	"weak"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/testkit/roomtest"
	"github.com/trellis/trellis/internal/testkit/towertest"
	"github.com/trellis/trellis/validation"
)

// Trap does on a server, once, what the town has last heard.
type Trap struct{}

func (Trap) System() TrapSystem { return TrapSystem{} }

type TrapSystem struct {
	ect.System[Trap]
	town     validation.Sibling[*towertest.TownSystem]
	commands validation.Service[command.Executor]
	control  validation.Service[*loop.Control]
	own      validation.Service[*ownService]
}

// ownService is made for each room.
type ownService struct {
	heard   int
	ticks   *atomic.Int64
	hangs   *atomic.Int64
	release chan struct{}
}

func (s *TrapSystem) OnUpdate(float64) {
	said, own := s.town.Get().Said, s.own.Get()
	if s.commands.Get().Player() != command.Game {
		return
	}
	own.ticks.Add(1)
	if len(said) <= own.heard {
		return
	}
	own.heard = len(said)
	switch _, word, _ := strings.Cut(said[len(said)-1], ": "); word {
	case "panic":
		panic("the trap has sprung")
	case "hang":
		own.hangs.Add(1)
		<-own.release
	case "flood":
		for {
			if _, err := prefab.NewRef("tower.toml").Spawn(s.Entity()); errors.Is(err, ect.ErrFull) {
				return
			}
		}
	case "quit":
		s.control.Get().Quit()
	case "save":
		prefab.SaveGame(s.World(), "slot", nil)
	case "load":
		_ = prefab.LoadGame(s.World(), "slot")
	}
}

// withTrap returns the count of the ticks that all rooms have run, and the services that they have made.
func (s *service) withTrap() (ticks *atomic.Int64, made chan weak.Pointer[ownService], release chan struct{}) {
	files := s.config.Files.(fstest.MapFS)
	files["main.toml"].Data = []byte(strings.Replace(string(files["main.toml"].Data), "Town = {", "Trap = {}\nTown = {", 1))
	ticks, made, release = new(atomic.Int64), make(chan weak.Pointer[ownService], 100), make(chan struct{})
	s.config.Components = append(s.config.Components, ect.Define(Trap{}))
	s.config.NewServices = func(context.Context, string) ([]any, error) {
		own := &ownService{ticks: ticks, hangs: &s.hangs, release: release}
		made <- weak.Make(own)
		return []any{own}, nil
	}
	return ticks, made, release
}

func say(b *roomtest.Bot, text string) {
	b.Submit(towertest.Say{Text: text})
	b.Until(func(now roomtest.State) bool { return slices.Contains(now.Heard, fmt.Sprint(now.Player, ": ", text)) })
}

func (s *service) wantHeard(b *roomtest.Bot, lines ...string) {
	s.Helper()
	if got := b.Step(5).Heard; !slices.Equal(got, lines) {
		s.Errorf("the room has heard %.200q, want %.200q", got, lines)
	}
}
