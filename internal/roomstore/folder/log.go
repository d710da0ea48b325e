package folder

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"github.com/trellis/trellis/internal/files/atomicfile"
	"github.com/trellis/trellis/internal/roomstore"
)

// log is a file with a line for each entry: its number, a space and its data. A last line that has no end was never
// written whole, so it does not count, and the next entry takes its place.
type log struct {
	path string
	mu   *sync.Mutex

	// The file as this log last saw it. While it is the same, appending need not read it.
	seen fs.FileInfo
	size int64 // of its whole lines
	last uint64
}

// scan reads the file. The caller holds the lock.
func (l *log) scan() (entries []roomstore.Entry, err error) {
	l.seen, l.size, l.last = nil, 0, 0
	data, err := os.ReadFile(l.path)
	if errors.Is(err, fs.ErrNotExist) {
		_, err := os.Stat(filepath.Dir(l.path)) // A folder that is away says nothing of its rooms.
		return nil, err
	} else if err != nil {
		return nil, err
	}
	data = data[:bytes.LastIndexByte(data, '\n')+1]
	at := 0
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		at++
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			continue
		}
		digits, rest, _ := bytes.Cut(line, []byte(" "))
		number, err := strconv.ParseUint(string(digits), 10, 64)
		if err != nil || number <= l.last {
			return nil, fmt.Errorf("%s:%d: %w; delete this line and all after it to go on from what comes before", l.path, at, roomstore.ErrDamaged)
		}
		entries, l.last = append(entries, roomstore.Entry{Number: number, Data: rest}), number
	}
	l.size = int64(len(data))
	l.seen, err = os.Stat(l.path)
	return entries, err
}

func (l *log) Last(ctx context.Context) (roomstore.Entry, error) {
	entries, err := l.Read(ctx, 0)
	if len(entries) == 0 {
		return roomstore.Entry{}, err
	}
	last := entries[len(entries)-1]
	last.Data = bytes.Clone(last.Data) // which lets go of the file
	return last, err
}

func (l *log) Read(_ context.Context, after uint64) ([]roomstore.Entry, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	entries, err := l.scan()
	return slices.DeleteFunc(entries, func(e roomstore.Entry) bool { return e.Number <= after }), err
}

// Append hands the line to the system, which keeps it whatever becomes of the process.
func (l *log) Append(_ context.Context, after uint64, data []byte) (uint64, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now, err := os.Stat(l.path)
	changed := err != nil || !os.SameFile(now, l.seen) || now.Size() != l.size
	if changed {
		if _, err := l.scan(); err != nil {
			return 0, err
		}
	}
	if l.last != after {
		return 0, roomstore.ErrFenced
	}
	f, err := os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return 0, err
	}
	if changed {
		err = f.Truncate(l.size)
	}
	line := appendLine(nil, roomstore.Entry{Number: after + 1, Data: data})
	if err == nil {
		_, err = f.WriteAt(line, l.size)
	}
	if err := errors.Join(err, f.Close()); err != nil {
		return 0, err
	}
	l.size, l.last = l.size+int64(len(line)), after+1
	return l.last, nil
}

func appendLine(b []byte, e roomstore.Entry) []byte {
	b = strconv.AppendUint(slices.Grow(b, len(e.Data)+22), e.Number, 10)
	return append(append(append(b, ' '), e.Data...), '\n')
}

func (l *log) Trim(_ context.Context, through uint64) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	entries, err := l.scan()
	if err != nil || len(entries) == 0 || entries[0].Number > through {
		return err
	}
	var kept []byte
	for _, e := range entries {
		if e.Number > through {
			kept = appendLine(kept, e)
		}
	}
	l.seen = nil
	if kept == nil {
		return os.Remove(l.path)
	}
	return atomicfile.Write(l.path, kept)
}

func (l *log) Delete(context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return os.RemoveAll(l.path)
}
