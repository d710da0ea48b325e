// Package audio decodes and mixes sound, with no device and no cgo.
//
// Games play sounds with the built-in Sound component, and reach the volume controls as a service:
//
//	Mixer validation.Service[*audio.Mixer]
//
// Nothing here tells how far the device has played, so a game's state cannot depend on it.
package audio

import (
	"math"
	"slices"
	"sync"

	"github.com/gopxl/beep/v2"
)

// SampleRate is the number of stereo samples that a Mixer makes for each second.
const SampleRate = 44100

const (
	maxVoices = 64
	// A change of volume from 0 to 1 is spread over this many samples, 5 ms, or it would click.
	rampSamples = SampleRate / 200
)

// Mixer adds up the sounds that are playing. It is safe for use from several goroutines.
type Mixer struct {
	wake func()

	mu      sync.Mutex
	master  float64
	buses   map[string]float64
	voices  []*Voice
	scratch [512][2]float64
}

// NewMixer returns a silent mixer at full volume. It calls wake, if that is not nil, at the first
// Play: a game without sound need not open a device.
func NewMixer(wake func()) *Mixer {
	if wake == nil {
		wake = func() {}
	}
	return &Mixer{wake: sync.OnceFunc(wake), master: 1, buses: map[string]float64{}}
}

// Volume returns the master volume, which is 1 until it is set.
func (m *Mixer) Volume() float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.master
}

// SetVolume sets the factor, from 0 to 1, by which every sound is multiplied.
func (m *Mixer) SetVolume(volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.master = clamp(volume, 0, 1)
}

// BusVolume returns the volume of a bus, which is 1 until it is set.
func (m *Mixer) BusVolume(bus string) float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.busVolume(bus)
}

// SetBusVolume sets the factor, from 0 to 1, for the sounds of one bus, such as "music".
func (m *Mixer) SetBusVolume(bus string, volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.buses[bus] = clamp(volume, 0, 1)
}

func (m *Mixer) busVolume(bus string) float64 {
	if volume, ok := m.buses[bus]; ok {
		return volume
	}
	return 1
}

// Playback says how to play a clip.
type Playback struct {
	Volume float64 // 1 is as recorded, and 0 is silent
	Pitch  float64 // 2 is an octave up and twice as fast; 0 means 1
	From   float64 // seconds into the clip
	Loop   bool
	Bus    string
}

// Voice is one playing of a clip.
type Voice struct {
	mixer   *Mixer
	source  reader
	stream  beep.Streamer // source at the mixer's rate; nil until first heard
	play    Playback
	gain    float64 // on its way to the product of the volumes
	stopped bool
}

// Play starts a clip. With 64 voices playing, the oldest that does not loop makes room.
func (m *Mixer) Play(clip *Clip, p Playback) *Voice {
	m.wake()
	if p.Pitch == 0 {
		p.Pitch = 1
	}
	p.Pitch, p.Volume = clamp(p.Pitch, 0.05, 20), clamp(p.Volume, 0, math.MaxFloat32)
	at := int(math.Round(clamp(p.From, 0, clip.Seconds()) * float64(clip.rate)))
	v := &Voice{mixer: m, source: reader{clip: clip, at: at, loop: p.Loop}, play: p}

	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.voices) == maxVoices {
		i := max(0, slices.IndexFunc(m.voices, func(v *Voice) bool { return v.stopped || !v.play.Loop }))
		m.voices = slices.Delete(m.voices, i, i+1)
	}
	m.voices = append(m.voices, v)
	return v
}

// SetVolume changes the voice's own volume.
func (v *Voice) SetVolume(volume float64) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	v.play.Volume = clamp(volume, 0, math.MaxFloat32)
}

// Stop fades the voice out within 5 ms. Stopping one that has ended does nothing.
func (v *Voice) Stop() {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	v.stopped = true
}

// Mix fills out with the next samples, left and right, each between -1 and 1. The host calls it
// for the device.
func (m *Mixer) Mix(out [][2]float64) {
	clear(out)
	m.mu.Lock()
	defer m.mu.Unlock()
	for part := range slices.Chunk(out, len(m.scratch)) {
		m.voices = slices.DeleteFunc(m.voices, func(v *Voice) bool { return !m.add(v, part) })
	}
	for i, s := range out {
		out[i] = [2]float64{clamp(s[0], -1, 1), clamp(s[1], -1, 1)}
	}
}

// add mixes v into out, and reports whether it has more to play.
func (m *Mixer) add(v *Voice, out [][2]float64) bool {
	target := v.play.Volume * m.busVolume(v.play.Bus) * m.master
	if v.stopped {
		target = 0
	}
	if v.stream == nil {
		v.stream, v.gain = &v.source, target
		if ratio := v.play.Pitch * float64(v.source.clip.rate) / SampleRate; ratio != 1 {
			v.stream = newResampler(v.stream, ratio)
		}
	}
	step := max(1, v.gain, target) / rampSamples
	n := fill(v.stream, m.scratch[:len(out)])
	for i, s := range m.scratch[:n] {
		v.gain = clamp(target, v.gain-step, v.gain+step)
		out[i][0] += s[0] * v.gain
		out[i][1] += s[1] * v.gain
	}
	return n == len(out) && (!v.stopped || v.gain > 0)
}

// clamp takes NaN to low.
func clamp(x, low, high float64) float64 {
	if x >= low {
		return min(x, high)
	}
	return low
}
