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
	door      *door
	accepting chan struct{} // closed when the door takes no more
	runner    *executor.Runner
	limits    netplay.Limits
	rate      int

	seats    []*seat          // by player, from 1; nil for a free one
	orders   []executor.Order // for the next tick
	tick     tick             // the one that is running or ran last
	due      time.Time        // when the next is
	restores int

	backlog     [][]byte // the latest ticks as they were sent, for those who come back
	backlogSize int
	start       []byte // of the latest tick, if one has been made
}

// Serve starts to listen. The runner has gone online as command.Game before its scene loaded.
func Serve(address string, runner *executor.Runner, o Options) (*Server, error) {
	o.Limits = withDefaults(o.Limits)
	listener, err := o.Transport.Listen(address)
	if err != nil {
		return nil, err
	}
	s := &Server{
		door: &door{options: o, listener: listener}, accepting: make(chan struct{}),
		runner: runner, limits: o.Limits, rate: o.TickRate, restores: runner.Restores(),
	}
	s.tick.Number = runner.World().Tick()
	runner.SetRoute(s)
	runner.Observe(s.note)
	go func() {
		defer close(s.accepting)
		s.door.accept()
	}()
	return s, nil
}

// URL returns what clients join.
func (s *Server) URL() string { return s.door.listener.URL() }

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
	for _, m := range s.door.take() {
		if i := slices.IndexFunc(s.seats, func(t *seat) bool { return t != nil && t.peer == m.peer }); i >= 0 {
			s.open(s.seats[i], m)
		}
	}
	for _, t := range s.seats {
		if t != nil && t.peer == nil && time.Now().After(t.keptUntil) {
			s.free(t, "did not come back")
		}
	}
	orders := s.orders
	s.orders = nil
	return orders
}

// note adds a command that has run to the tick, and tells the sender of one that has not. Of one that ran and failed,
// the sender learns by running it too.
func (s *Server) note(o executor.Outcome) {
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
	if !pause(ctx, time.Until(s.due)) {
		return 0, nil
	}
	s.due = s.due.Add(time.Second / time.Duration(s.rate))
	return 1, nil
}

// Before opens a tick.
func (s *Server) Before(events []input.Event) []input.Event {
	s.tick, s.start = tick{Number: s.tick.Number + 1, Commands: s.tick.Commands[:0]}, nil
	return events
}

// After closes the tick and sends it to everyone. Then it lets in who has arrived, and resynchronises who has drifted.
func (s *Server) After() error {
	restored := s.restores != s.runner.Restores()
	watched := slices.ContainsFunc(s.seats, func(t *seat) bool { return t != nil })
	if watched && !restored && s.tick.Number%uint64(max(s.rate/hashesPerSecond, 1)) == 0 {
		s.tick.Hash = s.runner.World().Hash()
	}
	message := encode(notice{Tick: &s.tick})
	if s.remember(message); restored { // The game has loaded a saved one, which only the server has.
		s.restores, s.backlog, s.backlogSize = s.runner.Restores(), nil, 0
	}
	for _, t := range s.seats {
		if t == nil || t.peer == nil {
			continue
		}
		if s.post(t, message); restored || t.drifted && s.tick.Number >= t.nextStart {
			s.sendStart(t)
		}
	}
	for _, a := range s.door.takeArrivals() {
		s.admit(a)
	}
	return nil
}

// remember keeps as many ticks as a client can miss within its grace, and as half fill a send queue.
func (s *Server) remember(message []byte) {
	s.backlog, s.backlogSize = append(s.backlog, message), s.backlogSize+len(message)
	most := int((s.limits.Grace + s.limits.Silence).Seconds() * float64(s.rate))
	for len(s.backlog) > most || s.backlogSize > s.limits.SendQueue/2 {
		s.backlogSize -= len(s.backlog[0])
		s.backlog[0], s.backlog = nil, s.backlog[1:]
	}
}

// Close tells every client that the game is over, and with what hash. Call it before the world is closed.
func (s *Server) Close() error {
	message := encode(notice{Farewell: &farewell{Reason: errOver.Error(), Hash: s.runner.World().Hash()}})
	for _, t := range s.seats {
		if t != nil && t.peer != nil {
			t.peer.part(message, errOver)
		}
	}
	return s.door.close(s.accepting)
}
