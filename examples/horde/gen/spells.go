package main

import (
	"math"

	"github.com/trellis/trellis/examples/internal/paint"
)

// spells returns the pictures of what the weapons fire.
func spells() map[string]paint.Picture {
	var bolts, fires []paint.Picture
	for i := range 4 {
		bolts, fires = append(bolts, lightning(i)), append(fires, fire(i))
	}
	return map[string]paint.Picture{
		"spark": spark(), "wisp": wisp(), "ring": ring(), "lightning": paint.Strip(bolts...), "fire": paint.Strip(fires...),
	}
}

// glow paints by heat, from 0 to 1: the hotter, the lighter and the more opaque.
func glow(w, h int, shades paint.Ramp, heat func(x, y float64) float64) paint.Picture {
	f := paint.Blank(w, h)
	return f.Each(func(x, y int) {
		if level := heat(float64(x)+0.5, float64(y)+0.5) * float64(len(shades)); level > 0 {
			f.SetNRGBA(x, y, shades.At(level).Alpha(uint8(min(255, 70+110*int(level)))))
		}
	})
}

// spark flies to the right.
func spark() paint.Picture {
	return glow(20, 9, paint.Ramp{0xf4873a, 0xffb35c, 0xffe066, 0xffffff}, func(x, y float64) float64 {
		return 1.1 - math.Hypot(max((x-15)/4.2, (15-x)/14), (y-4.5)/3.6)
	})
}

// wisp flies upwards, with its tail curving to the left, as it does at the right of its circle.
func wisp() paint.Picture {
	return glow(18, 24, paint.Ramp{0x22a0b0, 0x45d0bb, 0xa0ffe8, 0xffffff}, func(x, y float64) float64 {
		behind := max(0, y-8)
		return 1.05 - math.Hypot((x-9+behind*behind/60)/(6.5-behind/5), max((8-y)/6.5, behind/15))
	})
}

func ring() paint.Picture {
	return glow(128, 128, paint.Ramp{0xd98c2b, 0xffd447, 0xfff6c8}, func(x, y float64) float64 {
		inside := 62 - math.Hypot(x-64, y-64)
		if inside < 0 {
			return 0
		}
		return max(1-inside/4, 0.3-inside/40-0.2*paint.Dither(int(x), int(y)))
	})
}

// lightning strikes 110 pixels from the top, and fades with its frames.
func lightning(frame int) paint.Picture {
	fade := float64(frame) / 4
	return glow(48, 128, paint.Ramp{0x5a78ec, 0x78b8ff, 0xc8f0ff, 0xffffff}, func(x, y float64) float64 {
		joint, share := math.Modf(y / 11)
		bend := func(i int) float64 { return (paint.Chance(i, frame/2) - 0.5) * min(22, 8*float64(10-i)) }
		bolt := 0.0
		if y < 110 {
			bolt = (1.15-fade)*min(1, y/30) - math.Abs(x-24-bend(int(joint))*(1-share)-bend(int(joint)+1)*share)/4
		}
		out := math.Hypot(x-24, (y-110)*1.25)
		return max(bolt, 1-fade-math.Abs(out-10-12*fade)/4, 1-3*fade-out/14)
	})
}

// fire is a patch of flames, each at its own point of a cycle of four frames.
func fire(frame int) paint.Picture {
	return glow(48, 48, paint.Ramp{0xc03a30, 0xf0602c, 0xffa040, 0xffd447, 0xfff6c8}, func(x, y float64) float64 {
		heat := min(0.15, 1-math.Hypot(x-24, (y-26)*1.15)/20)
		for i := range 11 {
			out, phase := 5.2*math.Sqrt(float64(i)), float64(frame+i)*math.Pi/2
			across, up := x-24-out*math.Cos(2.4*float64(i)), 27+0.8*out*math.Sin(2.4*float64(i))-y
			height := 9 + 2.5*math.Sin(phase)
			across += max(0, up) / 7 * math.Sin(up/2-phase)
			heat = max(heat, 1-math.Hypot(across/max(1, 3.8-up/5), max(up/height, -up/2.5)))
		}
		return heat
	})
}
