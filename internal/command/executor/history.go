package executor

import (
	"errors"
	"slices"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/internal/command/journal"
)

// DefaultUndoSteps is how many steps a history holds unless it is told otherwise.
const DefaultUndoSteps = 100

// maxAmended is the size at which a step takes no more amendments, so that the history stays bounded.
const maxAmended = 10_000

var errOnline = errors.New("undo and redo work only in a game played alone")

// history is command.History.
type history struct {
	journal.Seal
	runner           *Runner
	limit            int
	done, undone     [][]execution // the latest last
	canUndo, canRedo actions.Value[bool]
}

// SetUndoSteps sets how many steps the history holds. Zero means the default, and less than that none.
func (r *Runner) SetUndoSteps(steps int) {
	if steps == 0 {
		steps = DefaultUndoSteps
	}
	r.history.limit = max(steps, 0)
}

// ForgetSteps empties the history at once. A change of level calls it: ids come from paths, so the steps would land on the new level.
func (r *Runner) ForgetSteps() {
	r.history.clear()
	r.history.publish()
}

func (h *history) Undo()  { h.runner.submit(Packed{Type: typeUndo}) }
func (h *history) Redo()  { h.runner.submit(Packed{Type: typeRedo}) }
func (h *history) Clear() { h.runner.submit(Packed{Type: typeClear}) }

func (h *history) CanUndo() actions.View[bool] { return h.canUndo.View() }
func (h *history) CanRedo() actions.View[bool] { return h.canRedo.View() }

func (h *history) publish() {
	if h.canUndo.Get() != (len(h.done) > 0) || h.canRedo.Get() != (len(h.undone) > 0) {
		h.runner.world.Cross() // These do not go back.
	}
	h.canUndo.Set(len(h.done) > 0)
	h.canRedo.Set(len(h.undone) > 0)
}

func (h *history) clear() { h.done, h.undone = nil, nil }

func (h *history) add(step []execution, amend bool) {
	last := len(h.done) - 1
	switch {
	case h.runner.world.Online(): // A snapshot holds no history, so a late joiner would have none; all machines must agree.
	case amend && last >= 0 && len(h.undone) == 0 && len(h.done[last]) < maxAmended:
		h.done[last] = append(h.done[last], step...)
	default:
		h.done = append(h.done, step)
		h.done, h.undone = slices.Delete(h.done, 0, max(len(h.done)-h.limit, 0)), nil
	}
}

func (h *history) undo() (ran bool, err error) {
	switch {
	case h.runner.world.Online():
		return false, errOnline
	case len(h.done) == 0:
		return false, errors.New("there is nothing to undo")
	}
	err = h.runner.undoStep(h.done[len(h.done)-1])
	if err == nil {
		moveLast(&h.done, &h.undone)
	}
	return true, err
}

func (h *history) redo() (ran bool, err error) {
	switch {
	case h.runner.world.Online():
		return false, errOnline
	case len(h.undone) == 0:
		return false, errors.New("there is nothing to redo")
	}
	ran, err = h.runner.redoStep(h.undone[len(h.undone)-1])
	if err == nil {
		moveLast(&h.undone, &h.done)
	}
	return ran, err
}

func moveLast(from, to *[][]execution) {
	last := len(*from) - 1
	*to = append(*to, (*from)[last])
	*from = slices.Delete(*from, last, last+1)
}
