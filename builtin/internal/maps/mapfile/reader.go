// Package mapfile is what the readers of maps share: their faults, their limits, and finding and loading the files that a map names.
package mapfile

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/builtin/internal/assetfile"
	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/render"
)

// MaxNumber is the largest that a measure in a map may be.
const MaxNumber = 1 << 28

// Reader reads one map with all that it names.
type Reader struct {
	FS     fs.FS
	Editor string // its name, for advice
	// RoundAlpha makes translucent pixels as Tiled has them. That shows where soft edges lie several deep, as those of diamonds do.
	RoundAlpha bool

	faults   []error
	size     int64 // the bytes of the cells and images so far
	tooLarge bool
	images   map[imageKey]*render.Image
}

// Where is a place in a file.
type Where struct {
	File  string
	Place string // as messages spell it, with the file
}

// Fault records what is wrong at a place. Reading goes on, so that one run shows many faults.
func (r *Reader) Fault(at Where, format string, args ...any) {
	r.Report(fmt.Errorf("%s: %w", at.Place, fmt.Errorf(format, args...)))
}

// Report is [Reader.Fault] for an error that has its place.
func (r *Reader) Report(err error) {
	if len(r.faults) < maps.MaxFaults && !slices.ContainsFunc(r.faults, func(old error) bool { return old.Error() == err.Error() }) {
		r.faults = append(r.faults, err)
	}
}

// Failed reports whether there has been a fault.
func (r *Reader) Failed() bool { return len(r.faults) > 0 }

// Err returns the faults, one a line, or nil.
func (r *Reader) Err() error { return errors.Join(r.faults...) }

// Reserve counts cells or pixels, of four bytes each, against the game's limit on the whole map. what starts the fault's message.
func (r *Reader) Reserve(at Where, what string, count int64) bool {
	if r.tooLarge {
		return false
	}
	r.size += 4 * count
	if err := assetfile.CheckSize(r.FS, what+" the map", r.size); err != nil {
		r.tooLarge = true
		r.Fault(at, "%w", err)
	}
	return !r.tooLarge
}

// ReserveFile is [Reader.Reserve] for the text of a level, of which a world may name any number.
func (r *Reader) ReserveFile(at Where, name string) bool {
	const least = 4096
	size := int64(least)
	if info, err := fs.Stat(r.FS, name); err == nil {
		size = max(size, info.Size())
	}
	return r.Reserve(at, "with "+name, size/4)
}

// Area returns the cells or pixels in a rectangle.
func Area(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }

// Resolve returns the path from the project's root of a file that another names, and reports one that is not there.
func (r *Reader) Resolve(at Where, kind, written string) (string, bool) {
	name, ok := Join(at.File, written)
	if !ok {
		r.Fault(at, "the %s %q is outside the project; move it inside and point %s at the new place", kind, written, r.Editor)
		return "", false
	}
	info, err := fs.Stat(r.FS, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		hint := ""
		if other, ok := r.inOtherCase(name); ok {
			hint = "; did you mean " + other + "? Upper and lower case count"
		}
		r.Fault(at, "the %s %q is missing: there is no file %s%s", kind, written, name, hint)
	case err != nil:
		r.Fault(at, "the %s %q cannot be read: %w", kind, written, err)
	case info.IsDir():
		r.Fault(at, "the %s %q is a folder; name a file", kind, written)
	default:
		return name, true
	}
	return "", false
}

// inOtherCase finds the file that a path means to an editor on a system that ignores case.
func (r *Reader) inOtherCase(name string) (string, bool) {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(r.FS, found)
		i := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), part) })
		if i < 0 {
			return "", false
		}
		found = path.Join(found, entries[i].Name())
	}
	return found, found != name
}

// Join returns the path from the project's root that a file means, and whether that is within the project.
func Join(file, written string) (string, bool) {
	slashed := strings.ReplaceAll(written, `\`, "/")
	name := path.Join(path.Dir(file), slashed)
	if rooted, ok := strings.CutPrefix(slashed, "/"); ok {
		name = path.Clean(rooted)
	}
	return name, fs.ValidPath(name) && !strings.Contains(slashed, ":/")
}
