package host_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/net/replay"
)

// smoke is a game whose state depends on its seed and changes in every tick.
func smoke(seed uint64) host.Config {
	scene := "[[entity]]\npath = 'Smoke'\nTransform = {}\nParticles = { rate = 200 }\n"
	return host.Config{Scene: "main.toml", Seed: seed, TickRate: 200, Files: fstest.MapFS{"main.toml": {Data: []byte(scene)}}}
}

type memoryFile struct{ bytes.Buffer }

func (*memoryFile) Close() error { return nil }

func replaying(t *testing.T, config host.Config, tape *memoryFile) host.Settings {
	t.Helper()
	r, err := replay.Read("tape", tape.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	settings := host.NewSettings(config)
	if err := settings.SetReplay(r); err != nil {
		t.Fatal(err)
	}
	return settings
}

func start(t *testing.T, settings host.Settings) *host.Session {
	t.Helper()
	s, err := host.Start(t.Context(), settings)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Dispose)
	return s
}

// finish runs a session to its end, and returns its last hash.
func finish(t *testing.T, s *host.Session) string {
	s.Run()
	hash := s.World.Hash()
	if err := errors.Join(s.End(), s.Failures()); err != nil {
		t.Error(err)
	}
	return hash
}

func TestGamesRunSideBySideAsEachDoesAlone(t *testing.T) {
	const games = 4
	var alone, together [games]string
	var tapes [games]memoryFile
	var running sync.WaitGroup
	for i := range games {
		settings := host.NewSettings(smoke(uint64(i)))
		settings.Ticks = 50
		alone[i] = finish(t, start(t, settings))
	}
	for i := range games {
		settings := host.NewSettings(smoke(uint64(i)))
		settings.Ticks, settings.Record = 50, func() (io.WriteCloser, error) { return &tapes[i], nil }
		s := start(t, settings)
		running.Go(func() { together[i] = finish(t, s) })
	}
	running.Wait()
	if together != alone || len(slices.Compact(slices.Sorted(slices.Values(alone[:])))) != games {
		t.Errorf("the hashes are %v alone and %v together; want the same %d different ones", alone, together, games)
	}
	for i := range games {
		if got := finish(t, start(t, replaying(t, smoke(99), &tapes[i]))); got != alone[i] {
			t.Errorf("the replay of game %d ends with the hash %s, want %s", i, got, alone[i])
		}
	}
}

func TestOneProcessServesSeveralRooms(t *testing.T) {
	const rooms = 3
	var served, joined [rooms]string
	var running sync.WaitGroup
	for i := range rooms {
		settings := host.NewSettings(smoke(uint64(i)))
		settings.Role, settings.Address, settings.Token = host.Server, "127.0.0.1:0", fmt.Sprint("room ", i)
		ctx, closeRoom := context.WithCancel(t.Context())
		defer closeRoom()
		server, err := host.Start(ctx, settings)
		if err != nil {
			t.Fatal(err)
		}
		settings.Role, settings.Address, settings.Seed = host.Client, server.URL(), 99
		running.Go(func() { served[i] = finish(t, server) })
		client := start(t, settings)
		if !client.World.Online() {
			t.Errorf("the client of room %d is not online", i)
		}
		running.Go(func() {
			for range 10 {
				client.Frame(1)
			}
			closeRoom()
			joined[i] = finish(t, client)
		})
	}
	running.Wait()
	if joined != served || served[0] == served[1] {
		t.Errorf("the rooms ended with the hashes %v, and their clients with %v", served, joined)
	}
}

// tracer is a tool that notes each phase. It pauses the game while Space is down, and keeps that key to itself.
type tracer struct {
	name    string
	trace   *[]string
	paused  bool
	refusal error
}

func (r *tracer) note(phase string) { *r.trace = append(*r.trace, r.name+"."+phase) }
func (r *tracer) Start() error      { r.note("Start"); return r.refusal }
func (r *tracer) BeforeTick()       { r.note("BeforeTick") }
func (r *tracer) AfterTick()        { r.note("AfterTick") }
func (r *tracer) End() error        { r.note("End"); return nil }

func (r *tracer) Open(s *host.Session) error {
	r.note("Open")
	s.Cleanup(func() { r.note("Cleanup") })
	return nil
}

func (r *tracer) Input(e input.Event) (input.Event, bool) {
	r.note("Input")
	r.paused = e.Key == input.KeySpace && e.Kind == input.Press
	return e, e.Key != input.KeySpace
}

func (r *tracer) Frame(due int) (int, bool) {
	r.note(fmt.Sprint("Frame", due))
	if r.paused {
		return 0, true
	}
	return due, false
}

func (r *tracer) Draw(below host.DrawFunc, target pixel.Target, size pixel.Vec, fraction float64) {
	below(target, size, fraction)
	r.note("Draw")
}

func TestToolsTakePartInEachPhaseInOrder(t *testing.T) {
	var trace []string
	settings := host.NewSettings(host.Config{Size: pixel.V(8, 8)})
	settings.Tools = []host.Tool{&tracer{name: "a", trace: &trace}, &tracer{name: "b", trace: &trace}}
	s := start(t, settings)
	s.Feed.Send(input.Event{Kind: input.Press, Key: input.KeyA})
	s.Frame(1)
	s.Feed.Send(input.Event{Kind: input.Press, Key: input.KeySpace})
	s.Frame(1)
	s.Picture()
	err := s.End()
	want := "a.Open b.Open a.Start b.Start a.Input b.Input a.Frame1 b.Frame1 a.BeforeTick b.BeforeTick a.AfterTick b.AfterTick " +
		"a.Input a.Frame1 b.Frame0 a.Draw b.Draw a.End b.End b.Cleanup a.Cleanup"
	if got := strings.Join(trace, " "); got != want || err != nil {
		t.Errorf("got %s\nwant %s\nerror: %v", got, want, err)
	}
}

func TestASessionThatDoesNotStartIsCleanedUpAndNotEnded(t *testing.T) {
	var trace []string
	refusal := errors.New("not today")
	settings := host.NewSettings(host.Config{})
	settings.Tools = []host.Tool{&tracer{name: "a", trace: &trace, refusal: refusal}}
	_, err := host.Start(t.Context(), settings)
	if got := strings.Join(trace, " "); got != "a.Open a.Start a.Cleanup" || !errors.Is(err, refusal) {
		t.Errorf("got %s and the error %v", got, err)
	}
}

func TestAWorldHasOneSource(t *testing.T) {
	var tape memoryFile
	recording := host.NewSettings(smoke(1))
	recording.Ticks, recording.Record = 1, func() (io.WriteCloser, error) { return &tape, nil }
	finish(t, start(t, recording))

	served, restored, recorded := replaying(t, smoke(1), &tape), replaying(t, smoke(1), &tape), replaying(t, smoke(1), &tape)
	served.Role, restored.Restore, recorded.Record = host.Server, "game.save", recording.Record
	client := host.NewSettings(smoke(1))
	client.Role, client.Restore = host.Client, "game.save"
	const ofReplay = "a session that plays a replay cannot also serve, join, restore or record"
	for i, c := range []struct {
		settings host.Settings
		want     string
	}{
		{served, ofReplay}, {restored, ofReplay}, {recorded, ofReplay},
		{client, "a client gets its world from the server, so it cannot restore a saved game"},
	} {
		if _, err := host.Start(t.Context(), c.settings); err == nil || err.Error() != c.want {
			t.Errorf("case %d: got %v, want %q", i, err, c.want)
		}
	}
}
