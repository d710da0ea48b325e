package main

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Greeter has its button open a player's passport, and writes what came of it into the diary.
type Greeter struct {
	Player PlayerID `help:"whose passport it opens"`
}

func (Greeter) System() GreeterSystem { return GreeterSystem{} }

type GreeterSystem struct {
	ect.System[Greeter]
	Button   validation.Sibling[*ui.ButtonSystem]
	Passport scenerefs.Ref[*PassportSystem]
	Diary    scenerefs.Ref[*DiarySystem]
}

func (s *GreeterSystem) OnStart() {
	s.Button.Get().Clicked.Subscribe(s, func(struct{}) { s.Passport.Get().Ask(s, s.Component().Player) })
	s.Passport.Get().Await(s, func(g Greeting, finished bool) {
		if finished {
			s.Diary.Get().Write("You waved to the " + g.To + ".")
		}
	})
}
