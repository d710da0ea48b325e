package host

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/net/replay"
	"github.com/trellis/trellis/internal/snapshot"
)

// openReplay gives the session's time and commands to its replay.
func (s *Session) openReplay() error {
	v := &viewer{session: s, player: replay.NewPlayer(s.replay, s.Executor, &s.slots)}
	s.driver = v
	if s.Windowed {
		s.Tools = append(slices.Clip(s.Tools), v)
	}
	if s.slots.Journal != nil {
		return nil
	}
	return s.copySaves(&s.slots)
}

func (s *Session) replayHeader() replay.Header {
	return replay.Header{
		Scene: s.Scene, OnDisk: s.Root != "", Seed: s.Seed, TickRate: s.TickRate,
		Size: [2]int{int(s.Size.X), int(s.Size.Y)}, Stamp: s.stamp(),
		Settings: s.prefs.atStart, Languages: s.SystemLanguages,
	}
}

// startRecording starts to write a replay, if the settings ask for one.
func (s *Session) startRecording() error {
	if !hasCommandLine || s.Record == nil {
		return nil
	}
	to, err := s.Record()
	if err != nil {
		return fmt.Errorf("cannot record: %w", err)
	}
	recorder, err := replay.NewRecorder(to, s.replayHeader(), s.Executor, s.slots.Journal)
	if err != nil {
		return errors.Join(err, to.Close())
	}
	s.recorder = recorder
	if p := s.predictor(); p != nil {
		p.Recorder = recorder
	}
	return nil
}

// copySaves has the game work on a copy of the saved games, so that a replay of format 1 overwrites none.
func (s *Session) copySaves(slots *snapshot.Slots) error {
	copies, err := os.MkdirTemp("", "trellis-replay-")
	if err != nil {
		return fmt.Errorf("a replay needs a folder for the games that it saves: %w", err)
	}
	s.Cleanup(func() { _ = os.RemoveAll(copies) })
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

// recordsTicks reports whether the loop gives the recorder each tick. A client that predicts gives it the confirmed ones itself.
func (s *Session) recordsTicks() bool { return s.recorder != nil && s.predictor() == nil }
