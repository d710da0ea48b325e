//go:build trellis_nowebp

package imagefile

const hasWebP = false
