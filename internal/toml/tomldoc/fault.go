package tomldoc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// MaxFaults is how many faults a list keeps. It bounds the work spent on a file
// that is wrong on every line.
const MaxFaults = 1000

// Fault is something wrong at a place in a file.
type Fault struct { //nolint:errname // It is the word that users see.
	File string
	// Line and Column start at 1. Both are 0 for a fault of the whole file.
	Line, Column int
	// Message reads "what is wrong; how to fix it".
	Message string
	// Warning marks something that still loads.
	Warning bool
}

// Error returns "file:line:column: message".
func (f Fault) Error() string {
	message := f.Message
	if f.Warning {
		message = "warning: " + message
	}
	switch {
	case f.File == "":
		return message
	case f.Line == 0:
		return f.File + ": " + message
	}
	return fmt.Sprintf("%s:%d:%d: %s", f.File, f.Line, f.Column, message)
}

// Faults is a list of faults. As an error it prints one a line.
type Faults []Fault //nolint:errname // As for Fault.

// Error returns the faults, one a line.
func (fs Faults) Error() string {
	lines := make([]string, len(fs))
	for i, f := range fs {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "\n")
}

// Addf appends a fault at an offset of d, unless the list is full.
func (fs *Faults) Addf(d *Doc, offset int32, format string, args ...any) {
	switch {
	case len(*fs) < MaxFaults:
		*fs = append(*fs, d.Faultf(offset, format, args...))
	case len(*fs) == MaxFaults:
		*fs = append(*fs, d.Faultf(offset, "too many faults; mend the others to see those from here on"))
	}
}

// Sorted returns the faults by file and position, without repeats.
func (fs Faults) Sorted() Faults {
	sorted := slices.Clone(fs)
	slices.SortStableFunc(sorted, func(a, b Fault) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	seen := make(map[Fault]bool, len(sorted))
	return slices.DeleteFunc(sorted, func(f Fault) bool {
		repeat := seen[f]
		seen[f] = true
		return repeat
	})
}

// Err returns the sorted list as an error, or nil if it holds nothing but warnings.
func (fs Faults) Err() error {
	if !slices.ContainsFunc(fs, func(f Fault) bool { return !f.Warning }) {
		return nil
	}
	return fs.Sorted()
}
