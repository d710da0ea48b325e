//go:build trellis_nolanguages

package messages

import (
	"io/fs"

	"github.com/trellis/trellis/internal/leftout"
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
