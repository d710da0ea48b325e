// Package executor runs a world's commands. A [Runner] is the command.Executor of every game; what differs between
// playing alone, from a replay, as a server and as a client is its [Route], and logging and recording are observers.
package executor

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/command/journal"
	"github.com/trellis/trellis/internal/engine"
)

// Order is a command that comes from outside the simulation, with who sent it.
type Order struct {
	Packed
	Sender command.Player `json:"from,omitempty"`
	Seq    uint64         `json:"seq,omitempty"` // numbers a client's commands, from 1
}

// Outcome is what became of a command.
type Outcome struct {
	Order
	Simulated bool  // the simulation submitted it, so it must be neither sent nor recorded
	Ran       bool  // it may have changed something, so every machine must run it, even if it then failed
	Err       error // why it was refused, or failed
}

// Route is the way that commands from outside the simulation take.
type Route interface {
	// Send takes a command that this machine's player has submitted. An error refuses it.
	Send(p Packed) error
	// Receive returns the orders for the tick that is beginning.
	Receive() []Order
}

// Runner is one world's executor. It belongs to the world's goroutine.
type Runner struct {
	journal.Seal
	world    *engine.World
	registry *Registry
	route    Route
	queue    queue // the route until another is set
	player   command.Player

	simulated []Packed // for the next tick
	executing bool
	restores  int
	panicked  map[string]bool // online: the methods whose stack has been logged

	history   history
	session   session
	observers []*func(Outcome)
	refused   actions.Action[refusal]
}

type refusal struct {
	command.Refusal
	simulated bool
}

// New returns the executor of a game played alone, and gives the world its services: command.Executor, command.History
// and netplay.Session. Call it before the world has systems, and pass [Runner.Run] to each Step as the first pass.
func New(w *engine.World, registry *Registry) *Runner {
	r := &Runner{world: w, registry: registry, player: 1, panicked: map[string]bool{}}
	r.queue.runner = r
	r.route = &r.queue
	r.history = history{runner: r, limit: DefaultUndoSteps}
	r.session.runner = r
	w.AddUnhashedKeeper(outsideKeeper, outside{r}) // first, so that it does not take back what the other's handlers submit
	w.AddKeeper(engine.CommandKeeper, r)
	w.AddService(command.Executor(r))
	w.AddService(&r.history)
	w.AddService(&r.session)
	return r
}

// World returns the world whose commands r runs.
func (r *Runner) World() *engine.World { return r.world }

// Registry returns the commands that r knows.
func (r *Runner) Registry() *Registry { return r.registry }

// SetRoute changes the way that commands from outside take.
func (r *Runner) SetRoute(route Route) { r.route = route }

// Observe has f told of each command, when it has run or been refused, until stop is called.
func (r *Runner) Observe(f func(Outcome)) (stop func()) {
	r.observers = append(r.observers, &f)
	return func() {
		r.observers = slices.DeleteFunc(r.observers, func(other *func(Outcome)) bool { return other == &f })
	}
}

// Log writes each command to the world's log from now on.
func (r *Runner) Log() {
	r.Observe(func(o Outcome) {
		line := fmt.Sprintf("tick %d: player %d: %s", r.world.Tick(), o.Sender, o.Packed)
		if o.Sender == command.Game {
			line = fmt.Sprintf("tick %d: game: %s", r.world.Tick(), o.Packed)
		}
		if o.Err != nil {
			line += fmt.Sprintf(": refused: %v", o.Err)
		}
		r.world.Log(OneLine(line))
	})
}

// Player implements command.Executor.
func (r *Runner) Player() command.Player { return r.player }

// Submit implements command.Executor.
func (r *Runner) Submit(c command.Command) {
	r.world.CheckThawed("Submit")
	p, err := r.registry.Pack(c)
	if err != nil {
		r.refused.Execute(refusal{command.Refusal{Command: c, Reason: err.Error()}, r.fromSimulation()})
		return
	}
	r.submit(p)
}

func (r *Runner) submit(p Packed) {
	r.world.CheckThawed("Submit")
	switch {
	case r.world.Caller() == engine.ByRestore:
	case r.fromSimulation():
		r.simulated = append(r.simulated, p)
	default:
		if err := r.route.Send(p); err != nil {
			r.Refuse(p, err.Error())
		}
	}
}

// fromSimulation reports whether the code that is being run is run by every machine.
func (r *Runner) fromSimulation() bool {
	caller := r.world.Caller()
	return caller == engine.ByShared || caller == engine.ByRestore || caller == engine.ByHost && r.executing
}

// OnRefused implements command.Executor.
func (r *Runner) OnRefused(owner ect.AnySystem, handler func(command.Refusal)) actions.Subscription {
	if handler == nil {
		panic("trellis: OnRefused was given a nil handler")
	}
	return r.refused.Subscribe(owner, func(why refusal) {
		if owner == nil || owner.Entity().Local() != why.simulated {
			handler(why.Refusal)
		}
	})
}

// Refuse tells this machine's player that a command was refused elsewhere.
func (r *Runner) Refuse(p Packed, reason string) {
	r.refused.Execute(refusal{Refusal: command.Refusal{Command: r.registry.asSubmitted(p), Reason: reason}})
}

// Run is the pass that runs a tick's commands: the simulation's, and then those from outside.
func (r *Runner) Run() { r.runTick(r.route.Receive, true) }

// RunUnobserved is Run with given orders, for a tick that is a guess or has run before. No observer hears of it.
func (r *Runner) RunUnobserved(orders []Order) { r.runTick(func() []Order { return orders }, false) }

// Observed reports whether anything wants to hear of each command.
func (r *Runner) Observed() bool { return len(r.observers) > 0 }

func (r *Runner) runTick(receive func() []Order, observed bool) {
	simulated := r.simulated
	r.simulated = nil
	orders := receive()
	r.session.begin()
	for _, p := range simulated {
		r.run(Outcome{Order: Order{Packed: p}, Simulated: true}, observed)
	}
	for _, o := range orders {
		r.run(Outcome{Order: o}, observed)
	}
}

// SaveTick lets the world go back.
func (r *Runner) SaveTick() (restore func()) {
	simulated, players, names := slices.Clip(r.simulated), r.session.players, r.session.names
	done, undone := slices.Clone(r.history.done), slices.Clone(r.history.undone)
	return func() {
		r.simulated, r.session.players, r.session.names = simulated, players, names
		r.history.done, r.history.undone = slices.Clone(done), slices.Clone(undone)
	}
}

func (r *Runner) run(o Outcome, observed bool) {
	r.world.EndPass()
	r.executing = true
	o.Ran, o.Err = r.perform(o.Order)
	r.executing = false
	r.history.publish()
	for i := 0; observed && i < len(r.observers); i++ {
		(*r.observers[i])(o)
	}
	if o.Err == nil || !o.Simulated && o.Sender != r.player {
		return
	}
	why := refusal{command.Refusal{Command: r.registry.asSubmitted(o.Packed), Reason: o.Err.Error()}, o.Simulated}
	if o.Simulated {
		r.refused.Execute(why)
	} else {
		r.world.WhenConfirmed(func() { r.refused.Execute(why) })
	}
}

// Keep returns the commands that the simulation has submitted for the next tick, which are part of the world's state.
func (r *Runner) Keep() []byte {
	if len(r.simulated) == 0 {
		return nil
	}
	kept, _ := json.Marshal(r.simulated) // Each came from Marshal or through Unmarshal.
	return kept
}

// Restore takes back what Keep returned, and empties the history, whose entities are gone.
func (r *Runner) Restore(kept []byte) error {
	r.simulated = nil
	r.restores++
	r.session.restored()
	r.ForgetSteps()
	if err := decode(kept, &r.simulated); err != nil {
		r.simulated = nil
		return fmt.Errorf("its waiting commands cannot be read: %w", err)
	}
	return nil
}

// Restores counts the times that the world has been restored.
func (r *Runner) Restores() int { return r.restores }
