// Package roomtest has players for the tests of rooms, in the tower game, and the check that a room has lost nothing of theirs.
package roomtest

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

// Patience is how long anything may take, on a loaded machine.
const Patience = time.Minute

// Log is what one goroutine writes and another reads.
type Log struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Has reports whether the log holds a text.
func (l *Log) Has(text string) bool { return strings.Contains(l.String(), text) }

// Await waits until done, and otherwise fails the test with what it has waited for.
func Await(t testing.TB, what fmt.Stringer, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came to pass:\n%s", what)
		}
	}
}

// Bot is a client that plays on a goroutine of its own. While it talks, it says "1", "2" and so on.
type Bot struct {
	Log Log

	t      testing.TB
	cancel context.CancelFunc
	done   chan struct{}

	mu    sync.Mutex
	state State
	todo  []func(*host.Session)
	// hashes are those of the world, by tick, since it last came whole from the server.
	hashes map[uint64]string
}

// State is how a [Bot] stands after its latest tick.
type State struct {
	Player  command.Player
	Room    string
	Tick    uint64
	At      time.Time
	Pause   time.Duration // the longest between two ticks
	Resyncs int
	Talks   bool
	Said    int      // how many lines it has submitted
	Heard   []string // the town's
	Roster  []string
	Refused int
	Ended   bool
	Err     error
}

// Join starts a bot, or returns why it was refused.
func Join(t testing.TB, c app.Config, url string, args ...string) (*Bot, error) {
	ctx, cancel := context.WithCancel(context.Background())
	b := &Bot{t: t, cancel: cancel, done: make(chan struct{}), hashes: map[uint64]string{}}
	c.SaveDir = t.TempDir()
	s, err := cli.NewProgram("game", host.Config(c), &b.Log, &b.Log).StartHeadless(ctx, append([]string{"--join", url}, args...))
	if err != nil {
		cancel()
		return nil, err
	}
	b.state.Player, b.state.Room = s.Executor.Player(), s.Executor.Line().Room.Name
	s.Executor.OnRefused(nil, func(command.Refusal) { b.change(func(s *State) { s.Refused++ }) })
	go b.play(s)
	t.Cleanup(b.Leave)
	return b, nil
}

// Play is Join for a bot that must get in.
func Play(t testing.TB, c app.Config, url string, args ...string) *Bot {
	t.Helper()
	b, err := Join(t, c, url, args...)
	if err != nil {
		t.Fatal(err)
	}
	b.Step(1)
	return b
}

func (b *Bot) change(f func(*State)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	f(&b.state)
}

func (b *Bot) play(s *host.Session) {
	defer close(b.done)
	for restores := s.Executor.Restores(); !s.Done(); {
		if s.Frame(1) == 0 {
			continue
		}
		b.mu.Lock()
		now, todo, town := &b.state, b.todo, townOf(s)
		if restores != s.Executor.Restores() {
			restores, b.hashes = s.Executor.Restores(), map[uint64]string{}
			now.Resyncs++
		}
		if !now.At.IsZero() {
			now.Pause = max(now.Pause, time.Since(now.At))
		}
		now.Player, now.Tick, now.At, b.todo = s.Executor.Player(), s.World.Tick(), time.Now(), nil
		now.Heard, now.Roster = slices.Clone(town.Said), slices.Clone(town.Roster)
		if !s.Network.Predict {
			b.hashes[now.Tick] = s.World.Hash()
		}
		if now.Talks && now.Tick%4 == 0 {
			now.Said++
			todo = append(todo, submit(towertest.Say{Text: fmt.Sprint(now.Said)}))
		}
		b.mu.Unlock()
		for _, f := range todo {
			f(s)
		}
	}
	err := s.End()
	b.change(func(s *State) { s.Ended, s.Err = true, err })
}

func townOf(s *host.Session) *towertest.TownSystem {
	town, _ := ect.Find[*towertest.TownSystem]((*ect.World)(s.World).Root(), "Town")
	return town
}

func submit(c command.Command) func(*host.Session) {
	return func(s *host.Session) { s.Executor.Submit(c) }
}

// Do has f run after the bot's next tick.
func (b *Bot) Do(f func(*host.Session)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.todo = append(b.todo, f)
}

// Submit has the bot submit a command.
func (b *Bot) Submit(c command.Command) { b.Do(submit(c)) }

// Talk has it start or stop talking.
func (b *Bot) Talk(on bool) { b.change(func(s *State) { s.Talks = on }) }

// State returns how it stands.
func (b *Bot) State() State {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.state
}

// Until waits until the bot is in a state. It must not end before.
func (b *Bot) Until(done func(State) bool) State {
	b.t.Helper()
	var s State
	Await(b.t, &b.Log, func() bool {
		s = b.State()
		return done(s) || s.Ended
	})
	if !done(s) {
		b.t.Fatalf("player %d has ended with %v:\n%s", s.Player, s.Err, &b.Log)
	}
	return s
}

// Step waits until it is so many ticks further.
func (b *Bot) Step(ticks uint64) State {
	b.t.Helper()
	from := b.State().Tick
	return b.Until(func(s State) bool { return s.Tick >= from+ticks })
}

// End waits until it has ended by itself, and returns why.
func (b *Bot) End() error { return b.Until(func(s State) bool { return s.Ended }).Err }

// Leave ends it.
func (b *Bot) Leave() {
	b.cancel()
	<-b.done
}
