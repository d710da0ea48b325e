package main

import (
	"math"
	"strings"

	"github.com/trellis/trellis/examples/internal/paint"
)

// The tileset has a row for each terrain that borders on grass. Within a row, a tile's number has a bit for each corner that is
// of that terrain: top left 1, top right 2, bottom left 4, bottom right 8. Two more rows hold variants and props.
const (
	side    = 16
	columns = 16

	dirtRow, waterRow, hedgeRow, variantRow, propRow = 0, 1, 2, 3, 4

	grassVariants = 12 // the rest of their row are of dirt
)

var (
	grass = paint.Ramp{0x1c3838, 0x234440, 0x284c44, 0x346050, 0x467858}
	dirt  = paint.Ramp{0x302c3c, 0x463c48, 0x4e444c, 0x62565c, 0x7c7078}
	water = paint.Ramp{0x141c44, 0x1c2c60, 0x284484, 0x5080b8, 0x90c0e0}
	hedge = paint.Ramp{0x0a161e, 0x102430, 0x16383c, 0x20524c, 0x347060, 0x50946c}

	props = []string{"grave", "cross", "slab", "rock", "stump"}
)

func tiles(p paint.Parts) paint.Picture {
	sheet := paint.Blank(columns*side, (propRow+1)*side)
	put := func(column, row int, tile paint.Picture) { sheet.With(tile, column*side, row*side) }
	for corners := range columns {
		put(corners, dirtRow, dirtTile(corners, 0))
		put(corners, waterRow, waterTile(corners))
		put(corners, hedgeRow, hedgeTile(corners))
	}
	for i, name := range strings.Fields("- - - - tuft tuft tuft flowers toadstools bone pebbles blooms - - pebbles bone") {
		tile := grassTile(i + 1)
		if i >= grassVariants {
			tile = dirtTile(15, i)
		}
		if name != "-" {
			tile.With(p.Get(name, grass[3], grass[4], 0x7888a8, 0x585c78, 0x985878), 2+i*3%6, 3+i*5%7)
		}
		put(i, variantRow, tile)
	}
	for i, name := range props {
		put(i, propRow, shadowed(paint.Blank(side, side).Standing(p.Get(name, 0x8890b0, 0x646a8c, 0x444868, grass[4]), 2), 7))
	}
	return sheet
}

// cover returns how much of a terrain there is at a pixel. Its edge is at a half, and is a little ragged.
func cover(corners, x, y int) float64 {
	u, v := (float64(x)+0.5)/side, (float64(y)+0.5)/side
	bit := func(i int) float64 { return float64(corners >> i & 1) }
	share := (bit(0)*(1-u)+bit(1)*u)*(1-v) + (bit(2)*(1-u)+bit(3)*u)*v
	return share + 0.05*math.Sin(2*math.Pi*u)*math.Cos(2*math.Pi*v) + 0.05*(paint.Chance(x&15/2, y&15/2)-0.5)
}

func grassTile(seed int) paint.Picture {
	f := paint.Blank(side, side)
	return f.Each(func(x, y int) {
		switch blade := paint.Chance(x, (y+x%2)/2, seed); {
		case blade < 0.07:
			f.Dot(x, y, grass[1])
		case blade > 0.985:
			f.Dot(x, y, grass[3])
		default:
			f.Dot(x, y, grass[2])
		}
	})
}

func dirtTile(corners, seed int) paint.Picture {
	f := grassTile(0)
	return f.Each(func(x, y int) {
		switch c, grit := cover(corners, x, y)+0.12*(paint.Chance(x, y/2)-0.5), paint.Chance(x/2, y, seed); {
		case c < 0.42:
		case c < 0.5:
			f.Dot(x, y, grass[1])
		case c < 0.6 || grit < 0.12:
			f.Dot(x, y, dirt[1])
		case grit > 0.97:
			f.Dot(x, y, dirt[3])
		default:
			f.Dot(x, y, dirt[2])
		}
	})
}

func waterTile(corners int) paint.Picture {
	f := grassTile(0)
	return f.Each(func(x, y int) {
		switch c := cover(corners, x, y); {
		case c < 0.3:
		case c < 0.4:
			f.Dot(x, y, grass[3])
		case cover(corners, x, y-3) < 0.4: // the far bank
			f.Dot(x, y, dirt[0])
		case c < 0.47 || cover(corners, x, y-4) < 0.4:
			f.Dot(x, y, water[3])
		case c < 0.72+0.15*paint.Dither(x, y) || paint.Chance(x/4, y, 7) > 0.95:
			f.Dot(x, y, water[2])
		default:
			f.Dot(x, y, water[1])
		}
	})
}

// hedgeTile is balls of leaves on a lattice that runs on into the next tiles.
func hedgeTile(corners int) paint.Picture {
	f := grassTile(0)
	f.Each(func(x, y int) {
		if c := cover(corners, x, y); c > 0.5 {
			f.Dot(x, y, hedge[0])
		} else if c > 0.36 || cover(corners, x, y-3) > 0.4 {
			f.Dot(x, y, grass[0])
		}
	})
	for y := 0; y <= side; y += 4 {
		for x := y % 8; x <= side; x += 8 {
			if cover(corners, x, y) > 0.6 {
				shades := hedge[1:]
				if paint.Chance(x%side, y%side) < 0.5 {
					shades = hedge[:5]
				}
				f.Ball(float64(x), float64(y), 4.6, 1, shades)
			}
		}
	}
	return f
}
