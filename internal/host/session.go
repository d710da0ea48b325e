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
	"github.com/trellis/trellis/internal/net/replay"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/snapshot"
)

// Session is one run of a game. Only Logf may be called from other goroutines.
type Session struct {
	Settings
	World    *engine.World
	Stage    *builtin.Stage
	Control  *loop.Control
	Display  Display
	Mixer    *audio.Mixer
	Executor *executor.Runner
	Feed     Feed
	// Viewport places the logical screen in the window. With no window the two are alike.
	Viewport render.Viewport
	// ToolHasMouse is set by a tool that needs the cursor shown and free, whatever the game asks.
	ToolHasMouse bool
	// ToolHoldsTime is set by a tool under which no tick may run, not even one that its Frame has allowed.
	ToolHoldsTime bool

	ctx      context.Context // its end ends the session; whatever waits must heed it
	driver   driver          // nil in a game played alone
	recorder *replay.Recorder
	slots    snapshot.Slots
	script   scriptPlayer
	prefs    preferences
	sound    sound
	lobby    lobby
	check    rollbackCheck
	cleanups []func()

	ran      int    // the ticks that count towards Settings.Ticks
	lastTick uint64 // the world's tick as the last one here began; any other value shows a restore
	passes   []func()
	events   []input.Event // those of this tick that are yet to be dispatched
	draw     DrawFunc      // the stage with the tools over it
	picture  func() *image.RGBA

	fitted     pixel.Vec // the logical size that FitWindow last gave
	closeAsked bool      // the player has asked to close the window, and no tick has run since

	err      error
	disposed bool
	logging  sync.Mutex
}

// Start opens a session, loads it and starts its systems. [Session.End] ends it. Once ctx ends, it is [Session.Done].
func Start(ctx context.Context, settings Settings) (*Session, error) {
	s, err := Open(ctx, settings)
	if err != nil {
		return nil, err
	}
	if err := s.start(); err != nil {
		s.Dispose()
		return nil, err
	}
	return s, nil
}

// Open returns a session whose world is empty and has every service, for a caller that runs no tick.
// [Session.Dispose] releases it.
func Open(ctx context.Context, settings Settings) (*Session, error) {
	catalog, registry, err := settings.compile()
	if err != nil {
		return nil, err
	}
	if err := settings.checkSources(); err != nil {
		return nil, err
	}
	running, end := context.WithCancel(context.Background())
	settings.Services, err = settings.makeServices(running, settings.Room)
	if err != nil {
		end()
		return nil, err
	}
	settings.NewServices = nil // A tool that opens another world from these settings shares the services.
	s := &Session{Settings: settings, ctx: ctx, Control: &loop.Control{}, cleanups: []func(){end}}
	if err := s.open(catalog, registry); err != nil {
		s.Dispose()
		return nil, err
	}
	return s, nil
}

func (s *Session) open(catalog *engine.Catalog, registry *executor.Registry) error {
	s.World = engine.NewWorld(engine.Options{
		Catalog: catalog, Services: s.Services, Seed: s.Seed, TickRate: s.TickRate, Limits: engine.Limits(s.Limits),
		Log: func(line string) { s.Logf("%s", line) },
	})
	s.Viewport = render.Viewport{Logical: s.Size, Window: s.Size}
	s.Stage, s.Mixer = builtin.NewStage((*ect.World)(s.World), s.Size), audio.NewMixer(s.openSpeaker)
	s.fitted = s.Size
	if s.predicts() || s.checksRollback() {
		engine.Follow(s.Mixer, s.World)
	}
	s.Display.open(s)
	s.slots = snapshot.Slots{Dir: s.SaveDir, Game: s.Title}
	if s.Record != nil {
		s.slots.Journal = snapshot.NewJournal(false)
	}
	for _, service := range []any{s.Stage, builtin.NewSpace((*ect.World)(s.World)), s.Control, &s.Display, s.Mixer, &s.slots} {
		s.World.AddService(service)
	}
	s.prefs.open(s)
	scene.Attach(s.World, s.Files).Display = s.SpellFile
	s.Executor = executor.New(s.World, registry)
	s.World.AddUnhashedKeeper(scriptClickKeeper, &s.script.click)
	s.Executor.SetUndoSteps(s.UndoSteps)
	if hasCommandLine && s.LogCommands {
		s.Executor.Log()
	}
	s.passes = []func(){s.runCommands}
	s.Feed.filter, s.Feed.controls = s.offerToTools, s.Stage.WorkControls
	s.Feed.clipboard = &s.Display.Clipboard
	if s.Replays() {
		if err := s.openReplay(); err != nil {
			return err
		}
	}
	s.draw = s.Stage.Draw
	for _, tool := range s.Tools {
		below := s.draw
		s.draw = func(target pixel.Target, size pixel.Vec, fraction float64) { tool.Draw(below, target, size, fraction) }
		if err := tool.Open(s); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) start() error {
	s.prefs.load()
	if err := s.load(); err != nil {
		return err
	}
	s.World.Settle()
	s.lastTick = s.World.Tick()
	s.startScript()
	for _, tool := range s.Tools {
		if err := tool.Start(); err != nil {
			return err
		}
	}
	if viewer, ok := s.driver.(*viewer); s.Replays() && ok {
		return viewer.play()
	}
	if s.serves() {
		if err := s.serve(); err != nil {
			return err
		}
	}
	return s.startRecording()
}

// load fills the empty world.
func (s *Session) load() error {
	if s.serves() {
		s.becomeServer() // first, since a scene is held to stricter rules online
	}
	switch {
	case s.Role == Client:
		return s.join()
	case s.Restore != "":
		return snapshot.RestoreFile(s.World, s.Restore)
	case s.LoadsScene() && s.Scene != "":
		_, err := scene.Of(s.World).Load(s.World.Root(), s.Scene)
		return err
	}
	return nil
}

// Logf writes a line to the game's log.
func (s *Session) Logf(format string, args ...any) {
	s.logging.Lock()
	defer s.logging.Unlock()
	fmt.Fprintf(s.Log, format+"\n", args...)
}

// Cleanup has f run after every system is disposed, even if the session never starts. The last one added runs first.
func (s *Session) Cleanup(f func()) { s.cleanups = append(s.cleanups, f) }

// fail stops the session before its next tick, unless err is nil. [Session.End] returns err.
func (s *Session) fail(err error) { s.err = errors.Join(s.err, err) }

// Err returns the error that has stopped the session, or nil. A failed system does not stop it: see [Session.Failures].
func (s *Session) Err() error { return s.err }

// Done reports whether the session runs no more ticks.
func (s *Session) Done() bool {
	return s.ran == s.Ticks || s.err != nil || s.disposed || s.Control.Quitting() || s.ctx.Err() != nil
}

// End has the tools take their results, closes any connection or recording, and disposes of the session.
// A second call only returns the same error.
func (s *Session) End() error {
	if !s.disposed {
		if p := s.predictor(); p != nil {
			p.Retreat()
		}
		s.World.Settle()
		if s.checksRollback() {
			s.check.report(s)
		}
		for _, tool := range s.Tools {
			s.fail(tool.End())
		}
		s.fail(s.closeStreams())
		s.Dispose()
	}
	return s.err
}

// closeStreams closes the driver and the recorder, once. Both read the world's hash, so it must not be closed yet.
func (s *Session) closeStreams() (err error) {
	if s.driver != nil {
		err = s.driver.Close()
	}
	if hasCommandLine && s.recorder != nil {
		err = errors.Join(err, s.recorder.Close())
	}
	s.driver, s.recorder = nil, nil
	return err
}

// Dispose stops and disposes every system, and runs the cleanups. A second call does nothing.
func (s *Session) Dispose() {
	if s.disposed {
		return
	}
	s.disposed = true
	_ = s.closeStreams() // They are still open only if the caller has an error of its own to report.
	if hasLobby {
		s.lobby.close()
	}
	s.World.Close()
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	s.sound.close()
}
