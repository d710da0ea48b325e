package main

import (
	"math"

	"github.com/trellis/trellis/examples/internal/paint"
)

// scenery returns the pictures of what stands in the churchyard and drifts over it.
func scenery() map[string]paint.Picture {
	var trees, torches []paint.Picture
	for i := range 4 {
		trees, torches = append(trees, tree(i)), append(torches, torch(i))
	}
	return map[string]paint.Picture{"trees": paint.Strip(trees...), "torch": paint.Strip(torches...), "mist": mist(), "minimap": paint.Blank(168, 168)}
}

// tree is a dead one, 56 by 64, whose shape follows from a seed.
func tree(seed int) paint.Picture {
	f, bark, twigs := paint.Blank(56, 64), paint.Ramp{0x3a2a3c, 0x564048, 0x7a5c58, 0x9c7c6a}, 0
	var grow func(x, y, angle, length, width float64)
	grow = func(x, y, angle, length, width float64) {
		twigs++
		own := twigs
		bend := (paint.Chance(seed, own) - 0.5) * 0.9 / length
		for along := 0.0; along < length; along += 0.5 {
			half := width * (1 - 0.3*along/length) / 2
			for across := -half; across <= half; across += 0.5 {
				f.Dot(int(x+across*math.Cos(angle)), int(y+across*math.Sin(angle)), bark.At(2.2-1.6*across/max(half, 1)+0.7*paint.Chance(int(x+across), int(y)/3)-0.6))
			}
			x, y, angle = x+math.Sin(angle)/2, y-math.Cos(angle)/2, angle+bend/2
		}
		if width < 1.2 {
			return
		}
		for side := -1.0; side <= 1; side += 2 {
			chance := paint.Chance(seed, own, int(side))
			grow(x, y, 0.75*angle+side*(0.4+0.45*chance), length*(0.58+0.2*chance), width*0.56)
		}
	}
	grow(28, 60, 0, 19, 8)
	for _, side := range []float64{-1, 1} { // the roots
		grow(28+2*side, 57, 2*side, 6, 1.1)
	}
	return shadowed(f, 10)
}

// torch is a brazier on a post, 16 by 32, at one of four moments of its flame.
func torch(frame int) paint.Picture {
	f := paint.Blank(16, 32)
	f.Each(func(x, y int) {
		off := math.Abs(float64(x) - 7.5)
		if y >= 13 && y < 17 && off < 5-float64(y-13) || y >= 17 && y < 30 && off < 1 || y >= 28 && y < 30 && off < 3 {
			f.Dot(x, y, paint.Ramp{0x444868, 0x646a8c, 0x8890b0}.At(1.5+(7.5-float64(x))/3))
		}
	})
	phase := float64(frame) * math.Pi / 2
	return shadowed(f, 4).With(glow(16, 14, paint.Ramp{0xf0602c, 0xffa040, 0xffd447, 0xfff6c8}, func(x, y float64) float64 {
		up := 11.5 - y
		across := x - 8 + max(0, up)/6*math.Sin(up/2-phase)
		return 1.05 - math.Hypot(across/max(1, 4.2-up/4), max(up/(10+math.Sin(phase)), -up/3))
	}), 0, 0)
}

// mist is white, and thin in places. Its opposite edges fit together.
func mist() paint.Picture {
	const size = 128
	f := paint.Blank(size, size)
	return f.Each(func(x, y int) {
		u, v := 2*math.Pi*float64(x)/size, 2*math.Pi*float64(y)/size
		level := math.Sin(u+1.2*math.Sin(v))*math.Sin(2*v+math.Cos(u)) + 0.5*math.Sin(2*u+3*v+math.Sin(3*u))
		f.SetNRGBA(x, y, paint.RGB(0xffffff).Alpha(uint8(255*max(0, level/1.5))))
	})
}
