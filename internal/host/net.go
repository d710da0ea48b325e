package host

import (
	"context"
	"io"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/net/stamp"
	"github.com/trellis/trellis/internal/scene"
)

// netFeature is commands, and all that is built on them: replays, serve and --join.
func netFeature(p *Program) Feature {
	var (
		registry *executor.Registry
		log      bool
		network  = &networkFlags{program: p}
		replays  = &replayFlags{program: p}
	)
	return Feature{
		Flags: slices.Concat(replays.flags(), network.flags(), []cli.Flag{
			&cli.BoolFlag{Name: "log-commands", Usage: "log each command, with its tick and sender", Destination: &log},
		}),
		Commands: []*cli.Command{network.serveCommand()},
		Borrows: []string{
			"ticks", "root", "seed", "size", "headless", "dump", "screenshot", "snapshot", "restore", "record", "token", "log-commands",
		},
		Prepare: func(s *Settings) (err error) {
			if registry, err = executor.NewRegistry(builtin.Commands(), s.Commands); err != nil {
				return err
			}
			if err := network.prepare(s); err != nil {
				return err
			}
			return replays.prepare(s)
		},
		Attach: func(s *Session) error {
			s.Executor = executor.New(s.World, registry)
			s.Executor.SetUndoSteps(s.UndoSteps)
			s.Passes = append(s.Passes, s.Executor.Run)
			if log {
				s.Executor.Log()
			}
			network.attach(s)
			return replays.attach(s)
		},
	}
}

// driver steers a session's ticks from outside: a server, a client, a replay or a recording.
type driver interface {
	// Due returns how many ticks to run now, given how many the clock would. With wait it may block until one is due.
	// io.EOF ends the game.
	Due(ctx context.Context, clock int, wait bool) (int, error)
	// Before may replace a tick's events.
	Before(events []input.Event) []input.Event
	After() error
	// Close is called while the systems still run.
	Close() error
}

// drive has d steer the session from now on.
func (s *Session) drive(d driver) {
	s.Gates = append(s.Gates, func(clock int) int {
		due, err := d.Due(s.Context, clock, s.Headless)
		if err == io.EOF { //nolint:errorlint // One that wraps it is a broken connection.
			s.Control.Quit()
		} else {
			s.Fail(err)
		}
		return due
	})
	s.Filters = append(s.Filters, d.Before)
	s.AfterTick = append(s.AfterTick, func() { s.Fail(d.After()) })
	closed := false
	s.AtEnd = append(s.AtEnd, func() error { closed = true; return d.Close() })
	s.Cleanups = append(s.Cleanups, func() {
		if !closed {
			_ = d.Close() // The session has failed to start, and that is its error.
		}
	})
}

// stamp describes this build and the scene's files.
func (s *Session) stamp() stamp.Stamp {
	own := stamp.New(s.World.Catalog(), s.Executor.Registry().Shapes())
	project := scene.Of(s.World)
	if s.Scene == "" {
		return own
	}
	loaded, err := project.Scene(s.Scene)
	if err != nil {
		return own // Loading tells of it, if the scene is needed.
	}
	return own.WithFiles(project.FS, filesOf(loaded))
}

// filesOf lists what a scene is made of, with every prefab and level that it leads to. Those that the game has yet to load
// are read into a project of their own, so that it does not keep them.
func filesOf(first *scene.Scene) (files []string) {
	loaded := map[string]*scene.Scene{}
	for _, s := range first.Project.Cached() {
		loaded[s.Name] = s
	}
	later, seen := scene.NewProject(first.Project.Catalog, first.Project.FS), map[string]bool{first.Name: true}
	for queue := []*scene.Scene{first}; len(queue) > 0; queue = queue[1:] {
		files = append(files, queue[0].Files...)
		for _, name := range queue[0].Named {
			if seen[name] {
				continue
			}
			s := loaded[name]
			if seen[name] = true; s == nil || s.Files == nil {
				s, _ = later.Examine(name) // Its faults are told when the game comes to it.
			}
			if s != nil {
				queue = append(queue, s)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// refuseWith refuses any of the named flags beside one that is given.
func (p *Program) refuseWith(given string, others ...string) error {
	for _, f := range p.RunFlags() {
		if name := f.Names()[0]; f.IsSet() && slices.Contains(others, name) {
			return Usagef("--%s cannot go with --%s; leave one out", given, name)
		}
	}
	return nil
}
