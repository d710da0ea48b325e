package main

import "math"

// sprites returns a sheet for each actor, and "things", the icons that stand for them in Tiled.
func sprites(p parts) map[string]picture {
	actors := []struct {
		name   string
		frames []picture
	}{
		{"fox", fox(p)}, {"coin", coin()}, {"beetle", walker(p, "beetle")}, {"hedgehog", walker(p, "hedgehog")},
		{"frog", []picture{small(p.get("frog")), small(p.get("leap"))}}, {"bat", bat(p)},
		{"lantern", lantern(p)}, {"mushroom", mushroom(p)}, {"owl", owl(p)}, {"beacon", beacon(p)},
		{"raft", []picture{raft(p)}}, {"heart", []picture{blank(11, 10).standing(p.get("heart"), 1).outlined(ink)}},
	}
	sheets := map[string]picture{"logo": logo(p), "speck": blank(1, 1)}
	sheets["speck"].dot(0, 0, 0xffffff)
	var icons []picture
	for _, actor := range actors {
		sheets[actor.name] = strip(actor.frames...)
		w, h := actor.frames[0].size()
		icons = append(icons, blank(48, 48).with(actor.frames[0], 24-w/2, 24-h/2))
	}
	sheets["things"] = strip(icons...)
	return sheets
}

// fox returns four frames of standing, four of running, and one each of rising, falling and being hurt.
func fox(p parts) []picture {
	pose := func(legs, tail, scarf, eyes string, lift, nod int) picture {
		f := blank(24, 24).
			with(p.get(tail), 1, 13-lift).with(p.get(legs), 7, 21-lift).
			with(p.get("body"), 8, 16-lift).with(p.get(scarf), 5, 16-lift).with(p.get("head"), 6, 6-lift+nod)
		if eyes != "" {
			f.with(p.get(eyes), 12, 11-lift+nod)
		}
		return f.outlined(ink)
	}
	return []picture{
		pose("stand", "tail0", "scarf0", "", 0, 0), pose("stand", "tail1", "scarf0", "", 0, 0),
		pose("stand", "tail1", "scarf0", "", 0, 1), pose("stand", "tail0", "scarf0", "blink", 0, 1),
		pose("stride", "tail2", "scarf1", "", 1, 0), pose("pass", "tail1", "scarf2", "", 0, 0),
		pose("kick", "tail2", "scarf1", "", 0, 0), pose("tuck", "tail2", "scarf2", "", 1, 0),
		pose("tuck", "tail2", "scarf0", "", 1, 0), pose("stride", "tail0", "scarf1", "", 1, 0),
		pose("stride", "tail0", "scarf1", "wince", 1, 0),
	}
}

// small makes a frame of the size that all enemies share.
func small(figure picture) picture { return blank(24, 16).standing(figure, 1).outlined(ink) }

func walker(p parts, name string) []picture {
	var frames []picture
	for _, feet := range []string{"feet0", "feet1"} {
		frames = append(frames, blank(24, 16).with(p.get(feet), 5, 14).standing(p.get(name), 2).outlined(ink))
	}
	return frames
}

func bat(p parts) []picture {
	var frames []picture
	for i, name := range []string{"wing0", "wing1", "wing2"} {
		wing := p.get(name)
		frames = append(frames, blank(24, 16).with(wing, 1, 4).with(wing.mirrored(), 15, 4).with(p.get("bat"), 8, 6-i/2).outlined(ink))
	}
	return frames
}

func coin() []picture {
	var frames []picture
	for i, half := range []float64{4.6, 3.6, 2.2, 1.1, 2.2, 3.6} {
		f := blank(12, 12)
		inside := func(x, y int) bool { return math.Hypot((float64(x)-5.5)/half, (float64(y)-5.5)/5.1) < 1 }
		frames = append(frames, f.each(func(x, y int) {
			switch {
			case !inside(x, y):
			case !inside(x+1, y) || !inside(x, y+1):
				f.dot(x, y, 0xe8972c)
			case !inside(x-1, y) || !inside(x, y-1):
				f.dot(x, y, 0xfff8c0)
			case x == 6-i/4 && y > 3 && y < 8:
				f.dot(x, y, 0xe8972c)
			default:
				f.dot(x, y, 0xffd447)
			}
		}).outlined(0x7a3f2a))
	}
	return frames
}

func lantern(p parts) []picture {
	var frames []picture
	for _, lamp := range []string{"lamp0", "lamp1", "lamp2"} {
		frames = append(frames, blank(16, 32).with(p.get("post"), 1, 8).with(p.get(lamp), 6, 11).outlined(ink))
	}
	return frames
}

func mushroom(p parts) []picture {
	var frames []picture
	for _, height := range []int{5, 1, 7} {
		stalk := p.get("stalk")
		frames = append(frames, blank(18, 16).standing(stalk, 2).standing(stalk, 0).standing(p.get("cap"), height).outlined(ink))
	}
	return frames
}

func owl(p parts) []picture {
	perched := func() picture { return blank(18, 32).standing(p.get("stump"), 0).standing(p.get("owl"), 7) }
	return []picture{perched().outlined(ink), perched().with(p.get("lids"), 3, 14).outlined(ink)}
}

// beacon returns the cold brazier, and then six frames of fire.
func beacon(p parts) []picture {
	base := blank(32, 48).standing(p.get("logs"), 15).standing(p.get("brazier"), 0).outlined(ink)
	frames := []picture{base}
	for i := range 6 {
		f, phase := blank(32, 48), float64(i)*math.Pi/3
		frames = append(frames, f.each(func(x, y int) {
			up := float64(33-y) / 28
			across := float64(x) - 15.5 + 3*up*math.Sin(7*up-phase)
			width := 9.5*math.Sqrt(max(0, 1-up))*(1-0.55*up) + up*math.Sin(13*up-2*phase)
			if heat := (1-math.Abs(across)/width)*(1.15-up) - 0.02; up >= 0 && up < 1 && width > 0 && heat > 0 {
				f.dot(x, y, ramp{0xe8484f, 0xf4873a, 0xffb35c, 0xffd447, 0xfff6c8}.at(heat*6))
			}
		}).with(base, 0, 0))
	}
	return frames
}

func raft(p parts) picture {
	plank, strut := p.get("plank"), p.get("strut")
	f := blank(48, 16).with(strut, 7, 8).with(strut, 39, 8)
	for _, x := range []int{1, 16, 31} {
		f.with(plank, x, 5)
	}
	for _, x := range []int{7, 39} {
		f.ball(float64(x+1), 12, 2.6, 0, ramp{0x22808a, 0x45d0bb, 0xc8fff0})
	}
	return f.outlined(ink)
}

// logo is the game's name, at three times the size of its drawing, with its corners rounded.
func logo(p parts) picture {
	letters := p.get("logo")
	w, h := letters.size()
	f := blank(3*w+6, 3*h+8)
	inside := func(x, y int) bool {
		covered := 0
		for i := range 9 {
			if letters.has((x+i%3+2)/3-2, (y+i/3+2)/3-2) {
				covered++
			}
		}
		return covered > 4
	}
	return f.each(func(x, y int) {
		switch {
		case inside(x, y) && !inside(x, y-1):
			f.dot(x, y, 0xfff6e4)
		case inside(x, y):
			f.dot(x, y, ramp{0xfff3a0, 0xffd447, 0xffb35c, 0xf4873a}.at(float64(y-3)/6+0.3*dither(x, y)))
		case inside(x, y-1) || inside(x, y-2):
			f.dot(x, y, 0xa53f2c)
		}
	}).outlined(ink)
}
