package host

import (
	"errors"
	"fmt"
	"slices"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
)

// rollbackCheck runs the latest ticks again after each one, and compares. It does not go back past what would not come again,
// such as a click that a menu has taken, a load or an edit. It begins anew there.
type rollbackCheck struct {
	history  *engine.History
	ticks    []checkedTick // from the confirmed one, of which only the outcome counts
	orders   []executor.Order
	revision int // of the project's files

	checked, skipped int
}

// checkedTick is a tick as it ran the first time.
type checkedTick struct {
	orders []executor.Order
	events []input.Event
	hash   string
	print  *engine.Fingerprint
}

func (s *Session) checksRollback() bool {
	return hasCommandLine && engine.HasRollback && s.RollbackCheck > 0
}

func (c *rollbackCheck) begin(s *Session) {
	if c.history == nil {
		s.Executor.Observe(func(o executor.Outcome) {
			if !o.Simulated {
				c.orders = append(c.orders, o.Order)
			}
		})
	}
	c.history, c.revision = s.World.Remember(false), scene.Of(s.World).Revision
	c.ticks = []checkedTick{{hash: s.World.Hash(), print: s.World.Fingerprint()}}
}

// isBroken reports whether the world can no longer be taken back.
func (c *rollbackCheck) isBroken(w *engine.World) bool {
	return c.history == nil || w.History() != c.history || c.history.Crossed() || c.revision != scene.Of(w).Revision
}

// step runs the session's next tick, and checks it.
func (c *rollbackCheck) step(s *Session) error {
	w := s.World
	if c.isBroken(w) || w.Hash() != c.ticks[len(c.ticks)-1].hash {
		c.begin(s)
	}
	var events []input.Event
	if !w.Online() { // Online they reach only local systems.
		events = slices.Clone(s.events)
	}
	c.orders = nil
	w.Step(s.passes...)
	if c.isBroken(w) {
		c.skipped++
		c.begin(s)
		return nil
	}
	c.checked++
	c.ticks = append(c.ticks, checkedTick{c.orders, events, w.Hash(), w.Fingerprint()})
	c.ticks = slices.Delete(c.ticks, 0, max(len(c.ticks)-1-s.RollbackCheck, 0))
	last := w.Tick()
	first := last - uint64(len(c.ticks)-1)
	c.history.Confirm(first)
	c.history.Back(first)
	defer c.history.CatchUp()
	for i, t := range c.ticks {
		if i > 0 {
			passes := []func(){func() { s.Executor.RunUnobserved(t.orders) }}
			for _, e := range t.events {
				passes = append(passes, func() { s.Stage.Dispatch(e) })
			}
			w.Step(passes...)
		}
		if w.Hash() != t.hash {
			return fmt.Errorf("--rollback-check: tick %d differs when it runs again: %s\n"+
				"Look for state in a package's variable, a closure, a service or behind a pointer, and for a local system that this one reads or "+
				"is written by. The game went back from tick %d to %d", w.Tick(), t.print.Difference(w.Fingerprint()), last, first)
		}
	}
	return nil
}

func (c *rollbackCheck) report(s *Session) {
	switch {
	case c.skipped > 0 && c.checked == 0:
		s.fail(errors.New("--rollback-check: no tick ran again, since a menu, a local system, an undo or a saved game had a part in each; " +
			"let local systems change the shared side by commands"))
	case c.skipped > 0:
		s.Logf("--rollback-check: %d of %d ticks did not run again, since a menu, a local system, an undo or a saved game had a part in them",
			c.skipped, c.skipped+c.checked)
	}
}
