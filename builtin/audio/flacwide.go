//go:build !trellis_noflac

package audio

import (
	"bytes"
	"errors"

	"github.com/icza/bitio"
	"github.com/mewkiz/flac/frame"
)

// maxLibraryDepth is the most bits in a sample that the library decodes. It works in 32, and a pair of channels needs two more
// than its samples have. This file decodes the frames of deeper files, as section 9.2 of RFC 9639 has them.
const maxLibraryDepth = 30

var errSubframe = errors.New("a channel of a frame cannot be decoded")

func decodeWideFrame(data []byte, h flacHeader, count, depth int) ([][]int64, error) {
	r := wideReader{bitio.NewReader(bytes.NewReader(data[h.size:]))}
	channels := make([][]int64, count)
	for c := range channels {
		channels[c] = make([]int64, h.samples)
		bits := depth
		if c == 0 && h.channels == sideRight || c == 1 && (h.channels == leftSide || h.channels == midSide) {
			bits++
		}
		if !r.subframe(channels[c], bits) || r.TryError != nil {
			return nil, errSubframe
		}
	}
	if h.channels >= leftSide {
		a, b := channels[0], channels[1]
		for i := range a {
			switch h.channels {
			case leftSide:
				b[i] = a[i] - b[i]
			case sideRight:
				a[i] += b[i]
			default:
				sum := a[i]<<1 | b[i]&1
				a[i], b[i] = (sum+b[i])>>1, (sum-b[i])>>1
			}
		}
	}
	return channels, nil
}

type wideReader struct{ *bitio.Reader }

func (r wideReader) unsigned(bits int) int64 { return int64(r.TryReadBits(uint8(bits))) }
func (r wideReader) signed(bits int) int64   { return r.unsigned(bits) << (64 - bits) >> (64 - bits) }

func (r wideReader) unary() (zeros int64) {
	for !r.TryReadBool() && r.TryError == nil {
		zeros++
	}
	return zeros
}

func (r wideReader) fill(samples []int64, bits int) {
	for i := range samples {
		samples[i] = r.signed(bits)
	}
}

// subframe reads one channel, and reports whether it was well formed.
func (r wideReader) subframe(samples []int64, bits int) bool {
	const constant, verbatim, firstFixed, lastFixed, firstLinear, lastLinear = 0, 1, 8, 12, 32, 63
	kind, wasted := int(r.unsigned(7)), 0
	if r.TryReadBool() {
		wasted = int(min(r.unary(), 64)) + 1
	}
	bits -= wasted
	ok := bits > 0
	switch {
	case !ok:
	case kind == constant:
		value := r.signed(bits)
		for i := range samples {
			samples[i] = value
		}
	case kind == verbatim:
		r.fill(samples, bits)
	case firstFixed <= kind && kind <= lastFixed && kind-firstFixed <= len(samples):
		var weights []int64
		for _, weight := range frame.FixedCoeffs[kind-firstFixed] {
			weights = append(weights, int64(weight))
		}
		r.fill(samples[:len(weights)], bits)
		ok = r.predict(samples, weights, 0)
	case firstLinear <= kind && kind <= lastLinear && kind-firstLinear < len(samples):
		weights := make([]int64, kind-firstLinear+1)
		r.fill(samples[:len(weights)], bits)
		precision, shift := int(r.unsigned(4))+1, r.signed(5)
		r.fill(weights, precision)
		ok = shift >= 0 && r.predict(samples, weights, shift)
	default:
		ok = false
	}
	for i := range samples {
		samples[i] <<= wasted
	}
	return ok
}

// predict fills in the samples after the first few. Each is a weighted sum of those before it, and a residual in a Rice code.
func (r wideReader) predict(samples, weights []int64, shift int64) bool {
	parameterBits, parts := 4+int(r.unsigned(2)), 1<<r.unsigned(4)
	each := len(samples) / parts
	if parameterBits > 5 || each*parts != len(samples) || each < len(weights) {
		return false
	}
	for part := range parts {
		residuals := samples[max(part*each, len(weights)) : (part+1)*each]
		parameter := int(r.unsigned(parameterBits))
		if parameter == 1<<parameterBits-1 { // They are stored as they are.
			r.fill(residuals, int(r.unsigned(5)))
			continue
		}
		for i := range residuals {
			folded := r.unary()<<parameter | r.unsigned(parameter)
			residuals[i] = folded>>1 ^ -(folded & 1)
		}
	}
	for i := len(weights); i < len(samples); i++ {
		var sum int64
		for j, weight := range weights {
			sum += weight * samples[i-1-j]
		}
		samples[i] += sum >> shift
	}
	return true
}
