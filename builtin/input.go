package builtin

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Input gives names to keys, mouse buttons and a gamepad's controls, so that gameplay asks for "jump" and a file says
// which keys that is. It sees only the events that reach its layer, and handles none.
//
// Online, a shared Input follows the player that [OwnerOf] names, through commands. It then hears only of the keys that
// it binds, and of the pointer only where a bound mouse button changed: read the pointer from a local Input.
type Input struct {
	Bindings map[string][]input.Key `help:"the keys of each name, as in left = [\"A\", \"Left\", \"AxisLeftX-\"]"`
	Gamepad  int                    `min:"0" help:"the one gamepad to follow, from 1; 0 follows all"`
	Scheme   string                 `help:"keeps the player's own keys for it apart from those for other Inputs, as for a second player"`
}

// Validate refuses a key with no name.
func (c Input) Validate() error {
	for _, name := range slices.Sorted(maps.Keys(c.Bindings)) {
		if slices.Contains(c.Bindings[name], 0) {
			return fmt.Errorf("binding %q has a key with no name; to leave it unbound, write []", name)
		}
	}
	return nil
}

// System returns the state in which an Input starts.
func (c Input) System() InputSystem {
	return InputSystem{Bindings: c.Bindings, Gamepad: c.Gamepad, Scheme: c.Scheme}
}

// InputSystem runs an [Input]. A name that has no binding is never held, and is logged once.
type InputSystem struct {
	ect.System[Input]
	Bindings map[string][]input.Key
	Gamepad  int
	Scheme   string
	// BindingPressed and BindingReleased carry a binding's name, once for each change, before the tick's updates.
	// To connect a single binding in a file, use an [InputAction].
	BindingPressed, BindingReleased actions.Action[string]

	down         []deviceKey // in the order pressed
	taken        []deviceKey // pressed, but handled above this system
	sticks       []stick     // those that are off centre
	pointer      pixel.Vec
	latest       tickInput
	handledPress tickKey // the last that was the first of its tick, though a window had taken it

	stage   validation.Service[*Stage]
	unbound *sync.Map `ect:"-"` // the names logged; OnCompute may ask from any goroutine
}

// deviceKey is a key on one device.
type deviceKey struct {
	Key     input.Key
	Gamepad int
	Binding string // if it is set, the key holds that binding alone, as the player has chosen
}

func keyOf(e input.Event) deviceKey { return deviceKey{Key: e.Key, Gamepad: e.Gamepad} }

// isOn reports whether c and other are the same key, whatever they hold.
func (c deviceKey) isOn(other deviceKey) bool {
	return c.Key == other.Key && c.Gamepad == other.Gamepad
}

// holds reports whether c counts for a binding with those keys.
func (c deviceKey) holds(name string, keys []input.Key) bool {
	return c.Binding == "" && slices.Contains(keys, c.Key) || c.Binding == name && name != ""
}

type stick struct {
	Control deviceKey
	Value   float64
}

// tickInput is what happened in the last tick that had an event.
type tickInput struct {
	Tick              uint64
	Pressed, Released []string
	Key               input.Key
	Motion, Wheel     pixel.Vec
}

type tickKey struct {
	Tick uint64
	Key  input.Key
}

// Held reports whether any key of a binding is down.
func (s *InputSystem) Held(name string) bool { return s.anyDown(name, s.keys(name)) }

// Pressed reports whether a binding went down in this tick, even if it came up again.
func (s *InputSystem) Pressed(name string) bool {
	s.keys(name)
	return slices.Contains(s.tickSoFar().Pressed, name)
}

// Released reports whether a binding came up in this tick.
func (s *InputSystem) Released(name string) bool {
	s.keys(name)
	return slices.Contains(s.tickSoFar().Released, name)
}

// Strength returns how far a binding is pushed, from 0 to 1. Only sticks and triggers give values in between.
func (s *InputSystem) Strength(name string) (strength float64) {
	keys := s.keys(name)
	for _, c := range s.down {
		if c.holds(name, keys) && s.stickOf(c) < 0 {
			return 1
		}
	}
	for _, st := range s.sticks {
		if st.Control.holds(name, keys) {
			strength = max(strength, st.Value)
		}
	}
	return strength
}

// Axis returns the strength of one binding less that of another, from -1 to 1.
func (s *InputSystem) Axis(negative, positive string) float64 {
	return s.Strength(positive) - s.Strength(negative)
}

// Vector returns two axes as a direction no longer than 1, so that a diagonal is no faster.
func (s *InputSystem) Vector(left, right, down, up string) pixel.Vec {
	v := pixel.V(s.Axis(left, right), s.Axis(down, up))
	if v.Len() > 1 {
		return v.Unit()
	}
	return v
}

// Mouse returns where the pointer last was on the screen, in logical pixels from the bottom left corner.
func (s *InputSystem) Mouse() pixel.Vec { return s.pointer }

// WorldMouse returns the point of this layer that is under the pointer, as the topmost camera there sees it.
func (s *InputSystem) WorldMouse() pixel.Vec {
	return s.stage.Get().viewMatrixAt(s.Entity(), s.pointer).Unproject(s.pointer)
}

// MouseMotion returns how far the pointer moved in this tick.
func (s *InputSystem) MouseMotion() pixel.Vec { return s.tickSoFar().Motion }

// Wheel returns the notches that the wheel turned in this tick. Up is positive.
func (s *InputSystem) Wheel() pixel.Vec { return s.tickSoFar().Wheel }

// PressedKey returns the first key that went down in this tick, bound or not: the one to give to [InputSystem.Bind].
// In a popup or another modal window it also returns the keys that the window uses, such as Space and the arrows, but not
// a press that closes the window or a click on one of its controls.
func (s *InputSystem) PressedKey() (input.Key, bool) {
	key := s.tickSoFar().Key
	if s.handledPress.Key != 0 && s.handledPress.Tick == s.World().Tick() {
		key = s.handledPress.Key
	}
	return key, key != 0
}

// Bind replaces the keys of a binding, or makes one, for this instance. A key that is down already holds it at once,
// but that is not a press. Bindings are shared state: for a player's own keys, see [InputSystem.Rebind].
func (s *InputSystem) Bind(name string, keys ...input.Key) {
	if s.Bindings == nil {
		s.Bindings = map[string][]input.Key{}
	}
	s.Bindings[name] = slices.Clone(keys)
}

// ReleaseEvents returns the events that would let go of all that is held. It is for hosts, which after a restore send
// those of the keys that the player no longer holds.
//
// Deprecated: app.Main and apptest do this themselves. It was never meant for games, and keeps working.
func (s *InputSystem) ReleaseEvents() (events []input.Event) {
	for _, st := range s.sticks {
		events = append(events, input.Event{Kind: input.Axis, Key: st.Control.Key, Gamepad: st.Control.Gamepad})
	}
	for _, c := range s.down {
		events = append(events, input.Event{Kind: input.Release, Key: c.Key, Gamepad: c.Gamepad})
	}
	return events
}

func (s *InputSystem) keys(name string) []input.Key {
	keys, ok := s.Bindings[name]
	if !ok && s.unbound != nil {
		_, logged := s.unbound.LoadOrStore(name, true)
		if !logged {
			s.World().Logf("%s: %v", s.Entity(), s.checkBinding(name))
		}
	}
	return keys
}

func (s *InputSystem) checkBinding(name string) error {
	if _, ok := s.Bindings[name]; ok {
		return nil
	}
	return fmt.Errorf("%s has no binding %q; add it to the bindings, which are %q", "Input", name, slices.Sorted(maps.Keys(s.Bindings)))
}

func (s *InputSystem) anyDown(name string, keys []input.Key) bool {
	return slices.ContainsFunc(s.down, func(c deviceKey) bool { return c.holds(name, keys) })
}

func (s *InputSystem) stickOf(c deviceKey) int {
	return slices.IndexFunc(s.sticks, func(st stick) bool { return st.Control.isOn(c) })
}

func (s *InputSystem) tickSoFar() tickInput {
	if s.latest.Tick != s.World().Tick() {
		return tickInput{}
	}
	return s.latest
}
