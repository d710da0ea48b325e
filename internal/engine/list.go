package engine

import (
	"math/bits"
	"slices"
	"sort"
)

// blockSize is the number of bits in block.removed.
const blockSize = 64

// block is a stretch of a list. A removal only marks its entry; the gaps are closed between passes.
type block struct {
	n       int
	removed uint64
	calls   [blockSize]updater // skip where removed
	systems [blockSize]*System
	typed   any // in a list that Each reads, a *[blockSize]T
	known   int // how many leading entries of typed are up to date
}

// list holds running systems in tree order. No block is empty. Inserting shifts one block at most, so it costs
// about the same in a list of any length, and running through it reads memory in sequence.
type list struct {
	world   *World
	blocks  []*block
	ticking bool
	callOf  func(*System) updater // nil in a list that is only read
	spare   []*block
}

// gappedBlock is a block with removed entries.
type gappedBlock struct {
	list  *list
	block *block
}

func (l *list) remove(b *block, s *System) {
	if b.removed == 0 {
		l.world.schedule.gapped = append(l.world.schedule.gapped, gappedBlock{l, b})
	}
	first := bits.TrailingZeros64(^b.removed) // the oldest tend to go first
	i := first + slices.Index(b.systems[first:b.n], s)
	b.removed |= 1 << i
	b.calls[i] = skip{}
}

// search returns the first position whose system satisfies from, which must hold from some position to the end.
// If none does, that is just past the last entry.
func (l *list) search(from func(*System) bool) (blockIndex, entry int) {
	if len(l.blocks) == 0 {
		return 0, 0
	}
	blockIndex = sort.Search(len(l.blocks)-1, func(i int) bool { return from(l.blocks[i+1].systems[0]) })
	b := l.blocks[blockIndex]
	return blockIndex, sort.Search(b.n, func(i int) bool { return from(b.systems[i]) })
}

// insert needs compact lists: no removed entries, and no moves that the lists do not know of.
func (l *list) insert(s *System) {
	if len(l.blocks) == 0 {
		l.blocks = append(l.blocks, l.newBlock())
	}
	at := len(l.blocks) - 1
	b := l.blocks[at]
	i := b.n
	if i > 0 && compareSystems(b.systems[i-1], s) > 0 {
		at, i = l.search(func(other *System) bool { return compareSystems(other, s) > 0 })
		b = l.blocks[at]
	}
	if b.n == blockSize {
		next := l.newBlock()
		l.blocks = slices.Insert(l.blocks, at+1, next)
		if i < blockSize {
			l.transfer(b, blockSize/2, next)
		}
		if i > b.n || i == blockSize {
			b, i = next, i-b.n
		}
	}
	if i < b.n {
		copy(b.systems[i+1:], b.systems[i:b.n])
		copy(b.calls[i+1:], b.calls[i:b.n])
	}
	b.systems[i], b.n, b.known = s, b.n+1, min(b.known, i)
	if l.callOf != nil {
		b.calls[i] = l.callOf(s)
	}
	*s.blockIn(l) = b
}

func (l *list) newBlock() *block {
	if last := len(l.spare) - 1; last >= 0 {
		b := l.spare[last]
		l.spare = l.spare[:last]
		return b
	}
	return &block{}
}

// transfer moves the entries of from, starting at i, to the end of to.
func (l *list) transfer(from *block, i int, to *block) {
	copy(to.calls[to.n:], from.calls[i:from.n])
	for _, s := range from.systems[i:from.n] {
		to.systems[to.n] = s
		to.n++
		*s.blockIn(l) = to
	}
	from.n, from.known = i, min(from.known, i)
}

// compact closes the gaps in b.
func (b *block) compact() {
	kept := 0
	for i := range b.n {
		if b.removed&(1<<i) == 0 {
			b.systems[kept], b.calls[kept] = b.systems[i], b.calls[i]
			kept++
		}
	}
	b.n, b.removed, b.known = kept, 0, 0
}

// merge drops b if it is empty, or small enough to go into the block before it.
func (l *list) merge(b *block) {
	if b.n > blockSize/4 {
		return
	}
	at := slices.Index(l.blocks, b)
	if at > 0 && l.blocks[at-1].n+b.n <= blockSize {
		l.transfer(b, 0, l.blocks[at-1])
	}
	if b.n == 0 {
		l.blocks = slices.Delete(l.blocks, at, at+1)
		l.spare = append(l.spare, b)
	}
}
