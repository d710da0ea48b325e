package host

import (
	"context"

	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/net/online"
	"github.com/trellis/trellis/internal/net/replay"
)

// StartRoom starts a server's session that does not listen, from a checkpoint or for nil from the scene.
// [Session.Repeat] brings it up to date, and [Session.ServeRoom] lets it play on. It runs no [Tool.Start].
func StartRoom(ctx context.Context, settings Settings, from *executor.Checkpoint) (*Session, error) {
	settings.Role = Server
	s, err := Open(ctx, settings)
	if err != nil {
		return nil, err
	}
	s.Executor.Line().Room.Name = s.Room
	s.prefs.load()
	if from == nil {
		err = s.load()
	} else {
		s.becomeServer()
		err = s.Executor.Resume("the room", *from)
	}
	if err != nil {
		s.Dispose()
		return nil, err
	}
	s.World.Settle()
	return s, nil
}

// Describe returns what a room's clients are held to, and the first line of its replay. Both are the same for every room of a game.
func (s *Session) Describe() (online.Options, replay.Header) {
	return s.networkOptions().WithDefaults(), s.replayHeader().Of(s.World)
}

// Repeat runs a tick again that the room has run elsewhere.
func (s *Session) Repeat(orders []executor.Order) {
	s.Executor.HandOver() // What the server's own systems have submitted is among the orders.
	s.World.Step(func() { s.Executor.RunUnobserved(orders) })
	s.skipSound()
}

// ServeRoom gives the session's time to the room's server.
func (s *Session) ServeRoom(room online.Room, o online.Options) *online.Server {
	server := online.ServeRoom(s.Executor, room, o)
	s.driver, s.lastTick = server, s.World.Tick()
	return server
}
