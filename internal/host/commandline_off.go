//go:build trellis_nocli

package host

const hasCommandLine = false
