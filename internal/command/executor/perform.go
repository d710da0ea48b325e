package executor

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/internal/command/journal"
	"github.com/trellis/trellis/internal/engine"
)

// execution is one command, from its first execution until the history drops it.
type execution struct {
	packed  Packed
	command command.Command // as the latest Execute left it
	entry   *journal.Entry
}

func (e *execution) context() *command.Context { return (*command.Context)(e.entry) }

// perform carries out an order. ran is false if the world is sure to be as it was.
func (r *Runner) perform(o Order) (ran bool, err error) {
	switch o.Type {
	case typeJoin, typeDrop, typeLeave:
		err = r.session.change(o)
		return err == nil, err
	case typeName:
		err = r.session.rename(o)
		return err == nil, err
	case typeUndo:
		r.world.Cross() // An entry of the journal does not go back.
		return r.history.undo()
	case typeRedo:
		r.world.Cross()
		return r.history.redo()
	case typeClear:
		r.history.clear()
		return !r.world.Online(), nil
	}
	step, amend, err := r.unpackStep(o)
	if err != nil || len(step) == 0 {
		return false, err
	}
	ran, err = r.executeStep(step)
	if err == nil {
		if _, ok := step[0].command.(command.Undoer); ok {
			r.history.add(step, amend)
		}
	}
	return ran, err
}

func (r *Runner) unpackStep(o Order) (step []execution, amend bool, err error) {
	if o.Type != typeGroup {
		c, err := r.registry.unpack(o.Packed)
		return []execution{{o.Packed, c, journal.NewEntry(r.world, int(o.Sender))}}, false, err
	}
	group, members, err := r.registry.unpackGroup(o.Packed)
	for i, c := range members {
		step = append(step, execution{group.Commands[i], c, journal.NewEntry(r.world, int(o.Sender))})
	}
	return step, group.Amend, err
}

// executeStep executes all of a step, or takes back what it has executed.
func (r *Runner) executeStep(step []execution) (ran bool, err error) {
	for i := range step {
		err = r.validate(&step[i])
		if err == nil {
			ran, err = true, r.execute(&step[i])
		}
		if err != nil {
			for j := range slices.Backward(step[:i]) {
				err = errors.Join(err, r.undo(&step[j]))
			}
			return ran, err
		}
	}
	return ran, nil
}

// redoStep is executeStep with each command as it was submitted.
func (r *Runner) redoStep(step []execution) (ran bool, err error) {
	for i := range step {
		step[i].command, err = r.registry.unpack(step[i].packed)
		if err != nil {
			return false, err
		}
	}
	return r.executeStep(step)
}

// undoStep undoes all of a step, or executes again what it has undone.
func (r *Runner) undoStep(step []execution) error {
	for i := range slices.Backward(step) {
		if err := r.undo(&step[i]); err != nil {
			_, again := r.redoStep(step[i+1:])
			return errors.Join(err, again)
		}
	}
	return nil
}

func (r *Runner) validate(e *execution) (err error) {
	if v, ok := e.command.(command.Validator); ok {
		defer r.contain(e, "Validate", &err)
		r.world.ReadOnly(func() { err = v.Validate(e.context()) })
	}
	return err
}

func (r *Runner) execute(e *execution) (err error) {
	e.entry.Execute(func() {
		defer r.contain(e, "Execute", &err)
		err = e.command.Execute(e.context())
	})
	if err != nil {
		return errors.Join(err, e.entry.Revert())
	}
	return nil
}

func (r *Runner) undo(e *execution) (err error) {
	defer r.world.EndPass()
	defer r.contain(e, "Undo", &err)
	if err := e.entry.Revertible(); err != nil {
		return err
	}
	if err := e.command.(command.Undoer).Undo(e.context()); err != nil { // Only an Undoer enters a group or the history.
		return err
	}
	return e.entry.Revert()
}

// contain is deferred around a command's code, and turns a panic into its error. Alone, that is a failure of the game,
// as a system's is. Online it is only logged: a player must not be able to make the others' games end in failure,
// nor fill their logs with stacks.
func (r *Runner) contain(e *execution, method string, err *error) {
	cause := recover()
	if cause == nil {
		return
	}
	*err = fmt.Errorf("%s panicked: %v", method, cause)
	f := &engine.Failure{Path: fmt.Sprint("tick ", r.world.Tick()), Component: "the command " + e.packed.Type, Err: *err, Stack: string(debug.Stack())}
	switch where := e.packed.Type + "." + method; {
	case !r.world.Online():
		r.world.WhenConfirmed(func() { r.world.Report(f) })
	case r.panicked[where]:
		r.world.Log(OneLine(f.Error()))
	default:
		r.panicked[where] = true
		r.world.Log(OneLine(f.Error()) + "\n" + f.Stack)
	}
}
