// Package synth is what the examples make their sounds and music with.
package synth

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/trellis/trellis/examples/internal/paint"
)

const rate = 22050

// Track is mono sound. What is played past its end wraps to its start, so that a tune loops without a seam.
type Track []float64

// Silence returns an empty track.
func Silence(seconds float64) Track { return make(Track, int(seconds*rate)) }

// Voice is an instrument: a waveform over cycles, and how fast a note dies away.
type Voice struct {
	wave   func(cycles float64) float64
	volume float64
	decay  float64 // per second
}

// Sine is a pure tone.
func Sine(volume, decay float64) Voice { return Voice{sine, volume, decay} }

// Reed is a hollow tone.
func Reed(volume, decay float64) Voice { return Voice{reed, volume, decay} }

// Bell is a bright tone.
func Bell(volume, decay float64) Voice { return Voice{bell, volume, decay} }

// Hiss is noise.
func Hiss(volume, decay float64) Voice { return Voice{hiss, volume, decay} }

func sine(cycles float64) float64 { return math.Sin(2 * math.Pi * cycles) }

func reed(cycles float64) float64 { return 0.8*sine(cycles) + 0.25*sine(3*cycles) + 0.1*sine(5*cycles) }

func bell(cycles float64) float64 {
	return 0.8*sine(cycles) + 0.25*sine(2*cycles) + 0.12*sine(4*cycles)
}

func hiss(cycles float64) float64 { return 2*paint.Chance(int(cycles)) - 1 }

// Slide plays one note that glides between two frequencies.
func (t Track) Slide(v Voice, start, seconds, from, to float64) Track {
	cycles := 0.0
	for i := range int(seconds * rate) {
		age := float64(i) / rate
		cycles += from * math.Pow(to/from, age/seconds) / rate
		edge := min(1, age/0.004, (seconds-age)/0.02)
		t[(int(start*rate)+i)%len(t)] += v.volume * edge * math.Exp(-v.decay*age) * v.wave(cycles)
	}
	return t
}

// Play plays notes such as "C5" and "F#4", one each step. "-" holds a note, "." rests, and "|" is only for the eye.
// Each note rings on for some seconds after its steps.
func (t Track) Play(v Voice, start, step, ring float64, notes string) Track {
	words := strings.Fields(strings.ReplaceAll(notes, "|", ""))
	for i, word := range words {
		if word == "-" || word == "." {
			continue
		}
		held := 1
		for i+held < len(words) && words[i+held] == "-" {
			held++
		}
		t.Slide(v, start+float64(i)*step, float64(held)*step+ring, pitch(word), pitch(word))
	}
	return t
}

func pitch(note string) float64 {
	key := strings.IndexByte("C D EF G A B", note[0]) + strings.Count(note, "#") + 12*int(note[len(note)-1]-'0')
	return 440 * math.Exp2(float64(key-57)/12)
}

// Echoed returns a copy with three echoes, each a share as loud as the one before.
func (t Track) Echoed(seconds, share float64) Track {
	out := make(Track, len(t))
	for i, sample := range t {
		for n := range 4 {
			out[(i+n*int(seconds*rate))%len(t)] += sample * math.Pow(share, float64(n))
		}
	}
	return out
}

// WAV returns a 16-bit file, with the loudest peaks rounded off.
func (t Track) WAV() []byte {
	le := binary.LittleEndian
	file := append(le.AppendUint32([]byte("RIFF"), uint32(36+2*len(t))), "WAVEfmt "...)
	for _, field := range []uint32{16, 1<<16 | 1, rate, 2 * rate, 16<<16 | 2} { // PCM, one channel, two bytes a sample
		file = le.AppendUint32(file, field)
	}
	file = le.AppendUint32(append(file, "data"...), uint32(2*len(t)))
	for _, sample := range t {
		file = le.AppendUint16(file, uint16(int16(math.Tanh(sample)*math.MaxInt16)))
	}
	return file
}
