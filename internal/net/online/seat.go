package online

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/command/executor"
)

// keptRefusals is how many refusals are told again to a client that comes back.
const keptRefusals = 64

var errReplaced = errors.New("the client has connected again")

// seat is a player's place on a server. It outlasts a connection.
type seat struct {
	player    command.Player
	key       string // a digest of its client's secret, which is all that a saved game may hold
	id        string // a digest of its player's netplay.Identity.ID, or empty
	name      string
	own       bool         // it is the server's own player's
	saved     bool         // it is from a saved game, and is kept until a client takes it
	peer      *peer        // nil while the player is dropped
	keptUntil time.Time    // while dropped
	received  uint64       // the number of the latest command
	stored    uint64       // the number that its client has been told it may forget
	dropAt    uint64       // in a room that has just woken: the tick in which the game hears that the player is away, or 0
	early     []earlyOrder // in the order sent
	refusals  []refusal
	start     *parcel // the latest that it was sent, until that is known to have been packed
	drifted   bool
	nextStart uint64 // the first tick at which it may have another start
}

// earlyOrder is a command that waits for its tick.
type earlyOrder struct {
	executor.Order
	tick uint64
}

// takeEarly gives the next tick those of a seat's commands that are meant for one up to some tick.
func (s *Server) takeEarly(st *seat, tick uint64) {
	for ; len(st.early) > 0 && st.early[0].tick <= tick; st.early = st.early[1:] {
		s.orders = append(s.orders, st.early[0].Order)
	}
}

// forgetEarly has the commands that wait sent again, by the seat's next connection.
func (st *seat) forgetEarly() { st.received, st.early = st.received-uint64(len(st.early)), nil }

// admit gives a client its old seat or a new one, and what it needs to run the next tick.
func (s *Server) admit(a arrival) {
	var st *seat
	err := a.err
	if err == nil {
		st, err = s.seatFor(a)
	}
	switch {
	case a.seated != nil:
		a.seated <- err
	case err != nil:
		s.logf("a client was refused: %v", err)
		if a.err == nil {
			reject(a.peer, err)
		}
	}
	if err == nil {
		s.welcome(st, a, s.occupy(st, a))
	}
}

// occupy gives a seat to a connection, and reports whether that one's client has had it before.
func (s *Server) occupy(st *seat, a arrival) (resumed bool) {
	key := digest(a.hello.Key)
	resumed = st.key == key && !st.saved
	st.forgetEarly()
	switch {
	case st.saved:
		s.name(st.player, a.who.Name)
	case !resumed && st.key != "": // It is the same player on another machine.
		if st.peer != nil {
			reject(st.peer, causedError{errors.New("this player has joined from another machine"), netplay.Lost})
		}
		st.peer, st.received, st.stored, st.refusals = nil, 0, 0, nil
		s.orders = append(s.orders, executor.Drop(st.player))
	case st.peer != nil:
		st.peer.end(errReplaced)
	}
	if !resumed {
		st.id, st.name = idOf(a.who), executor.CleanName(a.who.Name)
		s.seatings++
	}
	st.key, st.saved, st.peer, st.dropAt = key, false, a.peer, 0
	return resumed
}

func idOf(who netplay.Identity) string {
	if who.ID == "" {
		return ""
	}
	return digest(who.ID)
}

func (s *Server) welcome(st *seat, a arrival, resumed bool) {
	have := a.hello.Have
	// A later tick than the one that loaded a game shows that the game has arrived.
	catchesUp := resumed && have != nil && *have > s.loadedAt && s.knowsPast(a.hello) && s.canCatchUp(*have)
	warnings, files := s.compare(a.hello)
	st.peer.send(encode(serverMessage{Welcome: &welcome{
		Player: st.player, Resumed: resumed, Received: st.received, Refusals: st.refusals, Limits: s.limits, Warnings: warnings, Files: files,
		Room: s.room.Name, Epoch: s.room.Epoch, From: s.room.Tick, Tick: s.tick.Number, Starts: !catchesUp, Others: a.others,
	}}), 0)
	switch {
	case resumed:
		s.logf("player %d is back", st.player)
	case len(warnings) > 0:
		s.logf("player %d joined, and may drift: %s", st.player, strings.Join(warnings, "; "))
	default:
		s.logf("player %d joined", st.player)
	}
	switch {
	case catchesUp:
		s.catchUp(st, *have)
	case !resumed && s.start != nil && s.canCatchUp(s.start.tick):
		s.sendParcel(st) // A crowd that joins costs the game one copy of the world, not one each.
	default:
		s.sendStart(st)
	}
}

// compare returns what could make a client drift. If it has named another scene, its files say nothing, so it gets the server's.
func (s *Server) compare(h *hello) (warnings []string, files map[string]string) {
	o := s.acceptor.options
	if h.Scene != o.Scene {
		h.Stamp.Files, files = nil, o.Stamp.Files
	}
	return o.Stamp.OtherConditions(h.Stamp, "on the server", "on the client"), files
}

// canCatchUp reports whether the backlog holds every tick after that one.
func (s *Server) canCatchUp(tick uint64) bool {
	return tick <= s.tick.Number && s.tick.Number-tick <= uint64(len(s.backlog))
}

func (s *Server) catchUp(st *seat, tick uint64) {
	for _, message := range s.backlog[uint64(len(s.backlog))-(s.tick.Number-tick):] {
		s.post(st, message)
	}
}

// seatFor returns the seat that a client or its player has had, or else the lowest that a saved game has left, or else a new one.
func (s *Server) seatFor(a arrival) (*seat, error) {
	if s.room.Epoch > 0 && a.hello.Epoch > s.room.Epoch {
		return nil, errOvertaken
	}
	key, id := digest(a.hello.Key), idOf(a.who)
	for _, fits := range []func(*seat) bool{
		func(st *seat) bool { return st.key == key && !st.own },
		func(st *seat) bool { return st.id == id && id != "" },
		func(st *seat) bool { return st.saved },
	} {
		if i := slices.IndexFunc(s.seats, func(st *seat) bool { return st != nil && fits(st) }); i >= 0 {
			if s.seats[i].key != key && !s.seats[i].saved {
				s.start = nil // The new client must not see the ticks in which the numbers of commands were another's.
			}
			return s.seats[i], nil
		}
	}
	if st := s.newSeat(a.who.Name); st != nil {
		return st, nil
	}
	what := "server"
	if s.room.Epoch > 0 {
		what = "room"
	}
	return nil, causedError{fmt.Errorf("the %s is full, with %d players; try again later", what, s.limits.Clients), netplay.Full}
}

// newSeat takes the lowest free number, or returns nil.
func (s *Server) newSeat(name string) *seat {
	i := slices.Index(s.seats, nil)
	if i < 0 && len(s.seats) >= s.limits.Clients || s.limits.Clients == 0 {
		return nil
	}
	if i < 0 {
		i, s.seats = len(s.seats), append(s.seats, nil)
	}
	s.seats[i] = &seat{player: command.Player(i + 1)}
	s.name(s.seats[i].player, name)
	s.orders = append(s.orders, executor.Join(s.seats[i].player))
	return s.seats[i]
}

// name also clears the name that an earlier player has left in the seat.
func (s *Server) name(p command.Player, name string) {
	if name != "" || s.named[p] || s.room.Epoch > 1 {
		s.named[p] = true
		s.orders = append(s.orders, executor.Name(p, name))
	}
}

func (s *Server) free(st *seat, why string) {
	s.logf("player %d %s", st.player, why)
	s.takeEarly(st, math.MaxUint64)
	s.seats[st.player-1], st.peer = nil, nil
	s.start = nil // The next to get this number must not see the ticks in which it was another's.
	s.orders = append(s.orders, executor.Leave(st.player))
}

func (s *Server) kick(st *seat, why error) {
	if st.peer != nil {
		reject(st.peer, causedError{fmt.Errorf("the server has dropped this client: %w", why), netplay.Lost})
	}
	s.free(st, fmt.Sprint("was dropped: ", why))
}

// handle acts on a message from a seat's present connection. The sender is the seat's player, whatever the message says.
func (s *Server) handle(st *seat, m inbound) {
	switch {
	case m.malformed != nil:
		s.kick(st, m.malformed)
	case m.broken != nil:
		s.logf("player %d lost the connection: %v", st.player, m.broken)
		st.forgetEarly()
		st.peer, st.keptUntil = nil, time.Now().Add(s.limits.Grace)
		s.orders = append(s.orders, executor.Drop(st.player))
	case m.Bye:
		st.peer.end(errOver)
		s.free(st, "left")
	case m.Drifted != nil && !st.drifted:
		s.logf("player %d has drifted at tick %d, and is resynchronised", st.player, *m.Drifted)
		st.drifted = true
	case m.Command != nil && !s.follows(st, m.Command.Seq):
		s.kick(st, fmt.Errorf("command %d came in place of %d", m.Command.Seq, st.received+1))
	case m.Command != nil:
		st.received = m.Command.Seq
		latest := s.tick.Number + uint64(maxEarly.Seconds()*float64(s.rate))
		st.early = append(st.early, earlyOrder{executor.Order{Packed: m.Command.Packed, Sender: st.player, Seq: st.received}, min(m.Command.Tick, latest)})
		s.takeEarly(st, s.tick.Number)
	}
}

// follows reports whether a command's number may come next. In a room, a client may have left some behind with another seat, or
// with a store that has gone back in time.
func (s *Server) follows(st *seat, seq uint64) bool {
	return seq == st.received+1 || s.room.Epoch > 0 && seq > st.received && len(st.early) == 0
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

// sendStart sends the world as it is now. Clients that need it in the same tick share a parcel.
func (s *Server) sendStart(st *seat) {
	if s.start == nil || s.start.tick != s.tick.Number {
		s.start, s.startKeptUntil = newParcel(s.runner, s.tick.Number), s.tick.Number+uint64(s.rate)
	}
	s.sendParcel(st)
}

// sendParcel sends the latest parcel, and the ticks since.
func (s *Server) sendParcel(st *seat) {
	st.peer.sendParcel(s.start)
	s.catchUp(st, s.start.tick)
	st.start, st.drifted, st.nextStart = s.start, false, s.tick.Number+uint64(s.rate)
}

// checkParcels lets go of the parcels that have been packed, and of the players whose parcel could not be.
func (s *Server) checkParcels() {
	if s.start != nil && s.start.isDone() && s.tick.Number > s.startKeptUntil {
		s.start = nil
	}
	for _, st := range s.seats {
		if st == nil || st.start == nil || !st.start.isDone() {
			continue
		}
		err := st.start.err
		st.start = nil
		if err != nil {
			s.kick(st, err)
		}
	}
}
