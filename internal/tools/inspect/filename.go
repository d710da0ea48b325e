package inspect

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/trellis/trellis/internal/codec"
)

// unportable matches a part of a path that some file system, or //go:embed, refuses or changes.
var unportable = regexp.MustCompile(`(?i)["*<>?|:;'\x60]|^ |[. ]$|^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)`)

// maxNameBytes bounds a part of a path. Disks take 255, and the name of a file's unsaved copy is longer than its own.
const maxNameBytes = 200

// typedPath reads a path that a user has typed, from the project's root. It gets ext unless it ends so.
func typedPath(typed, ext string) (string, error) {
	name, err := codec.JoinPath(".", strings.TrimSpace(typed))
	if err != nil {
		why, _, _ := strings.Cut(err.Error(), "; ") // Its advice is for a file that is there.
		return "", fmt.Errorf("%s; give a path within the project, such as levels/cave%s", why, ext)
	}
	if ext != "" && strings.HasSuffix(strings.ReplaceAll(typed, `\`, "/"), "/") {
		return "", fmt.Errorf("%q is a folder; add the file's name", typed)
	}
	if !strings.EqualFold(path.Ext(name), ext) {
		name += ext
	}
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case isHidden(part):
			return "", fmt.Errorf("%q would be hidden from the game and from check; choose another name within the project", part)
		case len(part) > maxNameBytes || unportable.MatchString(part):
			return "", fmt.Errorf("%.60q is not a name that every system can store; choose a shorter one, without punctuation", part)
		}
	}
	return name, nil
}

// freeFile is typedPath for a file that is about to be made.
func (ed *Editor) freeFile(typed, ext string) (string, error) {
	name, err := typedPath(typed, ext)
	if err != nil {
		return "", err
	}
	return name, ed.checkFree(ed.List(), name)
}

// checkFree refuses a name that clashes with a listed file, or that would overwrite anything on disk or lie outside the project.
func (ed *Editor) checkFree(listed []string, names ...string) error {
	var removed []string
	for name, f := range ed.files {
		if f.isRemoved() {
			removed = append(removed, name)
		}
	}
	present, leaving := newPathSet(listed), newPathSet(removed)
	for _, name := range names {
		if isLanguage(name) {
			return fmt.Errorf("cannot make %s: the game would read it as a language; choose another name", name)
		}
		if other := present.clash(name); other != name && strings.EqualFold(other, name) {
			return fmt.Errorf("cannot make %s: there is such a file, %s, on disks where case does not count; choose another name", name, other)
		} else if other != "" {
			return fmt.Errorf("cannot make %s: there is %s already; choose another name", name, other)
		}
		if folder := present.otherCase(path.Dir(name)); folder != "" {
			return fmt.Errorf("cannot make %s: there is a folder %s; write it so, or choose another name", name, folder)
		}
		if other := leaving.clash(name); other != "" && other != name {
			return fmt.Errorf("cannot make %s while %s is on disk; save first", name, other)
		}
	}
	if ed.Dir == "" {
		return nil
	}
	root, err := os.OpenRoot(ed.Dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // nothing was written
	for _, name := range names {
		switch _, err := root.Lstat(name); {
		case leaving.clash(name) == name: // It has been removed here, and may come back.
		case err == nil:
			return fmt.Errorf("cannot make %s: there is such a file or folder; choose another name", name)
		case !errors.Is(err, fs.ErrNotExist):
			return fmt.Errorf("cannot make %s: %w; choose another folder", name, errors.Unwrap(err))
		}
	}
	return nil
}
