//go:build trellis_noldtk

package ldtk

import (
	"io/fs"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/internal/leftout"
)

// Read refuses every file.
func Read(fs.FS, string) (*maps.Map, error) {
	return nil, leftout.Error{Part: "ldtk", What: "read LDtk's projects"}
}
