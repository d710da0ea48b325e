// Package overlay lays files in memory over other file systems.
package overlay

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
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

// ReadDir lists a folder of below, as it is with some files added, or for nil content removed.
func ReadDir(changed map[string][]byte, below fs.FS, dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(below, dir)
	byName := map[string]fs.DirEntry{}
	for _, entry := range entries {
		byName[entry.Name()] = entry
	}
	for name, data := range changed {
		rest, within := strings.CutPrefix(name, dir+"/")
		switch first, _, deeper := strings.Cut(rest, "/"); {
		case !within && dir != ".", deeper && data == nil:
		case data == nil:
			delete(byName, first)
		case byName[first] != nil:
		case deeper:
			byName[first], err = fs.FileInfoToDirEntry(folder{file{bytes.NewReader(nil), first}}), nil
		default:
			byName[first], err = fs.FileInfoToDirEntry(file{bytes.NewReader(data), first}), nil
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }), err
}

// folder is the fs.FileInfo of one that holds only files in memory.
type folder struct{ file }

func (folder) Mode() fs.FileMode { return fs.ModeDir | 0o555 }
func (folder) IsDir() bool       { return true }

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
