package replay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/snapshot"
)

// A world is hashed after every tick while it is small, and then one tick later for each entitiesPerTick entities.
const (
	entitiesPerTick = 1000
	longestPeriod   = 60
)

// Recorder writes a replay as a game runs. It is a driver of the host's loop, and must come after the others.
type Recorder struct {
	to       io.WriteCloser
	runner   *executor.Runner
	journal  *snapshot.Journal
	record   Record // of the tick that is running
	hashAt   uint64
	hashed   bool // whether the latest line has a hash
	restores int
	err      error

	unobserve func()
}

// NewRecorder writes the header and the state of a game that is loaded and has yet to tick. It closes to in the end.
// The journal has recorded since before the game loaded.
func NewRecorder(to io.WriteCloser, h Header, runner *executor.Runner, journal *snapshot.Journal) (*Recorder, error) {
	r := &Recorder{to: to, runner: runner, journal: journal}
	r.write(h.Of(runner.World()))
	if runner.Restores() > 0 {
		r.noteRestore()
	} else {
		r.write(Record{Between: true, Slots: journal.Take(), Hash: runner.World().Hash()})
	}
	r.hashed = true
	r.unobserve = runner.Observe(func(o executor.Outcome) {
		if !o.Simulated {
			o.Seq = 0
			r.record.Commands = append(r.record.Commands, o.Order)
		}
	})
	return r, r.err
}

// write hands one whole line to the system, which keeps it whatever becomes of the process.
func (r *Recorder) write(line any) {
	if r.err == nil {
		e := json.NewEncoder(r.to)
		e.SetEscapeHTML(false)
		if err := e.Encode(line); err != nil {
			r.err = fmt.Errorf("cannot record: %w", err)
		}
	}
}

// noteRestore writes a snapshot if the world has been replaced, since what replaced it may not be there for the replay.
func (r *Recorder) noteRestore() {
	if r.restores == r.runner.Restores() {
		return
	}
	r.restores, r.hashAt = r.runner.Restores(), 0
	w := r.runner.World()
	checkpoint, err := r.runner.Checkpoint()
	if err != nil {
		r.err = errors.Join(r.err, fmt.Errorf("cannot record: %w", err))
	}
	r.record.Tick = w.Tick()
	r.write(Record{Tick: w.Tick(), Between: true, Restore: &checkpoint, Player: r.runner.Player(), Slots: r.journal.Take(), Hash: w.Hash()})
}

// Due leaves the pace as it is.
func (r *Recorder) Due(_ context.Context, clock int, _ bool) (int, error) { return clock, nil }

// Before notes the tick's events.
func (r *Recorder) Before(events []input.Event) []input.Event {
	r.noteRestore()
	if changes := r.journal.Take(); len(changes) > 0 {
		r.write(Record{Tick: r.record.Tick, Between: true, Slots: changes})
	}
	r.record = Record{Tick: r.record.Tick + 1, Events: append(r.record.Events[:0], events...), Commands: r.record.Commands[:0]}
	return events
}

// After writes the tick.
func (r *Recorder) After() error {
	r.hashed = r.record.Tick >= r.hashAt && r.restores == r.runner.Restores()
	if w := r.runner.World(); r.hashed {
		var entities uint64
		for range w.Root().Subtree() {
			entities++
		}
		r.record.Hash, r.hashAt = w.Hash(), r.record.Tick+min(1+entities/entitiesPerTick, longestPeriod)
	}
	r.record.Slots = r.journal.Take()
	r.write(r.record)
	r.noteRestore()
	return r.err
}

// Close makes sure that the replay ends with a hash. Call it before the world is closed.
func (r *Recorder) Close() error {
	r.unobserve()
	told := r.err != nil
	if !r.hashed {
		r.write(Record{Tick: r.record.Tick, Between: true, Hash: r.runner.World().Hash()})
	}
	if err := r.to.Close(); err != nil || told {
		return err
	}
	return r.err
}
