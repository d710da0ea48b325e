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

// deed is one command, from its first execution until the history drops it.
type deed struct {
	packed  Packed
	command command.Command // as the latest Execute left it
	entry   *journal.Entry
}

func (d *deed) context() *command.Context { return (*command.Context)(d.entry) }

// perform carries out an order. ran is false if the world is sure to be as it was.
func (r *Runner) perform(o Order) (ran bool, err error) {
	switch o.Type {
	case typeJoin, typeDrop, typeLeave:
		err = r.session.change(o)
		return err == nil, err
	case typeUndo:
		return r.history.undo()
	case typeRedo:
		return r.history.redo()
	case typeClear:
		r.history.clear()
		return !r.world.Online(), nil
	}
	step, amend, err := r.stepOf(o)
	if err != nil || len(step) == 0 {
		return false, err
	}
	if ran, err = r.do(step); err == nil {
		if _, ok := step[0].command.(command.Undoer); ok {
			r.history.add(step, amend)
		}
	}
	return ran, err
}

func (r *Runner) stepOf(o Order) (step []deed, amend bool, err error) {
	if o.Type != typeGroup {
		c, err := r.registry.unpack(o.Packed)
		return []deed{{o.Packed, c, journal.NewEntry(r.world, int(o.Sender))}}, false, err
	}
	group, members, err := r.registry.unpackGroup(o.Packed)
	for i, c := range members {
		step = append(step, deed{group.Commands[i], c, journal.NewEntry(r.world, int(o.Sender))})
	}
	return step, group.Amend, err
}

// do executes all of a step, or takes back what it has executed.
func (r *Runner) do(step []deed) (ran bool, err error) {
	for i := range step {
		if err = r.validate(&step[i]); err == nil {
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

// redo is do with each command as it was submitted.
func (r *Runner) redo(step []deed) (ran bool, err error) {
	for i := range step {
		if step[i].command, err = r.registry.unpack(step[i].packed); err != nil {
			return false, err
		}
	}
	return r.do(step)
}

// takeBack undoes all of a step, or executes again what it has undone.
func (r *Runner) takeBack(step []deed) error {
	for i := range slices.Backward(step) {
		if err := r.undo(&step[i]); err != nil {
			_, again := r.redo(step[i+1:])
			return errors.Join(err, again)
		}
	}
	return nil
}

func (r *Runner) validate(d *deed) (err error) {
	if v, ok := d.command.(command.Validator); ok {
		defer r.contain(d, "Validate", &err)
		r.world.ReadOnly(func() { err = v.Validate(d.context()) })
	}
	return err
}

func (r *Runner) execute(d *deed) (err error) {
	d.entry.Execute(func() {
		defer r.contain(d, "Execute", &err)
		err = d.command.Execute(d.context())
	})
	if err != nil {
		return errors.Join(err, d.entry.Revert())
	}
	return nil
}

func (r *Runner) undo(d *deed) (err error) {
	defer r.world.EndPass()
	defer r.contain(d, "Undo", &err)
	if err := d.entry.Revertible(); err != nil {
		return err
	}
	if err := d.command.(command.Undoer).Undo(d.context()); err != nil { // Only these enter groups and the history.
		return err
	}
	return d.entry.Revert()
}

// contain is deferred around a command's code, and turns a panic into its error. Alone, that is a failure of the game,
// as a system's is. Online it is only logged: a player must not be able to make the others' games end in failure,
// nor fill their logs with stacks.
func (r *Runner) contain(d *deed, method string, err *error) {
	cause := recover()
	if cause == nil {
		return
	}
	*err = fmt.Errorf("%s panicked: %v", method, cause)
	f := &engine.Failure{Path: fmt.Sprint("tick ", r.world.Tick()), Component: "the command " + d.packed.Type, Err: *err, Stack: string(debug.Stack())}
	switch where := d.packed.Type + "." + method; {
	case !r.world.Online():
		r.world.Report(f)
	case r.panicked[where]:
		r.world.Log(OneLine(f.Error()))
	default:
		r.panicked[where] = true
		r.world.Log(OneLine(f.Error()) + "\n" + f.Stack)
	}
}
