//go:build trellis_nogif

package imagefile

const hasGIF = false
