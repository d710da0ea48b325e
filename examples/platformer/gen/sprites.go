package main

import (
	"math"

	"github.com/trellis/trellis/examples/internal/paint"
)

// sprites returns a sheet for each actor, and "things", the icons that stand for them in Tiled.
func sprites(p paint.Parts) map[string]paint.Picture {
	actors := []struct {
		name   string
		frames []paint.Picture
	}{
		{"fox", fox(p)}, {"coin", coin()}, {"beetle", walker(p, "beetle")}, {"hedgehog", walker(p, "hedgehog")},
		{"frog", []paint.Picture{small(p.Get("frog")), small(p.Get("leap"))}}, {"bat", bat(p)},
		{"lantern", lantern(p)}, {"mushroom", mushroom(p)}, {"owl", owl(p)}, {"beacon", beacon(p)},
		{"raft", []paint.Picture{raft(p)}}, {"heart", []paint.Picture{paint.Blank(11, 10).Standing(p.Get("heart"), 1).Outlined(paint.Ink)}},
	}
	sheets := map[string]paint.Picture{"logo": logo(p), "speck": paint.Blank(1, 1)}
	sheets["speck"].Dot(0, 0, 0xffffff)
	var icons []paint.Picture
	for _, actor := range actors {
		sheets[actor.name] = paint.Strip(actor.frames...)
		w, h := actor.frames[0].Size()
		icons = append(icons, paint.Blank(48, 48).With(actor.frames[0], 24-w/2, 24-h/2))
	}
	sheets["things"] = paint.Strip(icons...)
	return sheets
}

// fox returns four frames of standing, four of running, and one each of rising, falling and being hurt.
func fox(p paint.Parts) []paint.Picture {
	pose := func(legs, tail, scarf, eyes string, lift, nod int) paint.Picture {
		f := paint.Blank(24, 24).
			With(p.Get(tail), 1, 13-lift).With(p.Get(legs), 7, 21-lift).
			With(p.Get("body"), 8, 16-lift).With(p.Get(scarf), 5, 16-lift).With(p.Get("head"), 6, 6-lift+nod)
		if eyes != "" {
			f.With(p.Get(eyes), 12, 11-lift+nod)
		}
		return f.Outlined(paint.Ink)
	}
	return []paint.Picture{
		pose("stand", "tail0", "scarf0", "", 0, 0), pose("stand", "tail1", "scarf0", "", 0, 0),
		pose("stand", "tail1", "scarf0", "", 0, 1), pose("stand", "tail0", "scarf0", "blink", 0, 1),
		pose("stride", "tail2", "scarf1", "", 1, 0), pose("pass", "tail1", "scarf2", "", 0, 0),
		pose("kick", "tail2", "scarf1", "", 0, 0), pose("tuck", "tail2", "scarf2", "", 1, 0),
		pose("tuck", "tail2", "scarf0", "", 1, 0), pose("stride", "tail0", "scarf1", "", 1, 0),
		pose("stride", "tail0", "scarf1", "wince", 1, 0),
	}
}

// small makes a frame of the size that all enemies share.
func small(figure paint.Picture) paint.Picture {
	return paint.Blank(24, 16).Standing(figure, 1).Outlined(paint.Ink)
}

func walker(p paint.Parts, name string) []paint.Picture {
	var frames []paint.Picture
	for _, feet := range []string{"feet0", "feet1"} {
		frames = append(frames, paint.Blank(24, 16).With(p.Get(feet), 5, 14).Standing(p.Get(name), 2).Outlined(paint.Ink))
	}
	return frames
}

func bat(p paint.Parts) []paint.Picture {
	var frames []paint.Picture
	for i, name := range []string{"wing0", "wing1", "wing2"} {
		wing := p.Get(name)
		frames = append(frames, paint.Blank(24, 16).With(wing, 1, 4).With(wing.Mirrored(), 15, 4).With(p.Get("bat"), 8, 6-i/2).Outlined(paint.Ink))
	}
	return frames
}

func coin() []paint.Picture {
	var frames []paint.Picture
	for i, half := range []float64{4.6, 3.6, 2.2, 1.1, 2.2, 3.6} {
		f := paint.Blank(12, 12)
		inside := func(x, y int) bool { return math.Hypot((float64(x)-5.5)/half, (float64(y)-5.5)/5.1) < 1 }
		frames = append(frames, f.Each(func(x, y int) {
			switch {
			case !inside(x, y):
			case !inside(x+1, y) || !inside(x, y+1):
				f.Dot(x, y, 0xe8972c)
			case !inside(x-1, y) || !inside(x, y-1):
				f.Dot(x, y, 0xfff8c0)
			case x == 6-i/4 && y > 3 && y < 8:
				f.Dot(x, y, 0xe8972c)
			default:
				f.Dot(x, y, 0xffd447)
			}
		}).Outlined(0x7a3f2a))
	}
	return frames
}

func lantern(p paint.Parts) []paint.Picture {
	var frames []paint.Picture
	for _, lamp := range []string{"lamp0", "lamp1", "lamp2"} {
		frames = append(frames, paint.Blank(16, 32).With(p.Get("post"), 1, 8).With(p.Get(lamp), 6, 11).Outlined(paint.Ink))
	}
	return frames
}

func mushroom(p paint.Parts) []paint.Picture {
	var frames []paint.Picture
	for _, height := range []int{5, 1, 7} {
		stalk := p.Get("stalk")
		frames = append(frames, paint.Blank(18, 16).Standing(stalk, 2).Standing(stalk, 0).Standing(p.Get("cap"), height).Outlined(paint.Ink))
	}
	return frames
}

func owl(p paint.Parts) []paint.Picture {
	perched := func() paint.Picture { return paint.Blank(18, 32).Standing(p.Get("stump"), 0).Standing(p.Get("owl"), 7) }
	return []paint.Picture{perched().Outlined(paint.Ink), perched().With(p.Get("lids"), 3, 14).Outlined(paint.Ink)}
}

// beacon returns the cold brazier, and then six frames of fire.
func beacon(p paint.Parts) []paint.Picture {
	base := paint.Blank(32, 48).Standing(p.Get("logs"), 15).Standing(p.Get("brazier"), 0).Outlined(paint.Ink)
	frames := []paint.Picture{base}
	for i := range 6 {
		f, phase := paint.Blank(32, 48), float64(i)*math.Pi/3
		frames = append(frames, f.Each(func(x, y int) {
			up := float64(33-y) / 28
			across := float64(x) - 15.5 + 3*up*math.Sin(7*up-phase)
			width := 9.5*math.Sqrt(max(0, 1-up))*(1-0.55*up) + up*math.Sin(13*up-2*phase)
			if heat := (1-math.Abs(across)/width)*(1.15-up) - 0.02; up >= 0 && up < 1 && width > 0 && heat > 0 {
				f.Dot(x, y, paint.Ramp{0xe8484f, 0xf4873a, 0xffb35c, 0xffd447, 0xfff6c8}.At(heat*6))
			}
		}).With(base, 0, 0))
	}
	return frames
}

func raft(p paint.Parts) paint.Picture {
	plank, strut := p.Get("plank"), p.Get("strut")
	f := paint.Blank(48, 16).With(strut, 7, 8).With(strut, 39, 8)
	for _, x := range []int{1, 16, 31} {
		f.With(plank, x, 5)
	}
	for _, x := range []int{7, 39} {
		f.Ball(float64(x+1), 12, 2.6, 0, paint.Ramp{0x22808a, 0x45d0bb, 0xc8fff0})
	}
	return f.Outlined(paint.Ink)
}

// logo is the game's name, at three times the size of its drawing, with its corners rounded.
func logo(p paint.Parts) paint.Picture {
	letters := p.Get("logo")
	w, h := letters.Size()
	f := paint.Blank(3*w+6, 3*h+8)
	inside := func(x, y int) bool {
		covered := 0
		for i := range 9 {
			if letters.Has((x+i%3+2)/3-2, (y+i/3+2)/3-2) {
				covered++
			}
		}
		return covered > 4
	}
	return f.Each(func(x, y int) {
		switch {
		case inside(x, y) && !inside(x, y-1):
			f.Dot(x, y, 0xfff6e4)
		case inside(x, y):
			f.Dot(x, y, paint.Ramp{0xfff3a0, 0xffd447, 0xffb35c, 0xf4873a}.At(float64(y-3)/6+0.3*paint.Dither(x, y)))
		case inside(x, y-1) || inside(x, y-2):
			f.Dot(x, y, 0xa53f2c)
		}
	}).Outlined(paint.Ink)
}
