package command

import (
	"github.com/trellis/trellis/actions"
)

// History is the steps that can be undone: each [Undoer] that has run, or [Group] of them. Every game has the service:
//
//	History validation.Service[command.History]
//
// Its methods submit commands, so they take effect as [Executor.Submit] does, and are refused as others are. It holds the
// latest app.Config.UndoSteps steps. It is not state: a restore or a change of level empties it, and online it
// stays empty.
//
// Only Trellis implements it, so it may gain methods.
type History interface {
	sealed

	// Undo takes back the latest step, its last command first.
	Undo()
	// Redo validates and executes the step undone last. What that spawns gets the ids that it had before.
	// A new step drops those that could be redone.
	Redo()
	// Clear forgets every step.
	Clear()
	// CanUndo tells whether there is a step to undo.
	CanUndo() actions.View[bool]
	// CanRedo tells whether there is a step to redo.
	CanRedo() actions.View[bool]
}

// Group is several commands that run in one tick and make one step of the [History]. Each must be an [Undoer]: if one is
// refused, those before it are undone.
type Group []Command

// Execute validates and executes each command as part of the one that calls it, until one fails. A Group that is
// submitted is run by the executor instead.
func (g Group) Execute(c *Context) error {
	for _, member := range g {
		for amend, ok := member.(Amend); ok; amend, ok = member.(Amend) {
			member = amend.Command
		}
		if v, ok := member.(Validator); ok {
			if err := v.Validate(c); err != nil {
				return err
			}
		}
		if err := member.Execute(c); err != nil {
			return err
		}
	}
	return nil
}

// Amend is an [Undoer] or a [Group] that joins the latest step of the [History], so that a drag over many ticks is undone
// at once. Right after an undo, or with no step to join, it makes a new one.
type Amend struct{ Command }
