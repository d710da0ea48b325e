package builtin

import (
	"errors"
	"fmt"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Players spawns a prefab for each player who joins, and destroys it when that player leaves. Alone, there is one, from
// the first tick. The instances are its children, named "Player1" and so on, and each gets an [Owner].
type Players struct {
	Prefab prefab.Ref  `help:"what each player gets"`
	Places []pixel.Vec `help:"where players 1, 2 and so on appear, round and round; with none, where the prefab puts them"`
}

// Validate refuses a Players with no prefab.
func (c Players) Validate() error {
	if c.Prefab.IsZero() {
		return errors.New(`it has nothing to spawn; write prefab = "FILE.toml"`)
	}
	return nil
}

// System returns the state in which a Players starts.
func (c Players) System() PlayersSystem { return PlayersSystem{Prefab: c.Prefab, Places: c.Places} }

// PlayersSystem runs a [Players].
type PlayersSystem struct {
	ect.System[Players]
	Prefab prefab.Ref
	Places []pixel.Vec
	// Spawned gives each instance once it has its Owner, before its systems start.
	Spawned actions.Action[ect.Entity]

	session   validation.Service[netplay.Session]
	instances []playerInstance // in the order of joining
}

type playerInstance struct {
	Player command.Player
	Entity ect.Entity
}

// Of returns a player's instance, if it is alive.
func (s *PlayersSystem) Of(p command.Player) (ect.Entity, bool) {
	if i := s.index(p); i >= 0 && s.instances[i].Entity.Alive() {
		return s.instances[i].Entity, true
	}
	return ect.Entity{}, false
}

// Respawn gives a player a new instance, in place of one that is alive or has been destroyed.
func (s *PlayersSystem) Respawn(p command.Player) error {
	i := s.index(p)
	if i < 0 {
		return fmt.Errorf("there is no player %d", p)
	}
	s.instances[i].Entity.Destroy()
	e, err := s.spawn(p)
	if err != nil {
		return err
	}
	s.instances[i].Entity = e
	s.Spawned.Execute(e)
	return nil
}

// OnInit serves the players who were there before this level.
func (s *PlayersSystem) OnInit() {
	if s.Entity().Active() && ect.IsEnabled(s) {
		s.syncInstances()
	}
}

// OnStart follows joins and leaves.
func (s *PlayersSystem) OnStart() {
	changed := func(command.Player) { s.syncInstances() }
	s.session.Get().Joined().Subscribe(s, changed)
	s.session.Get().Left().Subscribe(s, changed)
}

// OnUpdate makes up for what it has not heard: while it was stopped, or because a saved game had other players.
func (s *PlayersSystem) OnUpdate(float64) { s.syncInstances() }

// OnCheck has the prefab checked in its place.
func (s *PlayersSystem) OnCheck() error {
	_, err := s.spawn(1)
	return err
}

func (s *PlayersSystem) index(p command.Player) int {
	return slices.IndexFunc(s.instances, func(in playerInstance) bool { return in.Player == p })
}

// syncInstances leaves one entry for each player who is there.
func (s *PlayersSystem) syncInstances() {
	players := s.session.Get().Players()
	s.instances = slices.DeleteFunc(s.instances, func(in playerInstance) bool {
		_, present := slices.BinarySearch(players, in.Player)
		if !present {
			in.Entity.Destroy()
		}
		return !present
	})
	if len(s.instances) == len(players) {
		return
	}
	for _, p := range players {
		if s.index(p) >= 0 {
			continue
		}
		s.instances = append(s.instances, playerInstance{Player: p})
		if err := s.Respawn(p); err != nil {
			s.World().Logf("%s: %s cannot spawn for player %d: %v", s.Entity(), ect.NameOf(s), p, err)
		}
	}
}

func (s *PlayersSystem) spawn(p command.Player) (ect.Entity, error) {
	var place prefab.Override
	if len(s.Places) > 0 {
		place = At(s.Places[int(p-1)%len(s.Places)])
	}
	e, err := s.Prefab.Spawn(s.Entity(), place)
	if err != nil {
		return e, err
	}
	e.SetName(fmt.Sprint("Player", p))
	if owner, ok := ect.Lookup[*OwnerSystem](e); ok {
		owner.Player = p
		return e, nil
	}
	return e, ect.Add(e, func(o *Owner) { o.Player = p })
}
