package host

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/faiface/pixel"
	"github.com/urfave/cli/v3"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/net/replay"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/snapshot"
)

// replayFlags is --record, --replay and --seek.
type replayFlags struct {
	program            *Program
	record, play, seek string

	replay *replay.Replay
	from   uint64
}

func (r *replayFlags) flags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "record", Usage: "record a replay to `FILE` as the game goes", Destination: &r.record},
		&cli.StringFlag{Name: "replay", Usage: "play the replay in `FILE`", Destination: &r.play},
		&cli.StringFlag{Name: "seek", Usage: "with --replay, skip to tick `N`, and run --ticks more", Destination: &r.seek},
	}
}

func (r *replayFlags) prepare(s *Settings) (err error) {
	switch {
	case strings.EqualFold(filepath.Ext(r.record), ".toml"):
		return Usagef("--record %s would write a replay over a TOML file; give it a name of its own, such as run.replay", r.record)
	case r.seek != "" && r.play == "":
		return Usagef("--seek is for a replay; name one with --replay")
	case r.play == "":
		return nil
	case r.seek != "":
		if r.from, err = strconv.ParseUint(r.seek, 10, 64); err != nil {
			return Usagef("--seek is %q; give a tick, 0 or more", r.seek)
		}
	}
	if err := r.program.refuseWith("replay", "record", "restore"); err != nil {
		return err
	}
	data, err := os.ReadFile(r.play)
	if err != nil {
		return fileError(r.play, err)
	}
	if r.replay, err = replay.Read(r.play, data); err != nil {
		return err
	}
	h := r.replay.Header
	s.Seed, s.TickRate, s.Size = h.Seed, h.TickRate, pixel.V(float64(h.Size[0]), float64(h.Size[1]))
	s.FitWindow = false // The recorded events set the size.
	if err := s.check(); err != nil {
		return fmt.Errorf("%s: the replay's first line is damaged: %w", r.play, err)
	}
	if s.SceneGiven || h.Scene == "" {
		return nil
	}
	if _, err := os.Stat(h.Scene); err == nil && h.OnDisk && s.Root == "" {
		return s.locate(h.Scene, "")
	}
	if _, err := fs.Stat(s.Files, h.Scene); err != nil {
		return fmt.Errorf("%s: it is a replay of %q, which is not here; name the scene too, as in: %s run SCENE --replay %[1]s", r.play, h.Scene, r.program.Name)
	}
	s.Scene = h.Scene
	return nil
}

func (r *replayFlags) attach(s *Session) error {
	if r.record != "" {
		s.Started = append(s.Started, func() error { return s.record(r.record) })
	}
	if r.replay == nil {
		return nil
	}
	scene.Of(s.World).Online = r.replay.Header.Online
	player := replay.NewPlayer(r.replay, s.Executor)
	if r.replay.Restores() {
		s.Load = func() error { return nil }
	}
	s.Started = append(s.Started, func() error {
		if err := player.Start(s.stamp()); err != nil {
			return err
		}
		v := &viewer{session: s, player: player}
		if !s.Headless {
			v.attach(r.replay)
		}
		s.drive(v)
		if last := player.Tick() + uint64(player.Left()); r.from > last {
			s.Logf("%s: it ends at tick %d, before tick %d", r.play, last, r.from)
		}
		v.forward(r.from)
		return nil
	})
	return s.borrowSaves()
}

// record starts to write a replay. A file that is there stays until the game has loaded.
func (s *Session) record(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("cannot record: %w", err)
	}
	file, err := os.Create(path)
	if err != nil {
		return fmt.Errorf("cannot record: %w", err)
	}
	header := replay.Header{
		Scene: s.Scene, OnDisk: s.Root != "", Seed: s.Seed, TickRate: s.TickRate,
		Size: [2]int{int(s.Size.X), int(s.Size.Y)}, Stamp: s.stamp(),
	}
	recorder, err := replay.NewRecorder(file, header, s.Executor)
	if err != nil {
		return errors.Join(err, file.Close())
	}
	s.drive(recorder)
	return nil
}

// borrowSaves has the game work on a copy of the saved games, so that watching a replay overwrites none.
func (s *Session) borrowSaves() error {
	slots, ok := engine.ServiceOf[*snapshot.Slots](s.World)
	if !ok {
		return nil
	}
	copies, err := os.MkdirTemp("", "trellis-replay-")
	if err != nil {
		return fmt.Errorf("a replay needs a folder for the games that it saves: %w", err)
	}
	s.Cleanups = append(s.Cleanups, func() { _ = os.RemoveAll(copies) })
	if folder, err := slots.Folder(); err == nil {
		files, _ := os.ReadDir(folder) // What cannot be copied is missing, as on another machine.
		for _, file := range files {
			if _, ok := snapshot.SlotOf(file.Name()); !ok {
				continue
			}
			if data, err := os.ReadFile(filepath.Join(folder, file.Name())); err == nil {
				_ = os.WriteFile(filepath.Join(copies, file.Name()), data, 0o600)
			}
		}
	}
	slots.Dir = copies
	return nil
}
