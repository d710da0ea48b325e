package geom

import (
	"math"
	"math/bits"

	"github.com/faiface/pixel"
)

// The index has a grid for each size of box. The cells of the finest are this wide, and those of each next one four times that.
const (
	finestCell = 0.5
	levels     = 16
)

// Index finds the boxes that meet a box, however their sizes vary. Each is filed once, under its lower left corner, in a
// grid whose cells are at least its size. Boxes are known by small numbers that the caller chooses. The zero Index is empty.
type Index struct {
	items   []item
	links   []link  // by id too
	buckets []int32 // the first item of each hash chain, plus one
	count   int
	levels  [levels]level
	used    uint16 // a bit for each level that has had a member
}

type level struct {
	members []int32
	reach   pixel.Vec // no member is larger
}

type item struct {
	box    pixel.Rect
	cell   cell
	prev   int32 // in the hash chain, plus one
	member int32 // place among the level's members, plus one; 0 when not filed
}

// link is all that a search reads of a box that it passes by. It is small, since those lie anywhere in memory.
type link struct {
	box  roughBox
	next int32 // in the hash chain, plus one
}

// roughBox is a box with less precision. Rounding keeps the order of numbers, so boxes that meet still do.
type roughBox struct{ left, bottom, right, top float32 }

func rough(r *pixel.Rect) roughBox {
	return roughBox{float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)}
}

func (a *roughBox) meets(b *roughBox) bool {
	return a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top
}

type cell struct{ x, y, level int32 }

// Set files a box under a number, in place of any that had it. One that is not finite is never found.
func (x *Index) Set(id int, box pixel.Rect) {
	for id >= len(x.items) {
		x.items, x.links = append(x.items, item{}), append(x.links, link{})
	}
	x.items[id].box, x.links[id].box = box, rough(&box)
	size := box.Size()
	if !Finite(size) {
		x.Remove(id)
		return
	}
	l := int32(0)
	for side := finestCell; (side < size.X || side < size.Y) && l < levels-1; side *= 4 {
		l++
	}
	it, grid, at := &x.items[id], &x.levels[l], cellAt(box.Min, l)
	if it.member == 0 || it.cell.level != l {
		x.Remove(id)
		x.reserve()
		x.used |= 1 << l
		grid.members = append(grid.members, int32(id))
		it.member, it.cell = int32(len(grid.members)), at
		x.link(id)
	} else if it.cell != at {
		x.unlink(id)
		it.cell = at
		x.link(id)
	}
	if size.X > grid.reach.X || size.Y > grid.reach.Y {
		grid.reach = pixel.V(max(grid.reach.X, size.X), max(grid.reach.Y, size.Y))
	}
}

// Remove drops the box with a number, if there is one.
func (x *Index) Remove(id int) {
	if id >= len(x.items) || x.items[id].member == 0 {
		return
	}
	x.unlink(id)
	it := &x.items[id]
	grid := &x.levels[it.cell.level]
	last := grid.members[len(grid.members)-1]
	grid.members[it.member-1], x.items[last].member = last, it.member
	grid.members, it.member = grid.members[:len(grid.members)-1], 0
	x.count--
}

// Search calls found for each box that meets box, in no promised order. It changes nothing.
func (x *Index) Search(box pixel.Rect, found func(id int)) {
	x.Find(box, func(id int) bool {
		found(id)
		return false
	})
}

// Find is [Index.Search] until wanted returns true, and reports whether it has.
func (x *Index) Find(box pixel.Rect, wanted func(id int) bool) bool {
	about := rough(&box)
	for used := x.used; used != 0; used &= used - 1 {
		l := int32(bits.TrailingZeros16(used))
		grid := &x.levels[l]
		low, high := cellAt(box.Min.Sub(grid.reach.Scaled(1+Slop)), l), cellAt(box.Max, l)
		if cells := (float64(high.x) - float64(low.x) + 1) * (float64(high.y) - float64(low.y) + 1); cells >= float64(len(grid.members)) {
			for _, id := range grid.members {
				if Meet(&x.items[id].box, &box) && wanted(int(id)) {
					return true
				}
			}
			continue
		}
		for at := low; at.y <= high.y; at.y++ {
			for at.x = low.x; at.x <= high.x; at.x++ {
				for next := *x.bucket(at); next != 0; next = x.links[next-1].next {
					if !x.links[next-1].box.meets(&about) {
						continue
					}
					if it := &x.items[next-1]; it.cell == at && Meet(&it.box, &box) && wanted(int(next-1)) {
						return true
					}
				}
			}
		}
	}
	return false
}

// reserve counts one more box, and keeps the chains short.
func (x *Index) reserve() {
	x.count++
	if 4*x.count <= len(x.buckets) {
		return
	}
	x.buckets = make([]int32, max(64, 2*len(x.buckets)))
	for id := range x.items {
		if x.items[id].member != 0 {
			x.link(id)
		}
	}
}

// bucket keeps the cells of a row side by side, so that a search reads few cache lines.
func (x *Index) bucket(at cell) *int32 {
	row := (uint64(uint32(at.y))<<4 | uint64(at.level)) * 0x9e3779b97f4a7c15 >> 32
	return &x.buckets[(row+uint64(uint32(at.x)))&uint64(len(x.buckets)-1)]
}

func (x *Index) link(id int) {
	it := &x.items[id]
	first := x.bucket(it.cell)
	next := *first
	x.links[id].next, it.prev, *first = next, 0, int32(id+1)
	if next != 0 {
		x.items[next-1].prev = int32(id + 1)
	}
}

func (x *Index) unlink(id int) {
	it, next := &x.items[id], x.links[id].next
	if next != 0 {
		x.items[next-1].prev = it.prev
	}
	if it.prev != 0 {
		x.links[it.prev-1].next = next
	} else {
		*x.bucket(it.cell) = next
	}
}

func cellAt(p pixel.Vec, level int32) cell {
	perUnit := math.Float64frombits(math.Float64bits(1/finestCell) - uint64(level)<<53) // a quarter as much for each level
	return cell{int32(Floor(p.X * perUnit)), int32(Floor(p.Y * perUnit)), level}
}

// Floor rounds down to a whole number within a billion or so of zero. NaN gives the lowest.
func Floor(x float64) int {
	const limit = 1 << 30
	switch {
	case x >= limit:
		return limit
	case x > -limit:
		return int(math.Floor(x))
	}
	return -limit
}
