package main

import (
	"math"

	"github.com/trellis/trellis/examples/internal/paint"
)

var (
	snow    = paint.Ramp{0x364858, 0x3c505e, 0x425664, 0x506672, 0x9cb4c0} // dark, since lights double it
	stone   = paint.Ramp{0x2c2c44, 0x444868, 0x585c7c, 0x70769a, 0x8890b0}
	needles = paint.Ramp{0x0c1c28, 0x14303c, 0x1c484c, 0x2a6058}
	ice     = paint.Ramp{0x2860a8, 0x3c98d8, 0x70d8f0, 0xd8ffff}
)

// winter returns the pictures of the abbey, in the folder of that name.
func winter() map[string]paint.Picture {
	return map[string]paint.Picture{
		"abbey/snow": snowfield(), "abbey/paving": paving(), "abbey/runes": runes(), "abbey/forest": forest(),
		"abbey/pine": shadowed(pine(0), 14), "abbey/menhir": menhir(), "abbey/pillar": pillar(), "abbey/wall": wall(),
		"abbey/crystal": crystal(), "abbey/shrine": shrine(), "abbey/flakes": flakes(),
	}
}

// snowfield has low drifts. Its opposite edges fit together.
func snowfield() paint.Picture {
	const size = 192
	f := paint.Blank(size, size)
	return f.Each(func(x, y int) {
		u, v := 2*math.Pi*float64(x)/size, 2*math.Pi*float64(y)/size
		drift := math.Sin(3*v+1.4*math.Sin(u)+0.6*math.Sin(3*u+v)) * math.Sin(u+v+math.Cos(2*v))
		level := 2.3 + 0.75*drift + 0.4*(paint.Dither(x, y)-0.5)
		if paint.Chance(x, y, 3) > 0.997 {
			level = 4
		}
		f.Dot(x, y, snow.At(level))
	})
}

// flakes is falling snow. It repeats.
func flakes() paint.Picture {
	const size = 128
	f := paint.Blank(size, size)
	return f.Each(func(x, y int) {
		if chance := paint.Chance(x, y, 11); chance < 0.0012 {
			f.SetNRGBA(x, y, paint.RGB(0xffffff).Alpha(uint8(110+120_000*chance)))
		}
	})
}

// paving is flagstones with snow between them, and some missing. It repeats.
func paving() paint.Picture {
	const size, wide, high = 96, 16, 12
	f := paint.Blank(size, size)
	return f.Each(func(x, y int) {
		along := (x + y/high%2*wide/2) % size
		kind, u, v := paint.Chance(along/wide, y/high, 5), along%wide, y%high
		switch {
		case kind < 0.16 || u == 0 || v == 0 || (u == 1 || u == wide-1) && (v == 1 || v == high-1):
		case v == high-1:
			f.Dot(x, y, stone[0])
		case paint.Chance(x/2, y, 9) < 0.07:
			f.Dot(x, y, snow[1])
		default:
			f.Dot(x, y, stone[1].Mix(stone[2], 0.8*kind))
		}
	})
}

// runes is two white rings with signs between them, round a star.
func runes() paint.Picture {
	const size, signs = 160, 28
	f := paint.Blank(size, size)
	return f.Each(func(x, y int) {
		dx, dy := float64(x)+0.5-size/2, float64(y)+0.5-size/2
		r, turn := math.Hypot(dx, dy), (math.Atan2(dy, dx)/math.Pi+1)/2*signs
		stroke := int(6 * (turn - math.Floor(turn)))
		on := math.Abs(r-78) < 0.8 || math.Abs(r-62) < 0.6 || math.Abs(r-20) < 0.6 ||
			r > 65 && r < 75 && (stroke == 1 || stroke > 1 && stroke < 4 && paint.Chance(int(turn), int(r-65)/2) < 0.4)
		for i := range 6 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 3)
			on = on || r < 62 && math.Abs(dx*cos+dy*sin-43.5) < 0.55
		}
		if on {
			f.Dot(x, y, 0xffffff)
		}
	})
}

// pine is 44 by 68, with snow on each tier of its boughs.
func pine(seed int) paint.Picture {
	f := paint.Blank(44, 68)
	f.Each(func(x, y int) {
		if y > 52 && y < 66 && x >= 20 && x < 24 {
			f.Dot(x, y, paint.Ramp{0x3a2a3c, 0x564048}.At(float64(22-x)))
		}
	})
	for tier := 4; tier >= 0; tier-- {
		top, height, reach := 2+9*float64(tier), 14+1.5*float64(tier), 7+3.3*float64(tier)
		f.Each(func(x, y int) {
			across, ragged := (float64(x)-21.5)/reach, paint.Chance(x/2, tier, seed)
			down := (float64(y) - top) / height
			switch {
			case math.Abs(across) > down || down > 1.04-0.16*across*across-0.12*ragged:
			case down < 0.66+0.2*ragged-0.1*across && (down > 0.48 || tier == 0 || math.Abs(across) > down-0.14):
				f.Dot(x, y, snow.At(4.3-2.4*across))
			default:
				f.Dot(x, y, needles.At(2.2-1.6*across+paint.Chance(x, y/2)-0.5))
			}
		})
	}
	return f
}

// forest is pines that stand too close to pass. It repeats.
func forest() paint.Picture {
	const size = 96
	f := paint.Blank(size, size)
	f.Each(func(x, y int) { f.Dot(x, y, needles[0]) })
	for row := -4; row < 4; row++ {
		for column := -2; column < 4; column++ {
			chance := paint.Chance((row+4)%4, (column+3)%3)
			f.With(pine(int(9*chance)).Outlined(ink), 32*column+16*(row&1)+int(10*chance), 24*row+int(80*chance)%8)
		}
	}
	return f
}

// carved paints the stone within an outline, lit from the left and with snow on top. half gives the half width of each row.
func carved(w, h int, half func(y int) float64) paint.Picture {
	f := paint.Blank(w, h)
	inside := func(x, y int) bool { return y >= 1 && y < h-2 && math.Abs(float64(2*x+1-w)/2) < half(y) }
	return f.Each(func(x, y int) {
		switch {
		case !inside(x, y):
		case !inside(x, y-2-x/2%2):
			f.Dot(x, y, snow[4])
		default:
			f.Dot(x, y, stone.At(2.9-1.7*float64(2*x+1-w)/2/half(y)+0.9*(paint.Chance(x, y/3)-0.5)))
		}
	})
}

// menhir is a standing stone with a sign cut in it.
func menhir() paint.Picture {
	f := carved(22, 40, func(y int) float64 { return min(2.2*math.Sqrt(float64(y)), 5.5+float64(y)/12) })
	for i := range 14 {
		f.Dot(9, 13+i, ice[2])
		f.Dot(10+min(i%7, 6-i%7), 13+i, ice[2])
	}
	return shadowed(f, 10)
}

func pillar() paint.Picture {
	return shadowed(carved(20, 48, func(y int) float64 {
		if y < 8 || y > 39 {
			return 8
		}
		return 5
	}), 10)
}

// wall is 32 by 32, and repeats sideways.
func wall() paint.Picture {
	f := paint.Blank(32, 32)
	return f.Each(func(x, y int) {
		along := (x + y/5%2*4) % 32
		switch eave := 10 + int(3*paint.Chance(x/2)); {
		case y == 0 || y == 31:
			f.Dot(x, y, ink)
		case y < eave:
			f.Dot(x, y, snow.At(4.6-float64(y)/11))
		case y == eave || y%5 == 0 || along%8 == 0:
			f.Dot(x, y, stone[0])
		default:
			f.Dot(x, y, stone.At(1.4+2.2*paint.Chance(along/8, y/5)))
		}
	})
}

// crystal is three shards of ice.
func crystal() paint.Picture {
	f := paint.Blank(28, 32)
	for _, shard := range []struct{ foot, lean, height, half float64 }{{10, -0.4, 16, 3}, {18, 0.35, 19, 3}, {14, 0, 27, 4}} {
		f.Each(func(x, y int) {
			up := float64(29 - y)
			across := float64(x) + 0.5 - shard.foot - shard.lean*up
			if up >= 0 && math.Abs(across) < min(shard.half, 0.7*(shard.height-up)) {
				f.Dot(x, y, ice.At(1.1+1.5*up/shard.height-0.7*math.Copysign(1, across)))
			}
		})
	}
	return shadowed(f, 11)
}

// shrine is a bowl on steps.
func shrine() paint.Picture {
	return shadowed(carved(32, 28, func(y int) float64 { return [...]float64{10, 10, 7, 4, 4, 9, 9, 14, 14, 14}[y/3] }), 15)
}
