package online

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/command/executor"
)

const (
	hashesPerSecond = 2
	maxBehind       = time.Second // a server that has stalled for longer does not make the rest up
)

var errOver = errors.New("the game is over")

// Server runs the ticks that every client repeats.
type Server struct {
	acceptor  *acceptor
	accepting chan struct{} // closed when the acceptor takes no more
	runner    *executor.Runner
	limits    netplay.Limits
	rate      int
	unobserve func()

	room      Room // the zero Room on a server with none
	seatings  int
	suspended bool

	seats    []*seat // indexed by player less 1; nil for a free one
	named    map[command.Player]bool
	orders   []executor.Order // for the next tick
	tick     tick             // the one that is running or ran last
	due      time.Time        // when the next is
	restores int
	loadedAt uint64 // the latest tick in which the game loaded a saved one

	backlog        [][]byte // the latest ticks as they were sent, for those who come back
	backlogSize    int
	start          *parcel // the latest, while newcomers may share it
	startKeptUntil uint64  // the tick after which it is let go, once it is packed
}

// Serve starts to listen. The runner has gone online as command.Game before its scene loaded, and
// outside is what it has handed over. If it has gone online as player 1, that one plays on the server.
func Serve(address string, runner *executor.Runner, outside executor.Outside, o Options) (*Server, error) {
	listener, err := o.Transport.Listen(address)
	if err != nil {
		return nil, err
	}
	return ServeOn(listener, runner, outside, o), nil
}

// ServeOn is Serve for a caller that is listening already.
func ServeOn(listener netplay.Listener, runner *executor.Runner, outside executor.Outside, o Options) *Server {
	s := newServer(runner, o)
	s.acceptor.listener, s.accepting = listener, make(chan struct{})
	s.tick.Number = runner.World().Tick()
	if p := runner.Player(); p != command.Game {
		s.seats = []*seat{{player: p, own: true}}
		s.name(p, o.Name)
		if len(runner.Players()) == 0 { // No tick has run.
			s.orders = append(s.orders, executor.Join(p))
		}
	}
	s.Restored(outside)
	runner.SetRoute(s)
	go func() {
		defer close(s.accepting)
		s.acceptor.accept()
	}()
	return s
}

func newServer(runner *executor.Runner, o Options) *Server {
	o = o.WithDefaults()
	s := &Server{
		acceptor: &acceptor{options: o}, runner: runner, limits: o.Limits, rate: o.TickRate, restores: runner.Restores(), named: map[command.Player]bool{},
	}
	s.unobserve = runner.Observe(s.observe)
	return s
}

// URL returns what clients join.
func (s *Server) URL() string { return s.acceptor.listener.URL() }

func (s *Server) logf(format string, args ...any) {
	s.runner.World().Log(executor.OneLine(fmt.Sprintf(format, args...)))
}

// Send takes a command from one of the server's own local systems, as the game's or its own player's.
func (s *Server) Send(p executor.Packed) error {
	s.orders = append(s.orders, executor.Order{Packed: p, Sender: s.runner.Player()})
	return nil
}

// Receive returns all that has arrived since the last tick, in that order.
func (s *Server) Receive() []executor.Order {
	for _, st := range s.seats {
		if st != nil {
			s.takeEarly(st, s.tick.Number)
		}
	}
	s.acceptor.full.Store(s.tick.Number)
	inbox := s.acceptor.take()
	s.checkParcels() // A client that has been told of a failed one may have said goodbye since.
	for _, m := range inbox {
		if i := slices.IndexFunc(s.seats, func(st *seat) bool { return st != nil && st.peer == m.peer }); i >= 0 {
			s.handle(s.seats[i], m)
		}
	}
	for _, st := range s.seats {
		if st != nil && st.peer == nil && !st.saved && !st.own && time.Now().After(st.keptUntil) {
			s.free(st, "did not come back")
		} else if st != nil && st.dropAt == s.tick.Number {
			st.dropAt, s.orders = 0, append(s.orders, executor.Drop(st.player))
		}
	}
	orders := s.orders
	s.orders = nil
	return orders
}

// observe adds a command that has run to the tick, and tells the sender of one that was refused. A command that ran and
// failed needs no message: the sender runs it too, and sees it fail.
func (s *Server) observe(o executor.Outcome) {
	switch {
	case o.Simulated:
	case o.Ran:
		s.tick.Commands = append(s.tick.Commands, o.Order)
	case o.Err != nil && o.Sender != command.Game && o.Sender != s.runner.Player() && s.seats[o.Sender-1] != nil:
		s.refuse(s.seats[o.Sender-1], refusal{o.Seq, fmt.Sprintf("%.*s", maxReason, o.Err)})
	}
}

// Due waits for the next tick: a server keeps to real time. One with a window follows that one's clock.
func (s *Server) Due(ctx context.Context, clock int, wait bool) (int, error) {
	if !wait {
		return clock, nil
	}
	if now := time.Now(); now.Sub(s.due) > maxBehind {
		s.due = now
	}
	if !sleep(ctx, time.Until(s.due)) {
		return 0, nil
	}
	s.due = s.due.Add(time.Second / time.Duration(s.rate))
	return 1, nil
}

// Before begins a tick.
func (s *Server) Before(events []input.Event) []input.Event {
	s.tick = tick{Number: s.tick.Number + 1, Commands: s.tick.Commands[:0]}
	return events
}

// After ends the tick and sends it to everyone. Then it admits new clients, and resynchronises those that have drifted.
func (s *Server) After() error {
	restored := s.restores != s.runner.Restores()
	hasClients := slices.ContainsFunc(s.seats, func(st *seat) bool { return st != nil && !st.saved && !st.own })
	if hasClients && !restored && s.tick.Number%uint64(max(s.rate/hashesPerSecond, 1)) == 0 {
		s.tick.Hash = s.runner.World().Hash()
	}
	message := encode(serverMessage{Tick: &s.tick})
	s.addToBacklog(message)
	if restored { // The game has loaded a saved one, which only the server has.
		s.restores, s.backlog, s.backlogSize, s.start = s.runner.Restores(), nil, 0, nil
		s.loadedAt = s.tick.Number
	}
	s.checkParcels()
	for _, st := range s.seats {
		if st == nil || st.peer == nil {
			continue
		}
		s.post(st, message)
		if restored || st.drifted && st.start == nil && s.tick.Number >= st.nextStart {
			s.sendStart(st)
		}
	}
	for _, a := range s.acceptor.takeArrivals() {
		s.admit(a)
	}
	return nil
}

// addToBacklog keeps a tick for clients that reconnect. The backlog holds as many ticks as a client can miss and still
// keep its seat, but no more than fill half of a send queue.
func (s *Server) addToBacklog(message []byte) {
	s.backlog, s.backlogSize = append(s.backlog, message), s.backlogSize+len(message)
	most := int((s.limits.Grace + s.limits.Silence).Seconds() * float64(s.rate))
	for len(s.backlog) > most || s.backlogSize > s.limits.SendQueue/2 {
		s.backlogSize -= len(s.backlog[0])
		s.backlog[0], s.backlog = nil, s.backlog[1:]
	}
}

// Close tells every client that the game is over, and with what hash. Call it before the world is closed.
func (s *Server) Close() error { return s.Stop()() }

// Stop is the quick half of Close. It returns the half that waits for the clients to hang up, which may run on another goroutine.
func (s *Server) Stop() (wait func() error) {
	s.unobserve()
	nothing := func() error { return nil }
	if s.suspended {
		return nothing
	}
	message := encode(serverMessage{Farewell: &farewell{Reason: errOver.Error(), Hash: s.runner.World().Hash()}})
	for _, st := range s.seats {
		if st != nil && st.peer != nil {
			st.peer.sendLast(message, errOver)
		}
	}
	if s.acceptor.listener == nil {
		return nothing
	}
	return s.acceptor.close(s.accepting)
}

// Dismiss has every player but the server's own leave in the next tick, and lets no other in.
func (s *Server) Dismiss() {
	s.limits.Clients = 0
	for _, st := range s.seats {
		if st != nil && !st.own {
			if st.peer != nil {
				reject(st.peer, causedError{errors.New("the host has ended the game"), netplay.Ended})
			}
			s.free(st, "was sent away")
		}
	}
}
