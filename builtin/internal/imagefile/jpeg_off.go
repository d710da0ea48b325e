//go:build trellis_nojpeg

package imagefile

const hasJPEG = false

func isOtherJPEG(error) bool { return false }
