package rooms_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/net/roomlog"
	"github.com/trellis/trellis/internal/rooms"
	"github.com/trellis/trellis/internal/roomstore"
	"github.com/trellis/trellis/internal/roomstore/folder"
	"github.com/trellis/trellis/internal/testkit/nettest"
	"github.com/trellis/trellis/internal/testkit/proctest"
	"github.com/trellis/trellis/internal/testkit/roomtest"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

func TestMain(m *testing.M) {
	if proctest.Role() != "" {
		app.Main(towertest.Config())
	}
	os.Exit(m.Run())
}

// service is any number of hosts in this process, on a network in memory and a clock of its own. They share a folder.
type service struct {
	*testing.T
	config  app.Config
	network *nettest.Pipes
	dir     string
	store   roomstore.Store
	log     roomtest.Log // of all hosts
	hangs   atomic.Int64 // how often a Trap has
}

func inBubble(t *testing.T, test func(s *service)) {
	nettest.InBubble(t, func(t *testing.T, network *nettest.Pipes) {
		s := &service{T: t, config: towertest.Config(), network: network, dir: t.TempDir()}
		s.config.Network.Transport, s.config.SaveDir = network, t.TempDir()
		store, err := folder.View(s.dir)
		if err != nil {
			t.Fatal(err)
		}
		s.store = store
		t.Cleanup(func() {
			if t.Failed() {
				t.Logf("the hosts' log:\n%s", &s.log)
			}
		})
		test(s)
	})
}

// server is one host, with a line to the store and a line to the network that a test can break.
type server struct {
	roomstore.Store
	*nettest.Pipes
	name string
	stop context.CancelFunc
	wait func() error

	cutOff, full atomic.Bool
	loseAnswers  atomic.Int32 // of so many appends, which do happen
	readTime     atomic.Int64 // of a log, as a time.Duration
	written      atomic.Int64 // entries
	from         atomic.Pointer[string]

	mu    sync.Mutex
	dead  bool
	conns []netplay.Conn
}

func (s *service) start(name string) *server {
	s.Helper()
	h := &server{Store: s.store, Pipes: s.network, name: name}
	c := s.config
	c.Network.Transport = h
	settings := host.NewSettings(host.Config(c))
	settings.Address, settings.Log = name, prefixed{name, &s.log}
	ctx, stop := context.WithCancel(context.Background())
	result, starts := make(chan error, 1), strings.Count(s.log.String(), name+": listening")
	go func() { result <- rooms.Serve(ctx, rooms.Options{Settings: settings, Store: h}) }()
	h.stop, h.wait = stop, sync.OnceValue(func() error { return <-result })
	s.Cleanup(func() { stop(); _ = h.wait() })
	s.await(func() bool { return strings.Count(s.log.String(), name+": listening") > starts })
	return h
}

type prefixed struct {
	name string
	log  *roomtest.Log
}

func (p prefixed) Write(line []byte) (int, error) { return fmt.Fprintf(p.log, "%s: %s", p.name, line) }

// kill leaves the host no way to say a last word.
func (h *server) kill() {
	h.cutOff.Store(true)
	h.Hide(h.name)
	h.mu.Lock()
	h.dead = true
	for _, c := range h.conns {
		_ = c.Close()
	}
	h.mu.Unlock()
	h.stop()
	time.Sleep(time.Millisecond) // Its address is free then.
}

func (h *server) keep(c netplay.Conn, err error) (netplay.Conn, error) {
	if err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.conns = append(h.conns, c)
	if h.dead {
		_ = c.Close()
	}
	if from := h.from.Load(); from != nil {
		return addressed{c, *from}, nil
	}
	return c, nil
}

type addressed struct {
	netplay.Conn
	address string
}

func (a addressed) RemoteAddress() string { return a.address }

func (h *server) Dial(ctx context.Context, url string) (netplay.Conn, error) {
	return h.keep(h.Pipes.Dial(ctx, url))
}

func (h *server) Listen(address string) (netplay.Listener, error) {
	l, err := h.Pipes.Listen(address)
	return listener{l, h}, err
}

type listener struct {
	netplay.Listener
	host *server
}

func (l listener) Accept() (netplay.Conn, error) { return l.host.keep(l.Listener.Accept()) }

var errCutOff = errors.New("no route to the store")

func (h *server) Announce(ctx context.Context, id string, note []byte) error {
	if h.cutOff.Load() {
		return errCutOff
	}
	return h.Store.Announce(ctx, id, note)
}

func (h *server) Log(key string) roomstore.Log { return log{h.Store.Log(key), h} }

type log struct {
	roomstore.Log
	host *server
}

func (l log) Last(ctx context.Context) (roomstore.Entry, error) {
	if l.host.cutOff.Load() {
		return roomstore.Entry{}, errCutOff
	}
	return l.Log.Last(ctx)
}

func (l log) Read(ctx context.Context, after uint64) ([]roomstore.Entry, error) {
	time.Sleep(time.Duration(l.host.readTime.Load()))
	return l.Log.Read(ctx, after)
}

func (l log) Append(ctx context.Context, after uint64, data []byte) (uint64, error) {
	switch {
	case l.host.cutOff.Load():
		return 0, errCutOff
	case l.host.full.Load():
		return 0, errors.New("no space left in /secret/path")
	case len(data) > roomstore.MaxEntry:
		panic("the entry is too large")
	}
	number, err := l.Log.Append(ctx, after, data)
	if err == nil {
		l.host.written.Add(1)
	}
	if err == nil && l.host.loseAnswers.Load() > 0 {
		l.host.loseAnswers.Add(-1)
		return 0, context.DeadlineExceeded
	}
	return number, err
}

func (s *service) await(done func() bool) {
	s.Helper()
	roomtest.Await(s, &s.log, done)
}

func (s *service) awaitLog(text string) {
	s.Helper()
	s.await(func() bool { return s.log.Has(text) })
}

func (s *service) play(url string, args ...string) *roomtest.Bot {
	s.Helper()
	return roomtest.Play(s, s.config, url, args...)
}

func (s *service) talk(url string, args ...string) *roomtest.Bot {
	s.Helper()
	b := s.play(url, args...)
	b.Talk(true)
	return b
}

func (s *service) wantRefused(url, reason string, args ...string) {
	s.Helper()
	_, err := roomtest.Join(s, s.config, url, args...)
	s.wantError(err, reason)
}

func (s *service) wantError(err error, text string) {
	s.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		s.Errorf("got %v, want %q", err, text)
	}
}

// verify ends a room's game, and holds the bots against its log.
func (s *service) verify(room string, bots ...*roomtest.Bot) {
	s.Helper()
	roomtest.Finish(bots...)
	time.Sleep(time.Second)
	roomtest.Verify(s, s.config, roomtest.Export(s, s.config, s.dir, room), bots...)
}

func (s *service) file(room string) string { return filepath.Join(s.dir, roomstore.Key(room)+".room") }

func (s *service) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *service) records(room string) []roomlog.Record {
	s.Helper()
	log := s.store.Log(roomstore.Key(room))
	head, _, err := roomlog.Last(s.Context(), log)
	s.must(err)
	records, err := roomlog.All(s.Context(), log, head)
	s.must(err)
	return records
}
