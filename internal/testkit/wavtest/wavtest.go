// Package wavtest makes WAV files for tests.
package wavtest

import "encoding/binary"

// Mono returns a 16-bit WAV file of samples from -1 to just under 1.
func Mono(rate uint32, samples ...float64) []byte {
	le, size := binary.LittleEndian, uint32(2*len(samples))
	file := le.AppendUint32([]byte("RIFF"), 36+size)
	file = append(file, "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00"...) // 16 bytes: PCM, one channel
	file = le.AppendUint32(le.AppendUint32(file, rate), 2*rate)
	file = le.AppendUint32(append(file, "\x02\x00\x10\x00data"...), size) // 2 bytes a frame, 16 bits
	for _, s := range samples {
		file = le.AppendUint16(file, uint16(int16(s*(1<<15))))
	}
	return file
}
