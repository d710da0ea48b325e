package inspect

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/trellis/trellis/internal/files/atomicfile"
)

// Files that were edited together may load only together, and no disk writes several at once. So a save of several first lists
// their copies in the journal, and removes that when it is over. Whoever finds a journal can finish the save from the copies.

const journalName = backupDir + "saving"

// beginSave writes the journal for some files, in the order in which they will be saved.
func (ed *Editor) beginSave(names []string) {
	var copies strings.Builder
	for _, name := range names {
		if f := ed.files[name]; f.backupErr == nil {
			copies.WriteString(f.copy + "\n")
		}
	}
	if len(names) > 1 && copies.Len() > 0 {
		_ = atomicfile.Write(ed.onDisk(journalName), []byte(copies.String())) // The save is worth making without it.
	}
}

func (ed *Editor) endSave() { _ = ed.removeBackup(journalName) } // There may be none.

// FinishSave completes a save in the project's folder dir that a crash has cut short, and returns the files that it wrote or removed.
// Call it before the project is loaded. It stops at a file that has changed since, whose edits stay in their copy.
func FinishSave(dir string) (saved []string, err error) {
	ed := &Editor{Dir: dir}
	journal, err := os.ReadFile(ed.onDisk(journalName))
	if dir == "" || err != nil {
		return nil, nil // No save was under way.
	}
	defer ed.endSave()
	for kept := range strings.SplitSeq(string(journal), "\n") {
		parts := copyName.FindStringSubmatch(kept)
		if parts == nil || !fs.ValidPath(kept) {
			continue
		}
		name, f := parts[1], &file{}
		f.edited, err = os.ReadFile(ed.onDisk(kept))
		if errors.Is(err, fs.ErrNotExist) { // That one was saved.
			continue
		}
		if strings.HasSuffix(kept, removalSuffix) {
			f.edited = nil
		}
		if err == nil {
			f.saved, err = readOrNil(os.DirFS(dir), name)
		}
		switch {
		case err != nil || !f.modified():
		case versionOf(f.saved) != parts[2]:
			err = fmt.Errorf("it has changed since; your version is in %s", kept)
		default:
			err = ed.writeFile(name, f.edited)
		}
		if err != nil {
			return saved, fmt.Errorf("cannot finish the save of %s: %w", name, err)
		}
		if f.modified() {
			saved = append(saved, name)
		}
		_ = ed.removeBackup(kept) // One that stays does no harm.
	}
	return saved, nil
}
