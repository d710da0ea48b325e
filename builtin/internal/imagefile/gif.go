//go:build !trellis_nogif

package imagefile

import _ "image/gif" // It registers its format.

const hasGIF = true
