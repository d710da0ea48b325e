package host

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/engine"
)

// Session is one run of a game. Only Logf may be called from other goroutines.
type Session struct {
	Settings
	Hooks
	Program *Program
	// Context ends at Ctrl-C. A hook that waits must heed it.
	Context  context.Context
	World    *engine.World
	Stage    *builtin.Stage
	Control  *loop.Control
	Mixer    *audio.Mixer
	Executor *executor.Runner
	Feed     Feed
	// Viewport places the logical screen in the window. With no window the two are alike.
	Viewport render.Viewport

	ran      int
	lastTick uint64 // the world's tick as the last one here began; any other value shows a restore
	skew     uint64 // how far scripted input's clock is ahead of the world's, after a pause or a rewind
	passes   []func()
	events   []input.Event      // those of this tick that are yet to be dispatched
	picture  func() *image.RGBA // the window's, while there is one
	speaker  speaker
	err      error
	disposed bool
	logging  sync.Mutex
}

// Open returns a session whose world is empty and has every service. [Session.Dispose] releases it.
func (p *Program) Open(ctx context.Context, settings Settings) (*Session, error) {
	catalog, err := p.Catalog()
	if err := errors.Join(err, settings.check()); err != nil {
		return nil, err
	}
	for _, f := range p.features {
		if f.Prepare != nil {
			if err := f.Prepare(&settings); err != nil {
				return nil, err
			}
		}
	}
	s := &Session{Settings: settings, Program: p, Context: ctx, Control: &loop.Control{}}
	s.World = engine.NewWorld(engine.Options{
		Catalog: catalog, Services: s.Services, Seed: s.Seed, TickRate: s.TickRate,
		Log: func(line string) { s.Logf("%s", line) },
	})
	s.Viewport = render.Viewport{Logical: s.Size, Window: s.Size}
	s.Stage, s.Mixer = builtin.NewStage((*ect.World)(s.World), s.Size), audio.NewMixer(s.wakeSpeaker)
	s.World.AddService(s.Stage)
	s.World.AddService(builtin.NewSpace((*ect.World)(s.World)))
	s.World.AddService(s.Control)
	s.World.AddService(s.Mixer)
	s.Load, s.Dispatch, s.DrawStage = s.loadScene, s.Stage.Dispatch, s.Stage.Draw
	for _, f := range p.features {
		if f.Attach != nil {
			if err := f.Attach(s); err != nil {
				s.Dispose()
				return nil, err
			}
		}
	}
	return s, nil
}

// Start opens a session, loads it and starts its systems. [Session.End] ends it.
func (p *Program) Start(ctx context.Context, settings Settings) (*Session, error) {
	s, err := p.Open(ctx, settings)
	if err != nil {
		return nil, err
	}
	if err := s.start(); err != nil {
		s.Dispose()
		return nil, err
	}
	return s, nil
}

func (s *Session) start() error {
	if err := s.Load(); err != nil {
		return err
	}
	s.World.Settle()
	s.lastTick = s.World.Tick()
	for _, started := range s.Started {
		if err := started(); err != nil {
			return err
		}
	}
	return nil
}

// Logf writes a line to the game's log.
func (s *Session) Logf(format string, args ...any) {
	s.logging.Lock()
	defer s.logging.Unlock()
	fmt.Fprintf(s.Program.Stderr, format+"\n", args...)
}

// Fail stops the session before its next tick. [Session.End] returns err.
func (s *Session) Fail(err error) { s.err = errors.Join(s.err, err) }

// Err returns what [Session.Fail] was given.
func (s *Session) Err() error { return s.err }

// Done reports whether the session runs no more ticks.
func (s *Session) Done() bool {
	return s.ran == s.Ticks || s.err != nil || s.disposed || s.Control.Quitting() || s.Context.Err() != nil
}

// Frame runs one turn of the loop, with so many ticks due, and returns how many it ran.
func (s *Session) Frame(due int) (ran int) {
	call(s.EachFrame)
	s.pauseSound()
	for _, gate := range s.Gates {
		due = gate(due)
	}
	for ran < due && !s.Done() && s.Step() {
		ran++
	}
	return ran
}

// Step runs one tick, whatever the gates say. It reports false if a hook has failed the session instead.
func (s *Session) Step() bool {
	if s.World.Tick() != s.lastTick {
		s.releaseStaleKeys()
	}
	if call(s.BeforeTick); s.err != nil {
		return false
	}
	s.events = s.Feed.Take()
	for _, filter := range s.Filters {
		s.events = filter(s.events)
	}
	// Each event is a pass of its own, so a window that one opens has started before the next.
	s.passes = append(s.passes[:0], s.Passes...)
	for range s.events {
		s.passes = append(s.passes, s.dispatchNext)
	}
	s.lastTick = s.World.Tick() + 1
	s.World.Step(s.passes...)
	s.ran++
	s.skipSound()
	call(s.AfterTick)
	return true
}

func call(hooks []func()) {
	for _, hook := range hooks {
		hook()
	}
}

func (s *Session) dispatchNext() {
	e := s.events[0]
	s.events = s.events[1:]
	s.Dispatch(e)
}

// releaseStaleKeys lets go of the keys that a restored game holds and the player does not.
func (s *Session) releaseStaleKeys() {
	var stale []input.Event
	for in := range ect.All[*builtin.InputSystem]((*ect.World)(s.World)) {
		for _, release := range in.ReleaseEvents() {
			if !s.Feed.isDown(release) && !slices.Contains(stale, release) {
				stale = append(stale, release)
				s.Feed.Send(release)
			}
		}
	}
}

// Draw draws a frame, a fraction of the way from the previous tick to the latest, on a target of a size in pixels.
func (s *Session) Draw(target pixel.Target, size pixel.Vec, fraction float64) {
	s.World.Drawing(func() { s.DrawStage(target, size, fraction) })
	for _, overlay := range s.Overlays {
		overlay(target, size)
	}
}

// Picture draws the game as of its latest tick: in its window if it has one, and otherwise at its logical size.
func (s *Session) Picture() *image.RGBA {
	if s.picture != nil {
		return s.picture()
	}
	size := s.Stage.Screen().Size()
	s.Viewport = render.Viewport{Logical: size, Window: size}
	target := render.NewSoftware(int(size.X), int(size.Y))
	target.Clear(render.Black)
	s.Draw(target, size, 1)
	return target.Image()
}

// End runs the AtEnd hooks and then disposes of the session. A second call only returns the same error.
func (s *Session) End() error {
	if !s.disposed {
		s.World.Settle()
		for _, atEnd := range s.AtEnd {
			s.Fail(atEnd())
		}
		s.Dispose()
	}
	return s.err
}

// Dispose stops and disposes every system, and runs the cleanups. A second call does nothing.
func (s *Session) Dispose() {
	if s.disposed {
		return
	}
	s.disposed = true
	s.World.Close()
	for _, cleanup := range slices.Backward(s.Cleanups) {
		cleanup()
	}
	s.speaker.close()
}

// failureCount sums up the failed systems, each of which the log has shown.
func (s *Session) failureCount() error {
	switch failures := s.World.Failures(); len(failures) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("1 system failed: %s on %s", failures[0].Component, failures[0].Path)
	default:
		return fmt.Errorf("%d systems failed; the first was %s on %s", len(failures), failures[0].Component, failures[0].Path)
	}
}
