package main

import (
	"math"

	"github.com/trellis/trellis/examples/internal/paint"
)

// Each layer of a backdrop is as high as the view, and its right edge joins its left.
const (
	viewWidth  = 384
	viewHeight = 216
	panorama   = 512
)

func (t theme) backdrop() map[string]paint.Picture {
	return map[string]paint.Picture{
		t.name + "-sky":    t.heaven(),
		t.name + "-clouds": t.cloudbank(),
		t.name + "-far":    t.mountains(),
		t.name + "-middle": t.woods(t.middle, 138, 13, 90),
		t.name + "-near":   t.woods(t.near, 164, 26, 44),
	}
}

func (t theme) heaven() paint.Picture {
	f := paint.Blank(viewWidth, viewHeight)
	light, radius := paint.RGB(0xfffbe0), 13.0
	f.Each(func(x, y int) {
		c := t.sky.At(float64(y)/20 + 0.3*paint.Dither(x, y))
		from := func(cx, cy int) float64 { return math.Hypot(float64(x-cx), float64(y-cy)) }
		away := from(300, 52)
		switch {
		case away < radius && t.night && min(from(295, 48)-3.5, from(305, 56)-2.8, from(297, 58)-1.6, from(304, 45)-1.6) < 0:
			c = 0xdcd6e8
		case away < radius:
			c = light
		case away < 4*radius:
			c = c.Mix(light, 0.045*math.Pow(math.Ceil(4-away/radius), 1.6))
		case t.night && paint.Chance(x, y) < 0.005:
			c = c.Mix(light, paint.Chance(y, x)*max(0, 1-float64(y)/150))
		}
		f.Dot(x, y, c)
	})
	return f
}

func (t theme) cloudbank() paint.Picture {
	f := paint.Blank(panorama, viewHeight)
	for i, at := range [][3]int{{14, 58, 84}, {140, 30, 48}, {215, 82, 66}, {330, 46, 96}, {448, 88, 52}} {
		width := float64(at[2])
		cloud := paint.Blank(at[2]+12, 32)
		for puff := range 7 {
			along := (float64(puff*3%7) + 0.5) / 7
			radius := width / 7 * (0.45 + math.Sin(along*math.Pi)*(0.45+0.5*paint.Chance(i, puff)))
			cloud.Ball(6+along*width, 32-0.45*radius, radius, 0, paint.Ramp{t.clouds[0], t.clouds[1], t.clouds[2], t.clouds[2]})
		}
		f.With(cloud, at[0], at[1]-32)
	}
	return f
}

func (t theme) mountains() paint.Picture {
	f, haze := paint.Blank(panorama, viewHeight), t.sky[len(t.sky)-2]
	for i, top := range [][2]int{{130, 92}, {330, 96}, {470, 88}, {50, 74}, {232, 62}, {400, 80}} {
		f.Each(func(x, y int) {
			dx, down := float64((x-top[0]+panorama*3/2)%panorama-panorama/2), float64(y-top[1])
			if down < 0.78*math.Abs(dx)+4*ripple(x, 32, i)+2*ripple(x, 8, i)-3 {
				return
			}
			c := t.far
			if float64(y) < 88+9*ripple(x, 4, i) {
				c = c.Mix(t.clouds[2], 0.8)
			}
			if dx < 0.25*down+10*ripple(y, 8, i)*min(1, down/16)-4 {
				c = c.Mix(t.sky[0], 0.3)
			}
			f.Dot(x, y, c.Mix(haze, min(0.6, 0.12*math.Floor(max(0, float64(y-98)/11+0.5*paint.Dither(x, y))))))
		})
	}
	return f
}

// woods is a range of hills around the height level, with firs on it.
func (t theme) woods(c paint.RGB, level int, height float64, firs int) paint.Picture {
	f, lit := paint.Blank(panorama, viewHeight), c.Mix(t.sky[len(t.sky)-1], 0.14)
	crest := func(x int) int {
		turn := 2 * math.Pi * float64(x) / panorama
		return level + int(8*math.Sin(2*turn+height)+4*math.Sin(5*turn+2*height))
	}
	for i := range firs {
		x := int((float64(i) + 1.6*paint.Chance(i, level)) * panorama / float64(firs))
		tall, tier := int(height*(0.6+0.8*paint.Chance(level, i))), int(height/8)+2
		for down := range tall + 6 {
			half := (down/tier*tier/2 + down%tier*3/2) / 2
			for dx := -half; dx <= half; dx++ {
				shade := c
				if dx > 0 && down%tier >= tier/2 {
					shade = lit
				}
				f.Dot((x+dx+panorama)%panorama, crest(x)-tall+down, shade)
			}
		}
	}
	return f.Each(func(x, y int) {
		if y >= crest(x) {
			f.Dot(x, y, c.Mix(t.far, min(0.4, 0.1*math.Floor(float64(y-crest(x))/9+0.5*paint.Dither(x, y)))))
		}
	})
}

// ripple is noise from 0 to 1 that changes over some pixels, and repeats with the panorama.
func ripple(x, over, seed int) float64 {
	a, b := paint.Chance(x/over, seed), paint.Chance((x/over+1)%(panorama/over), seed)
	return a + (b-a)*float64(x%over)/float64(over)
}
