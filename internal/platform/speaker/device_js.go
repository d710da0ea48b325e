package speaker

import (
	"time"

	"github.com/trellis/trellis/builtin/audio"
)

// The driver and the player each hold this much sound. It must be a power of two in samples, for a page that is not served
// with TLS, and it is longer than the desktop's since the game and its sound share one thread.
const bufferTime = 2048*time.Second/audio.SampleRate + 1

// await returns at once, since a browser plays nothing before the first click or key, which may never come. Until the device
// takes samples they go by unheard. Otherwise every sound so far would start with that click.
func await(ready <-chan struct{}, source *pcm) (stop func()) {
	const period = 250 * time.Millisecond
	stopped := make(chan struct{})
	go func() {
		ticker := time.NewTicker(period)
		defer ticker.Stop()
		unheard := make([][2]float64, audio.SampleRate*period/time.Second)
		for {
			select {
			case <-ready:
				return
			case <-stopped:
				return
			case <-ticker.C:
			}
			if !source.skip(unheard) {
				return
			}
		}
	}()
	return func() { close(stopped) }
}

// skip mixes samples that nobody hears, unless the device has begun to play: it has then taken more than fills its buffers.
func (p *pcm) skip(unheard [][2]float64) (skipped bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.taken > 2*bufferSamples {
		return false
	}
	p.mix(unheard)
	return true
}
