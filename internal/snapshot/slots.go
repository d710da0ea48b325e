package snapshot

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/files/storage"
)

// Slots is the service that keeps a game's saves.
type Slots struct {
	Dir  string // if empty, a folder named after Game in the user's config folder, or in the browser's storage
	Game string // if empty, the program's name

	// Journal, if set, notes what the game is told, or tells it that again in place of the files.
	Journal *Journal
	// WasEmpty, if set, is asked before each load. It is for a replay that has no journal.
	WasEmpty func() bool
}

// Folder returns the folder of the saves, which may not exist yet.
func (s *Slots) Folder() (string, error) {
	if s.Dir != "" {
		return s.Dir, nil
	}
	config, err := storage.Root()
	if err != nil {
		return "", fmt.Errorf("there is no folder for saved games: %w; set SaveDir in app.Config", err)
	}
	game := cmp.Or(s.Game, strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"))
	return filepath.Join(config, escape(game), "saves"), nil
}

// Save writes a slot. Call it between ticks.
func (s *Slots) Save(w *engine.World, slot string) error {
	return s.Journal.ask(w, question{askSave, slot}, func() answer {
		path, err := s.Path(slot)
		if err == nil {
			err = WriteFile(w, path)
		}
		return answerOf(err)
	}).err()
}

// Load reads a slot. In a replay it may return nil and no error: the replay then brings the world that was loaded.
func (s *Slots) Load(w *engine.World, slot string) (saved *Snapshot, err error) {
	err = s.Journal.ask(w, question{askLoad, slot}, func() answer {
		path, err := s.Path(slot)
		if err == nil && s.WasEmpty != nil && s.WasEmpty() {
			err = &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
		}
		if err == nil {
			saved, err = ReadFile(w, path)
		}
		return answerOf(err)
	}).err()
	return saved, err
}

// Delete empties a slot, if it is not empty.
func (s *Slots) Delete(w *engine.World, slot string) error {
	return s.Journal.ask(w, question{askDelete, slot}, func() answer {
		path, err := s.Path(slot)
		if err == nil {
			err = storage.Remove(path)
		}
		return answerOf(err)
	}).err()
}

// Listed is a slot that holds a game.
type Listed struct {
	Slot string    `json:"slot"`
	Time time.Time `json:"time"`
}

// List returns the slots that hold a game, the newest first. The slice is read-only.
func (s *Slots) List(w *engine.World) ([]Listed, error) {
	a := s.Journal.ask(w, question{Ask: askList}, func() answer {
		games, err := s.list()
		a := answerOf(err)
		a.Games = games
		return a
	})
	return a.Games, a.err()
}

func (s *Slots) list() (games []Listed, err error) {
	dir, err := s.Folder()
	if err != nil {
		return nil, err
	}
	files, err := storage.List(dir)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if slot, ok := SlotOf(file.Name); ok {
			games = append(games, Listed{slot, file.Written})
		}
	}
	slices.SortStableFunc(games, func(a, b Listed) int { return b.Time.Compare(a.Time) })
	return games, nil
}
