package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/trellis/trellis/examples/internal/paint"
)

const ink paint.RGB = 0x140e24

func sprites(p paint.Parts) map[string]paint.Picture {
	var icons, pickups, digits []paint.Picture
	framed := func(figure paint.Picture) paint.Picture {
		w, h := figure.Size()
		return paint.Blank(16, 16).With(figure, 8-(w+1)/2, 8-(h+1)/2).Outlined(ink)
	}
	for _, name := range strings.Fields("wand spirit bell bolt flame boot book hourglass magnet ward tonic") {
		icons = append(icons, framed(p.Get(name)))
	}
	for _, figure := range []paint.Picture{
		p.Get("chip", 0x3a78d8, 0x5ac8f0), p.Get("gem", 0x22a070, 0x6cf0a0), p.Get("gem", 0xc03060, 0xff7090),
		p.Get("jewel"), p.Get("heart"), p.Get("magnet"),
	} {
		pickups = append(pickups, framed(figure))
	}
	for i := range 11 {
		digit := paint.Blank(5, 7).With(p.Get("digits"), -6*i, 0)
		digits = append(digits, paint.Blank(7, 9).With(digit, 1, 1).Outlined(ink))
	}
	speck := paint.Blank(1, 1)
	speck.Dot(0, 0, 0xffffff)
	return map[string]paint.Picture{
		"hero": hero(p), "monsters": monsters(p), "reaper": reaper(p), "logo": logo(p), "speck": speck,
		"icons": paint.Strip(icons...), "pickups": paint.Strip(pickups...), "digits": paint.Strip(digits...),
	}
}

// shadowed outlines a figure, and stands it on a shadow.
func shadowed(figure paint.Picture, radius float64) paint.Picture {
	w, h := figure.Size()
	f := paint.Blank(w, h)
	return f.Each(func(x, y int) {
		if math.Hypot(float64(2*x+1-w)/2/radius, (float64(h-y)-3)/2.6) < 1 {
			f.SetNRGBA(x, y, ink.Alpha(0x70))
		}
	}).With(figure.Outlined(ink), 0, 0)
}

// hero returns two frames of standing, and four of walking.
func hero(p paint.Parts) paint.Picture {
	pose := func(legs string, lift, swing int) paint.Picture {
		f := paint.Blank(24, 24).Standing(p.Get(legs, 0x74462f), 3).With(p.Get("witch"), 5, 3-lift)
		return shadowed(f.With(p.Get("lamp"), 17, 14-lift+swing), 6)
	}
	return paint.Strip(pose("legs1", 0, 0), pose("legs1", 0, 1), pose("legs0", 1, 1), pose("legs1", 0, 0), pose("legs2", 1, 0), pose("legs1", 0, 0))
}

// monsters returns, for each kind, three frames of moving.
func monsters(p paint.Parts) paint.Picture {
	walker := func(name string, legs paint.RGB) func(int) paint.Picture {
		return func(i int) paint.Picture {
			return paint.Blank(24, 24).Standing(p.Get(fmt.Sprint("legs", i), legs), 3).Standing(p.Get(name, 0x86b878, 0x527c5c, 0xb4d898), 6-i%2)
		}
	}
	bat := func(i int) paint.Picture {
		wing := p.Get(fmt.Sprint("wing", i))
		return paint.Blank(24, 24).With(wing, 4, 9).With(wing.Mirrored(), 15, 9).With(p.Get("bat"), 9, 10-i/2)
	}
	ghost := func(i int) paint.Picture {
		return paint.Blank(24, 24).With(p.Get("ghost"), 7, 5+i).With(p.Get(fmt.Sprint("hem", i%2)), 7, 14+i)
	}
	var frames []paint.Picture
	for kind, pose := range []func(int) paint.Picture{walker("ghoul", 0x527c5c), walker("skeleton", 0xe3c4a0), bat, ghost, walker("gourd", 0x35894a)} {
		radius := []float64{5, 5, 3, 4, 8}[kind]
		frames = append(frames, shadowed(pose(0), radius), shadowed(pose(1), radius), shadowed(pose(2), radius))
	}
	return paint.Strip(frames...)
}

// reaper is the boss, at twice the size of its drawing.
func reaper(p paint.Parts) paint.Picture {
	pose := func(lift int) paint.Picture {
		small := paint.Blank(32, 32).With(p.Get("reaper", 0x2c2048), 5, 7-lift).With(p.Get("scythe"), 11, 2-lift/2)
		return enlarged(small, 2)
	}
	return paint.Strip(shadowed(pose(0), 15), shadowed(pose(1), 15), shadowed(pose(2), 15))
}

func enlarged(figure paint.Picture, times int) paint.Picture {
	w, h := figure.Size()
	f := paint.Blank(w*times, h*times)
	return f.Each(func(x, y int) { f.SetNRGBA(x, y, figure.NRGBAAt(x/times, y/times)) })
}

// logo is the game's name in the colours of a flame, with a flame over each I.
func logo(p paint.Parts) paint.Picture {
	letters := enlarged(p.Get("logo"), 2)
	w, h := letters.Size()
	letters = paint.Blank(w+4, h+14).With(letters, 2, 10)
	f := paint.Blank(letters.Size())
	return f.Each(func(x, y int) {
		switch {
		case letters.Has(x, y) && !letters.Has(x, y-1):
			f.Dot(x, y, 0xfff6e4)
		case letters.Has(x, y):
			f.Dot(x, y, paint.Ramp{0xfff3a0, 0xffd447, 0xffb35c, 0xf4873a}.At(float64(y-11)/4+0.5*paint.Dither(x, y)))
		case letters.Has(x, y-1) || letters.Has(x, y-2):
			f.Dot(x, y, 0x6a3a8c)
		}
	}).With(p.Get("wick"), 24, 1).With(p.Get("wick"), 74, 1).Outlined(ink)
}
