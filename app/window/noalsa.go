//go:build !linux && cgo && !nowindow

package window

func quietDriver() {}
