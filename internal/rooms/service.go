// Package rooms is `serve --rooms`: many games in one process, and many such processes as one service.
//
// The idea: the store is all that hosts share. A room's log says who runs it, and a host takes a room by writing to that log, which
// shuts out the host before (see package roomlog). So nothing here has to be right for a room to be safe. The hosts' notes only say
// when to take one, and where there is space. A room is taken only when a client asks for it, so one that nobody wants is only stored.
//
// A connection comes in through door.go, and route.go finds its room: one that runs here, one on another host, to which it is
// relayed, or one that this host takes. Each room has a goroutine that plays (room.go), and one that writes behind it (journal.go).
package rooms

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/net/online"
	"github.com/trellis/trellis/internal/net/replay"
	"github.com/trellis/trellis/internal/roomstore"
)

// defaultEntities replaces the default of Limits.Entities, by which one room could take the memory of all.
const defaultEntities = 100_000

// Options is what a service runs with.
type Options struct {
	// Settings are every room's, and their Address is where the service listens.
	Settings host.Settings
	Store    roomstore.Store
	// Advertise is the URL at which other hosts reach this one, if that is not where it listens.
	Advertise string
	// Metrics is the address for health and metrics, or empty for none.
	Metrics string
}

// service is one host.
type service struct {
	settings host.Settings
	limits   netplay.Rooms
	store    roomstore.Store
	network  online.Options
	header   replay.Header
	id       string

	hosts     *hosts
	addresses *addresses
	health    health
	metrics   *metrics
	loading   chan struct{} // holds a value for each room that is loading

	draining context.Context // ends when the host takes no more rooms
	drain    context.CancelCauseFunc
	alive    context.Context // ends when the host has handed over, or has given up on that
	die      context.CancelCauseFunc
	guests   sync.WaitGroup
	logging  sync.Mutex
	logSteps atomic.Uint64 // odd while a line is being written

	mu    sync.Mutex
	rooms map[string]*room // by name
}

// Serve runs a host until ctx ends or a room hangs. It then stores its rooms for another host or a later one, and returns.
func Serve(ctx context.Context, o Options) error {
	s, err := newService(ctx, o)
	if err != nil {
		return err
	}
	listener, err := s.network.Transport.Listen(s.settings.Address)
	if err != nil {
		return fmt.Errorf("cannot serve: %w", err)
	}
	closeListener := sync.OnceValue(listener.Close)
	defer closeListener() //nolint:errcheck // It is of no more use either way.
	s.hosts = newHosts(s, cmp.Or(o.Advertise, reachable(listener.URL(), s.store.LocalHost())))
	if err := s.hosts.join(ctx); err != nil {
		return err
	}
	stopMetrics, err := s.serveMetrics(o.Metrics)
	if err != nil {
		s.hosts.leave()
		return err
	}
	defer stopMetrics()

	var chores sync.WaitGroup
	chores.Go(func() { s.accept(listener) })
	chores.Go(s.hosts.beat)
	chores.Go(s.watch)
	chores.Go(s.expire)
	if s.store.LocalHost() != "" {
		s.logf("this is host %s, which others reach at %s", s.id, s.hosts.own.URL)
	}
	s.logf("listening on %s", listener.URL())
	select {
	case <-ctx.Done():
		s.drain(errStopping)
	case <-s.draining.Done():
	}
	err = s.handOver()  // Players can still come back to the rooms that wait for their turn.
	_ = closeListener() // as above
	s.die(errStopping)
	chores.Wait()
	s.hosts.leave()
	s.guests.Wait()
	if hung, ok := errors.AsType[hungError](context.Cause(s.draining)); ok {
		err = errors.Join(hung, err)
	}
	return err
}

var errStopping = online.Because(netplay.Busy, errors.New("this host is stopping"))

// newService loads the scene once, so that a fault in it ends the server and not each room.
func newService(ctx context.Context, o Options) (*service, error) {
	if len(o.Settings.Services) > 0 {
		return nil, errors.New("every room would share Config.Services; make them in Config.NewServices, which is called for each room")
	}
	limits, err := withDefaults(o.Settings.Rooms)
	if err != nil {
		return nil, err
	}
	s := &service{
		settings: o.Settings, limits: limits, store: o.Store, id: roomstore.Key(rand.Text())[:20],
		addresses: newAddresses(o.Settings.Rooms, limits), loading: make(chan struct{}, runtime.GOMAXPROCS(0)), rooms: map[string]*room{},
	}
	s.settings.Limits.Entities = cmp.Or(s.settings.Limits.Entities, defaultEntities)
	probe, err := host.StartRoom(ctx, s.settings, nil)
	if err != nil {
		return nil, err
	}
	s.network, s.header = probe.Describe()
	if err := errors.Join(probe.End(), probe.Failures()); err != nil {
		return nil, err
	}
	s.health.logf, s.metrics = s.logf, newMetrics(s)
	s.draining, s.drain = context.WithCancelCause(context.Background())
	s.alive, s.die = context.WithCancelCause(context.Background())
	return s, nil
}

func withDefaults(l netplay.Rooms) (netplay.Rooms, error) {
	err := errors.Join(
		fill("Max", &l.Max, 1000), fill("PerMinute", &l.PerMinute, 20), fill("PerAddress", &l.PerAddress, 64),
		fill("Expiry", &l.Expiry, 24*time.Hour), fill("History", &l.History, 10*time.Minute),
		fill("Outage", &l.Outage, 30*time.Second), fill("Hang", &l.Hang, 10*time.Second),
	)
	for name, d := range map[string]time.Duration{"Expiry": l.Expiry, "Outage": l.Outage, "Hang": l.Hang} {
		if err == nil && d < time.Second {
			err = fmt.Errorf("Config.Rooms.%s is %v; give a second or more, or 0 for the default", name, d)
		}
	}
	return l, err
}

func fill[T int | time.Duration](name string, value *T, usual T) error {
	if *value < 0 {
		return fmt.Errorf("Config.Rooms.%s is %v; give more than 0, or 0 for the default of %v", name, *value, usual)
	}
	*value = cmp.Or(*value, usual)
	return nil
}

// ticks returns how many ticks a time holds, and at least one.
func (s *service) ticks(d time.Duration) uint64 {
	return max(uint64(d.Seconds()*float64(s.settings.TickRate)), 1)
}

func (s *service) logf(format string, args ...any) {
	s.write(executor.OneLine(fmt.Sprintf(format, args...)) + "\n")
}

func (s *service) write(text string) {
	s.logging.Lock()
	defer s.logging.Unlock()
	s.logSteps.Add(1)
	defer s.logSteps.Add(1)
	fmt.Fprint(s.settings.Log, text)
}

// running returns the rooms of this host.
func (s *service) running() []*room {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := make([]*room, 0, len(s.rooms))
	for _, r := range s.rooms {
		all = append(all, r)
	}
	return all
}

// sleep waits for d, and reports false if ctx has ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
