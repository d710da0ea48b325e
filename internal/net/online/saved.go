package online

import (
	"slices"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/internal/command/executor"
)

// Outside returns what a saved game holds of the server: who has which seat, and the commands that wait for the next tick.
func (s *Server) Outside() (o executor.Outside) {
	for _, st := range s.seats {
		if st != nil && slices.Contains(s.runner.Players(), st.player) {
			o.Seats = append(o.Seats, executor.Seat{Player: st.player, Key: st.key})
		}
	}
	o.Waiting = slices.DeleteFunc(slices.Clone(s.orders), executor.Order.AboutSeats)
	return o
}

// Restored gives each player of a saved game who is not there a seat, as one who has dropped and may stay away for any time.
func (s *Server) Restored(saved executor.Outside) {
	s.orders = slices.DeleteFunc(s.orders, func(o executor.Order) bool { return !o.AboutSeats() })
	players := slices.Clone(s.runner.Players())
	for _, old := range saved.Seats {
		i := int(old.Player) - 1
		if i < 0 || i >= s.limits.Clients {
			s.logf("player %d of the saved game gets no seat: the server has %d", old.Player, s.limits.Clients)
			continue
		}
		s.seats = append(s.seats, make([]*seat, max(i+1-len(s.seats), 0))...)
		if s.seats[i] == nil && !slices.Contains(players, old.Player) { // One who is just leaving still goes.
			s.seats[i], players = &seat{player: old.Player, key: old.Key, saved: true}, append(players, old.Player)
			s.orders = append(s.orders, executor.Drop(old.Player))
			s.logf("player %d of the saved game keeps a seat", old.Player)
		}
	}
	s.runner.SetPlayers(players)
	for _, o := range saved.Waiting {
		if !o.AboutSeats() && (o.Sender == command.Game || slices.Contains(players, o.Sender)) {
			s.orders = append(s.orders, executor.Order{Packed: o.Packed, Sender: o.Sender})
		}
	}
}
