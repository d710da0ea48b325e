package inspect

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/scenedit"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/tools/assetpaths"
)

// maxScanned is the size of the largest file that is searched for the name of a renamed one.
const maxScanned = 64 << 20

// renaming is the rename of a file or a folder.
type renaming struct {
	from    string
	renamed map[string]string // the new path of each file that moves
	listed  []string          // the project's files, sorted
	files   fs.FS             // the project before it
}

func (r renaming) exists(name string) bool {
	_, ok := slices.BinarySearch(r.listed, name)
	return ok
}

// mentionedIn reports whether a file holds the last name of what is renamed, in any encoding that is read. One that stays where it is
// cannot name that otherwise.
func (r renaming) mentionedIn(name string) bool {
	if info, err := fs.Stat(r.files, name); err != nil || info.Size() > maxScanned {
		return false
	}
	data, _ := fs.ReadFile(r.files, name) // What cannot be read names nothing.
	return assetpaths.Mentions(data, path.Base(r.from))
}

// RenameFile gives a file or a folder another path, as a user types it, and mends the files that name it. It returns the new path, and
// says what it could not mend. It is refused if a scene, a prefab or a data asset would no longer load.
func (ed *Editor) RenameFile(from, typed string) (to string, notes []string, err error) {
	if err := ed.begin(); err != nil {
		return "", nil, err
	}
	listed, complete := ed.listAll()
	if !complete {
		return "", nil, fmt.Errorf("cannot rename %s: the project has over %d files and folders, too many to find all that name it", from, maxListed)
	}
	to, renamed, err := ed.newNames(from, typed, listed)
	if err != nil {
		return "", nil, fmt.Errorf("cannot rename %s: %w", from, err)
	}
	s := &step{label: "Rename " + from + " to " + to, moves: true}
	r := renaming{from: from, renamed: renamed, listed: listed, files: ed.Edited()}
	for _, name := range listed {
		note, err := ed.mend(s, name, r)
		if err != nil {
			return "", nil, fmt.Errorf("cannot rename %s: %w", from, err)
		} else if note != "" {
			notes = append(notes, note)
		}
	}
	if err := ed.stillLoads(s, r); err != nil {
		return "", nil, fmt.Errorf("cannot rename %s, since not all that names it can be mended:\n%w", from, err)
	}
	if err := ed.commit(s); err != nil {
		return "", nil, err
	}
	return to, slices.Concat(notes, ed.goNotes(from, renamed[from] == ""), ed.EmbedNotes(slices.Sorted(maps.Values(renamed))[0])), nil
}

// newNames returns the new path of a file or a folder, and that of each file that moves.
func (ed *Editor) newNames(from, typed string, listed []string) (to string, renamed map[string]string, err error) {
	ext := ""
	if slices.Contains(listed, from) {
		ext = path.Ext(from)
		if strings.HasSuffix(typed, "/") {
			typed += path.Base(from)
		}
	}
	to, err = typedPath(typed, ext)
	if err != nil {
		return "", nil, err
	}
	renamed = map[string]string{}
	for _, name := range listed {
		if rest, ok := strings.CutPrefix(name, from); ok && (rest == "" || rest[0] == '/') {
			if path.Ext(name) == ".go" {
				return "", nil, fmt.Errorf("%s is Go source; move that with your Go editor", name)
			}
			if isLanguage(name) {
				return "", nil, fmt.Errorf("the game finds %s by its path; rename that with another program", name)
			}
			renamed[name] = to + rest
		}
	}
	if len(renamed) == 0 {
		return "", nil, fs.ErrNotExist
	}
	return to, renamed, ed.checkFree(listed, slices.Sorted(maps.Values(renamed))...)
}

// mend adds to a step what becomes of one file. The note tells of a file that seems to name a renamed one, and has not been mended.
func (ed *Editor) mend(s *step, name string, r renaming) (note string, err error) {
	now, moves := r.renamed[name]
	isOurs := isTOML(name) && !isLanguage(name) // a scene, a prefab or data
	if r.renamed[assetpaths.Base(name)] == "" && !moves && !isOurs && (!assetpaths.MayName(name) || !r.mentionedIn(name)) {
		return "", nil
	}
	before := ed.reloader().Files()
	data, err := fs.ReadFile(before, name)
	if err != nil {
		return "", err
	}
	if moves && ed.changedOnDisk(name, data) { // The new file would get the old content.
		return "", fmt.Errorf("%s has changed on disk since the game read it; start the game again, with --watch to follow such changes", name)
	}
	if isOurs {
		d, unread := scenedit.Read(before, name)
		if unread == nil {
			d.BindUnchecked(ed.World.Catalog())
			if err := d.RenameFiles(r.renamed); err != nil {
				return "", err
			}
			data = d.Bytes()
		} else if r.mentionedIn(name) {
			note = fmt.Sprintf("%s mentions %s, and was not mended since it has a fault", name, r.from)
		}
	} else {
		var mendErr error
		data, mendErr = assetpaths.Mend(name, data, r.renamed, r.exists)
		if mendErr != nil {
			note = fmt.Sprintf("%s was not mended: %v", name, mendErr)
		}
	}
	if moves {
		if err := ed.putFile(s, name, nil); err != nil {
			return "", err
		}
	}
	return note, ed.putFile(s, cmp.Or(now, name), append([]byte{}, data...))
}

// changedOnDisk reports whether another program has written or removed a file, of which the world holds a version.
func (ed *Editor) changedOnDisk(name string, held []byte) bool {
	if ed.Dir == "" {
		return false
	}
	if f := ed.files[name]; f != nil {
		held = f.saved
	}
	now, err := readOrNil(os.DirFS(ed.Dir), name)
	return err == nil && !sameFile(now, held)
}

// stillLoads returns the faults that a step gives to files which have none now.
func (ed *Editor) stillLoads(s *step, r renaming) error {
	before, after := ed.newProject(r.files), ed.newProject(pendingFiles{s.after, r.files})
	var faults tomldoc.Faults
	for _, name := range r.listed {
		if !isTOML(name) || isLanguage(name) {
			continue
		}
		if found := examine(after, cmp.Or(r.renamed[name], name)); found.Err() != nil && examine(before, name).Err() == nil {
			faults = append(faults, found...)
		}
	}
	return faults.Err()
}

func (ed *Editor) newProject(files fs.FS) *scene.Project {
	p := scene.NewProject(ed.World.Catalog(), files)
	p.Limits = ed.project().Limits
	return p
}

func examine(p *scene.Project, name string) (faults tomldoc.Faults) {
	if kind, _ := p.DataKindOf(name); kind != nil {
		_, faults = p.ExamineData(kind, name)
	} else {
		_, faults = p.Examine(name)
	}
	return faults
}
