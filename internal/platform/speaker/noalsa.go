//go:build js || (!linux && cgo && !nowindow)

package speaker

func quietDriver() {}
