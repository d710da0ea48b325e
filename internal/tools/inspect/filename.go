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
var unportable = regexp.MustCompile(`(?i)["*<>?|:;'\x60]|^ |[. ]$|^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)|^.{200}`)

// typedPath reads a path that a user has typed, from the project's root. It gets ext unless it ends so.
func typedPath(typed, ext string) (string, error) {
	name, err := codec.JoinPath(".", strings.TrimSpace(typed))
	if err != nil {
		return "", err
	}
	if ext != "" && strings.HasSuffix(strings.ReplaceAll(typed, `\`, "/"), "/") {
		return "", fmt.Errorf("%q is a folder; add the file's name", typed)
	}
	if !strings.EqualFold(path.Ext(name), ext) {
		name += ext
	}
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case part[0] == '.' || part == "testdata":
			return "", fmt.Errorf("%q would be hidden from the game and from check; choose another name", part)
		case unportable.MatchString(part):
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
	return name, ed.checkFree(name, ed.List())
}

// checkFree refuses a name that one of the listed files has, or that would overwrite anything on disk or lie outside the project.
// Case does not count, since it does not on every disk.
func (ed *Editor) checkFree(name string, listed []string) error {
	folded := strings.ToLower(name) + "/"
	for _, other := range listed {
		if theirs := strings.ToLower(other) + "/"; strings.HasPrefix(theirs, folded) || strings.HasPrefix(folded, theirs) {
			return fmt.Errorf("cannot make %s: there is %s already; choose another name", name, other)
		}
	}
	for other, f := range ed.files {
		if other != name && f.saved != nil && strings.EqualFold(other, name) {
			return fmt.Errorf("cannot make %s while %s is on disk; save first", name, other)
		}
	}
	if ed.Dir == "" || ed.files[name] != nil && ed.files[name].saved != nil { // The latter has been removed here, and may come back.
		return nil
	}
	root, err := os.OpenRoot(ed.Dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // nothing was written
	switch _, err := root.Lstat(name); {
	case err == nil:
		return fmt.Errorf("cannot make %s: there is such a file or folder; choose another name", name)
	case !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot make %s: %w; choose another folder", name, errors.Unwrap(err))
	}
	return nil
}
