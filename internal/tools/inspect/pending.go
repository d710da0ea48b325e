package inspect

import (
	"bytes"
	"errors"
	"io/fs"
	"syscall"

	"github.com/trellis/trellis/internal/files/overlay"
)

// sameFile tells a missing file, which is nil, from an empty one.
func sameFile(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

// readOrNil returns nil for a file that does not exist, as where a folder has its name or a file that of its folder.
func readOrNil(files fs.FS, name string) ([]byte, error) {
	data, err := fs.ReadFile(files, name)
	if err == nil {
		return data, nil
	}
	if info, _ := fs.Stat(files, name); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || info != nil && info.IsDir() {
		return nil, nil
	}
	return nil, err
}

// pendingFiles is a project with some files changed. A nil one has been removed.
type pendingFiles struct {
	changed map[string][]byte
	below   fs.FS
}

// Open implements fs.FS.
func (p pendingFiles) Open(name string) (fs.File, error) {
	switch data, ok := p.changed[name]; {
	case !ok:
		return p.below.Open(name)
	case data == nil:
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	default:
		return overlay.File(name, data), nil
	}
}

// ReadDir implements fs.ReadDirFS.
func (p pendingFiles) ReadDir(name string) ([]fs.DirEntry, error) {
	return overlay.ReadDir(p.changed, p.below, name)
}
