//go:build !trellis_nobmp

package imagefile

import (
	"errors"

	"golang.org/x/image/bmp"
)

const hasBMP = true

// isOtherBMP reports whether err is about a sound BMP of a kind that the decoder lacks.
func isOtherBMP(err error) bool { return errors.Is(err, bmp.ErrUnsupported) }
