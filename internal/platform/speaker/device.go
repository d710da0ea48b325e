//go:build !js && cgo && !nowindow

package speaker

import "time"

// The driver and the player each hold this much sound, so together they are its delay.
const bufferTime = 30 * time.Millisecond

// await waits until the device plays.
func await(ready <-chan struct{}, _ *pcm) (stop func()) {
	<-ready
	return func() {}
}
