package shape

import "math/bits"

// Sum is a hash under construction. Replays of format 2 hold such hashes, so nothing in this file may ever change its result.
//
// The idea: each value is multiplied by a weight that comes from its name, and the products are added up in 128 bits. So the
// order of fields does not matter, a field that is zero adds nothing, and a change to any one field is sure to change the
// sum. Where order does matter, a part's sum is mixed with its position before it is added. The hash finds accidents; it is
// not made to stand up to someone who looks for a collision.
type Sum struct{ Hi, Lo uint64 }

// Weight is what the values under one name are multiplied by. It is odd.
type Weight uint64

// WeightOf returns the weight of a name within another, or within 0.
func WeightOf(outer Weight, name string) Weight { return Weight(SumOf(name).At(uint64(outer)).Lo | 1) }

// Plus returns s with a weighted number added.
func (s Sum) Plus(w Weight, n uint64) Sum {
	hi, lo := bits.Mul64(uint64(w), n)
	return s.Add(Sum{hi, lo})
}

// PlusSum returns s with a weighted sum added, which has been mixed or is an id.
func (s Sum) PlusSum(w Weight, part Sum) Sum {
	return s.Plus(w, part.Lo).Plus(Weight(bits.RotateLeft64(uint64(w), 32)|1), part.Hi)
}

// Add returns s + other.
func (s Sum) Add(other Sum) Sum {
	lo, carry := bits.Add64(s.Lo, other.Lo, 0)
	return Sum{s.Hi + other.Hi + carry, lo}
}

// At mixes s with its position. For one position, different sums give different results.
func (s Sum) At(position uint64) Sum {
	hi := s.Hi ^ Scramble(s.Lo+(position+1)*0x9e3779b97f4a7c15)
	return Sum{hi, s.Lo ^ Scramble(hi)}
}

// Scramble is the finaliser of SplitMix64, a bijection.
func Scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// SumOf returns the mixed sum of a text, which is zero for the empty one.
func SumOf[T string | []byte](text T) Sum {
	s := Sum{Hi: uint64(len(text))}
	for ; len(text) >= 8; text = text[8:] {
		s.Lo ^= uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
			uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
		s = s.At(0)
	}
	if len(text) == 0 {
		return s
	}
	for i := range len(text) {
		s.Lo ^= uint64(text[i]) << (8 * i)
	}
	return s.At(0)
}

// pair returns the mixed sum of an entry of a map.
func pair(key, value Sum) Sum { return key.At(0).Add(value).At(1) }
