package online

import (
	"errors"
	"slices"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/net/roomlog"
)

// A room is a server that may stop anywhere, and go on elsewhere from the last tick that was stored.
//
// The idea: a client keeps each command until the server says that it is stored. Each server of a room has the next epoch, and tells
// a client that comes back how many of its commands the stored ticks hold. The client sends the rest again. So none is lost or runs twice.
// A client's numbers never begin again, even in a new seat, so no stored seat can count commands that it has not had.

// Room is where a room's server takes up.
type Room struct {
	Name  string
	Epoch uint64 // from 1
	Tick  uint64 // the last that has run
	Seats []roomlog.Seat
	// Continues says that the world is the one that the clients of the epoch before had after that tick.
	Continues bool
	// Patience is how long the server before may still keep its clients, since it does not know that it has lost the room.
	Patience time.Duration
}

// ServeRoom returns a server that takes its clients from [Server.Admit]. The runner has gone online as command.Game.
func ServeRoom(runner *executor.Runner, room Room, o Options) *Server {
	s := newServer(runner, o)
	s.room, s.tick.Number = room, room.Tick
	s.orders = slices.DeleteFunc(runner.HandOver().Waiting, executor.Order.AboutSeats)
	for _, old := range room.Seats {
		s.keepSeat(old)
	}
	for _, p := range runner.Players() {
		if int(p) > len(s.seats) || s.seats[p-1] == nil {
			s.orders = append(s.orders, executor.Leave(p))
		}
	}
	runner.SetRoute(s)
	return s
}

// keepSeat waits for a player of the epoch before. One who is back within a second is not seen to have dropped.
// The seat is kept longer than usual, since its client may first wait for a host that is dead.
func (s *Server) keepSeat(old roomlog.Seat) {
	st := &seat{
		player: old.Player, key: old.Key, id: old.ID, name: old.Name, saved: old.Saved,
		received: old.Received, stored: old.Received, keptUntil: time.Now().Add(s.limits.Grace + max(s.limits.Silence, s.room.Patience)),
	}
	if !old.Saved {
		st.dropAt = s.tick.Number + uint64(s.rate)
	}
	if old.Dropped {
		st.dropAt = 0
	}
	s.seats = append(s.seats, make([]*seat, max(int(old.Player)-len(s.seats), 0))...)
	s.seats[old.Player-1] = st
	if !slices.Contains(s.runner.Players(), old.Player) {
		s.name(old.Player, old.Name)
		s.orders = append(s.orders, executor.Join(old.Player))
	}
}

// knowsPast reports whether the ticks that a client has are this server's too.
func (s *Server) knowsPast(h *hello) bool {
	return h.Epoch == s.room.Epoch || h.Epoch+1 == s.room.Epoch && s.room.Continues && *h.Have == s.room.Tick
}

var errOvertaken = causedError{errors.New("another host has taken this room"), netplay.Busy}

// Seats appends the seats as they are after the latest tick.
func (s *Server) Seats(to []roomlog.Seat) []roomlog.Seat {
	for _, st := range s.seats {
		if st != nil {
			to = append(to, roomlog.Seat{
				Player: st.player, Key: st.key, ID: st.id, Name: st.name, Received: st.received - uint64(len(st.early)),
				Dropped: st.peer == nil && st.dropAt == 0, Saved: st.saved,
			})
		}
	}
	return to
}

// Taken counts the seats that are neither free nor left over from a saved game.
func (s *Server) Taken() (seats int) {
	for _, st := range s.seats {
		if st != nil && !st.saved {
			seats++
		}
	}
	return seats
}

// Seatings counts the times that a seat has gone to another client.
func (s *Server) Seatings() int { return s.seatings }

// LastTick returns the latest tick, and whether the game loaded a saved one in it. Its commands are good until the next.
func (s *Server) LastTick() (t roomlog.Tick, loaded bool) {
	return roomlog.Tick(s.tick), s.loadedAt == s.tick.Number && s.loadedAt > 0
}

// Stored lets the clients forget the commands that some earlier [Server.Seats] counts.
func (s *Server) Stored(seats []roomlog.Seat) {
	for _, old := range seats {
		if st := s.seatOf(old.Player); st != nil && st.key == old.Key && old.Received > st.stored {
			st.stored = old.Received
			s.post(st, encode(serverMessage{Stored: &old.Received}))
		}
	}
}

func (s *Server) seatOf(p command.Player) *seat {
	if int(p) > len(s.seats) {
		return nil
	}
	return s.seats[p-1]
}

// Suspend has Close say nothing to the clients, since the game is not over.
func (s *Server) Suspend() { s.suspended = true }
