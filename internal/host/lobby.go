package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/leftout"
	"github.com/trellis/trellis/internal/net/online"
	"github.com/trellis/trellis/internal/scene"
)

// lobby takes a session online and back while it runs, as netplay.Session is asked to. Every change replaces the world, through
// a snapshot, since systems are bound and started by other rules online.
type lobby struct {
	home    string               // what the game has joined at its start
	attempt *attempt             // to join
	listing *listing             // of rooms
	alone   *executor.Checkpoint // the game to go back to, while one that was joined from here is played
	leaving bool                 // the others leave in the next tick, and the server then stops
	leftAt  int                  // Session.ran when that began
	closing sync.WaitGroup       // connections that are saying goodbye
}

// attempt is a client that is connecting.
type attempt struct {
	url    string
	client *online.Client
	cancel context.CancelFunc
	done   chan error
}

// followLobby runs between ticks.
func (s *Session) followLobby() {
	l, line := &s.lobby, s.Executor.Line()
	if !hasLobby {
		if line.Request != nil || line.Listing {
			line.Request, line.Listing = nil, false
			s.failOnline(netplay.Refused, leftout.Error{Part: "lobby", What: "host, join or leave from Go"})
		}
		return
	}
	if r := line.Request; r != nil && !l.leaving {
		line.Request = nil
		s.takeRequest(r)
	}
	s.followListing()
	if a := l.attempt; a != nil && len(a.done) > 0 {
		l.attempt = nil
		s.enter(a, <-a.done)
	}
	if hasCommandLine && l.leaving && s.ran > l.leftAt {
		s.stopHosting()
	}
}

func (s *Session) failOnline(cause netplay.Cause, err error) {
	s.Logf("%s", executor.OneLine(err.Error()))
	s.Executor.Line().Failure.Set(netplay.Failure{Cause: cause, Detail: err.Error()})
}

func (s *Session) takeRequest(r *executor.Request) {
	if s.Replays() || s.Executor.Player() == command.Game { // A dedicated server has no player to go on alone.
		return
	}
	if s.Role == Alone {
		s.lobby.giveUp()
		s.Executor.SetStatus(netplay.Alone)
	}
	switch server, serves := s.driver.(*online.Server); {
	case hasCommandLine && serves:
		server.Dismiss()
		s.lobby.leaving, s.lobby.leftAt = true, s.ran
		if r.Want != netplay.Alone {
			s.Executor.Line().Request = r
		}
		return
	case s.Role == Client:
		s.leaveServer()
	}
	switch r.Want {
	case netplay.Serving:
		if err := s.host(r); err != nil {
			s.failOnline(netplay.CannotHost, fmt.Errorf("cannot host: %w", err))
		}
	case netplay.Connected:
		s.connect(r)
	default:
	}
}

// endRecording comes before a change between alone and online, which no replay can hold.
func (s *Session) endRecording() {
	if hasCommandLine && s.recorder != nil {
		s.Logf("the replay ends here, since the game goes online or leaves")
		s.fail(s.recorder.Close())
		s.recorder = nil
	}
}

func (s *Session) host(r *executor.Request) error {
	if !hasCommandLine || runtime.GOOS == "js" {
		return errors.New("a browser can join a game, but not host one")
	}
	game, err := s.Executor.Checkpoint()
	if err != nil {
		return err
	}
	o := s.networkOptions()
	o.Name = r.Name
	listener, err := o.Transport.Listen(r.Address)
	if err != nil {
		return err
	}
	s.endRecording()
	s.Role, s.Executor.Line().URL = Server, listener.URL()
	s.Executor.GoOnline(1, netplay.Serving)
	game.Names = map[command.Player]string{1: executor.CleanName(r.Name)} // for the systems that now start
	s.fail(s.Executor.Resume("the hosted game", game))
	s.driver = online.ServeOn(listener, s.Executor, executor.Outside{Waiting: s.Executor.HandOver().Waiting}, o)
	s.Logf("listening on %s", listener.URL())
	return nil
}

func (s *Session) stopHosting() {
	s.lobby.leaving = false
	wait := s.driver.(*online.Server).Stop()  //nolint:forcetypeassert // Only a server is left so.
	s.lobby.closing.Go(func() { _ = wait() }) // It is of no more use either way.
	game, err := s.Executor.Checkpoint()
	s.fail(err)
	s.goAlone(&game)
}

// goAlone replaces the world with a game, or for nil with the scene.
func (s *Session) goAlone(game *executor.Checkpoint) {
	s.endRecording()
	line := s.Executor.Line()
	s.driver, s.Role, s.lobby.alone = nil, Alone, nil
	line.URL, line.RoundTrip, line.Rollbacks, line.RanAgain, line.Room = "", 0, 0, 0, netplay.Room{}
	s.Executor.GoAlone()
	if game != nil {
		s.fail(s.Executor.Resume("the game played alone", *game))
		return
	}
	s.fail(s.World.Restore(engine.NewWorld(engine.Options{Catalog: s.World.Catalog(), Seed: s.Seed}).Capture()))
	if s.Scene != "" {
		_, err := scene.Of(s.World).Load(s.World.Root(), s.Scene)
		s.fail(err)
	}
	s.World.Settle()
}

func (s *Session) connect(r *executor.Request) {
	o := s.clientOptions()
	o.Name, o.Request = r.Name, roomRequest(r)
	ctx, cancel := context.WithCancel(s.ctx)
	a := &attempt{url: s.urlOf(r.Address), cancel: cancel, done: make(chan error, 1)}
	a.client = online.NewClient(a.url, s.Executor, o)
	go func() { a.done <- a.client.Connect(ctx) }()
	s.lobby.attempt = a
	s.Executor.SetStatus(netplay.Joining)
}

func (s *Session) enter(a *attempt, err error) {
	defer a.cancel()
	var game executor.Checkpoint
	if err == nil {
		game, err = s.Executor.Checkpoint()
		if err != nil {
			s.lobby.hangUp(a.client)
		}
	}
	if err != nil {
		s.Executor.SetStatus(netplay.Alone)
		s.failOnline(online.CauseOf(err, netplay.Unreachable), err)
		return
	}
	s.endRecording()
	s.Executor.Line().URL = a.client.URL()
	if err := a.client.Enter(); err != nil {
		s.failOnline(online.CauseOf(err, netplay.Lost), err)
		s.goAlone(&game)
		return
	}
	s.Role, s.Address, s.lobby.alone = Client, a.url, &game
	s.follow(a.client)
}

func (s *Session) leaveServer() {
	if p := s.predictor(); p != nil {
		p.Retreat()
	}
	s.lobby.hangUp(s.driver)
	s.goAlone(s.lobby.alone)
}

// endJoined goes back to playing alone when a game that was joined from here is over. The failure is there before the systems start.
func (s *Session) endJoined(err error) {
	if err == io.EOF { //nolint:errorlint // One that wraps it is a broken connection.
		s.failOnline(netplay.Ended, errors.New("the server has ended the game"))
	} else {
		s.failOnline(online.CauseOf(err, netplay.Lost), err)
	}
	s.leaveServer()
}

func (l *lobby) hangUp(connection io.Closer) {
	l.closing.Go(func() { _ = connection.Close() }) // It is of no more use either way.
}

// giveUp ends any attempt to join.
func (l *lobby) giveUp() {
	a := l.attempt
	if a == nil {
		return
	}
	l.attempt = nil
	a.cancel()
	l.closing.Go(func() {
		if <-a.done == nil {
			_ = a.client.Close() // as above
		}
	})
}

func (l *lobby) close() {
	l.giveUp()
	l.stopListing()
	l.closing.Wait()
}
