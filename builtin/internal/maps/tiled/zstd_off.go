//go:build trellis_nozstd

package tiled

import (
	"io"

	"github.com/trellis/trellis/internal/leftout"
)

func zstdReader(io.Reader) (io.ReadCloser, error) {
	return nil, leftout.Error{Part: "zstd", What: "read Zstandard"}
}
