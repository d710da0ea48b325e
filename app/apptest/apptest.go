// Package apptest runs a game inside a test, with no window and no clock: the same loop as app.Main's, a tick at a time.
// Games in parallel tests share nothing.
//
// A system or a service that fails, or a system that writes to its component's own slices and maps, fails the test.
package apptest

import (
	"bytes"
	"context"
	"image"
	"reflect"
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
)

// Game is a running game. Use it from the test's goroutine.
type Game struct {
	t       testing.TB
	session *host.Session
	log     *log
	writes  writeGuard

	reported        int // of the world's failures
	allowed, closed bool
}

// writeGuard is the tool that guards the components' data from before the scene loads.
type writeGuard struct {
	host.BaseTool
	*host.WriteGuard
}

func (w *writeGuard) Open(s *host.Session) error {
	w.WriteGuard = s.GuardWrites()
	return nil
}

// Start loads the game's scene and starts its systems, but runs no tick. With no scene, the world is empty. Any args are
// those of the command run, such as "--seed", "7". A fault ends the test, and the end of the test closes the game.
func Start(t testing.TB, config app.Config, args ...string) *Game {
	t.Helper()
	g, err := TryStart(t, config, args...)
	if err != nil {
		t.Fatalf("the game did not start:\n%v", err)
	}
	return g
}

// TryStart is [Start] for a test that expects a fault.
func TryStart(t testing.TB, config app.Config, args ...string) (*Game, error) {
	t.Helper()
	if config.SaveDir == "" {
		config.SaveDir = t.TempDir()
	}
	g := &Game{t: t, log: &log{t: t}}
	program := cli.NewProgram("game", host.Config(config), g.log, g.log)
	var err error
	g.session, err = program.StartHeadless(context.WithoutCancel(t.Context()), args, &g.writes)
	if err != nil {
		return nil, err
	}
	t.Cleanup(g.Close)
	g.report()
	return g, nil
}

// World returns the game's world. Changes made to it between steps settle before the next tick.
func (g *Game) World() *ect.World { return (*ect.World)(g.session.World) }

// Step runs n ticks, or fewer if the game quits. Step(0) only starts and stops what the test's changes call for.
func (g *Game) Step(n int) {
	g.t.Helper()
	if n <= 0 {
		g.session.World.Settle()
	}
	for ; n > 0 && !g.session.Done(); n-- {
		g.session.Frame(1)
	}
	g.report()
	if g.session.Err() != nil {
		g.Close()
	}
}

// StepUntil runs ticks until done returns true. It ends the test if that takes more than limit ticks.
func (g *Game) StepUntil(limit int, done func() bool) {
	g.t.Helper()
	for ticks := 0; !done(); ticks++ {
		if ticks >= limit {
			g.t.Fatalf("the condition was still false after %d ticks", limit)
			return
		}
		g.Step(1)
	}
}

// Done reports whether the game has quit, or has been closed.
func (g *Game) Done() bool { return g.session.Done() }

// Close ends the game as closing its window would: every system is stopped and disposed. A second call does nothing.
func (g *Game) Close() {
	g.t.Helper()
	if g.closed {
		return
	}
	g.closed = true
	if err := g.session.End(); err != nil {
		g.t.Errorf("%v", err)
	}
	g.report()
}

// AllowFailures keeps the systems and services that fail from now on from failing the test. [Game.Log] still shows them.
func (g *Game) AllowFailures() { g.allowed = true }

func (g *Game) report() {
	g.t.Helper()
	for failures := g.session.World.Failures(); g.reported < len(failures); g.reported++ {
		if !g.allowed {
			g.t.Errorf("%v", failures[g.reported])
		}
	}
	for _, err := range g.writes.Check() {
		g.t.Errorf("%v", err)
	}
}

// Entity returns the entity at a path, or with an "@alias". It ends the test if there is none.
func (g *Game) Entity(path string) ect.Entity {
	g.t.Helper()
	e, err := g.session.Find(path)
	if err != nil {
		g.t.Fatalf("%q: %v", path, err)
	}
	return e
}

// System returns the system that is a T on the entity at a path, whatever its status. It ends the test if there is none.
func System[T ect.AnySystem](g *Game, path string) T {
	g.t.Helper()
	system, ok := ect.Lookup[T](g.Entity(path))
	if !ok {
		g.t.Fatalf("%q has no %v", path, reflect.TypeFor[T]())
	}
	return system
}

// Picture draws the game as of its latest tick, at its logical size. As in any image, y points down.
func (g *Game) Picture() *image.RGBA {
	g.t.Helper()
	picture := g.session.Picture()
	g.report()
	return picture
}

// Dump returns the JSON that --dump writes.
func (g *Game) Dump() []byte {
	g.t.Helper()
	var dump bytes.Buffer
	if err := g.session.Dump(&dump); err != nil {
		g.t.Fatalf("%v", err)
	}
	return dump.Bytes()
}

// Hash sums up the game's shared state. Runs that are alike have the same hash.
func (g *Game) Hash() string { return g.session.World.Hash() }

// Log returns all that the game has logged. Each line also goes to the test's log.
func (g *Game) Log() string { return g.log.String() }
