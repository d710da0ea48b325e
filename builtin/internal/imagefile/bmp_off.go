//go:build trellis_nobmp

package imagefile

const hasBMP = false

func isOtherBMP(error) bool { return false }
