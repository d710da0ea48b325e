// Package logfile keeps a process's log, and the report of its crash, in a file of bounded size.
package logfile

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"
)

// limit is the size at which the file is set aside and a new one begun.
const limit = 1 << 20

// File is an open log. Nothing is buffered, so it needs no closing.
type File struct {
	path string
	echo io.Writer

	mu   sync.Mutex
	file *os.File // nil if it could not be opened again
	size int64
}

// Open adds to the log at path, under a line with the time, and has the runtime report a crash there. What is written goes
// to echo too. A full log.txt becomes log-old.txt, in place of the one before.
func Open(path string, echo io.Writer) (*File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return nil, err
	}
	f := &File{path: path, echo: echo}
	if err := f.open(); err != nil {
		return nil, err
	}
	f.add(fmt.Appendf(nil, "--- started %s on %s/%s\n", time.Now().Format(time.RFC3339), runtime.GOOS, runtime.GOARCH))
	return f, nil
}

func (f *File) open() error {
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	f.file, f.size = file, 0
	if info, err := file.Stat(); err == nil {
		f.size = info.Size()
	}
	return debug.SetCrashOutput(file, debug.CrashOptions{})
}

// Write never fails: a full disk, or a program with no console, is no reason to stop a game.
func (f *File) Write(p []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.add(p)
	_, _ = f.echo.Write(p)
	return len(p), nil
}

func (f *File) add(p []byte) {
	if f.file != nil && f.size >= limit {
		f.setAside()
	}
	if f.file != nil {
		n, _ := f.file.Write(p)
		f.size += int64(n)
	}
}

// setAside closes the file and the runtime's copy of it first, since Windows renames no open file. If another run of the
// game holds it, the next try is a limit later.
func (f *File) setAside() {
	_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
	_ = f.file.Close()
	extension := filepath.Ext(f.path)
	_ = os.Rename(f.path, strings.TrimSuffix(f.path, extension)+"-old"+extension)
	f.file = nil
	_ = f.open() // The log still goes to echo.
	f.size = 0
}
