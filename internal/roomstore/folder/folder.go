// Package folder keeps rooms in a folder, for one process at a time. Each room is a file.
package folder

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/trellis/trellis/internal/roomstore"
)

const (
	extension = ".room"
	// lockWait lets a server start while the one before it is still ending.
	lockWait = 3 * time.Second
)

// Store is a [roomstore.Store].
type Store struct {
	dir   string
	lock  *flock.Flock // nil if the store is only read
	seed  maphash.Seed
	files [64]sync.Mutex // one of these guards each file

	mu    sync.Mutex
	notes map[string]roomstore.Note
}

// Open makes the folder if it is missing, and keeps other servers out of it until the store is closed or the process ends.
func Open(ctx context.Context, dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot keep rooms in %s: %w", dir, err)
	}
	s := newStore(dir)
	s.lock = flock.New(filepath.Join(dir, "lock"))
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	switch _, err := s.lock.TryLockContext(ctx, 50*time.Millisecond); {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("another server keeps its rooms in %s; give each a folder of its own, or let them share NATS", dir)
	case err != nil:
		return nil, fmt.Errorf("cannot keep rooms in %s: %w", dir, err)
	}
	return s, nil
}

// View opens a folder to read it, which may be done while a server uses it.
func View(dir string) (*Store, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, fmt.Errorf("cannot read rooms from %s: %w", dir, errors.Unwrap(err))
	}
	return newStore(dir), nil
}

func newStore(dir string) *Store {
	return &Store{dir: dir, seed: maphash.MakeSeed(), notes: map[string]roomstore.Note{}}
}

// Log implements [roomstore.Store].
func (s *Store) Log(key string) roomstore.Log {
	return &log{path: filepath.Join(s.dir, key+extension), mu: &s.files[maphash.String(s.seed, key)%uint64(len(s.files))]}
}

// Keys implements [roomstore.Store].
func (s *Store) Keys(context.Context) (keys []string, err error) {
	files, err := os.ReadDir(s.dir)
	for _, file := range files {
		if key, ok := strings.CutSuffix(file.Name(), extension); ok && file.Type().IsRegular() && !strings.HasPrefix(key, ".") {
			keys = append(keys, key)
		}
	}
	return keys, err
}

// Announce keeps the note in memory, where all hosts of a folder are. It fails if the folder has gone.
func (s *Store) Announce(_ context.Context, host string, note []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.notes, host)
	if note != nil {
		s.notes[host] = roomstore.Note{Host: host, Data: bytes.Clone(note), Written: time.Now()}
	}
	info, err := os.Stat(s.dir)
	if err == nil && !info.IsDir() {
		err = &fs.PathError{Op: "open", Path: s.dir, Err: errors.New("it is no folder")}
	}
	return err
}

// Notes implements [roomstore.Store].
func (s *Store) Notes(context.Context) ([]roomstore.Note, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.notes)), nil
}

// LocalHost returns nothing.
func (*Store) LocalHost() string { return "" }

// Close lets another server have the folder.
func (s *Store) Close() error {
	if s.lock == nil {
		return nil
	}
	return s.lock.Close()
}
