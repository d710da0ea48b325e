//go:build !trellis_nocharsets

package tiled

import (
	"errors"
	"io"

	"golang.org/x/text/encoding/htmlindex"
)

// legacyCharsetReader decodes a charset other than Unicode.
func legacyCharsetReader(label string, input io.Reader) (io.Reader, error) {
	charset, err := htmlindex.Get(label)
	if err != nil {
		return nil, errors.New("save it as UTF-8")
	}
	return charset.NewDecoder().Reader(input), nil
}
