package ui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui/internal/layout"
)

// KeyBinder lets the player choose their own key for a binding. Once it is worked, it takes the next key, mouse button or gamepad
// control, in place of the binding's keys on that kind of device. Escape, or five seconds, leaves them as they are.
// Delete, or a gamepad's Y, resets the binding. Its entity must be local.
type KeyBinder struct {
	Binding string `help:"the name of a binding"`
}

// System returns the state in which a KeyBinder starts.
func (b KeyBinder) System() KeyBinderSystem { return KeyBinderSystem{KeyBinder: b} }

// KeyBinderSystem runs a [KeyBinder]. It shows in the theme's danger colour while its key also works another binding.
type KeyBinderSystem struct {
	controlBase[KeyBinder]
	KeyBinder
	Input scenerefs.Optional[*builtin.InputSystem] `help:"the Input that has the binding; by default the first that does"`
	// Changed carries the key that the player has chosen.
	Changed actions.Action[input.Key]

	waiting float64 // the seconds that are left

	shaped render.Text `ect:"-"`
	logged bool        `ect:"-"` // that no Input has the binding
}

// keyPatience is the seconds for which a binder waits. A player with only a gamepad has no other way out.
const keyPatience = 5

// OnCheck refuses a binder that is shared, and a binding that its Input does not have.
func (s *KeyBinderSystem) OnCheck() error {
	if err := checkOwnKeys(s.Entity()); err != nil {
		return err
	}
	if in, ok := s.Input.Get(); ok {
		if _, has := in.Bindings[s.Binding]; !has {
			return fmt.Errorf("%s has no binding %q%s", in.Entity(), s.Binding, names.Choices(s.Binding, slices.Sorted(maps.Keys(in.Bindings)), "bindings"))
		}
	}
	return nil
}

func (s *KeyBinderSystem) input() *builtin.InputSystem {
	return inputWith(s.World(), &s.Input, s.Binding)
}

// IsWaiting reports whether the next key will be bound.
func (s *KeyBinderSystem) IsWaiting() bool { return s.waiting > 0 }

// Conflicts returns, sorted, the Input's other bindings that share a key with this one, unless the game itself has them share it.
func (s *KeyBinderSystem) Conflicts() (others []string) {
	in := s.input()
	if in == nil {
		return nil
	}
	for name, usual := range in.Bindings {
		clashes := func(key input.Key) bool {
			return slices.Contains(in.PlayersKeys(name), key) && (!slices.Contains(usual, key) || !slices.Contains(in.Bindings[s.Binding], key))
		}
		if name != s.Binding && slices.ContainsFunc(in.PlayersKeys(s.Binding), clashes) {
			others = append(others, name)
		}
	}
	slices.Sort(others)
	return others
}

// Reset gives the binding the game's keys again.
func (s *KeyBinderSystem) Reset() {
	if in := s.input(); in != nil {
		in.ResetKeys(s.Binding)
	}
}

// ResetAll does so for every binding of the Input.
func (s *KeyBinderSystem) ResetAll() {
	if in := s.input(); in != nil {
		for name := range in.Bindings {
			in.ResetKeys(name)
		}
	}
}

// OnUpdate gives up waiting in the end. It logs once if no Input has the binding.
func (s *KeyBinderSystem) OnUpdate(dt float64) {
	s.waiting = max(s.waiting-dt, 0)
	if s.logged {
		return
	}
	if in := s.input(); in != nil {
		if _, has := in.Bindings[s.Binding]; has {
			return
		}
	}
	var known []string
	for in := range ect.All[*builtin.InputSystem](s.World()) {
		known = slices.AppendSeq(known, maps.Keys(in.Bindings))
	}
	slices.Sort(known)
	s.logged = true
	s.World().Logf("%s: KeyBinder does nothing: it finds no running Input with the binding %q%s", s.Entity(), s.Binding,
		cmp.Or(names.DidYouMean(s.Binding, known), "; add one to the scene"))
}

// OnStop stops waiting.
func (s *KeyBinderSystem) OnStop() {
	s.controlBase.OnStop()
	s.waiting = 0
}

func (*KeyBinderSystem) isUsable() bool { return true }

func (s *KeyBinderSystem) handle(n *node, e *ControlEvent) bool {
	switch {
	case e.activates(n):
		s.waiting = keyPatience
	case e.Pressed(input.KeyDelete), e.Pressed(input.KeyBackspace), e.Pressed(input.ButtonY):
		s.Reset()
	default:
		return false
	}
	return true
}

// bindsKey gives a press to the binder that waits for one, and reports whether there is one.
func (s *surface) bindsKey(key input.Key) bool {
	if !hasExtras {
		return false
	}
	for _, n := range s.controls {
		if binder, ok := n.control.(*KeyBinderSystem); ok && binder.IsWaiting() && s.takesInput(n) {
			ect.Call(binder, func() { binder.take(key) })
			return true
		}
	}
	return false
}

func (s *KeyBinderSystem) take(key input.Key) {
	s.waiting = 0
	in := s.input()
	if key == input.KeyEscape || in == nil {
		return
	}
	kept := slices.DeleteFunc(slices.Clone(in.PlayersKeys(s.Binding)), func(old input.Key) bool { return old.IsGamepad() == key.IsGamepad() })
	in.Rebind(s.Binding, append(kept, key)...)
	s.Changed.Execute(key)
}

func (*KeyBinderSystem) measure(n *node, a layout.Axis) (natural, least float64) {
	unit := n.theme.ControlHeight
	if a == layout.X { // It does not follow the text, so that a replay's clicks land alike under any layout.
		return 4 * unit, 2 * unit
	}
	return unit, unit
}

func (s *KeyBinderSystem) paint(n *node, c *render.Canvas) {
	theme := n.theme
	text, fill, ink := promptOf(s.input(), s.Binding), theme.Control, theme.Text
	switch {
	case s.IsWaiting():
		text, fill, ink = "…", theme.Accent, theme.AccentText
	case len(s.Conflicts()) > 0:
		text, fill, ink = text+" !", theme.Danger, theme.AccentText
	}
	s.shaped.Set(text, theme.textStyle())
	c.FillRoundRect(n.rect, theme.Radius, n.hoverColor(fill))
	n.paintRing(c, n.rect, theme.Radius)
	paintText(c, &s.shaped, shrunk(n.rect, 2), render.AlignCenter, ink)
}
