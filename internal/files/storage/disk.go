package storage

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/trellis/trellis/internal/files/atomicfile"
)

// disk is the machine's file system.
type disk struct{}

func (disk) root() (string, error) { return os.UserConfigDir() }

func (disk) read(path string, limit int) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // nothing was written
	return io.ReadAll(io.LimitReader(f, int64(limit)))
}

func (disk) write(path string, data []byte) error { return atomicfile.Write(path, data) }

func (disk) remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (disk) list(dir string) (files []File, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !entry.IsDir() {
			files = append(files, File{entry.Name(), info.ModTime()})
		}
	}
	return files, nil
}
