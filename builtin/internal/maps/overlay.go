package maps

import (
	"image"
	"iter"
	"slices"
	"strings"
)

// Overlay is the cells that a game has written over one layer, in a form that is cheap to keep as state.
//
// The idea: each distinct content of a cell is listed once, and the cells are numbers in that list, spelled as text in square
// blocks. A cell is found by arithmetic, and changing one spells one block again. Strings are shared, so a copy of the world
// copies no cell, and the hash takes them eight at a time. Saved games hold this form, so it may not change.
//
// A block is empty if nothing is written in it, one number if all its cells are alike, and otherwise a number for each cell, row by
// row. Its numbers are in base 64 and equally long, with the lowest digit first. 0 is a cell that is not written, and n is
// Contents[n-1]. Whatever else a damaged block holds counts as not written.
type Overlay struct {
	Layer     string // its path
	Contents  []Content
	Left, Top int        // the place of Blocks[0][0], in blocks
	Blocks    [][]string // by row. A row ends with its last block that has been written

	numbers map[Content]uint32 `ect:"local"` // a guess at each content's number
}

// Content is what a cell holds.
type Content struct {
	GID uint32
	// Mark is what the cell was painted as, if its tile does not tell that.
	Mark Mark
}

const (
	blockShift = 4
	blockSide  = 1 << blockShift
	blockArea  = blockSide * blockSide

	digits    = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_"
	digitBits = 6
)

// digitValues is the inverse of digits.
var digitValues = func() (values [256]uint8) {
	for i := range uint8(len(digits)) {
		values[digits[i]] = i
	}
	return values
}()

// block is the numbers of a block's cells.
type block [blockArea]uint32

func blockOf(cell image.Point) image.Point { return image.Pt(cell.X>>blockShift, cell.Y>>blockShift) }

func placeInBlock(cell image.Point) int {
	return cell.Y&(blockSide-1)<<blockShift | cell.X&(blockSide-1)
}

func cellsOfBlock(at image.Point) image.Rectangle {
	return image.Rect(0, 0, blockSide, blockSide).Add(at.Mul(blockSide))
}

// at returns what has been written in a cell, or nil.
func (o *Overlay) at(cell image.Point) *Content {
	if n := int(numberIn(o.text(blockOf(cell)), placeInBlock(cell))); n > 0 && n <= len(o.Contents) {
		return &o.Contents[n-1]
	}
	return nil
}

func (o *Overlay) text(at image.Point) string {
	x, y := at.X-o.Left, at.Y-o.Top
	if y < 0 || y >= len(o.Blocks) || x < 0 || x >= len(o.Blocks[y]) {
		return ""
	}
	return o.Blocks[y][x]
}

func numberIn(text string, place int) (n uint32) {
	if width := len(text) / blockArea; width > 0 {
		text = text[place*width:][:width]
	}
	for i := range len(text) {
		n |= uint32(digitValues[text[i]]) << (i * digitBits)
	}
	return n
}

// number returns that of a content, which it lists if it is new.
func (o *Overlay) number(c Content) uint32 {
	if n := o.numbers[c]; n > 0 && int(n) <= len(o.Contents) && o.Contents[n-1] == c {
		return n
	}
	i := slices.Index(o.Contents, c)
	if i < 0 {
		i, o.Contents = len(o.Contents), append(o.Contents, c)
	}
	if o.numbers == nil {
		o.numbers = map[Content]uint32{}
	}
	o.numbers[c] = uint32(i + 1) //nolint:gosec // There are fewer contents than that.
	return o.numbers[c]
}

func (o *Overlay) read(at image.Point, into *block) {
	text := o.text(at)
	for i := range into {
		into[i] = numberIn(text, i)
	}
}

func (o *Overlay) write(at image.Point, b *block) {
	numbers, low, high := b[:], slices.Min(b[:]), slices.Max(b[:])
	if low == high {
		numbers = numbers[:1]
	}
	width := 0
	for high>>(width*digitBits) != 0 {
		width++
	}
	var text strings.Builder
	text.Grow(width * len(numbers))
	for _, n := range numbers {
		for i := range width {
			text.WriteByte(digits[n>>(i*digitBits)%uint32(len(digits))])
		}
	}
	*o.slot(at) = text.String()
}

// set writes one cell.
func (o *Overlay) set(cell image.Point, c Content) {
	var b block
	n, at, place := o.number(c), blockOf(cell), placeInBlock(cell)
	switch text := o.text(at); {
	case numberIn(text, place) == n:
	case len(text) == blockArea && int(n) < len(digits):
		text = text[:place] + digits[n:n+1] + text[place+1:]
		if text[1:] == text[:blockArea-1] {
			text = digits[n : n+1]
		}
		*o.slot(at) = text
	default:
		o.read(at, &b)
		b[place] = n
		o.write(at, &b)
	}
}

// slot returns the place of a block's text, and makes room for it.
func (o *Overlay) slot(at image.Point) *string {
	if len(o.Blocks) == 0 {
		o.Left, o.Top = at.X, at.Y
	}
	if at.Y < o.Top {
		o.Blocks, o.Top = slices.Concat(make([][]string, o.Top-at.Y), o.Blocks), at.Y
	}
	if at.X < o.Left {
		for y, row := range o.Blocks {
			if len(row) > 0 {
				o.Blocks[y] = slices.Concat(make([]string, o.Left-at.X), row)
			}
		}
		o.Left = at.X
	}
	x, y := at.X-o.Left, at.Y-o.Top
	o.Blocks = append(o.Blocks, make([][]string, max(y+1-len(o.Blocks), 0))...)
	o.Blocks[y] = append(o.Blocks[y], make([]string, max(x+1-len(o.Blocks[y]), 0))...)
	return &o.Blocks[y][x]
}

// blocksOf returns the blocks that hold a range of cells, which is not empty.
func blocksOf(cells image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: blockOf(cells.Min), Max: blockOf(cells.Max.Sub(image.Pt(1, 1))).Add(image.Pt(1, 1))}
}

// points yields those of a range, row by row.
func points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
