package render

import (
	"cmp"
	"math"
	"slices"
)

// sorter puts runs in order, and keeps that of equals. It keeps its slices, so that sorting again allocates nothing.
type sorter struct {
	keys, spare []uint64 // a rank in the upper half, and a run's index in the lower
	runs        []run
	zs          []float64
}

// byZ sorts from the lowest z up.
func (s *sorter) byZ(runs []run) {
	sorted := true
	for i := 1; i < len(runs) && sorted; i++ {
		sorted = !cmp.Less(runs[i].z, runs[i-1].z)
	}
	if sorted {
		return
	}
	s.zs = s.zs[:0]
	for i := range runs {
		if i == 0 || runs[i].z != runs[i-1].z {
			s.zs = append(s.zs, runs[i].z)
		}
	}
	slices.Sort(s.zs)
	s.zs, s.keys = slices.Compact(s.zs), s.keys[:0]
	for i := range runs {
		rank, _ := slices.BinarySearch(s.zs, runs[i].z)
		s.keys = append(s.keys, uint64(rank)<<32|uint64(i))
	}
	s.arrange(runs)
}

// byDepth sorts from the greatest depth down.
func (s *sorter) byDepth(runs []run) {
	s.keys = s.keys[:0]
	for i := range runs {
		bits := math.Float32bits(runs[i].depth + 0) // Adding 0 takes the sign from a zero.
		if bits>>31 == 0 {
			bits ^= 1<<31 - 1
		}
		s.keys = append(s.keys, uint64(bits)<<32|uint64(i))
	}
	s.arrange(runs)
}

// arrange puts runs in the order of their keys. A radix sort takes many of them, a digit of the rank at a time.
func (s *sorter) arrange(runs []run) {
	const few, digit = 256, 11
	if len(runs) < few {
		slices.Sort(s.keys)
	} else {
		s.spare = slices.Grow(s.spare[:0], len(runs))[:len(runs)]
		var counts [3][1 << digit]int32
		for _, key := range s.keys {
			counts[0][key>>32%(1<<digit)]++
			counts[1][key>>(32+digit)%(1<<digit)]++
			counts[2][key>>(32+2*digit)]++
		}
		for pass := range counts {
			next, shift := &counts[pass], (32+digit*pass)%64
			if int(next[s.keys[0]>>shift%(1<<digit)]) == len(runs) {
				continue
			}
			var sum int32
			for i, n := range next {
				next[i], sum = sum, sum+n
			}
			for _, key := range s.keys {
				at := &next[key>>shift%(1<<digit)]
				s.spare[*at] = key
				*at++
			}
			s.keys, s.spare = s.spare, s.keys
		}
	}
	s.runs = append(s.runs[:0], runs...)
	for i, key := range s.keys {
		runs[i] = s.runs[uint32(key)]
	}
}
