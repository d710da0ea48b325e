package tmx

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"

	"github.com/trellis/trellis/builtin/portable"
)

const (
	maxFaults = 50
	maxNumber = 1 << 28
)

// fault records what is wrong at an element. Reading goes on, so that one run shows many faults.
func (r *reader) fault(e *element, format string, args ...any) {
	r.report(fmt.Errorf("%s: %w", e.place(), fmt.Errorf(format, args...)))
}

func (r *reader) report(err error) {
	if len(r.faults) < maxFaults && !slices.ContainsFunc(r.faults, func(old error) bool { return old.Error() == err.Error() }) {
		r.faults = append(r.faults, err)
	}
}

func parseNumber(text string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return x, err == nil && math.Abs(x) <= maxNumber
}

func (r *reader) number(e *element, name string, otherwise float64) float64 {
	text, ok := e.attribute(name)
	if !ok {
		return otherwise
	}
	x, ok := parseNumber(text)
	if !ok {
		r.fault(e, "%s of <%s> is %q; it must be a number no larger than %d", name, e.name, text, maxNumber)
		return otherwise
	}
	return x
}

func (r *reader) vector(e *element, x, y string, otherwise float64) pixel.Vec {
	return pixel.V(r.number(e, x, otherwise), r.number(e, y, otherwise))
}

// whole reads a whole number that is at least least. It is 0 when absent.
func (r *reader) whole(e *element, name string, least int) int {
	x := r.number(e, name, math.NaN())
	switch {
	case math.IsNaN(x):
	case x != math.Floor(x):
		r.fault(e, "%s of <%s> is %v; it must be a whole number", name, e.name, x)
	case portable.Int(x) < least:
		r.fault(e, "%s of <%s> is %v; it must be at least %d", name, e.name, x, least)
	default:
		return int(x)
	}
	return 0
}

// required reads a whole number above 0.
func (r *reader) required(e *element, name string) int {
	if _, ok := e.attribute(name); !ok {
		r.fault(e, "<%s> lacks its %s", e.name, name)
	}
	return max(r.whole(e, name, 1), 1)
}

func (r *reader) flag(e *element, name string, otherwise bool) bool {
	text := e.text(name, strconv.FormatBool(otherwise))
	on, err := strconv.ParseBool(strings.TrimSpace(text))
	if err != nil {
		r.fault(e, "%s of <%s> is %q; it must be 0 or 1", name, e.name, text)
	}
	return on
}

// choice reads one of some words, of which the first is the default.
func (r *reader) choice(e *element, name string, words ...string) string {
	word := e.text(name, words[0])
	if !slices.Contains(words, word) {
		r.fault(e, "%s of <%s> is %q; it must be one of %s", name, e.name, word, strings.Join(words, ", "))
		return words[0]
	}
	return word
}

// color reads Tiled's spelling, which has the alpha first.
func (r *reader) color(e *element, text string) render.Color {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	argb, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		r.fault(e, "%q is not a colour; write #RRGGBB or #AARRGGBB", text)
	}
	return render.Color(argb<<8 | argb>>24)
}

// resolve returns the path from the project's root of a file that an element names, and reports one that is not there.
func (r *reader) resolve(e *element, kind, written string) (string, bool) {
	name, ok := join(e, written)
	if !ok {
		r.fault(e, "the %s %q is outside the project; move it inside and point Tiled at the new place", kind, written)
		return "", false
	}
	info, err := fs.Stat(r.fsys, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		hint := ""
		if other, ok := r.inOtherCase(name); ok {
			hint = "; did you mean " + other + "? Upper and lower case count"
		}
		r.fault(e, "the %s %q is missing: there is no file %s%s", kind, written, name, hint)
	case err != nil:
		r.fault(e, "the %s %q cannot be read: %w", kind, written, err)
	case info.IsDir():
		r.fault(e, "the %s %q is a folder; name a file", kind, written)
	default:
		return name, true
	}
	return "", false
}

// inOtherCase finds the file that a path means to Tiled on a system that ignores case.
func (r *reader) inOtherCase(name string) (string, bool) {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(r.fsys, found)
		i := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), part) })
		if i < 0 {
			return "", false
		}
		found = path.Join(found, entries[i].Name())
	}
	return found, found != name
}

// join returns the path from the project's root that an element's file means, and whether that is within the project.
func join(e *element, written string) (string, bool) {
	slashed := strings.ReplaceAll(written, `\`, "/")
	name := path.Join(path.Dir(e.file), slashed)
	if rooted, ok := strings.CutPrefix(slashed, "/"); ok {
		name = path.Clean(rooted)
	}
	return name, fs.ValidPath(name) && !strings.Contains(slashed, ":/")
}

// open parses the file that an attribute names. It returns nil after a fault.
func (r *reader) open(e *element, attribute, kind string) *element {
	name, ok := r.resolve(e, kind, e.text(attribute, ""))
	if !ok {
		return nil
	}
	root, err := parseFile(r.fsys, name, kind)
	if err != nil {
		r.report(err)
		return nil
	}
	return root
}
