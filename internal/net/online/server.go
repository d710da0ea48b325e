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

	seats    []*seat          // indexed by player less 1; nil for a free one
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
// outside is what it has handed over.
func Serve(address string, runner *executor.Runner, outside executor.Outside, o Options) (*Server, error) {
	o.Limits = withDefaults(o.Limits)
	listener, err := o.Transport.Listen(address)
	if err != nil {
		return nil, err
	}
	s := &Server{
		acceptor: &acceptor{options: o, listener: listener}, accepting: make(chan struct{}),
		runner: runner, limits: o.Limits, rate: o.TickRate, restores: runner.Restores(),
	}
	s.tick.Number = runner.World().Tick()
	s.Restored(outside)
	runner.SetRoute(s)
	runner.Observe(s.observe)
	go func() {
		defer close(s.accepting)
		s.acceptor.accept()
	}()
	return s, nil
}

// URL returns what clients join.
func (s *Server) URL() string { return s.acceptor.listener.URL() }

func (s *Server) logf(format string, args ...any) {
	s.runner.World().Log(executor.OneLine(fmt.Sprintf(format, args...)))
}

// Send takes a command from one of the server's own local systems, as the game's.
func (s *Server) Send(p executor.Packed) error {
	s.orders = append(s.orders, executor.Order{Packed: p})
	return nil
}

// Receive returns all that has arrived since the last tick, in that order.
func (s *Server) Receive() []executor.Order {
	for _, m := range s.acceptor.take() {
		if i := slices.IndexFunc(s.seats, func(st *seat) bool { return st != nil && st.peer == m.peer }); i >= 0 {
			s.handle(s.seats[i], m)
		}
	}
	for _, st := range s.seats {
		if st != nil && st.peer == nil && !st.saved && time.Now().After(st.keptUntil) {
			s.free(st, "did not come back")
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
	case o.Err != nil && o.Sender != command.Game && s.seats[o.Sender-1] != nil:
		s.refuse(s.seats[o.Sender-1], refusal{o.Seq, fmt.Sprintf("%.*s", maxReason, o.Err)})
	}
}

// Due waits for the next tick: a server keeps to real time.
func (s *Server) Due(ctx context.Context, _ int, _ bool) (int, error) {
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
	hasClients := slices.ContainsFunc(s.seats, func(st *seat) bool { return st != nil && !st.saved })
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
func (s *Server) Close() error {
	message := encode(serverMessage{Farewell: &farewell{Reason: errOver.Error(), Hash: s.runner.World().Hash()}})
	for _, st := range s.seats {
		if st != nil && st.peer != nil {
			st.peer.sendLast(message, errOver)
		}
	}
	return s.acceptor.close(s.accepting)
}
