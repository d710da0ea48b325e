//go:build js || (cgo && !nowindow)

package speaker

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/trellis/trellis/builtin/audio"
)

const (
	bytesPerSample = 2 * 4 // two channels of float32
	bufferSamples  = int(audio.SampleRate * bufferTime / time.Second)
)

func open(mix func([][2]float64)) (stop func(), err error) {
	quietDriver()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: audio.SampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: bufferTime,
	})
	source, stopWaiting := &pcm{mix: mix}, func() {}
	if err == nil {
		stopWaiting = await(ready, source)
		err = device.Err()
	}
	if err != nil {
		first, _, _ := strings.Cut(err.Error(), ", ") // the rest repeats it for every device tried
		return nil, fmt.Errorf("no sound device, so the game is silent (%s)", first)
	}
	player := device.NewPlayer(source)
	player.SetBufferSize(bufferSamples * bytesPerSample)
	player.Play()
	return func() {
		stopWaiting()
		_ = player.Close()
	}, nil
}

// pcm reads a mixer in the device's format.
type pcm struct {
	mu      sync.Mutex
	mix     func([][2]float64)
	taken   int // samples
	samples [][2]float64
}

func (p *pcm) Read(out []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	n := len(out) / bytesPerSample
	p.taken += n
	p.samples = slices.Grow(p.samples[:0], n)[:n]
	p.mix(p.samples)
	for i, s := range p.samples {
		binary.LittleEndian.PutUint32(out[i*bytesPerSample:], math.Float32bits(float32(s[0])))
		binary.LittleEndian.PutUint32(out[i*bytesPerSample+4:], math.Float32bits(float32(s[1])))
	}
	return n * bytesPerSample, nil
}
