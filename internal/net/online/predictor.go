package online

import (
	"context"
	"errors"
	"slices"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/engine"
)

// A predicting client runs ahead of the ticks that the server has closed, by about a round trip.
//
// The idea: it guesses that a tick holds its own player's commands and no others, which means that the others hold their keys. Each command
// is sent with the number of the tick that it runs in here, so that it runs in the same one there. When a closed tick is as it was
// guessed, it is only confirmed. When it is not, the world goes back to the last confirmed tick, and all later ones run again.
//
// These hold:
//   - The world's history is confirmed up to the tick that the server numbers confirmed, and has one more tick for each guess.
//   - A hash, a replay and a saved game see the world only right after a closed tick has run on a confirmed one.

// Predictor is a [Client] that runs ahead.
type Predictor struct {
	client  *Client
	world   *engine.World
	history *engine.History
	lead    lead

	guesses []guess
	pending []earlyOrder // sent, and neither run nor refused by the server so far
	placed  uint64       // the number of the last of those that is in a guess
	isGuess bool         // the tick that is running

	// Recorder, if set, is given the closed ticks.
	Recorder interface {
		Before(events []input.Event) []input.Event
		After() error
	}
}

// guess is a tick that has run, and that the server has yet to close.
type guess struct {
	orders []executor.Order
	events []input.Event // for the recorder
}

// Predict has a client that has entered its game run ahead, as far as its options allow.
func Predict(c *Client) *Predictor {
	p := &Predictor{client: c, world: c.runner.World(), lead: newLead(c.link.options)}
	p.begin()
	return p
}

func (p *Predictor) begin() {
	p.client.runner.SetRoute(p)
	p.history, p.guesses, p.placed = p.world.Remember(true), nil, 0
}

// head returns the server's number of the tick that is running or ran last.
func (p *Predictor) head() uint64 { return p.client.confirmed + uint64(len(p.guesses)) }

// Send sends a command for the next tick, or on a slow line for a later one.
func (p *Predictor) Send(packed executor.Packed) error {
	tick := p.head() + 1 + p.lead.delay
	if len(p.pending) > 0 {
		tick = max(tick, p.pending[len(p.pending)-1].tick)
	}
	seq, err := p.client.link.send(packed, tick)
	if err == nil {
		p.pending = append(p.pending, earlyOrder{executor.Order{Packed: packed, Sender: p.client.player, Seq: seq}, tick})
	}
	return err
}

// Receive returns the orders of a closed tick.
func (p *Predictor) Receive() []executor.Order { return p.client.tick.Tick.Commands }

// Run is the pass that runs the commands of a tick that runs for the first time.
func (p *Predictor) Run() {
	if p.isGuess {
		p.client.runner.RunUnobserved(p.guesses[len(p.guesses)-1].orders)
	} else {
		p.client.runner.Run()
	}
}

// place returns the pending commands that are due by a tick, and are in no earlier guess.
func (p *Predictor) place(tick uint64) (orders []executor.Order) {
	for _, o := range p.pending {
		if o.Seq > p.placed && o.tick <= tick {
			orders, p.placed = append(orders, o.Order), o.Seq
		}
	}
	return orders
}

func (p *Predictor) forget(seq uint64) {
	p.pending = slices.DeleteFunc(p.pending, func(o earlyOrder) bool { return o.Seq <= seq })
}

// takeClosed takes the next closed tick, which settles some of the pending commands.
func (p *Predictor) takeClosed() update {
	c := p.client
	c.Before(nil)
	for _, r := range c.tick.refused {
		p.forget(r.seq)
	}
	for _, o := range c.tick.Tick.Commands {
		if o.Sender == c.player {
			p.forget(o.Seq)
		}
	}
	return c.tick
}

// Due corrects the ticks that have run, and returns how many more to run now. With wait it blocks until that is one.
func (p *Predictor) Due(ctx context.Context, clock int, wait bool) (int, error) {
	c := p.client
	for {
		c.collect()
		if err := p.follow(); err != nil {
			return 0, err
		}
		_, wanted := c.link.measured()
		due := p.lead.due(clock, wait, len(p.guesses), c.closedTicks(), wanted)
		if due > 0 || !wait || !c.await(ctx) {
			return due, nil
		}
	}
}

// Speed returns the factor by which the clock must run for the client to keep its lead.
func (p *Predictor) Speed() float64 { return p.lead.speed() }

// follow acts on all that the server has said, up to the first tick that has not run yet.
func (p *Predictor) follow() error {
	c := p.client
	if p.world.History() != p.history { // Something has replaced the world.
		p.begin()
		c.resync()
	}
	for {
		if err := p.correct(); err != nil || len(c.waiting) == 0 || c.Ready() {
			return err
		}
		u := c.take()
		if u.Welcome == nil && u.broken == nil {
			p.Retreat()
		}
		if err := c.apply(u); err != nil {
			return err
		}
		switch {
		case u.Start != nil:
			p.begin()
			for i := range p.pending { // A room may have gone back in time.
				p.pending[i].tick = min(p.pending[i].tick, c.confirmed+p.lead.limit+p.lead.maxDelay+1)
			}
		case u.Welcome != nil && u.Welcome.Resumed:
			p.forget(u.Welcome.Received)
		case u.Welcome != nil:
			p.pending, p.placed = nil, 0
		}
	}
}

// correct confirms the guesses that the server has closed. If any of those must run again, so do all after it.
func (p *Predictor) correct() (err error) {
	c, ranAgain, wrong := p.client, 0, false
	var refusals []refused
	for len(p.guesses) > 0 && c.Ready() {
		g := p.guesses[0]
		p.guesses = p.guesses[1:]
		u := p.takeClosed()
		refusals = append(refusals, u.refused...)
		wrong = wrong || !slices.EqualFunc(g.orders, u.Tick.Commands, func(a, b executor.Order) bool { return a.Sender == b.Sender && a.Seq == b.Seq })
		if ranAgain == 0 && !wrong && u.Tick.Hash == "" && !c.runner.Observed() && !p.history.HasSaves() {
			p.history.Confirm(p.history.Confirmed() + 1)
			continue
		}
		if ranAgain == 0 {
			p.history.Back(p.history.Confirmed())
		}
		ranAgain++
		p.beginClosed(g.events)
		p.world.Step(c.runner.Run)
		err = errors.Join(err, p.endClosed())
	}
	if ranAgain > 0 {
		p.guessAgain()
	}
	if line := c.runner.Line(); wrong {
		line.Rollbacks, line.RanAgain = line.Rollbacks+1, ranAgain+len(p.guesses)
	}
	c.tellRefused(refusals)
	return err
}

func (p *Predictor) beginClosed(events []input.Event) {
	if p.Recorder != nil {
		p.Recorder.Before(events)
	}
}

func (p *Predictor) endClosed() error {
	err := p.client.After()
	if p.Recorder != nil {
		err = errors.Join(err, p.Recorder.After())
	}
	p.history.RunSaves()
	p.history.Confirm(p.world.Tick())
	return err
}

func (p *Predictor) guessAgain() {
	p.placed = 0
	for i := range p.guesses {
		g := &p.guesses[i]
		g.orders = p.place(p.client.confirmed + uint64(i) + 1)
		p.world.Step(func() { p.client.runner.RunUnobserved(g.orders) })
	}
	p.history.CatchUp()
}

// Retreat takes the world back to the last confirmed tick, for good.
func (p *Predictor) Retreat() {
	if p.world.History() == p.history {
		p.history.Back(p.history.Confirmed())
		p.history.RunSaves()
		p.guesses, p.placed = nil, 0
		p.history.CatchUp()
	}
}

// Before begins a tick that runs for the first time. That is a guess, unless the client has fallen behind the server.
func (p *Predictor) Before(events []input.Event) []input.Event {
	p.isGuess = len(p.guesses) > 0 || !p.client.Ready()
	if !p.isGuess {
		p.takeClosed()
		p.beginClosed(events)
		return events
	}
	g := guess{orders: p.place(p.head() + 1)}
	if p.Recorder != nil {
		g.events = slices.Clone(events)
	}
	p.guesses = append(p.guesses, g)
	return events
}

// After ends it.
func (p *Predictor) After() error {
	if p.isGuess || p.world.History() != p.history {
		return nil
	}
	err := p.endClosed()
	p.client.tellRefused(p.client.tick.refused)
	return err
}

// Close leaves the game.
func (p *Predictor) Close() error { return p.client.Close() }
