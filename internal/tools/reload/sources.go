package reload

import (
	"io"
	"io/fs"

	"github.com/trellis/trellis/internal/files/overlay"
)

// sources is a project that keeps each file as it first read it. That is the last good version while the one on disk is broken.
type sources struct {
	disk fs.FS
	held map[string][]byte // nil for a file that has been removed
	// applied is the part of held that may differ from what the disk lists.
	applied map[string][]byte
	// opened, if set, hears of each file that is read from disk. Both data and info are nil for one that is missing.
	opened func(name string, data []byte, info fs.FileInfo)
	// saved, if set, hears of each file that the game itself has written.
	saved func(name string, data []byte)
}

// Open implements fs.FS.
func (s *sources) Open(name string) (fs.File, error) {
	if s.removed(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	if data, ok := s.held[name]; ok {
		return overlay.File(name, data), nil
	}
	f, err := s.disk.Open(name)
	if err != nil {
		s.tell(name, nil, nil)
		return nil, err
	}
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxHeld {
		return f, nil // The reader meets the same error.
	}
	defer func() { _ = f.Close() }() // nothing was written
	data, err := io.ReadAll(f)
	if err != nil {
		return nil, err
	}
	s.held[name] = data
	s.tell(name, data, info)
	return overlay.File(name, data), nil
}

func (s *sources) removed(name string) bool {
	data, ok := s.held[name]
	return ok && data == nil
}

// ReadDir implements fs.ReadDirFS.
func (s *sources) ReadDir(name string) ([]fs.DirEntry, error) {
	return overlay.ReadDir(s.applied, s.disk, name)
}

// maxHeld is the size of the largest file that is kept and reloaded.
const maxHeld = 256 << 20

func (s *sources) tell(name string, data []byte, info fs.FileInfo) {
	if s.opened != nil && fs.ValidPath(name) {
		s.opened(name, data, info)
	}
}

// restore gives some files the versions that they had in an earlier copy of held.
func (s *sources) restore(earlier map[string][]byte, names []string) {
	for _, name := range names {
		if data, ok := earlier[name]; ok {
			s.held[name] = data
		} else {
			delete(s.held, name)
		}
	}
}
