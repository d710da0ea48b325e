package inspect

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/scenedit"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/tools/assetpaths"
)

// maxScanned is the size of the largest file that is searched for the name of a renamed one.
const maxScanned = 64 << 20

// RenameFile gives a file or a folder another path, as a user types it, and mends the files that name it. It returns the new path, and
// says what it could not mend. It is refused if a scene, a prefab or a data asset would no longer load.
func (ed *Editor) RenameFile(from, typed string) (to string, notes []string, err error) {
	if err := ed.begin(); err != nil {
		return "", nil, err
	}
	listed := ed.List()
	to, renamed, err := ed.newNames(from, typed, listed)
	if err != nil {
		return "", nil, fmt.Errorf("cannot rename %s: %w", from, err)
	}
	s := &step{label: "Rename " + from + " to " + to}
	for _, name := range listed {
		note, err := ed.mend(s, name, renamed, listed)
		if err != nil {
			return "", nil, fmt.Errorf("cannot rename %s: %w", from, err)
		} else if note != "" {
			notes = append(notes, note)
		}
	}
	if err := ed.stillLoads(s, renamed, listed); err != nil {
		return "", nil, fmt.Errorf("cannot rename %s, since not all that names it can be mended:\n%w", from, err)
	}
	if err := ed.commit(s); err != nil {
		return "", nil, err
	}
	return to, slices.Concat(notes, ed.goNotes(renamed), ed.EmbedNotes(slices.Sorted(maps.Values(renamed))[0])), nil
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
			if err := ed.checkFree(to+rest, listed); err != nil {
				return "", nil, err
			}
			renamed[name] = to + rest
		}
	}
	if len(renamed) == 0 {
		return "", nil, fs.ErrNotExist
	}
	return to, renamed, nil
}

// mend adds to a step what becomes of one file. The note tells of a file that seems to name a renamed one, and has not been mended.
func (ed *Editor) mend(s *step, name string, renamed map[string]string, listed []string) (note string, err error) {
	now, moves := renamed[name]
	isOurs := isTOML(name) && !isLanguage(name) // a scene, a prefab or data
	if renamed[assetpaths.Base(name)] == "" && !moves && !isOurs && (!assetpaths.MayName(name) || mention(ed.Edited(), name, renamed) == "") {
		return "", nil
	}
	before := ed.reloader().Files()
	data, err := fs.ReadFile(before, name)
	if err != nil {
		return "", err
	}
	if isOurs {
		d, unread := scenedit.Read(before, name)
		if unread == nil {
			d.BindUnchecked(ed.World.Catalog())
			if err := d.RenameFiles(renamed); err != nil {
				return "", err
			}
			data = d.Bytes()
		} else if old := mention(before, name, renamed); old != "" {
			note = fmt.Sprintf("%s mentions %s, and was not mended since it has a fault", name, old)
		}
	} else {
		var mendErr error
		data, mendErr = assetpaths.Mend(name, data, renamed, func(name string) bool { _, ok := slices.BinarySearch(listed, name); return ok })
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

// mention returns one of the renamed files whose last name a file holds, in any encoding that is read.
func mention(files fs.FS, name string, renamed map[string]string) string {
	if info, err := fs.Stat(files, name); err != nil || info.Size() > maxScanned {
		return ""
	}
	data, _ := fs.ReadFile(files, name) // What cannot be read names nothing.
	for _, old := range slices.Sorted(maps.Keys(renamed)) {
		if assetpaths.Mentions(data, path.Base(old)) {
			return old
		}
	}
	return ""
}

// stillLoads returns the faults that a step gives to files which have none now.
func (ed *Editor) stillLoads(s *step, renamed map[string]string, listed []string) error {
	before, after := ed.newProject(ed.Edited()), ed.newProject(pendingFiles{s.after, ed.Edited()})
	var faults tomldoc.Faults
	for _, name := range listed {
		if !isTOML(name) || isLanguage(name) {
			continue
		}
		if found := examine(after, cmp.Or(renamed[name], name)); found.Err() != nil && examine(before, name).Err() == nil {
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

// goSources yields the Go files in the project's folder, with their text.
func (ed *Editor) goSources(yield func(name string, text []byte) bool) {
	if ed.Dir == "" {
		return
	}
	for _, name := range list(os.DirFS(ed.Dir)) {
		if path.Ext(name) != ".go" {
			continue
		}
		if text, err := os.ReadFile(ed.onDisk(name)); err == nil && !yield(name, text) {
			return
		}
	}
}

// goNotes tells of the lines of Go that name a renamed file or its folder.
func (ed *Editor) goNotes(renamed map[string]string) (notes []string) {
	olds := slices.Sorted(maps.Keys(renamed))
	for name, text := range ed.goSources {
		for i, line := range bytes.Split(text, []byte("\n")) {
			if at := slices.IndexFunc(olds, func(old string) bool { return bytes.Contains(line, []byte(old)) }); at >= 0 {
				notes = append(notes, fmt.Sprintf("%s:%d names %s; Go source is not mended", name, i+1, olds[at]))
			}
		}
	}
	return notes
}

var embedLine = regexp.MustCompile(`(?m)^//go:embed +(.*)`)

// EmbedNotes tells if the game embeds files, and none of its //go:embed lines covers one.
func (ed *Editor) EmbedNotes(file string) (notes []string) {
	for name, text := range ed.goSources {
		for _, line := range embedLine.FindAllSubmatch(text, -1) {
			notes = []string{fmt.Sprintf("the //go:embed line of %s does not cover %s, so a built game will lack it", name, file)}
			for pattern := range strings.FieldsSeq(string(line[1])) {
				pattern = path.Join(path.Dir(name), strings.TrimPrefix(strings.Trim(pattern, "\"\x60"), "all:"))
				for above := file; above != "."; above = path.Dir(above) {
					if covers, _ := path.Match(pattern, above); covers { // The compiler refuses a bad pattern.
						return nil
					}
				}
			}
		}
	}
	return notes
}
