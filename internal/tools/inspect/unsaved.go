package inspect

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/trellis/trellis/internal/files/atomicfile"
)

// backupDir holds the copies of unsaved edits, within the project's folder. It is hidden, so //go:embed, check and the
// inspector's own lists pass over it.
const backupDir = ".unsaved/"

// copyName matches the file that holds another's unsaved edits: that one's name, a digest of the version that was edited,
// and a number if an earlier run has left a copy too. A copy that lies beside its file, outside backupDir, counts as well.
var copyName = regexp.MustCompile(`^(?:\.unsaved/)?(.+)\.([0-9a-f]{8})(-[0-9]+)?(\.removed)?\.unsaved$`)

// removalSuffix ends the name of the empty copy that stands for a file's removal.
const removalSuffix = ".removed.unsaved"

func versionOf(data []byte) string { return fmt.Sprintf("%.4x", sha256.Sum256(data)) }

// writeBackup brings the copy of a file's unsaved edits up to date, so that they outlast the game however it ends.
func (ed *Editor) writeBackup(name string) {
	f := ed.files[name]
	if ed.Dir == "" {
		f.backupErr = errBuiltIn
		return
	}
	suffix := ".unsaved"
	if f.edited == nil {
		suffix = removalSuffix
	}
	if f.copy != "" && (!f.modified() || strings.HasSuffix(f.copy, removalSuffix) != (f.edited == nil)) {
		_ = ed.removeBackup(f.copy) // One that stays does no harm.
		f.copy = ""
	}
	if !f.modified() {
		f.backupErr = nil
		return
	}
	stem := backupDir + name + "." + versionOf(f.saved)
	for n, try := 2, stem; f.copy == ""; n, try = n+1, fmt.Sprintf("%s-%d", stem, n) {
		if _, err := os.Lstat(ed.onDisk(try + suffix)); err != nil {
			f.copy = try + suffix
		}
	}
	err := atomicfile.Write(ed.onDisk(f.copy), f.edited)
	if err != nil && f.backupErr == nil {
		ed.World.Log(fmt.Sprintf("inspector: the edits to %s will be lost unless they are saved: %v", name, err))
	}
	f.backupErr = err
}

// removeBackup deletes a copy, and the folders of backupDir that it leaves empty.
func (ed *Editor) removeBackup(name string) error {
	err := os.Remove(ed.onDisk(name))
	for dir := path.Dir(name); strings.HasPrefix(dir+"/", backupDir); dir = path.Dir(dir) {
		_ = os.Remove(ed.onDisk(dir)) // It fails for one that holds other copies.
	}
	return err
}

// Rescue makes sure of the copy of a file that is [Editor.Unsaved], and says where it is.
func (ed *Editor) Rescue(name string) string {
	ed.writeBackup(name)
	if ed.files[name].edited == nil {
		return "it has not been removed"
	}
	if err := ed.files[name].backupErr; err != nil {
		return fmt.Sprintf("your version could not be kept: %v", err)
	}
	return "your version is in " + ed.files[name].copy
}

// Leftovers are copies of unsaved edits from earlier runs, by the name of the file that was edited.
type Leftovers map[string]string

// Files lists the files that were edited.
func (l Leftovers) Files() []string { return slices.Sorted(maps.Keys(l)) }

// Leftovers finds the latest copy for each file. One that was made from another version of its file would undo what has been
// written there since, so it is only logged.
func (ed *Editor) Leftovers() Leftovers {
	if ed.Dir == "" || ed.Refusal != nil {
		return nil
	}
	found, times := Leftovers{}, map[string]time.Time{}
	candidates, whole := list(os.DirFS(ed.Dir)), true
	copies, _ := walk(os.DirFS(ed.onDisk(backupDir)), func(string) bool { return false }) // A hidden file can be edited too.
	for _, name := range copies {
		candidates = append(candidates, backupDir+name)
	}
	for _, kept := range candidates {
		parts := copyName.FindStringSubmatch(kept)
		if parts == nil {
			continue
		}
		name := parts[1]
		info, err := os.Stat(ed.onDisk(kept))
		switch {
		case err != nil || ed.files[name] != nil && ed.files[name].copy == kept:
		case ed.isSaved(kept): // A crash came between the save and the copy's removal.
			_ = ed.removeBackup(kept)
		case !ed.fits(kept):
			whole = false
			ed.World.Log(fmt.Sprintf("inspector: %s holds edits to another version of %s; take what you need from it, and delete it", kept, name))
		case !info.ModTime().Before(times[name]):
			found[name], times[name] = kept, info.ModTime()
		}
	}
	// A file whose edits cannot be restored may still name one that a rename has removed.
	maps.DeleteFunc(found, func(_, kept string) bool { return !whole && strings.HasSuffix(kept, removalSuffix) })
	return found
}

// isSaved reports whether the disk holds just what a copy does.
func (ed *Editor) isSaved(kept string) bool {
	now, err := readOrNil(os.DirFS(ed.Dir), copyName.FindStringSubmatch(kept)[1])
	if err != nil || strings.HasSuffix(kept, removalSuffix) {
		return err == nil && now == nil
	}
	data, err := os.ReadFile(ed.onDisk(kept))
	return err == nil && sameFile(now, data)
}

// fits reports whether a copy was made from the version of its file that the game has read.
func (ed *Editor) fits(kept string) bool {
	parts := copyName.FindStringSubmatch(kept)
	if f := ed.files[parts[1]]; f != nil {
		return versionOf(f.saved) == parts[2]
	}
	data, err := readOrNil(ed.project().FS, parts[1])
	return err == nil && versionOf(data) == parts[2]
}

// Restore makes the edits of an earlier run again, as one edit.
func (ed *Editor) Restore(l Leftovers) error {
	if err := ed.begin(); err != nil {
		return err
	}
	s := &step{label: "Restore the edits to " + strings.Join(l.Files(), ", "), before: map[string][]byte{}, after: map[string][]byte{}}
	for _, name := range l.Files() {
		var beforeErr, afterErr error
		s.before[name], beforeErr = readOrNil(ed.reloader().Files(), name)
		s.after[name], afterErr = os.ReadFile(ed.onDisk(l[name]))
		if strings.HasSuffix(l[name], removalSuffix) {
			s.after[name] = nil
		}
		if err := errors.Join(beforeErr, afterErr); err != nil {
			return fmt.Errorf("cannot restore the edits to %s: %w", name, err)
		}
		if !ed.fits(l[name]) {
			return fmt.Errorf("cannot restore the edits to %s, which has changed since; they are in %s", name, l[name])
		}
	}
	if err := ed.commit(s); err != nil {
		return err
	}
	for name := range l {
		if err := ed.files[name].backupErr; err != nil {
			return nil //nolint:nilerr // It has been logged, and the old copies are the only ones.
		}
	}
	return ed.Forgo(l)
}

// Forgo deletes the copies.
func (ed *Editor) Forgo(l Leftovers) error {
	var errs []error
	for _, name := range l.Files() {
		err := ed.removeBackup(l[name])
		if !errors.Is(err, fs.ErrNotExist) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}
