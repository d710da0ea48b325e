package engine

import (
	"math/bits"
	"slices"
)

// blocks is a sequence kept in short slices, so that inserting or deleting anywhere shifts only one. None is empty.
type blocks[T any] [][]T

// halfBlock is the length that a block starts with. At twice that it is split.
const halfBlock = 32

// inBlocks cuts items, which it keeps, into blocks.
func inBlocks[T any](items []T) blocks[T] { return slices.Collect(slices.Chunk(items, halfBlock)) }

// insert reports whether there is a new block. That is the only one, or else the one after the given one.
func (b *blocks[T]) insert(block, at int, item T) (added bool) {
	if len(*b) == 0 {
		*b = append(*b, []T{item})
		return true
	}
	items := slices.Insert((*b)[block], at, item)
	(*b)[block] = items
	if len(items) < 2*halfBlock {
		return false
	}
	(*b)[block] = items[:halfBlock]
	*b = slices.Insert(*b, block+1, slices.Clone(items[halfBlock:]))
	return true
}

// delete reports whether the block became empty, and so was dropped.
func (b *blocks[T]) delete(block, at int) (dropped bool) {
	(*b)[block] = slices.Delete((*b)[block], at, at+1)
	if len((*b)[block]) > 0 {
		return false
	}
	*b = slices.Delete(*b, block, block+1)
	return true
}

// numbered is blocks whose items are found by position, through a Fenwick tree over the lengths of the blocks.
type numbered[T any] struct {
	blocks blocks[T]
	sums   []int // sums[i-1] covers the i&-i blocks that end with block i-1
}

func (s *numbered[T]) recount() {
	s.sums = s.sums[:0]
	for _, block := range s.blocks {
		s.sums = append(s.sums, len(block))
	}
	for i := 1; i <= len(s.sums); i++ {
		if above := i + i&-i; above <= len(s.sums) {
			s.sums[above-1] += s.sums[i-1]
		}
	}
}

// resized notes that a block has grown by change. If the blocks are others now, it counts them all again.
func (s *numbered[T]) resized(block, change int) {
	if len(s.sums) != len(s.blocks) {
		s.recount()
		return
	}
	for i := block + 1; i <= len(s.sums); i += i & -i {
		s.sums[i-1] += change
	}
}

// before returns how many items come before a block.
func (s *numbered[T]) before(block int) (count int) {
	for i := block; i > 0; i -= i & -i {
		count += s.sums[i-1]
	}
	return count
}

func (s *numbered[T]) len() int { return s.before(len(s.blocks)) }

// locate returns the block that holds a position, and the place within it. One past the end is in the last block.
func (s *numbered[T]) locate(position int) (block, at int) {
	for step := 1 << bits.Len(uint(len(s.sums))); step > 0; step /= 2 {
		if next := block + step; next < len(s.sums) && s.sums[next-1] <= position {
			block, position = next, position-s.sums[next-1]
		}
	}
	return block, position
}

func (s *numbered[T]) at(position int) T {
	block, at := s.locate(position)
	return s.blocks[block][at]
}

// insert returns the block that the item went into, and what [blocks.insert] does.
func (s *numbered[T]) insert(position int, item T) (block int, added bool) {
	block, at := s.locate(position)
	added = s.blocks.insert(block, at, item)
	s.resized(block, 1)
	return block, added
}

// delete returns what [blocks.delete] does.
func (s *numbered[T]) delete(position int) (dropped bool) {
	block, at := s.locate(position)
	dropped = s.blocks.delete(block, at)
	s.resized(block, -1)
	return dropped
}
