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
	t := s.seatOf(a.hello.Key)
	resumed := t != nil
	if !resumed {
		if t = s.newSeat(a.hello.Key); t == nil {
			err := fmt.Errorf("the server is full, with %d players; try again later", s.limits.Clients)
			s.logf("a client was refused: %v", err)
			turnAway(a.peer, err)
			return
		}
	}
	if t.peer != nil {
		t.peer.end(errReplaced)
	}
	t.peer = a.peer
	warnings := s.door.options.Stamp.OtherConditions(a.hello.Stamp, "on the server", "on the client")
	t.peer.send(encode(notice{Welcome: &welcome{t.player, resumed, t.received, t.refusals, s.limits, warnings}}), 0)
	switch {
	case resumed:
		s.logf("player %d is back", t.player)
	case len(warnings) > 0:
		s.logf("player %d joined, and may drift: %s", t.player, strings.Join(warnings, "; "))
	default:
		s.logf("player %d joined", t.player)
	}
	if have := a.hello.Have; resumed && have != nil && *have <= s.tick.Number && s.tick.Number-*have <= uint64(len(s.backlog)) {
		for _, message := range s.backlog[uint64(len(s.backlog))-(s.tick.Number-*have):] {
			s.post(t, message)
		}
	} else {
		s.sendStart(t)
	}
}

func (s *Server) seatOf(key string) *seat {
	for _, t := range s.seats {
		if t != nil && subtle.ConstantTimeCompare([]byte(t.key), []byte(key)) == 1 {
			return t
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

func (s *Server) free(t *seat, why string) {
	s.logf("player %d %s", t.player, why)
	s.seats[t.player-1], t.peer = nil, nil
	s.orders = append(s.orders, executor.Leave(t.player))
}

func (s *Server) expel(t *seat, why error) {
	turnAway(t.peer, fmt.Errorf("the server has dropped this client: %w", why))
	s.free(t, fmt.Sprint("was dropped: ", why))
}

// open acts on a message from a seat's present connection. The sender is the seat's player, whatever the message says.
func (s *Server) open(t *seat, m mail) {
	switch {
	case m.garbled != nil:
		s.expel(t, m.garbled)
	case m.broken != nil:
		s.logf("player %d lost the connection: %v", t.player, m.broken)
		t.peer, t.keptUntil = nil, time.Now().Add(s.limits.Grace)
		s.orders = append(s.orders, executor.Drop(t.player))
	case m.Bye:
		t.peer.end(errOver)
		s.free(t, "left")
	case m.Drifted != nil && !t.drifted:
		s.logf("player %d has drifted at tick %d, and is resynchronised", t.player, *m.Drifted)
		t.drifted = true
	case m.Command != nil && m.Command.Seq != t.received+1:
		s.expel(t, fmt.Errorf("command %d came in place of %d", m.Command.Seq, t.received+1))
	case m.Command != nil:
		t.received++
		s.orders = append(s.orders, executor.Order{Packed: m.Command.Packed, Sender: t.player, Seq: t.received})
	}
}

// post sends a message. It ends the connection of a client that has fallen too far behind, whose reader then reports that.
func (s *Server) post(t *seat, message []byte) {
	if t.peer != nil && t.peer.send(message, len(message)) > max(s.limits.SendQueue, len(message)) {
		t.peer.end(errSlow)
	}
}

func (s *Server) refuse(t *seat, r refusal) {
	t.refusals = append(t.refusals[max(len(t.refusals)+1-keptRefusals, 0):], r)
	s.post(t, encode(notice{Refusal: &r}))
}

// sendStart sends the world as it is. One snapshot serves all who need it in a tick.
func (s *Server) sendStart(t *seat) {
	if s.start == nil {
		checkpoint, err := s.runner.Checkpoint()
		if err != nil {
			s.expel(t, fmt.Errorf("the game cannot be sent: %w", err))
			return
		}
		s.start = encode(notice{Start: &start{checkpoint, s.tick.Number}})
	}
	t.peer.send(s.start, 0)
	t.drifted, t.nextStart = false, s.tick.Number+uint64(s.rate)
}
