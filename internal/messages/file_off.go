//go:build trellis_nolanguages

package messages

import (
	"io/fs"

	"github.com/trellis/trellis/internal/leftout"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// File stands for the messages of a language, in a build without them.
type File struct{}

var errLeftOut = leftout.Error{Part: "languages", What: "translate messages"}

// LoadAsset fails.
func (*File) LoadAsset(fs.FS, string) error { return errLeftOut }

// Has returns false.
func (*File) Has(string) bool { return false }

// IDs returns none.
func (*File) IDs() []string { return nil }

// Forms returns none.
func (*File) Forms(string) []string { return nil }

// Text fails.
func (*File) Text(id string, _ map[string]string) (string, error) { return id, errLeftOut }

// Fault returns an empty one.
func (*File) Fault(string, bool, string) tomldoc.Fault { return tomldoc.Fault{} }

// Arguments returns none.
func (*File) Arguments(string) []string { return nil }

// Outlines returns none.
func (*File) Outlines(_, _ string) []string { return nil }

// Gaps returns none.
func (*File) Gaps() map[string][]Gap { return nil }
