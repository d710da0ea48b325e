package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/trellis/trellis/internal/tools/reload"
)

// file is one that has been edited. Nil content stands for no file.
type file struct {
	saved  []byte // what the disk is known to hold
	edited []byte // what the world runs on

	// group is the same for files with unsaved edits that were made together, and may hold only together.
	group int

	copy      string // the file that holds edited too, while that is not saved
	backupErr error  // why it does not
}

func (f *file) modified() bool { return !sameFile(f.saved, f.edited) }

func (f *file) isNew() bool     { return f.saved == nil && f.edited != nil }
func (f *file) isRemoved() bool { return f.saved != nil && f.edited == nil }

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

// renames returns the new name of each scene or prefab that a change of files renames.
func (ed *Editor) renames(files map[string][]byte) map[string]string {
	before := map[string][]byte{}
	for name := range files {
		if isTOML(name) {
			before[name], _ = readOrNil(ed.reloader().Files(), name) // Applying the change reports it.
		}
	}
	return reload.Renames(before, files)
}

// group gives files that are edited together, and those that any of them is grouped with, one group.
func (ed *Editor) group(files map[string][]byte) {
	ed.groups++
	joined := map[int]bool{}
	for name := range files {
		f := ed.files[name]
		joined[f.group] = joined[f.group] || f.modified()
		f.group = ed.groups
	}
	for _, f := range ed.files {
		if joined[f.group] {
			f.group = ed.groups
		}
	}
}

// apply gives files new contents, in the world and in their copies.
func (ed *Editor) apply(files map[string][]byte) error {
	files = maps.Clone(files)
	maps.DeleteFunc(files, func(name string, data []byte) bool {
		return ed.files[name] != nil && sameFile(ed.files[name].edited, data)
	})
	renamed := ed.renames(files)
	if err := ed.game.prepareFor(files, renamed); err != nil {
		return err
	}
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
	if err := r.ApplyAll(files); err != nil {
		return err
	}
	ed.followRenames(renamed)
	ed.group(files)
	// The copies are written in the order of a save, so that those which a crash leaves can be restored.
	order := func(name string) int { return (&file{saved: ed.files[name].edited, edited: files[name]}).saveOrder() }
	for _, name := range slices.SortedFunc(maps.Keys(files), func(a, b string) int { return cmp.Or(order(a)-order(b), cmp.Compare(a, b)) }) {
		ed.files[name].edited = files[name]
		ed.writeBackup(name)
	}
	return nil
}

// savedFiles returns the project without the edits that are not on disk.
func (ed *Editor) savedFiles() fs.FS {
	saved := map[string][]byte{}
	for name, f := range ed.files {
		saved[name] = f.saved
	}
	return pendingFiles{saved, ed.reloader().Files()}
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
