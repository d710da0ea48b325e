package builtin

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
)

// Sequence runs its nested components one after another, by setting their enabled flags. A [Step] has its turn until it is
// done, and any other component until Next is called. Each takes at least one tick, and no tick is lost between two.
// A step that waits on a validation holds the sequence up, and one that fails is passed over. A Sequence is itself a step.
type Sequence struct {
	Repeat  bool `help:"start again after the last step"`
	Stopped bool `help:"do not play until Start is called"`
}

// System returns the state in which a Sequence starts.
func (q Sequence) System() SequenceSystem {
	return SequenceSystem{Repeat: q.Repeat, Stopped: q.Stopped}
}

// SequenceSystem runs a [Sequence]. It is Stopped once it has finished.
type SequenceSystem struct {
	ect.System[Sequence]
	Repeat  bool
	Stopped bool
	// Finished tells that the last step is over: each time, if the sequence repeats.
	Finished actions.Action[struct{}]

	turn    turn
	done    bool
	updated uint64          `ect:"-"`
	nested  []ect.AnySystem `ect:"-"`
}

func (s *SequenceSystem) children() []ect.AnySystem {
	s.nested = s.nested[:0]
	for system := range s.Nested() {
		s.nested = append(s.nested, system)
	}
	return s.nested
}

// Start plays from the first step, ending the turn of any that is under way.
func (s *SequenceSystem) Start() {
	if s.turn.switchTo(s, 0) {
		s.Stopped, s.done = false, false
	}
}

// Stop ends the current step's turn and plays no more, without Finished.
func (s *SequenceSystem) Stop() {
	if s.turn.switchTo(s, noTurn) {
		s.Stopped = true
	}
}

// Next ends the current step's turn, done or not, and goes on. It does nothing while the sequence is stopped.
func (s *SequenceSystem) Next() {
	next := s.turn.Index + 1
	switch {
	case s.Stopped:
	case next < len(s.children()):
		s.turn.switchTo(s, next)
	case s.Repeat && s.turn.switchTo(s, 0):
		s.Finished.Execute(struct{}{})
	case !s.Repeat && s.turn.switchTo(s, noTurn):
		s.Stopped, s.done = true, true
		s.Finished.Execute(struct{}{})
	}
}

// Current returns the system whose turn it is.
func (s *SequenceSystem) Current() (ect.AnySystem, bool) {
	if steps, i := s.children(), s.turn.Index; !s.Stopped && 0 <= i && i < len(steps) {
		return steps[i], true
	}
	return nil, false
}

// OnStart lets only the current step start.
func (s *SequenceSystem) OnStart() {
	s.applyStopped()
	s.turn.current(s)
}

// OnEnter goes back to the first step, with Stopped as its component has it.
func (s *SequenceSystem) OnEnter() {
	s.OnExit()
	s.turn.enter(s)
}

// OnExit ends the current step's turn.
func (s *SequenceSystem) OnExit() {
	if s.Component().Stopped {
		s.Stop()
		s.done = false
	} else {
		s.Start() // so that no other step starts with the sequence's next turn
	}
}

// OnStep is done when the sequence has finished.
func (s *SequenceSystem) OnStep(dt float64) bool {
	s.OnUpdate(dt)
	return s.done
}

// OnUpdate runs a tick of the current step.
func (s *SequenceSystem) OnUpdate(dt float64) {
	tick := s.World().Tick()
	if s.updated == tick {
		return
	}
	s.updated = tick
	s.applyStopped()
	if s.turn.step(s, dt) || s.turn.Index >= len(s.children()) {
		s.Next()
	}
}

// OnLateUpdate enters a step that has started in this tick, so that it is never drawn half set up.
func (s *SequenceSystem) OnLateUpdate(float64) {
	if !s.turn.Entered && !s.Stopped {
		s.turn.enter(s)
	}
}

// applyStopped makes a write to Stopped a call of Stop or Start.
func (s *SequenceSystem) applyStopped() {
	switch idle := s.turn.Index == noTurn; {
	case s.Stopped && !idle:
		s.Stop()
	case !s.Stopped && idle:
		s.Start()
	}
}
