//go:build !linux && cgo && !nowindow

package desktop

func quietDriver() {}
