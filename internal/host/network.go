package host

import (
	"errors"
	"fmt"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/net/online"
)

func (s *Session) networkOptions() online.Options {
	o := online.Options{Transport: s.Network.Transport, Limits: s.Network.Limits, Token: s.Token, Stamp: s.stamp(), TickRate: s.TickRate}
	if o.Transport == nil {
		o.Transport = netplay.WebSocket{}
	}
	return o
}

func (s *Session) becomeServer() { s.Executor.GoOnline(command.Game, netplay.Serving) }

// serve starts to take clients for a game that has loaded.
func (s *Session) serve() error {
	server, err := online.Serve(s.Address, s.Executor, s.networkOptions())
	if err != nil {
		return fmt.Errorf("cannot serve: %w", err)
	}
	s.driver = server
	s.Logf("listening on %s", server.URL())
	return nil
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
	client, err := online.Join(s.ctx, s.Address, s.Executor, s.networkOptions())
	if err != nil {
		return err
	}
	s.driver = client
	return nil
}

func (s *Session) checkClientReady() {
	if client, ok := s.driver.(*online.Client); ok && !client.Ready() {
		s.fail(errors.New("a client can run only the ticks that its server has closed"))
	}
}
