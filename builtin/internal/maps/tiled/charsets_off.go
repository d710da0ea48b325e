//go:build trellis_nocharsets

package tiled

import (
	"io"

	"github.com/trellis/trellis/internal/leftout"
)

func legacyCharsetReader(string, io.Reader) (io.Reader, error) {
	return nil, leftout.Error{Part: "charsets", What: "read charsets other than Unicode"}
}
