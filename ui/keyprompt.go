package ui

import (
	"cmp"
	"errors"
	"math"
	"unicode/utf8"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui/internal/layout"
)

// KeyPrompt shows a binding's key as a cap: the player's own, on the device that was used last, as the layout prints it.
// Its entity must be local.
type KeyPrompt struct {
	Binding string `help:"the name of a binding"`
}

// System returns the state in which a KeyPrompt starts.
func (p KeyPrompt) System() KeyPromptSystem { return KeyPromptSystem{KeyPrompt: p} }

// KeyPromptSystem holds a [KeyPrompt]'s live value.
type KeyPromptSystem struct {
	widget[KeyPrompt]
	KeyPrompt
	Input scenerefs.Optional[*builtin.InputSystem] `help:"the Input that has the binding; by default the first that does"`

	shaped render.Text `ect:"-"`
}

// OnCheck refuses a prompt that is shared.
func (s *KeyPromptSystem) OnCheck() error { return checkOwnKeys(s.Entity()) }

func checkOwnKeys(e ect.Entity) error {
	if !e.Local() {
		return errors.New("a player's keys differ between machines; give this entity, or its window, local = true")
	}
	return nil
}

// inputWith returns the running Input that a reference names, or else the first with a binding, or nil.
func inputWith(w *ect.World, named *scenerefs.Optional[*builtin.InputSystem], binding string) *builtin.InputSystem {
	if in, ok := named.Get(); ok && ect.IsRunning(in) {
		return in
	}
	for in := range ect.All[*builtin.InputSystem](w) {
		if _, ok := in.Bindings[binding]; ok {
			return in
		}
	}
	return nil
}

// promptOf returns what a binding's key is called, and a dash if it has none. in may be nil.
func promptOf(in *builtin.InputSystem, binding string) string {
	if in == nil {
		return "–"
	}
	return cmp.Or(in.Prompt(binding), "–")
}

func (s *KeyPromptSystem) measure(n *node, a layout.Axis) (natural, least float64) {
	side := math.Ceil(1.5 * n.theme.TextSize)
	if a == layout.X {
		style := n.theme.textStyle()
		style.Size *= 0.875
		var label string // A shared system may be what asks for the layout.
		ect.Call(s, func() { label = promptOf(inputWith(s.World(), &s.Input, s.Binding), s.Binding) })
		s.shaped.Set(label, style)
		if utf8.RuneCountInString(label) > 1 { // Any one letter has a square, so that a replay's clicks land alike under any layout.
			side = max(side, textWidth(&s.shaped)+n.theme.TextSize*0.75)
		}
	}
	return side, side
}

func (s *KeyPromptSystem) paint(n *node, c *render.Canvas) {
	radius := min(n.theme.Radius, n.rect.H()/4)
	c.FillRoundRect(n.rect, radius, n.theme.Control)
	c.StrokeRoundRect(n.rect, radius, 1, n.theme.Muted)
	paintText(c, &s.shaped, n.rect, render.AlignCenter, n.theme.Text)
}
