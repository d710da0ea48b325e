// Package command turns actions into data. A command is a small struct that makes one change to the game. Whoever
// submits it does not know whether it is run here, recorded, or sent to a server, so one game plays alone, from a
// replay and online.
//
// # By task
//
//   - Write a command: [Command], [Validator], [Undoer], [Context].
//   - Make it known: [Define], in app.Config.Commands.
//   - Issue it, and hear why it was refused: [Executor].
//   - Undo and redo: [History], [Group], [Amend].
package command

import (
	"reflect"

	"github.com/trellis/trellis/internal/command/journal"
)

// Command is one change to the game. It travels as JSON even in a game played alone, so what runs is a copy, and its
// fields must be exported plain data. It names entities by UUID.
//
// A field tagged `json:"-"` does not travel. An Execute with a pointer receiver can note there what Undo will need.
type Command interface {
	// Execute makes the change, at the start of a tick. If it returns an error or panics, what it spawned is destroyed,
	// what it gave to [Context.Destroy] comes back, and the sender is told. Its other changes stay, on every machine:
	// check first, in Validate.
	Execute(c *Context) error
}

// Validator is a command that can be refused. Online, anyone may send any values in a command's fields.
type Validator interface {
	Command
	// Validate returns the reason to refuse the command, for its sender to read. It is asked right before each Execute,
	// a redo's too, and must change nothing: in it a change to the tree, executing an action and Rand all panic.
	Validate(c *Context) error
}

// Undoer is a command that enters the [History]. Commands that are not leave the history as it is.
type Undoer interface {
	Command
	// Undo takes back the changes that Execute made to state. [Context.Revert] follows by itself, and takes back those to
	// the tree. An Undo that returns an error must have changed nothing; the step stays in the history.
	Undo(c *Context) error
}

// Player numbers a player, from 1. A game played alone has player 1, and a server gives out the lowest free number.
type Player int

// Game is the sender of the commands that no player sent: those of shared systems, of other commands and of the server.
const Game Player = 0

// Definition makes a command known to a game. List it in app.Config.Commands.
type Definition journal.Definition

// Define describes the command C, under the name of its Go type. A type that would not survive the trip through JSON is
// refused at start-up.
func Define[C any, _ interface {
	*C
	Command
}]() Definition {
	t := reflect.TypeFor[C]()
	return Definition(journal.Define(t.Name(), t))
}

// Named returns d under the name that replays and the network use for it, in place of its Go type's.
func (d Definition) Named(name string) Definition {
	return Definition(journal.Define(name, journal.Definition(d).Type()))
}
