package sheets

import (
	"maps"
	"slices"
)

// All names the animation of all the frames, which a file has if it times them.
const All = "all"

// Animation is an order of frames: List, or without one those from From to To.
type Animation struct {
	Name     string
	List     []int
	From, To int
	Reverse  bool // start at the end
	PingPong bool // turn round at each end, whose frame shows once
	Repeat   int  // how often it goes from one end to the other; 0 is for ever
}

// Animation returns the one with a name.
func (s *Sheet) Animation(name string) (Animation, bool) {
	a, ok := s.animations[name]
	return a, ok
}

// Animations returns their names, sorted.
func (s *Sheet) Animations() []string { return slices.Sorted(maps.Keys(s.animations)) }

func (a *Animation) span() int {
	if a.List != nil {
		return len(a.List)
	}
	return a.To - a.From + 1
}

func (a *Animation) turns() bool { return a.PingPong && a.span() > 1 }

// Cycle returns the number of steps after which the frames come again.
func (a *Animation) Cycle() int {
	if a.turns() {
		return 2*a.span() - 2
	}
	return a.span()
}

// Steps returns the number of steps in all, which is 0 if there is no end.
func (a *Animation) Steps() int {
	if a.turns() && a.Repeat > 0 {
		return 1 + a.Repeat*(a.span()-1)
	}
	return a.Repeat * a.span()
}

// Frame returns the frame that shows in a step.
func (a *Animation) Frame(step int) int {
	i := step % a.Cycle()
	if i >= a.span() {
		i = a.Cycle() - i
	}
	if a.Reverse {
		i = a.span() - 1 - i
	}
	if a.List != nil {
		return a.List[i]
	}
	return a.From + i
}
