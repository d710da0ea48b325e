package host

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/net/online"
)

func (s *Session) networkOptions() online.Options {
	o := online.Options{
		Transport: s.Network.Transport, Limits: s.Network.Limits, Token: s.Token, TickRate: s.TickRate,
		Stamp: s.stamp(), Scene: s.Scene, Files: s.Files, Authorize: s.Authorize,
	}
	if o.Transport == nil {
		o.Transport = netplay.WebSocket{}
	}
	if s.predicts() {
		o.MaxPrediction = cmp.Or(s.Network.MaxPrediction, defaultPrediction)
	}
	return o
}

const defaultPrediction = 300 * time.Millisecond

// predicts reports whether a client is to run ahead. One that checks its rollbacks has its history in use.
func (s *Session) predicts() bool {
	return engine.HasRollback && s.Network.Predict && s.RollbackCheck == 0
}

// predictor returns the driver if it is one, or nil.
func (s *Session) predictor() *online.Predictor {
	if !engine.HasRollback {
		return nil
	}
	p, _ := s.driver.(*online.Predictor)
	return p
}

// follow gives the session's ticks to a client that has entered its game.
func (s *Session) follow(client *online.Client) {
	s.driver, s.Executor.Line().URL = client, client.URL()
	if s.predicts() {
		s.driver = online.Predict(client)
	}
}

// speed returns the factor by which the game's clock runs.
func (s *Session) speed() float64 {
	if p := s.predictor(); p != nil {
		return p.Speed()
	}
	if s.Role == Server {
		return 1
	}
	return s.Control.Speed()
}

func (s *Session) becomeServer() { s.Executor.GoOnline(command.Game, netplay.Serving) }

// serve starts to take clients for a game that has loaded.
func (s *Session) serve() error {
	outside := s.Executor.HandOver()
	if len(outside.Seats) == 0 {
		outside.Seats = s.seatsOfInstances()
	}
	server, err := online.Serve(s.Address, s.Executor, outside, s.networkOptions())
	if err != nil {
		return fmt.Errorf("cannot serve: %w", err)
	}
	s.driver, s.Executor.Line().URL = server, server.URL()
	s.Logf("listening on %s", server.URL())
	return nil
}

// seatsOfInstances finds the players of a saved game that does not list them, by what builtin.Players has spawned for them.
func (s *Session) seatsOfInstances() (seats []executor.Seat) {
	for players := range ect.All[*builtin.PlayersSystem]((*ect.World)(s.World)) {
		for owner := range ect.All[*builtin.OwnerSystem]((*ect.World)(s.World)) {
			if instance, _ := players.Of(owner.Player); instance == owner.Entity() {
				seats = append(seats, executor.Seat{Player: owner.Player})
			}
		}
	}
	return seats
}

// URL returns what clients join, or "" if the session is not serving.
func (s *Session) URL() string {
	if server, ok := s.driver.(*online.Server); ok {
		return server.URL()
	}
	return ""
}

// join connects, and returns when the world is the server's.
func (s *Session) join() error {
	s.lobby.home = s.Address
	client, err := online.Join(s.ctx, s.Address, s.Executor, s.networkOptions())
	if err != nil {
		return err
	}
	s.follow(client)
	return nil
}

func (s *Session) checkClientReady() {
	if client, ok := s.driver.(*online.Client); ok && !client.Ready() {
		s.fail(errors.New("a client can run only the ticks that its server has closed"))
	}
}
