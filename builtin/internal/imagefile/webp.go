//go:build !trellis_nowebp

package imagefile

import _ "golang.org/x/image/webp" // It registers its format.

const hasWebP = true
