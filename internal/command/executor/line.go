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
}

// Request is a wish to be online or alone.
type Request struct {
	Want          netplay.Status // Serving, Connected or Alone
	Address, Name string
}

// Line returns that of the game.
func (r *Runner) Line() *Line { return &r.session.line }

func (s *session) URL() string                            { return s.line.URL }
func (s *session) RoundTrip() time.Duration               { return s.line.RoundTrip }
func (s *session) Rollbacks() (count, ticks int)          { return s.line.Rollbacks, s.line.RanAgain }
func (s *session) Failure() actions.View[netplay.Failure] { return s.line.Failure.View() }

func (s *session) Host(address, name string) {
	s.request("Host", Request{netplay.Serving, address, name})
}
func (s *session) Join(address, name string) {
	s.request("Join", Request{netplay.Connected, address, name})
}
func (s *session) Leave() { s.request("Leave", Request{Want: netplay.Alone}) }

func (s *session) request(method string, r Request) {
	w := s.runner.world
	w.CheckThawed(method)
	if s.runner.fromSimulation() && w.Caller() != engine.ByRestore {
		panic("trellis: " + method + " concerns one machine, so a shared system or a command cannot call it; give the entity local = true")
	}
	if w.Caller() != engine.ByRestore {
		s.line.Request = &r
		s.line.Failure.Set(netplay.Failure{})
	}
}
