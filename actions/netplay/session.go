package netplay

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/internal/command/journal"
)

type sealed = journal.Sealed

// Session is who plays. Every game has the service, and one played alone has player 1, who joins in the first tick:
//
//	Session validation.Service[netplay.Session]
//
// Players, Joined, Dropped and Left are the same on every machine in every tick. The rest is for local systems.
//
// Only Trellis implements it, so it may gain methods.
type Session interface {
	sealed

	// Players lists those who have joined and not left, lowest first. The slice is read-only, and later changes leave it as it is.
	Players() []command.Player
	// Joined is executed among a tick's commands, before any from that player.
	Joined() *actions.Action[command.Player]
	// Dropped is executed when a player's connection breaks. The player stays until [Limits.Grace] has passed, and one who
	// is back in time does not join again. It is also executed for each player of a game that a server has restored, who then
	// stays until a client takes the seat.
	Dropped() *actions.Action[command.Player]
	// Left is executed among a tick's commands, after all from that player.
	Left() *actions.Action[command.Player]

	// Status tells how this machine stands with the server. It also changes between ticks, since none run while it is away.
	Status() actions.View[Status]
}

// Status is how a machine stands with the server.
type Status uint8

// The statuses.
const (
	Alone        Status = iota // there is no server
	Serving                    // this is the server
	Connected                  // it runs the ticks that the server closes
	Reconnecting               // the connection broke, and it is trying again
	Resyncing                  // its state has drifted from the server's, and is about to be replaced
)

// String returns the status in lower case.
func (s Status) String() string {
	if s > Resyncing {
		return "unknown"
	}
	return [...]string{"alone", "serving", "connected", "reconnecting", "resyncing"}[s]
}
