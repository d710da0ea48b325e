package builtin

import (
	"errors"
	"math"
	"slices"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
)

const (
	stickSteps  = 16 // online, a stick is sent when it has moved by one of these
	maxGamepads = 16
	maxRebound  = 256
)

// Commands returns the built-in commands. Package app defines them for every game.
func Commands() []command.Definition {
	return []command.Definition{command.Define[feedInput]().Named("builtin.FeedInput")}
}

// feedInput gives one of a player's events to that player's shared Inputs, on every machine.
type feedInput struct {
	input.Event
	Own rebinding `json:"own,omitzero"`
}

func (f feedInput) Validate(*command.Context) error {
	known := slices.Contains([]input.Kind{input.Press, input.Release, input.Repeat, input.Axis}, f.Kind)
	if !known || f.Gamepad < 0 || f.Gamepad > maxGamepads || f.Value < 0 || f.Value > 1 {
		return errors.New("that is not an event of a key or a stick")
	}
	if len(f.Own.Adds)+len(f.Own.Drops) > maxRebound {
		return errors.New("that key is rebound for too many bindings")
	}
	return nil
}

func (f feedInput) Execute(c *command.Context) error {
	for in := range ect.All[*InputSystem](c.World()) {
		if in.belongsTo(c.Sender()) && in.wants(f.Event, f.Own) {
			e := f.Event
			if !e.Key.IsMouse() {
				e.Position = in.pointer
			}
			ect.Call(in, func() { in.apply(e, f.Own) })
		}
	}
	return nil
}

// inputForwarder turns this machine's input into commands while the game is online.
type inputForwarder struct {
	world  *ect.World
	sticks map[deviceKey]float64 // where each stick was when it was last sent
}

// forward sends an event that the local systems have had to this player's shared Inputs. Keys that none of those binds,
// and those that a local system has handled, stay on this machine.
func (f *inputForwarder) forward(e input.Event, own rebinding) {
	commands, ok := ect.Service[command.Executor](f.world)
	if !ok {
		return
	}
	sent := input.Event{Kind: e.Kind, Key: e.Key, Gamepad: e.Gamepad, Value: math.Round(e.Value*stickSteps) / stickSteps}
	if e.Key.IsMouse() {
		sent.Position = e.Position
	}
	c := keyOf(e)
	before := f.sticks[c]
	switch e.Kind {
	case input.Press, input.Repeat:
		ok = !e.Handled
	case input.Axis:
		ok = sent.Value != before && (!e.Handled || sent.Value < before)
	default:
		ok = e.Kind == input.Release
	}
	if !ok {
		return
	}
	for in := range ect.All[*InputSystem](f.world) {
		if !in.belongsTo(commands.Player()) || !in.wants(sent, own) || e.Kind == input.Repeat && in.isDown(c) {
			continue
		}
		if e.Kind == input.Axis {
			f.sticks[c] = sent.Value
		}
		commands.Submit(feedInput{sent, own})
		return
	}
}

// belongsTo reports whether s is shared, and is fed by a player's commands.
func (s *InputSystem) belongsTo(p command.Player) bool {
	return !s.Entity().Local() && OwnerOf(s.Entity()) == p
}

// wants reports whether a player's event concerns s. While it is paused, only those that let something go do.
func (s *InputSystem) wants(e input.Event, own rebinding) bool {
	c := keyOf(e)
	if e.Kind == input.Release && s.isDown(c) || e.Kind == input.Axis && e.Value == 0 && s.stickOf(c) >= 0 {
		return true
	}
	if s.Entity().Paused() {
		return false
	}
	for name := range s.Bindings {
		if s.binds(name, e.Key, own) {
			return true
		}
	}
	return false
}

// followPlayer has a shared Input let go of everything when its player is cut off. It reports false alone, and for a
// local Input.
func (s *InputSystem) followPlayer() bool {
	if s.Entity().Local() || !s.World().Online() {
		return false
	}
	releaseAll := func(p command.Player) {
		if s.belongsTo(p) {
			s.apply(input.Event{Kind: input.Blur, Position: s.pointer}, rebinding{})
		}
	}
	session, _ := ect.Service[netplay.Session](s.World())
	session.Dropped().Subscribe(s, releaseAll)
	session.Left().Subscribe(s, releaseAll)
	return true
}
