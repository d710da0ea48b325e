//go:build !trellis_nojpeg

package imagefile

import (
	"errors"
	"image/jpeg"
)

const hasJPEG = true

// isOtherJPEG reports whether err is about a sound JPEG of a kind that the decoder lacks.
func isOtherJPEG(err error) bool {
	_, is := errors.AsType[jpeg.UnsupportedError](err)
	return is
}
