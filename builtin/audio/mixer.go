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
	maxVoices     = 64
	longestEffect = 10 // seconds
	// A change of volume from 0 to 1 is spread over this many samples, 5 ms, or it would click.
	rampSamples = SampleRate / 200
)

// Mixer adds up the sounds that are playing. It is safe for use from several goroutines, but in a game that predicts,
// Play and Stop must be called on the game's own.
type Mixer struct {
	follower
	wake func()

	mu               sync.Mutex
	master           float64
	buses            map[string]float64
	voices           []*Voice
	limiter          limiter
	scratch, effects [512][2]float64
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
	Pan    float64 // from -1, all left, to 1
	// Fade is the seconds in which it fades in, and out after Stop. A loop with a Fade takes over from one of the same clip and bus that is
	// still fading out, and so carries on from where that is.
	Fade float64
}

// Voice is one playing of a clip.
type Voice struct {
	mixer  *Mixer
	source *reader
	stream beep.Streamer // source at the mixer's rate; nil until first heard
	play   Playback
	gain   [2]float64 // of each side, on its way to the product of the volumes
	faded  float64    // from 0, silent, to 1
	stops  int        // a rollback may take back some
	cutOff bool       // it was still playing at the first of them
}

// Play starts a clip. With 64 voices playing one makes room: the oldest of the same clip, or else the oldest that is not music.
func (m *Mixer) Play(clip *Clip, p Playback) *Voice {
	if m.follows() {
		return m.playOnce(clip, p)
	}
	return m.play(clip, p)
}

func (m *Mixer) play(clip *Clip, p Playback) *Voice {
	m.wake()
	if p.Pitch == 0 {
		p.Pitch = 1
	}
	p.Pitch, p.Volume = clamp(p.Pitch, 0.05, 20), clamp(p.Volume, 0, math.MaxFloat32)
	p.Pan, p.Fade = clamp(p.Pan, -1, 1), clamp(p.Fade, 0, math.MaxFloat32)
	at := int(math.Round(clamp(p.From, 0, clip.Seconds()) * float64(clip.rate)))
	v := &Voice{mixer: m, source: &reader{clip: clip, at: at, loop: p.Loop}, play: p}

	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.IndexFunc(m.voices, v.continues); i >= 0 {
		old := m.voices[i]
		v.source, v.stream, v.faded, v.gain, m.voices[i] = old.source, old.stream, old.faded, old.gain, v
		return v
	}
	if len(m.voices) == maxVoices {
		i := m.leastMissed(clip)
		m.voices = slices.Delete(m.voices, i, i+1)
	}
	m.voices = append(m.voices, v)
	return v
}

// continues reports whether v carries on from another voice.
func (v *Voice) continues(old *Voice) bool {
	return old.isStopped() && v.play.Loop && old.play.Loop && v.play.Fade > 0 && old.play.Fade > 0 &&
		old.source.clip == v.source.clip && old.play.Bus == v.play.Bus && old.play.Pitch == v.play.Pitch
}

// isMusic reports whether v loops or is long. Effects neither push it out nor turn it down.
func (v *Voice) isMusic() bool { return v.play.Loop || v.source.clip.Seconds() > longestEffect }

// leastMissed returns the index of the voice that makes room for a clip.
func (m *Mixer) leastMissed(clip *Clip) int {
	for _, dispensable := range [...]func(*Voice) bool{
		func(v *Voice) bool { return v.isStopped() && v.play.Fade == 0 },
		func(v *Voice) bool { return v.source.clip == clip && !v.play.Loop },
		func(v *Voice) bool { return !v.isMusic() },
		func(v *Voice) bool { return v.isStopped() || !v.play.Loop },
	} {
		if i := slices.IndexFunc(m.voices, dispensable); i >= 0 {
			return i
		}
	}
	return 0
}

// SetPan moves the voice between the left, -1, and the right, 1.
func (v *Voice) SetPan(pan float64) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	v.play.Pan = clamp(pan, -1, 1)
}

// SetVolume changes the voice's own volume.
func (v *Voice) SetVolume(volume float64) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	v.play.Volume = clamp(volume, 0, math.MaxFloat32)
}

// Stop fades the voice out within 5 ms, or in the time of its Fade. Stopping one that has ended does nothing.
func (v *Voice) Stop() {
	if v.mixer.follows() {
		v.stopOnce()
	} else {
		v.stop()
	}
}

func (v *Voice) isStopped() bool { return v.stops > 0 }

func (v *Voice) stop() {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	if v.stops == 0 {
		v.cutOff = slices.Contains(v.mixer.voices, v)
	}
	v.stops++
}

// Mix fills out with the next samples, left and right, each between -1 and 1. The host calls it
// for the device.
func (m *Mixer) Mix(out [][2]float64) {
	clear(out)
	m.mu.Lock()
	defer m.mu.Unlock()
	for part := range slices.Chunk(out, len(m.scratch)) {
		effects := m.effects[:len(part)]
		clear(effects)
		m.voices = slices.DeleteFunc(m.voices, func(v *Voice) bool {
			if v.isMusic() {
				return !m.add(v, part)
			}
			return !m.add(v, effects)
		})
		m.limiter.add(part, effects)
	}
	for i, s := range out {
		out[i] = [2]float64{clamp(s[0], -1, 1), clamp(s[1], -1, 1)}
	}
}

// add mixes v into out, and reports whether it has more to play.
func (m *Mixer) add(v *Voice, out [][2]float64) bool {
	volume := v.play.Volume * m.busVolume(v.play.Bus) * m.master
	fading := 1.0 // for each sample
	switch {
	case v.play.Fade > 0 && v.isStopped():
		fading = -1 / (v.play.Fade * SampleRate)
	case v.play.Fade > 0:
		fading = 1 / (v.play.Fade * SampleRate)
	case v.isStopped():
		volume = 0
	}
	target := [2]float64{volume * min(1-v.play.Pan, 1), volume * min(1+v.play.Pan, 1)}
	if v.stream == nil {
		v.stream, v.gain = v.source, target
		if ratio := v.play.Pitch * float64(v.source.clip.rate) / SampleRate; ratio != 1 {
			v.stream = newResampler(v.stream, ratio)
		}
	}
	step := max(1, v.gain[0], v.gain[1], volume) / rampSamples
	n := fill(v.stream, m.scratch[:len(out)])
	for i, s := range m.scratch[:n] {
		v.faded = clamp(v.faded+fading, 0, 1)
		for side, gain := range v.gain {
			v.gain[side] = clamp(target[side], gain-step, gain+step)
			out[i][side] += s[side] * v.gain[side] * v.faded
		}
	}
	return n == len(out) && (!v.isStopped() || v.gain != [2]float64{} && v.faded > 0)
}

// clamp takes NaN to low.
func clamp(x, low, high float64) float64 {
	if x >= low {
		return min(x, high)
	}
	return low
}
