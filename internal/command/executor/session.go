package executor

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/command/journal"
)

// session is netplay.Session. Its players are no part of the world's state. Only a server brings back those of a saved game.
type session struct {
	journal.Seal
	runner                *Runner
	players               []command.Player          // replaced, never changed
	names                 map[command.Player]string // likewise
	joined, dropped, left actions.Action[command.Player]
	status                actions.Value[netplay.Status]
	line                  Line
}

func (s *session) Players() []command.Player { return s.players }

func (s *session) Joined() *actions.Action[command.Player]  { return &s.joined }
func (s *session) Dropped() *actions.Action[command.Player] { return &s.dropped }
func (s *session) Left() *actions.Action[command.Player]    { return &s.left }

func (s *session) Status() actions.View[netplay.Status] { return s.status.View() }

// begin makes player 1 join in the first tick of a game played alone.
func (s *session) begin() {
	if r := s.runner; !r.world.Online() && r.world.Tick() == 1 {
		s.players = []command.Player{1}
		s.joined.Execute(1)
	}
}

// restored sets the players of a game played alone as they were in the tick that the world is back at.
func (s *session) restored() {
	if r := s.runner; !r.world.Online() {
		s.players, s.names = nil, nil
		if r.world.Tick() > 0 {
			s.players = []command.Player{1}
		}
	}
}

// change carries out a join, a drop or a leave.
func (s *session) change(o Order) error {
	var p command.Player
	if o.Sender != command.Game || !s.runner.world.Online() {
		return errors.New("only a server says who plays")
	}
	if err := decode(o.Data, &p); err != nil {
		return err
	}
	tell := func(a *actions.Action[command.Player]) { s.runner.world.Unguessed(func() { a.Execute(p) }) }
	at, present := slices.BinarySearch(s.players, p)
	switch {
	case p <= 0 || present == (o.Type == typeJoin):
		return fmt.Errorf("player %d cannot do that now", p)
	case o.Type == typeJoin:
		s.players = slices.Insert(slices.Clone(s.players), at, p)
		tell(&s.joined)
	case o.Type == typeDrop:
		tell(&s.dropped)
	default:
		s.players = slices.Delete(slices.Clone(s.players), at, at+1)
		tell(&s.left)
	}
	return nil
}

func aboutPlayer(kind string, p command.Player) Order {
	return Order{Packed: Packed{kind, strconv.AppendInt(nil, int64(p), 10)}}
}

// Join returns the order by which a server lets a player in.
func Join(p command.Player) Order { return aboutPlayer(typeJoin, p) }

// Drop returns the order by which a server tells that a player's connection has broken.
func Drop(p command.Player) Order { return aboutPlayer(typeDrop, p) }

// Leave returns the order by which a server lets a player go.
func Leave(p command.Player) Order { return aboutPlayer(typeLeave, p) }

// GoOnline makes r one machine among several: that of a player, or with command.Game the server.
func (r *Runner) GoOnline(self command.Player, status netplay.Status) {
	r.player, r.session.players, r.session.names = self, nil, nil
	r.world.GoOnline()
	r.SetStatus(status)
}

// GoAlone undoes GoOnline for a world that is about to be replaced.
func (r *Runner) GoAlone() {
	r.player, r.route, r.queue.waiting, r.queue.seats = 1, &r.queue, nil, nil
	r.world.GoAlone()
	r.SetStatus(netplay.Alone)
}

// SetStatus sets what netplay.Session tells of the connection.
func (r *Runner) SetStatus(status netplay.Status) { r.session.status.Set(status) }

// Players returns who plays.
func (r *Runner) Players() []command.Player { return r.session.players }

// SetPlayers says who plays in a snapshot that is about to be restored. It executes no action.
func (r *Runner) SetPlayers(players []command.Player) {
	r.session.players = slices.Compact(slices.Sorted(slices.Values(players)))
}
