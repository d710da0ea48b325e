package inspect

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/files/atomicfile"
)

var errBuiltIn = errors.New("the game's files are built into it; run it in their folder, or give --root DIR")

// Save writes the edited files, and returns those that it wrote. It leaves alone one that has changed on disk, and those that
// must not be saved without it.
func (ed *Editor) Save() (saved []string, err error) {
	if err := ed.begin(); err != nil {
		return nil, err
	}
	s := &saving{editor: ed, failed: map[int]bool{}}
	names := s.order()
	if len(names) == 0 {
		return nil, nil
	} else if ed.Dir == "" {
		return nil, fmt.Errorf("cannot save: %w", errBuiltIn)
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		if s.leaving.clash(name) != "" && ed.files[name].isNew() { // What the disk has there is about to go.
			return false
		}
		_, err := ed.checkDisk(name, ed.files[name])
		return s.fails(name, err)
	})
	names = slices.DeleteFunc(names, s.waits)
	ed.beginSave(names)
	defer ed.endSave()
	for _, name := range names {
		f := ed.files[name]
		if s.waits(name) || s.fails(name, ed.saveFile(name, f)) {
			continue
		}
		f.saved, saved = f.edited, append(saved, name)
		ed.reloader().Saved(name, f.saved)
		ed.writeBackup(name)
	}
	return saved, errors.Join(s.errs...)
}

// saving is a save under way.
type saving struct {
	editor    *Editor
	leaving   pathSet      // the files that it removes
	failed    map[int]bool // the groups of which a file could not be saved
	missesNew bool         // a new file could not be
	errs      []error
}

// order returns the unsaved files in the order of a save. A removal comes first if it makes room for a new file, as it can after
// renames that were saved are undone. On a disk where case does not count, it would otherwise remove that file.
func (s *saving) order() []string {
	files, names := s.editor.files, s.editor.Unsaved()
	those := func(is func(*file) bool) pathSet {
		return newPathSet(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !is(files[name]) }))
	}
	s.leaving = those((*file).isRemoved)
	coming := those((*file).isNew)
	rank := func(name string) int {
		if files[name].isRemoved() && coming.clash(name) != "" {
			return -1
		}
		return files[name].saveOrder()
	}
	slices.SortStableFunc(names, func(a, b string) int { return rank(a) - rank(b) })
	return names
}

// fails notes why a file cannot be saved, and reports whether there is a cause.
func (s *saving) fails(name string, err error) bool {
	if f := s.editor.files[name]; err != nil {
		s.errs = append(s.errs, fmt.Errorf("cannot save %s: %w", name, err))
		s.failed[f.group], s.missesNew = true, s.missesNew || f.isNew()
	}
	return err != nil
}

// waits reports whether a file must stay as it is on disk since another has failed, and notes that.
func (s *saving) waits(name string) (waits bool) {
	switch f := s.editor.files[name]; {
	case len(s.errs) == 0:
	case f.isNew():
		waits = s.leaving.clash(name) != ""
	case f.isRemoved(): // It may be the only copy on disk.
		waits = true
	default: // It may name a new file.
		waits = s.missesNew || s.failed[f.group]
	}
	if waits {
		s.errs = append(s.errs, fmt.Errorf("%s waits for that", name))
	}
	return waits
}

// checkDisk refuses a file that another program has written. done is true if the disk has the edits already.
func (ed *Editor) checkDisk(name string, f *file) (done bool, err error) {
	now, err := readOrNil(os.DirFS(ed.Dir), name)
	switch {
	case err != nil:
		return false, err
	case sameFile(now, f.edited):
		return true, nil
	case !sameFile(now, f.saved):
		return false, fmt.Errorf("it has changed on disk since %s; %s", ed.origin(name), ed.Rescue(name))
	}
	return false, nil
}

func (ed *Editor) saveFile(name string, f *file) error {
	if done, err := ed.checkDisk(name, f); done || err != nil {
		return err
	}
	return ed.writeFile(name, f.edited)
}

// writeFile gives a file on disk its content. Nil removes it, and the folders that it leaves empty.
func (ed *Editor) writeFile(name string, data []byte) error {
	if data != nil {
		return atomicfile.Write(ed.onDisk(name), data)
	}
	err := os.Remove(ed.onDisk(name))
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(ed.onDisk(dir)); err == nil && info.IsDir() {
			_ = os.Remove(ed.onDisk(dir)) // It fails for one that holds other files.
		}
	}
	return err
}

// origin says when the game came by its version of a file that differs on disk.
func (ed *Editor) origin(name string) string {
	if data, err := fs.ReadFile(ed.Files, name); err == nil && bytes.Equal(data, ed.files[name].saved) {
		return "the game was built (build it again, or give --root DIR)"
	}
	return "the game read it"
}

func (ed *Editor) onDisk(name string) string { return filepath.Join(ed.Dir, filepath.FromSlash(name)) }
