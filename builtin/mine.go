package builtin

import (
	"errors"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Mine disables its entity on every machine but that of its [Owner]. Put a player's camera, HUD and controls in a local
// child of the player's prefab, and give that child a Mine. It decides once, before anything there starts.
type Mine struct{}

// System returns the state in which a Mine starts.
func (Mine) System() MineSystem { return MineSystem{} }

// MineSystem runs a [Mine].
type MineSystem struct {
	ect.System[Mine]

	commands validation.Service[command.Executor]
}

// OnInit disables the entity if it is another player's.
func (s *MineSystem) OnInit() {
	if err := s.OnCheck(); err != nil {
		s.World().Logf("%s: Mine does nothing: %v", s.Entity(), err)
	} else if OwnerOf(s.Entity()) != s.commands.Get().Player() {
		s.Entity().SetEnabled(false)
	}
}

// OnCheck refuses a shared entity.
func (s *MineSystem) OnCheck() error {
	if !s.Entity().Local() {
		return errors.New("its entity is shared, so it must be the same on every machine; give it local = true")
	}
	return nil
}
