package builtin

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/names"
)

// StateMachine runs one of its nested components at a time, by setting their enabled flags. Each is a state, named by its
// label if it has one and otherwise by its type: "Patrol", or "stunned" for "Wait#stunned". See [Enterer] and [Exiter].
type StateMachine struct {
	State string            `help:"the state that it starts in; the first if absent"`
	Next  map[string]string `help:"for a state that is a step, the state to switch to when it is done"`
}

// System returns the state in which a StateMachine starts.
func (m StateMachine) System() StateMachineSystem {
	return StateMachineSystem{State: m.State, turn: turn{Index: noTurn}}
}

// StateMachineSystem runs a [StateMachine]. A write to State is a Switch in its next update.
type StateMachineSystem struct {
	ect.System[StateMachine]
	State string
	// Changed gives the new state's name after each switch. That state starts when the pass ends.
	Changed actions.Action[string]

	turn   turn
	placed string // the state that turn's index was found for
	states int    // how many there were then
	done   bool
	nested []ect.AnySystem `ect:"-"`
}

func (s *StateMachineSystem) children() []ect.AnySystem {
	s.nested = s.nested[:0]
	for system := range s.Nested() {
		s.nested = append(s.nested, system)
	}
	return s.nested
}

// Switch stops the current state at once, and has the named one start when the pass ends. Names match as they do in
// files. A switch to the current state does nothing, so it suits a call in every tick.
func (s *StateMachineSystem) Switch(state string) error {
	if state == s.placed && state != "" {
		s.State = state
		return nil
	}
	index, name, err := s.find(state)
	if err != nil {
		return err
	}
	if name == s.placed {
		s.State = name
	} else if s.begin(index, name) {
		s.Changed.Execute(name)
	}
	return nil
}

// OnCheck refuses the names in the component that no state has, and a Next that is never followed.
func (s *StateMachineSystem) OnCheck() (faults error) {
	m := s.Component()
	names := slices.Sorted(maps.Keys(m.Next))
	for _, from := range names {
		names = append(names, m.Next[from])
		if index, name, err := s.find(from); err == nil {
			if _, ok := s.children()[index].(Step); !ok {
				faults = errors.Join(faults, fmt.Errorf("next: the state %q is not a step, so it is never done; nest it in a Wait, or connect an action to Switch", name))
			}
		}
	}
	if m.State != "" {
		names = append(names, m.State)
	}
	for _, name := range names {
		_, _, err := s.find(name)
		faults = errors.Join(faults, err)
	}
	return faults
}

// OnInit logs what OnCheck refuses.
func (s *StateMachineSystem) OnInit() {
	if err := s.OnCheck(); err != nil {
		s.World().Logf("%s: %s: %v", s.Entity(), ect.NameOf(s), err)
	}
}

// OnStart lets only the current state start.
func (s *StateMachineSystem) OnStart() { s.locate() }

// OnEnter goes back to the state that the machine starts in.
func (s *StateMachineSystem) OnEnter() {
	if index, name, err := s.find(s.Component().State); err == nil {
		s.begin(index, name)
	}
	s.turn.enter(s)
}

// OnExit ends the current state's turn.
func (s *StateMachineSystem) OnExit() {
	if index, name, err := s.find(s.Component().State); err == nil {
		s.begin(index, name) // so that no other state starts with the machine's next turn
	}
}

// OnUpdate steps the current state, if it is a [Step], and follows Next when that is done.
func (s *StateMachineSystem) OnUpdate(dt float64) {
	if s.states != len(s.children()) {
		s.locate()
	}
	if s.State != s.placed {
		if err := s.Switch(s.State); err != nil {
			s.State = s.placed
			s.World().Logf("%s: %s: %v", s.Entity(), ect.NameOf(s), err)
		}
	}
	if s.done || !s.turn.step(s, dt) {
		return
	}
	s.done = true
	next := s.Component().Next
	for _, from := range slices.Sorted(maps.Keys(next)) {
		if _, name, _ := s.find(from); name != s.State {
			continue
		}
		if index, name, err := s.find(next[from]); err == nil && s.begin(index, name) {
			s.Changed.Execute(name)
		}
		return
	}
}

// OnLateUpdate enters a state that has started in this tick, so that it is never drawn half set up.
func (s *StateMachineSystem) OnLateUpdate(float64) {
	if !s.turn.Entered {
		s.turn.enter(s)
	}
}

func (s *StateMachineSystem) begin(index int, name string) bool {
	if !s.turn.switchTo(s, index) {
		return false
	}
	s.State, s.placed, s.done = name, name, false
	return true
}

// locate finds the current state again, as states may have come, gone or moved. If it is gone, the first takes over.
func (s *StateMachineSystem) locate() {
	s.states = len(s.children())
	current := s.placed
	if current == "" {
		current = s.State
	}
	index, name, err := s.find(current)
	if err != nil {
		index, name, _ = s.find("")
		s.turn.Entered, s.done = false, false
	}
	if s.State == current {
		s.State = name
	}
	s.turn.Index, s.placed = index, name
	s.turn.current(s)
}

// find returns the place and own name of a state. The empty name is the first state's.
func (s *StateMachineSystem) find(state string) (index int, name string, err error) {
	var known []string
	index = noTurn
	for nested := range s.Nested() {
		full := ect.NameOf(nested)
		own := full[strings.IndexByte(full, '#')+1:]
		if own == state || state == "" {
			return len(known), own, nil
		}
		if index == noTurn && (names.Equal(own, state) || names.Equal(full, state)) {
			index, name = len(known), own
		}
		known = append(known, own)
	}
	if index == noTurn {
		err = fmt.Errorf("there is no state %q; the states are %q", state, known)
	}
	return index, name, err
}
