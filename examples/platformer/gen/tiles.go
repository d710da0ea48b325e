package main

import (
	"math"
	"math/bits"

	"github.com/trellis/trellis/examples/internal/paint"
)

const (
	tile    = 16
	columns = 16
)

// tileset returns three rows of ground, two of single tiles, and then two trees and two bushes.
func (t theme) tileset(p paint.Parts) paint.Picture {
	var tiles []paint.Picture
	for around := range 256 {
		// A corner counts only if both sides next to it do, which leaves 47 shapes.
		if sides := uint8(around) & 0x55; uint8(around)&0xaa&^(bits.RotateLeft8(sides, 1)&bits.RotateLeft8(sides, -1)) == 0 {
			tiles = append(tiles, t.ground(uint8(around)))
		}
	}
	plank := func() paint.Picture { return paint.Blank(tile, tile).With(p.Get("plank"), 0, 0) }
	spike := p.Get("spike")
	tiles = append(tiles, t.wall(),
		t.buried(1), t.buried(2), t.buried(3),
		plank().With(p.Get("strut"), 3, 4).Outlined(paint.Ink), plank().Outlined(paint.Ink), plank().With(p.Get("strut"), 11, 4).Outlined(paint.Ink),
		paint.Blank(tile, tile).With(spike, 0, 9).With(spike, 5, 9).With(spike, 10, 9).Outlined(paint.Ink),
		t.waves(0, 5), t.waves(1, 5), t.waves(2, 5), t.waves(3, 5), t.waves(0, -tile))
	for _, name := range []string{"sign", "fence", "rock", "crystal"} {
		tiles = append(tiles, paint.Blank(tile, tile).Standing(p.Get(name), 0).Outlined(t.earth[1]))
	}
	for _, name := range []string{"tuft", "daisies", "bells", "toadstools"} {
		tiles = append(tiles, paint.Blank(tile, tile).Standing(p.Get(name, t.grass...), 0))
	}
	tiles = append(tiles, paint.Blank(tile, tile).With(p.Get("vine", t.grass...), 0, 0))
	sheet := paint.Blank(columns*tile, 11*tile)
	for i, one := range tiles {
		sheet.With(one, i%columns*tile, i/columns*tile)
	}
	return sheet.With(t.tree(5, 6), 0, 5*tile).With(t.tree(3, 4), 5*tile, 5*tile).
		With(t.bush(3, 2), 8*tile, 5*tile).With(t.bush(2, 1), 11*tile, 5*tile)
}

// ground draws a tile whose neighbours are the bits of around, clockwise from the one above.
func (t theme) ground(around uint8) paint.Picture {
	f := paint.Blank(tile, tile)
	open := func(side int) bool { return around>>(side%8)&1 == 0 }
	return f.Each(func(x, y int) {
		px, py, depth := float64(x)+0.5, float64(y)+0.5, 99.0
		gaps := [...]float64{py, tile - px, tile - py, px}
		for i, gap := range gaps {
			next := gaps[(i+1)%4]
			switch {
			case open(2*i) && open(2*i+2) && gap < 4 && next < 4:
				depth = min(depth, 4-math.Hypot(4-gap, 4-next))
			case open(2 * i):
				depth = min(depth, gap)
			case open(2*i + 1):
				depth = min(depth, math.Hypot(gap, next))
			}
		}
		fringe := int("5665455676545654"[x] - '0')
		id, shade := cobble(x, y)
		level := min(4.4, 5.4-0.26*depth+0.9*paint.Chance(id))
		switch {
		case depth < 0:
		case open(0) && y < fringe && depth < 1 && y > 0:
			f.Dot(x, y, t.grass[0])
		case open(0) && y < fringe:
			f.Dot(x, y, t.grass.At(3.9-3.9*float64(y)/float64(fringe)+0.7*paint.Chance(x, y)-0.5))
		case depth < 1:
			f.Dot(x, y, t.earth[0])
		case open(0) && y == fringe:
			f.Dot(x, y, t.earth[0])
		case level < 2 || depth > 15:
			f.Dot(x, y, t.earth[1].Mix(t.earth[2], 0.2+0.11*shade))
		default:
			f.Dot(x, y, t.earth.At(max(1, level+shade)))
		}
	})
}

// cobble returns which stone of a repeating pattern a pixel is in, and how much lighter or darker it is there.
func cobble(x, y int) (id int, shade float64) {
	stone := func(x, y int) (nearest int) {
		best := math.MaxInt
		for i, at := range [][2]int{{2, 2}, {10, 1}, {6, 7}, {14, 8}, {2, 12}, {10, 12}} {
			dx, dy := (x-at[0]+24)%tile-8, (y-at[1]+24)%tile-8
			if d := 2*dx*dx + 3*dy*dy; d < best {
				nearest, best = i, d
			}
		}
		return nearest
	}
	switch id = stone(x, y); {
	case stone(x, y+1) != id || stone(x+1, y) != id:
		return id, -1.6
	case stone(x, y-1) != id:
		return id, 0.9
	}
	return id, 0
}

// buried is deep ground with a few stones in it.
func (t theme) buried(stones int) paint.Picture {
	f := t.ground(0xff)
	for i := range stones {
		f.Ball(3+10*paint.Chance(stones, i), 3+float64(i*10/stones)+2*paint.Chance(i), 3.4-0.6*float64(stones), 0, paint.Ramp{t.earth[0], t.earth[2], t.earth[2], t.earth[3]})
	}
	return f
}

// wall is the back of a cave.
func (t theme) wall() paint.Picture {
	f := paint.Blank(tile, tile)
	return f.Each(func(x, y int) {
		id, shade := cobble(y, x)
		f.Dot(x, y, t.cave.Mix(t.earth[0], 0.16-0.1*shade+0.14*paint.Chance(id)))
	})
}

// waves is a frame of water whose surface is some pixels down.
func (t theme) waves(frame, surface int) paint.Picture {
	f := paint.Blank(tile, tile)
	return f.Each(func(x, y int) {
		depth := y - surface - int(math.Round(1.2*math.Sin(float64(x+4*frame)*math.Pi/8)))
		switch {
		case depth == 0:
			f.Dot(x, y, t.water[3])
		case depth > 0:
			f.SetNRGBA(x, y, t.water.At(2.6-float64(depth)/4.5+paint.Dither(x, y)*0.6).Alpha(0xe0))
		}
	})
}

func (t theme) tree(wide, high int) paint.Picture {
	w, h := wide*tile, high*tile
	f := paint.Blank(w, h)
	f.Each(func(x, y int) {
		up := float64(h - y)
		half := float64(w)/19 + 5*math.Exp(-up/4)
		across := float64(x-w/2) + 0.5 - 1.5*math.Sin(up/9)
		bough := math.Abs(math.Abs(across)-0.8*(up-0.27*float64(h))) < 1.8 && up > 0.27*float64(h)
		if y > h/2 && (math.Abs(across) < half || bough) {
			f.Dot(x, y, t.bark.At(1.5-across/half+0.9*paint.Chance(x, y/5)-0.45-max(0, up/float64(h)-0.25)*8))
		}
	})
	t.foliage(f, float64(w)/2, 0.37*float64(h), 0.34*float64(w), 0.23*float64(h), float64(w)/10+2)
	return f.Outlined(t.leaves[0].Mix(paint.Ink, 0.4))
}

func (t theme) bush(wide, high int) paint.Picture {
	w, h := float64(wide*tile), float64(high*tile)
	f := paint.Blank(wide*tile, high*tile)
	t.foliage(f, w/2, h, 0.3*w, 0.42*h, w/12+2.5)
	return f.Outlined(t.leaves[0].Mix(paint.Ink, 0.4))
}

// foliage fills an ellipse with clumps of leaves, the lower ones darker and behind.
func (t theme) foliage(f paint.Picture, cx, cy, rx, ry, clump float64) {
	for row := 2; row >= -2; row-- {
		y := float64(row) / 2
		count := 5 - row*row/2
		for i := range count {
			x := (2*float64(i)/float64(count-1) - 1) * math.Sqrt(1-0.72*y*y)
			shades := t.leaves[:4]
			if light := y + 0.5*x; light < -0.2 {
				shades = t.leaves[1:]
			} else if light > 0.6 {
				shades = t.leaves[:3]
			}
			f.Ball(cx+x*rx, cy+y*ry+4*paint.Chance(row, i)-2+2*x*x, clump*(0.9+0.2*paint.Chance(i, row)), 2, shades)
		}
	}
}
