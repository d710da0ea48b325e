package builtin

import (
	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/ect"
)

// Owner gives its entity's subtree to a player. Online, a shared [Input] there follows that player's keys. Alone, every
// Input follows the one keyboard, so two owners can share it.
type Owner struct {
	Player command.Player `min:"0" help:"the player's number, from 1; 0 is nobody"`
}

// System returns the state in which an Owner starts.
func (c Owner) System() OwnerSystem { return OwnerSystem{Player: c.Player} }

// OwnerSystem runs an [Owner].
type OwnerSystem struct {
	ect.System[Owner]
	Player command.Player
}

// OwnerOf returns the player of the nearest [Owner] on or above e. What has none belongs to player 1.
func OwnerOf(e ect.Entity) command.Player {
	for ; e.Alive(); e = e.Parent() {
		if owner, ok := ect.Lookup[*OwnerSystem](e); ok {
			return owner.Player
		}
	}
	return 1
}
