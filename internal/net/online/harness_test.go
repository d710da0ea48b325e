package online_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/testkit/proctest"
	"github.com/trellis/trellis/internal/testkit/roomtest"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

// patience is how long anything may take, on a loaded machine.
const patience = time.Minute

func TestMain(m *testing.M) {
	if proctest.Role() != "" {
		app.Main(config())
	}
	os.Exit(m.Run())
}

// config is the tower game, with limits that a loaded machine does not reach by accident.
func config() app.Config {
	c := towertest.Config()
	c.Network.Limits = netplay.Limits{Silence: patience, Grace: patience}
	return c
}

// server is the command serve, in this process, on a free port of loopback.
type server struct {
	t        testing.TB
	url      string
	log, out roomtest.Log
	stop     func() int
}

var listening = regexp.MustCompile(`listening on (\S+)\n`)

func serve(t testing.TB, c app.Config, args ...string) *server {
	t.Helper()
	s := &server{t: t}
	ctx, cancel := context.WithCancel(context.Background())
	status := make(chan int, 1)
	go func() {
		args := slices.Concat([]string{"serve", "--listen", ":0", "--dump", "-"}, args)
		status <- cli.NewProgram("game", host.Config(c), &s.out, &s.log).Main(ctx, args)
	}()
	s.stop = sync.OnceValue(func() int { cancel(); return <-status })
	t.Cleanup(func() { s.stop() })
	s.await("listening on ")
	s.url = listening.FindStringSubmatch(s.log.String())[1]
	return s
}

func (s *server) await(text string) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !strings.Contains(s.log.String(), text); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("the server never logged %q:\n%s", text, &s.log)
		}
	}
}

// finish ends the game, and checks that the clients end with the server's hash.
func (s *server) finish(clients ...*client) {
	s.t.Helper()
	if status := s.stop(); status != 0 {
		s.t.Errorf("the server ended with status %d:\n%s", status, &s.log)
	}
	want := readDump(s.t, []byte(s.out.String()))
	for _, c := range clients {
		c.until(c.Done)
		if c.Hash() != want.Hash || c.World().Tick() != want.Tick {
			s.t.Errorf("player %d has %s at tick %d, and the server %v", c.Player(), c.Hash(), c.World().Tick(), want)
		}
	}
}

type dump struct {
	Tick uint64
	Hash string
}

func readDump(t testing.TB, data []byte) (d dump) {
	t.Helper()
	if err := json.Unmarshal(data, &d); err != nil || d.Hash == "" {
		t.Fatalf("no dump: %v", err)
	}
	return d
}

// client is a game that has joined. It runs ticks only when the test has it.
type client struct {
	*apptest.Game
	command.Executor
	netplay.Session
	refused []string
}

func join(t testing.TB, c app.Config, url string, args ...string) *client {
	t.Helper()
	g := &client{Game: apptest.Start(t, c, append(args, "--join", url)...)}
	g.Executor, _ = ect.Service[command.Executor](g.World())
	g.Session, _ = ect.Service[netplay.Session](g.World())
	g.OnRefused(nil, func(r command.Refusal) { g.refused = append(g.refused, r.Reason) })
	g.until(func() bool { return slices.Contains(g.Players(), g.Player()) })
	return g
}

func (c *client) until(done func() bool) { c.StepUntil(int(patience.Seconds())*60, done) }

func (c *client) town() *towertest.TownSystem {
	return apptest.System[*towertest.TownSystem](c.Game, "Town")
}

// say sends a line, and runs until it is back.
func (c *client) say(text string) {
	c.Submit(towertest.Say{Text: text})
	c.hear(text)
}

func (c *client) hear(text string) {
	c.until(func() bool {
		return slices.ContainsFunc(c.town().Said, func(line string) bool { return strings.HasSuffix(line, ": "+text) })
	})
}

func wantLines(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

// run runs a command line with no window, and returns its log followed by "status N".
func run(c app.Config, args ...string) string {
	var log roomtest.Log
	status := cli.NewProgram("game", host.Config(c), &log, &log).Main(context.Background(), append(args, "--headless"))
	return fmt.Sprint(log.String(), "status ", status)
}
