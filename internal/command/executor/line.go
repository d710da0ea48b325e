package executor

import (
	"time"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/engine"
)

// Line is the part of netplay.Session that concerns this machine alone. The host and its client fill it in.
type Line struct {
	URL                 string
	RoundTrip           time.Duration
	Rollbacks, RanAgain int
	Failure             actions.Value[netplay.Failure]
	// Request is the latest call of Host, Join or Leave that the host has yet to take, or nil.
	Request *Request

	Token string // as SetToken gave it
	Room  netplay.Room
	// Rooms is the latest list. ListFrom is the address of a ListRooms that the host has yet to take, and Listing is set until the answer.
	Rooms    []netplay.Room
	ListFrom *string
	Listing  bool
}

// Request is a wish to be online or alone.
type Request struct {
	Want          netplay.Status // Serving, Connected or Alone
	Address, Name string
	Room          *netplay.Room // for MakeRoom and JoinRoom
	Makes         bool
}

// Line returns that of the game.
func (r *Runner) Line() *Line { return &r.session.line }

func (s *session) URL() string                            { return s.line.URL }
func (s *session) RoundTrip() time.Duration               { return s.line.RoundTrip }
func (s *session) Rollbacks() (count, ticks int)          { return s.line.Rollbacks, s.line.RanAgain }
func (s *session) Failure() actions.View[netplay.Failure] { return s.line.Failure.View() }

func (s *session) Host(address, name string) {
	s.request("Host", Request{Want: netplay.Serving, Address: address, Name: name})
}
func (s *session) Join(address, name string) {
	s.request("Join", Request{Want: netplay.Connected, Address: address, Name: name})
}
func (s *session) Leave() { s.request("Leave", Request{Want: netplay.Alone}) }

func (s *session) Room() netplay.Room                        { return s.line.Room }
func (s *session) Rooms() (open []netplay.Room, asking bool) { return s.line.Rooms, s.line.Listing }

func (s *session) MakeRoom(address string, room netplay.Room, name string) {
	s.request("MakeRoom", Request{netplay.Connected, address, name, &room, true})
}

func (s *session) JoinRoom(address string, room netplay.Room, name string) {
	s.request("JoinRoom", Request{netplay.Connected, address, name, &room, false})
}

func (s *session) ListRooms(address string) {
	if s.isLocalCall("ListRooms") {
		s.line.ListFrom, s.line.Listing = &address, true
		s.line.Failure.Set(netplay.Failure{})
	}
}

func (s *session) SetToken(token string) {
	if s.isLocalCall("SetToken") {
		s.line.Token = token
	}
}

func (s *session) request(method string, r Request) {
	if s.isLocalCall(method) {
		s.line.Request = &r
		s.line.Failure.Set(netplay.Failure{})
	}
}

// isLocalCall panics for a call from the shared side, and reports false for one that a restore repeats.
func (s *session) isLocalCall(method string) bool {
	w := s.runner.world
	w.CheckThawed(method)
	if s.runner.fromSimulation() && w.Caller() != engine.ByRestore {
		panic("trellis: " + method + " concerns one machine, so a shared system or a command cannot call it; give the entity local = true")
	}
	return w.Caller() != engine.ByRestore
}
