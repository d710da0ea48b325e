package physics

// Finding all the pairs among things that move.
//
// An index suits one search at a time. When every member of a crowd needs its neighbours, it is several times cheaper to sort
// them all into cells, and to run along the sorted array.
//
// Boxes are grouped by class and by size, so a group's cells fit its boxes, and groups that do not notice each other are never
// compared. A box is filed under its centre. Cells are numbered row by row, modulo the size of the table, so a world of any
// extent fits, and the three cells of a row lie side by side.
//
// The order of the pairs depends only on the boxes and on the order in which they were added.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// pairFinder keeps its memory from one search to the next.
type pairFinder struct {
	groups []pairGroup
	latest int // the group of the box that was added last
	pairs  []pair
}

// pair is two boxes that meet, by the numbers that they were added with.
type pair struct{ a, b int32 }

type pairGroup struct {
	class   *Class
	size    int // the exponent of its boxes' longer sides
	boxes   []centredBox
	largest float64 // half of the longest side

	// Set by sort.
	sorted  []centredBox
	starts  []int32 // by cell, and one more: where it begins in sorted
	perUnit float64
	stride  uint32
}

type centredBox struct {
	x, y, halfW, halfH float64
	id                 int32
	cell               uint32
}

func (f *pairFinder) reset() { f.groups, f.latest = f.groups[:0], 0 }

// add takes a box, grown by a margin. One that is not finite meets nothing.
func (f *pairFinder) add(id int32, class *Class, r *pixel.Rect, margin float64) {
	b := centredBox{x: r.Min.X*0.5 + r.Max.X*0.5, y: r.Min.Y*0.5 + r.Max.Y*0.5, halfW: r.W()*0.5 + margin, halfH: r.H()*0.5 + margin, id: id}
	half := b.halfW
	if b.halfH > half {
		half = b.halfH
	}
	if !(b.halfW+b.halfH < math.MaxFloat64) {
		return
	}
	size := int(math.Float64bits(half) >> 52)
	if f.latest >= len(f.groups) || !f.groups[f.latest].takes(class, size) {
		f.latest = f.groupFor(class, size)
	}
	g := &f.groups[f.latest]
	g.boxes = append(g.boxes, b)
	if half > g.largest {
		g.largest = half
	}
}

// takes lets a group hold sizes next to its first, so that boxes which lie astride a power of two stay together.
func (g *pairGroup) takes(class *Class, size int) bool {
	return g.class == class && uint(size-g.size+1) <= 2
}

func (f *pairFinder) groupFor(class *Class, size int) int {
	for i := range f.groups {
		if f.groups[i].takes(class, size) {
			return i
		}
	}
	f.groups = slices.Grow(f.groups, 1)[:len(f.groups)+1]
	g := &f.groups[len(f.groups)-1]
	g.class, g.size, g.boxes, g.sorted, g.largest = class, size, g.boxes[:0], g.sorted[:0], 0
	return len(f.groups) - 1
}

// each calls found with the pairs of every two groups of which one notices the other, and of every group that notices itself.
// The slice is good during the call. If limit is above 0, it bounds the pairs for each box within one group.
func (f *pairFinder) each(limit int, found func(a, b *Class, pairs []pair)) {
	for i := range f.groups {
		a := &f.groups[i]
		if len(a.boxes) > 1 && a.class.noticesClass(a.class) {
			f.pairs = a.within(f.pairs[:0], limit)
			found(a.class, a.class, f.pairs)
		}
		for j := range i {
			few, many := a, &f.groups[j]
			if !few.class.noticesClass(many.class) && !many.class.noticesClass(few.class) {
				continue
			}
			if len(few.boxes) > len(many.boxes) {
				few, many = many, few
			}
			f.pairs = few.against(many, f.pairs[:0])
			found(few.class, many.class, f.pairs)
		}
	}
}

func (g *pairGroup) cellAt(x, y int) uint32 {
	return (uint32(y)*g.stride + uint32(x)) & uint32(len(g.starts)-2)
}

// sort fills sorted, once.
func (g *pairGroup) sort() {
	if len(g.sorted) > 0 {
		return
	}
	log := max(bits.Len(uint(len(g.boxes)))+1, 6)
	g.stride, g.perUnit = 1<<((log+1)/2)+1, 0.5/g.largest
	g.starts = resized(g.starts, 1<<log+1)
	clear(g.starts)
	for i := range g.boxes {
		b := &g.boxes[i]
		b.cell = g.cellAt(geom.Floor(b.x*g.perUnit), geom.Floor(b.y*g.perUnit))
		g.starts[b.cell]++
	}
	end := int32(0)
	for cell, count := range g.starts {
		end += count
		g.starts[cell] = end
	}
	g.sorted = resized(g.sorted, len(g.boxes))
	for i := len(g.boxes) - 1; i >= 0; i-- {
		b := &g.boxes[i]
		g.starts[b.cell]--
		g.sorted[g.starts[b.cell]] = *b
	}
}

// row returns the boxes of some cells from first on, in two parts where the table wraps round.
func (g *pairGroup) row(first, count uint32) (boxes, wrapped []centredBox) {
	size := uint32(len(g.starts) - 1)
	first &= size - 1
	if first+count <= size {
		return g.sorted[g.starts[first]:g.starts[first+count]], nil
	}
	return g.sorted[g.starts[first]:], g.sorted[:g.starts[first+count-size]]
}

// within appends the pairs in a group. Each box looks at those after it in its own cell, at the next cell, and at the row above.
func (g *pairGroup) within(pairs []pair, limit int) []pair {
	g.sort()
	size := uint32(len(g.starts) - 1)
	for i := range g.sorted {
		b := &g.sorted[i]
		beside := g.sorted[i+1 : g.starts[min(b.cell+2, size)]]
		above, wrapped := g.row(b.cell+g.stride-1, 3)
		if limit > 0 {
			beside, above, wrapped = beside[:min(len(beside), limit)], above[:min(len(above), limit)], wrapped[:min(len(wrapped), limit)]
		}
		pairs = b.meeting(above, b.meeting(beside, pairs))
		if len(wrapped) > 0 {
			pairs = b.meeting(wrapped, pairs)
		}
		if b.cell == size-1 {
			pairs = b.meeting(g.sorted[:g.starts[1]], pairs)
		}
	}
	return pairs
}

// against appends the pairs of a box of g and one of a group that has at least as many.
func (g *pairGroup) against(many *pairGroup, pairs []pair) []pair {
	const notWorthSorting = 4
	for i := range g.boxes {
		b := &g.boxes[i]
		if len(g.boxes) <= notWorthSorting {
			pairs = b.meeting(many.boxes, pairs)
		} else {
			pairs = many.around(b, pairs)
		}
	}
	return pairs
}

// around appends the pairs of b and a box of g.
func (g *pairGroup) around(b *centredBox, pairs []pair) []pair {
	g.sort()
	left, right := geom.Floor((b.x-b.halfW-g.largest)*g.perUnit), geom.Floor((b.x+b.halfW+g.largest)*g.perUnit)
	bottom, top := geom.Floor((b.y-b.halfH-g.largest)*g.perUnit), geom.Floor((b.y+b.halfH+g.largest)*g.perUnit)
	if stride := int(g.stride); right-left >= stride || top-bottom >= (len(g.starts)-1)/stride { // Rows would overlap.
		return b.meeting(g.sorted, pairs)
	}
	for y := bottom; y <= top; y++ {
		boxes, wrapped := g.row(g.cellAt(left, y), uint32(right-left+1))
		pairs = b.meeting(boxes, pairs)
		if len(wrapped) > 0 {
			pairs = b.meeting(wrapped, pairs)
		}
	}
	return pairs
}

// meeting appends a pair for each of others that b overlaps. Which ones do is past guessing, so it does not branch: it
// writes every pair, and counts it by the sign bits.
func (b *centredBox) meeting(others []centredBox, pairs []pair) []pair {
	n := len(pairs)
	if cap(pairs)-n < len(others) {
		pairs = slices.Grow(pairs, len(others))
	}
	pairs = pairs[:n+len(others)]
	x, y, halfW, halfH, id := b.x, b.y, b.halfW, b.halfH, b.id
	for i := range others {
		o := &others[i]
		pairs[n] = pair{id, o.id}
		dx, dy, w, h := x-o.x, y-o.y, halfW+o.halfW, halfH+o.halfH
		n += int(math.Float64bits(dx*dx-w*w) & math.Float64bits(dy*dy-h*h) >> 63)
	}
	return pairs[:n]
}

// resized returns a slice of a length, in the memory of s if that is large enough. What it holds is not defined.
func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
