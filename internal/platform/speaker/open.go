// Package speaker plays sound on the machine's device, on the desktop and in a browser. It is the only importer of the
// sound driver, which needs cgo on the desktop.
package speaker

// Open is a platform.Speaker. Call it once in a process; it may take a moment.
func Open(mix func([][2]float64)) (stop func(), err error) { return open(mix) }
