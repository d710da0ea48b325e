// Package overlay lays files in memory over other file systems.
package overlay

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"time"
)

// FS gives the files in Memory, and otherwise those of the first of Below that has them.
type FS struct {
	Memory map[string][]byte
	Below  []fs.FS
}

// Open implements fs.FS.
func (o *FS) Open(name string) (fs.File, error) {
	if data, ok := o.Memory[name]; ok {
		return File(name, data), nil
	}
	for _, below := range o.Below {
		if f, err := below.Open(name); !errors.Is(err, fs.ErrNotExist) {
			return f, err
		}
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// File returns data as an open file.
func File(name string, data []byte) fs.File { return file{bytes.NewReader(data), path.Base(name)} }

// file is its own fs.FileInfo.
type file struct {
	*bytes.Reader
	name string
}

func (f file) Stat() (fs.FileInfo, error) { return f, nil }
func (f file) Name() string               { return f.name }
func (file) Close() error                 { return nil }
func (file) Mode() fs.FileMode            { return 0o444 }
func (file) ModTime() time.Time           { return time.Time{} }
func (file) IsDir() bool                  { return false }
func (file) Sys() any                     { return nil }
