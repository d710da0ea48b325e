package online

import (
	"crypto/subtle"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/internal/command/executor"
)

// keptRefusals is how many refusals are told again to a client that comes back.
const keptRefusals = 64

var errReplaced = errors.New("the client has connected again")

// seat is a player's place on a server. It outlasts a connection.
type seat struct {
	player    command.Player
	key       string
	peer      *peer     // nil while the player is dropped
	keptUntil time.Time // while dropped
	received  uint64    // the number of the latest command
	refusals  []refusal
	drifted   bool
	nextStart uint64 // the first tick at which it may have another start
}

// admit gives a client its old seat or a new one, and what it needs to run the next tick.
func (s *Server) admit(a arrival) {
	if a.err != nil {
		s.logf("a client was refused: %v", a.err)
		return
	}
	st := s.seatOf(a.hello.Key)
	resumed := st != nil
	if !resumed {
		st = s.newSeat(a.hello.Key)
		if st == nil {
			err := fmt.Errorf("the server is full, with %d players; try again later", s.limits.Clients)
			s.logf("a client was refused: %v", err)
			reject(a.peer, err)
			return
		}
	}
	if st.peer != nil {
		st.peer.end(errReplaced)
	}
	st.peer = a.peer
	warnings := s.acceptor.options.Stamp.OtherConditions(a.hello.Stamp, "on the server", "on the client")
	st.peer.send(encode(serverMessage{Welcome: &welcome{st.player, resumed, st.received, st.refusals, s.limits, warnings}}), 0)
	switch {
	case resumed:
		s.logf("player %d is back", st.player)
	case len(warnings) > 0:
		s.logf("player %d joined, and may drift: %s", st.player, strings.Join(warnings, "; "))
	default:
		s.logf("player %d joined", st.player)
	}
	if have := a.hello.Have; resumed && have != nil && *have <= s.tick.Number && s.tick.Number-*have <= uint64(len(s.backlog)) {
		for _, message := range s.backlog[uint64(len(s.backlog))-(s.tick.Number-*have):] {
			s.post(st, message)
		}
	} else {
		s.sendStart(st)
	}
}

func (s *Server) seatOf(key string) *seat {
	for _, st := range s.seats {
		if st != nil && subtle.ConstantTimeCompare([]byte(st.key), []byte(key)) == 1 {
			return st
		}
	}
	return nil
}

// newSeat takes the lowest free number, or returns nil.
func (s *Server) newSeat(key string) *seat {
	i := slices.Index(s.seats, nil)
	if i < 0 && len(s.seats) >= s.limits.Clients {
		return nil
	}
	if i < 0 {
		i, s.seats = len(s.seats), append(s.seats, nil)
	}
	s.seats[i] = &seat{player: command.Player(i + 1), key: key}
	s.orders = append(s.orders, executor.Join(s.seats[i].player))
	return s.seats[i]
}

func (s *Server) free(st *seat, why string) {
	s.logf("player %d %s", st.player, why)
	s.seats[st.player-1], st.peer = nil, nil
	s.orders = append(s.orders, executor.Leave(st.player))
}

func (s *Server) kick(st *seat, why error) {
	reject(st.peer, fmt.Errorf("the server has dropped this client: %w", why))
	s.free(st, fmt.Sprint("was dropped: ", why))
}

// handle acts on a message from a seat's present connection. The sender is the seat's player, whatever the message says.
func (s *Server) handle(st *seat, m inbound) {
	switch {
	case m.malformed != nil:
		s.kick(st, m.malformed)
	case m.broken != nil:
		s.logf("player %d lost the connection: %v", st.player, m.broken)
		st.peer, st.keptUntil = nil, time.Now().Add(s.limits.Grace)
		s.orders = append(s.orders, executor.Drop(st.player))
	case m.Bye:
		st.peer.end(errOver)
		s.free(st, "left")
	case m.Drifted != nil && !st.drifted:
		s.logf("player %d has drifted at tick %d, and is resynchronised", st.player, *m.Drifted)
		st.drifted = true
	case m.Command != nil && m.Command.Seq != st.received+1:
		s.kick(st, fmt.Errorf("command %d came in place of %d", m.Command.Seq, st.received+1))
	case m.Command != nil:
		st.received++
		s.orders = append(s.orders, executor.Order{Packed: m.Command.Packed, Sender: st.player, Seq: st.received})
	}
}

// post sends a message. It ends the connection of a client that has fallen too far behind, whose reader then reports that.
func (s *Server) post(st *seat, message []byte) {
	if st.peer != nil && st.peer.send(message, len(message)) > max(s.limits.SendQueue, len(message)) {
		st.peer.end(errSlow)
	}
}

func (s *Server) refuse(st *seat, r refusal) {
	st.refusals = append(st.refusals[max(len(st.refusals)+1-keptRefusals, 0):], r)
	s.post(st, encode(serverMessage{Refusal: &r}))
}

// sendStart sends a snapshot of the world. Clients that need one in the same tick share it.
func (s *Server) sendStart(st *seat) {
	if s.start == nil {
		checkpoint, err := s.runner.Checkpoint()
		if err != nil {
			s.kick(st, fmt.Errorf("the game cannot be sent: %w", err))
			return
		}
		s.start = encode(serverMessage{Start: &start{checkpoint, s.tick.Number}})
	}
	st.peer.send(s.start, 0)
	st.drifted, st.nextStart = false, s.tick.Number+uint64(s.rate)
}
