package build

import (
	"encoding/binary"
	"slices"
)

// Go's linker cuts a program's data around every run of zeros, into as many as 100,000 segments. Their addresses compress far
// worse than the zeros do, and a browser has to handle each. So neighbours are joined again, which fills the same memory.

const (
	wasmHeader           = 8
	dataSection          = 11
	dataCountSection     = 12
	opConst, opEnd       = 0x41, 0x0b
	longestJoinedZeroRun = 1 << 14
)

// segment is bytes at an address.
type segment struct {
	at   int
	data []byte
}

// joinSegments lets edit change each joined segment. It returns the program as it is if that is not laid out as Go's linker does.
func joinSegments(wasm []byte, edit func(memory []byte)) []byte {
	r := wasmReader{rest: wasm}
	for r.take(wasmHeader); len(r.rest) > 0; {
		before := wasm[:len(wasm)-len(r.rest)]
		id := r.number()
		body := r.take(r.number())
		if id == dataCountSection { // Its instructions name segments by their numbers.
			break
		}
		if id != dataSection {
			continue
		}
		segments, ok := readSegments(body)
		if ok {
			segments, ok = joined(segments)
		}
		if !ok || r.failed {
			break
		}
		for _, s := range segments {
			edit(s.data)
		}
		body = writeSegments(segments)
		return slices.Concat(before, binary.AppendUvarint([]byte{dataSection}, uint64(len(body))), body, r.rest)
	}
	return wasm
}

// readSegments takes only those at constant addresses of the one memory. It returns them in the order of their addresses.
func readSegments(section []byte) (segments []segment, ok bool) {
	r := wasmReader{rest: section}
	for range r.number() {
		memory, op, at, last := r.number(), r.number(), r.number(), r.number() // An address is signed, but never negative.
		segments = append(segments, segment{at, r.take(r.number())})
		if r.failed || memory != 0 || op != opConst || last != opEnd {
			return nil, false
		}
	}
	slices.SortFunc(segments, func(a, b segment) int { return a.at - b.at })
	return segments, !r.failed && len(r.rest) == 0
}

// joined returns false for segments that overlap.
func joined(segments []segment) (long []segment, ok bool) {
	end := 0
	for _, s := range segments {
		if s.at < end {
			return nil, false
		}
		if len(long) == 0 || s.at-end > longestJoinedZeroRun {
			long, end = append(long, segment{at: s.at}), s.at
		}
		last := &long[len(long)-1]
		last.data, end = append(append(last.data, make([]byte, s.at-end)...), s.data...), s.at+len(s.data)
	}
	return long, true
}

func writeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = binary.AppendUvarint(append(section, 0, opConst), uint64(s.at))
		if last := &section[len(section)-1]; *last&0x40 != 0 { // That bit would be read as a sign.
			*last |= 0x80
			section = append(section, 0)
		}
		section = append(binary.AppendUvarint(append(section, opEnd), uint64(len(s.data))), s.data...)
	}
	return section
}

// wasmReader gives zeros once it has failed.
type wasmReader struct {
	rest   []byte
	failed bool
}

func (r *wasmReader) number() int {
	value, n := binary.Uvarint(r.rest)
	if n <= 0 || value >= 1<<31 {
		r.rest, r.failed = nil, true
		return 0
	}
	r.rest = r.rest[n:]
	return int(value)
}

func (r *wasmReader) take(n int) (taken []byte) {
	if n > len(r.rest) {
		r.rest, r.failed = nil, true
		return nil
	}
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}
