package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Say is a step that types a line into a bubble over its speaker. The jump key hurries it.
type Say struct {
	Text   string  `help:"the line; newlines break it"`
	Rate   float64 `min:"1" help:"letters per second"`
	Linger float64 `min:"0" help:"seconds for which the whole line stays"`
}

func (Say) System() SaySystem { return SaySystem{} }

type SaySystem struct {
	ect.System[Say]
	Speaker scenerefs.Ref[*builtin.TransformSystem]
	Input   validation.Ancestor[*builtin.InputSystem]
	Voice   validation.Optional[*builtin.SoundSystem]

	letters float64 // typed so far, and counting on past the end of the line
}

func (s *SaySystem) OnEnter() { s.letters = 0 }

func (s *SaySystem) OnStep(dt float64) bool {
	say, before := s.Component(), s.letters
	length := float64(len([]rune(say.Text)))
	s.letters += say.Rate * dt
	if voice, ok := s.Voice.Get(); ok && s.letters < length && int(s.letters/4) != int(before/4) {
		voice.Play()
	}
	if s.Input.Get().Pressed("jump") {
		s.letters = max(s.letters, length)
		return before >= length
	}
	return s.letters >= length+say.Linger*say.Rate
}

func (s *SaySystem) OnDraw(c *render.Canvas) {
	const paper, ink render.Color = 0xfff6e4ff, 0x2b1b33ff
	line, style := []rune(s.Component().Text), render.TextStyle{Size: 7}
	size := c.Layout(string(line), style).Size()
	tip := s.Speaker.Get().WorldPosition().Add(pixel.V(0, 15))
	corner := tip.Add(pixel.V(-size.X/2, 9))
	corner.X = max(min(corner.X, c.Bounds().Max.X-10-size.X), c.Bounds().Min.X+10)
	bubble := pixel.R(-6, -4, size.X+6, size.Y+4).Moved(corner)

	c.SetZ(10)
	c.FillRoundRect(bubble.Moved(pixel.V(0, -1)), 4, ink.Fade(0.5))
	c.FillRoundRect(bubble, 4, paper)
	c.FillPolygon([]pixel.Vec{tip, tip.Add(pixel.V(4, 6)), tip.Add(pixel.V(-4, 6))}, paper)
	typed := c.Layout(string(line[:min(int(s.letters), len(line))]), style)
	c.Text(typed, corner.Add(pixel.V(0, size.Y-typed.Size().Y)), ink)
}
