package command

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/command/journal"
)

type sealed = journal.Sealed

// Executor takes commands. Every game has the service, whether it plays alone, logs, records, serves or joins:
//
//	Commands validation.Service[command.Executor]
//
// Only Trellis implements it, so it may gain methods.
type Executor interface {
	sealed

	// Submit has a copy of c run at the start of a later tick, after the commands submitted before it. It panics if c's
	// type is not in app.Config.Commands.
	//
	// A command from a local system, an OnDraw or a test is the player's. It runs next tick alone, is recorded, and online
	// runs once the server has accepted it. One from a shared system or from another command is the [Game]'s: every
	// machine submits it for itself, so it runs next tick, before the players', and is neither sent nor recorded.
	Submit(c Command)

	// Player returns this machine's player, which on a server is [Game]. It differs between machines, so only local
	// systems may act on it.
	Player() Player

	// OnRefused tells handler of refused and failed commands, by the rules of [actions.Action.Subscribe]. A local owner
	// hears of this machine's player's, a shared owner of the Game's, and a nil owner of both.
	OnRefused(owner ect.AnySystem, handler func(Refusal)) actions.Subscription
}

// Refusal says why a command was not carried out.
type Refusal struct {
	// Command is a copy of what was submitted. It is nil for an undo or a redo.
	Command Command
	// Reason is the text of the error from Validate, Execute or Undo.
	Reason string
}
