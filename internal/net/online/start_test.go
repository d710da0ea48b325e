package online_test

import (
	"context"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

// Cargo has about 200 KB of state that does not pack.
type Cargo struct{}

func (Cargo) System() CargoSystem { return CargoSystem{} }

type CargoSystem struct {
	ect.System[Cargo]
	Noise string
}

func (s *CargoSystem) OnInit() {
	noise := make([]byte, 200_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	s.Noise = hex.EncodeToString(noise)
}

func withCargo() app.Config {
	c := with(config(), "main.toml", "[[entity]]\npath = 'Cargo'\nCargo = {}\n")
	c.Components = append(c.Components, ect.Define(Cargo{}))
	return c
}

// line is a client's transport, which passes each message that it receives through carry.
type line struct {
	netplay.WebSocket
	carry func(ctx context.Context, message []byte) error
}

func (l line) Dial(ctx context.Context, url string) (netplay.Conn, error) {
	conn, err := l.WebSocket.Dial(ctx, url)
	return lineConn{conn, l}, err
}

type lineConn struct {
	netplay.Conn
	line line
}

func (c lineConn) Receive(ctx context.Context, limit int) ([]byte, error) {
	message, err := c.Conn.Receive(ctx, limit)
	if err == nil {
		err = c.line.carry(ctx, message)
	}
	return message, err
}

func TestAWorldThatTakesLongerThanTheSilenceStillArrives(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes three seconds")
	}
	t.Parallel()
	c := withCargo()
	c.Network.Limits.Silence = 1500 * time.Millisecond
	s := serve(t, c)
	c.Network.Transport = line{carry: func(ctx context.Context, message []byte) error {
		select {
		case <-time.After(time.Duration(len(message)) * time.Second / 100_000):
		case <-ctx.Done():
		}
		return ctx.Err()
	}}
	slow := join(t, c, s.url)
	wantLogged(t, slow.Log(), 0, "reconnecting")
	s.finish(slow)
}

func TestALineThatAlwaysBreaksInTheWorldIsGivenUp(t *testing.T) {
	t.Parallel()
	c := withCargo()
	s := serve(t, c)
	c.Network.Transport = line{carry: func(_ context.Context, message []byte) error {
		if strings.HasPrefix(string(message), `{"start"`) {
			return errors.New("cut")
		}
		return nil
	}}
	wantLogged(t, run(c, "--join", s.url), 1, "the connection broke 5 times before the server's world had come: cut")
}

func TestAWorldBeyondTheLimitIsNeitherSentNorTaken(t *testing.T) {
	t.Parallel()
	roomy, tight := withCargo(), withCargo()
	tight.Limits.SaveSize = 100_000
	wantLogged(t, run(tight, "--join", serve(t, roomy).url), 1, "the server's world is larger than 100000 bytes; raise Config.Limits.SaveSize")

	s := serve(t, tight)
	wantLogged(t, run(roomy, "--join", s.url), 1, "the game cannot be sent: the world's state is larger than 100000 bytes")
	s.await("player 1 was dropped: the game cannot be sent")
}

// Gate is state that takes as long to pack as a test wants.
type Gate struct{}

func (Gate) System() GateSystem { return GateSystem{} }

type GateSystem struct {
	ect.System[Gate]
	Bolt bolt
}

type bolt struct{ Size int }

// boltsWait is what packing a bolt waits for, if it is set. A tick's hash also takes its text, and does not wait.
var boltsWait atomic.Pointer[chan struct{}]

func (bolt) MarshalText() ([]byte, error) {
	if open := boltsWait.Load(); open != nil && !strings.Contains(string(debug.Stack()), "(*World).Hash(") {
		<-*open
	}
	return []byte("bolt"), nil
}

func (*bolt) UnmarshalText([]byte) error { return nil }

func TestTheGameGoesOnWhileItIsPackedForANewcomer(t *testing.T) {
	t.Parallel()
	c := with(config(), "main.toml", "[[entity]]\npath = 'Gate'\nGate = {}\n")
	c.Components = append(c.Components, ect.Define(Gate{}))
	s := serve(t, c)
	one := join(t, c, s.url)
	one.Step(70) // Its own parcel is no longer shared.

	open := make(chan struct{})
	boltsWait.Store(&open)
	release := sync.OnceFunc(func() { close(open) })
	defer release()
	joined := make(chan string)
	go func() { joined <- run(c, "--join", s.url, "--ticks", "30") }()
	s.await("player 2 joined")
	one.say("still here")
	select {
	case log := <-joined:
		t.Fatalf("the newcomer did not wait for the bolt:\n%s", log)
	default:
	}
	release()
	log := <-joined
	wantLogged(t, log, 1, "status 0")
	wantLogged(t, log, 0, "drifted")
	s.finish(one)
}

// Rewinder saves a server's game in its first tick, and loads that when wantsRewind is set.
type Rewinder struct{}

func (Rewinder) System() RewinderSystem { return RewinderSystem{} }

type RewinderSystem struct{ ect.System[Rewinder] }

var wantsRewind atomic.Bool

func (s *RewinderSystem) OnUpdate(float64) {
	switch commands, _ := ect.Service[command.Executor](s.World()); {
	case commands.Player() != command.Game:
	case s.World().Tick() == 1:
		prefab.SaveGame(s.World(), "first", nil)
	case wantsRewind.Swap(false):
		if err := prefab.LoadGame(s.World(), "first"); err != nil {
			panic(err)
		}
	}
}

func TestAClientThatIsCutOffAsTheServerLoadsAGameGetsThatGame(t *testing.T) {
	t.Parallel()
	c := with(config(), "main.toml", "[[entity]]\npath = 'Rewinder'\nlocal = true\nRewinder = {}\n")
	c.Components, c.SaveDir = append(c.Components, ect.Define(Rewinder{})), t.TempDir()
	s := serve(t, c)
	var starts atomic.Int32
	c.Network.Transport = line{carry: func(_ context.Context, message []byte) error {
		if strings.HasPrefix(string(message), `{"start"`) && starts.Add(1) == 2 {
			return errors.New("cut")
		}
		return nil
	}}
	one := join(t, c, s.url)
	one.say("to be forgotten")
	wantsRewind.Store(true)
	one.until(func() bool { return len(one.town().Said) == 0 })
	wantLogged(t, one.Log(), 1, "back as player 1")
	wantLogged(t, one.Log(), 0, "drifted")
	s.finish(one)
}
