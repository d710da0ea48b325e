package inspect

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/files/atomicfile"
	"github.com/trellis/trellis/internal/tools/reload"
)

var errBuiltIn = errors.New("the game's files are built into it; run it in their folder, or give --root DIR")

// file is one that has been edited. Nil content stands for no file.
type file struct {
	saved  []byte // what the disk is known to hold
	edited []byte // what the world runs on

	copy      string // the file that holds edited too, while that is not saved
	backupErr error  // why it does not
}

func (f *file) modified() bool { return !sameFile(f.saved, f.edited) }

// saveOrder puts new files first and removals last, so that a save which is cut short leaves a project that loads.
func (f *file) saveOrder() int {
	switch {
	case f.saved == nil:
		return 0
	case f.edited == nil:
		return 2
	}
	return 1
}

func (ed *Editor) apply(files map[string][]byte) error {
	r := ed.reloader()
	if ed.files == nil {
		ed.files = map[string]*file{}
	}
	for name := range files {
		if ed.files[name] == nil {
			data, err := readOrNil(r.Files(), name)
			if err != nil {
				return err
			}
			ed.files[name] = &file{saved: data, edited: data}
		}
	}
	before := map[string][]byte{}
	for name := range files {
		before[name] = ed.files[name].edited
	}
	if err := r.ApplyAll(files); err != nil {
		return err
	}
	ed.Scene = cmp.Or(reload.Renames(before, files)[ed.Scene], ed.Scene)
	// The copies are written in the order of a save, so that those which a crash leaves can be restored.
	order := func(name string) int { return (&file{saved: before[name], edited: files[name]}).saveOrder() }
	for _, name := range slices.SortedFunc(maps.Keys(files), func(a, b string) int { return cmp.Or(order(a)-order(b), cmp.Compare(a, b)) }) {
		ed.files[name].edited = files[name]
		ed.writeBackup(name)
	}
	return nil
}

// Unsaved lists the files that have edits which are not on disk.
func (ed *Editor) Unsaved() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(ed.files)), func(name string) bool { return !ed.files[name].modified() })
}

// Sync notices what a hot reload has put in place of an edited file. The history ends there, and the error tells of
// any edits that were not saved.
func (ed *Editor) Sync() error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(ed.files)) {
		f := ed.files[name]
		switch held, err := readOrNil(ed.reloader().Files(), name); {
		case err != nil || sameFile(held, f.edited):
		case sameFile(held, f.saved): // The file on disk is back at the version that was edited.
			errs = append(errs, ed.reloader().Apply(name, f.edited))
		default:
			if f.modified() {
				errs = append(errs, fmt.Errorf("%s changed on disk and was reloaded over your edits; %s", name, ed.Rescue(name)))
			}
			delete(ed.files, name)
			ed.done, ed.undone = nil, nil
		}
	}
	return errors.Join(errs...)
}

// Save writes the edited files, and returns those that it wrote. It leaves alone one that has changed on disk.
func (ed *Editor) Save() (saved []string, err error) {
	if err := ed.begin(); err != nil {
		return nil, err
	}
	var errs []error
	names, missesNew := ed.toSave(), false
	if len(names) == 0 {
		return nil, nil
	} else if ed.Dir == "" {
		return nil, fmt.Errorf("cannot save: %w", errBuiltIn)
	}
	ed.beginSave(names)
	defer ed.endSave()
	for _, name := range names {
		f := ed.files[name]
		// A changed file may name a new one, and what a rename leaves may be the only copy on disk.
		if len(errs) > 0 && (f.edited == nil || missesNew && f.saved != nil) {
			errs = append(errs, fmt.Errorf("%s waits for that", name))
			continue
		}
		if err := ed.saveFile(name, f); err != nil {
			errs = append(errs, fmt.Errorf("cannot save %s: %w", name, err))
			missesNew = missesNew || f.saved == nil
			continue
		}
		f.saved, saved = f.edited, append(saved, name)
		ed.reloader().Saved(name, f.saved)
		ed.writeBackup(name)
	}
	return saved, errors.Join(errs...)
}

// toSave is [Editor.Unsaved] in the order of a save.
func (ed *Editor) toSave() []string {
	names := ed.Unsaved()
	slices.SortStableFunc(names, func(a, b string) int { return ed.files[a].saveOrder() - ed.files[b].saveOrder() })
	return names
}

func (ed *Editor) saveFile(name string, f *file) error {
	switch now, err := readOrNil(os.DirFS(ed.Dir), name); {
	case err != nil:
		return err
	case sameFile(now, f.edited):
		return nil
	case !sameFile(now, f.saved):
		return fmt.Errorf("it has changed on disk since %s; %s", ed.origin(name), ed.Rescue(name))
	case f.edited == nil:
		err := os.Remove(ed.onDisk(name))
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if info, err := os.Lstat(ed.onDisk(dir)); err == nil && info.IsDir() {
				_ = os.Remove(ed.onDisk(dir)) // It fails for one that holds other files.
			}
		}
		return err
	}
	return atomicfile.Write(ed.onDisk(name), f.edited)
}

// origin says when the game came by its version of a file that differs on disk.
func (ed *Editor) origin(name string) string {
	if data, err := fs.ReadFile(ed.Files, name); err == nil && bytes.Equal(data, ed.files[name].saved) {
		return "the game was built (build it again, or give --root DIR)"
	}
	return "the game read it"
}

func (ed *Editor) onDisk(name string) string { return filepath.Join(ed.Dir, filepath.FromSlash(name)) }
