package executor

import (
	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/internal/snapshot"
)

// Checkpoint is all that another machine needs to go on from between two ticks.
type Checkpoint struct {
	Snapshot []byte                    `json:"snapshot"`
	Players  []command.Player          `json:"players,omitempty"`
	Names    map[command.Player]string `json:"names,omitempty"`
}

// Checkpoint returns the present one. Call it between ticks.
func (r *Runner) Checkpoint() (Checkpoint, error) { return r.CaptureCheckpoint()() }

// CaptureCheckpoint is the quick half of Checkpoint. It returns the slow half, which may run on another goroutine.
func (r *Runner) CaptureCheckpoint() (pack func() (Checkpoint, error)) {
	packWorld, players, names := snapshot.Capture(r.world), r.session.players, r.session.names
	return func() (Checkpoint, error) {
		data, err := packWorld()
		return Checkpoint{data, players, names}, err
	}
}

// Resume replaces the world with a checkpoint's. It executes no action for the players. name is for messages.
func (r *Runner) Resume(name string, c Checkpoint) error {
	r.SetPlayers(c.Players)
	r.session.names = c.Names
	return snapshot.Restore(r.world, name, c.Snapshot)
}
