package ui

import (
	"slices"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// VisibilityButton has the [Button] beside it close or show entities. It sets only their own enabled flags, so all that is
// below them comes back as it was. The change is made when the pass ends, so that a button may close the group that it is
// in and still reach its other handlers.
type VisibilityButton struct {
	Targets []scenerefs.Address `help:"the entities to close or show"`
	Mode    VisibilityMode      `help:"toggle, close or show; toggle turns each target over"`
}

// System returns the state in which a VisibilityButton starts.
func (v VisibilityButton) System() VisibilityButtonSystem {
	return VisibilityButtonSystem{VisibilityButton: v}
}

// VisibilityButtonSystem runs a [VisibilityButton].
type VisibilityButtonSystem struct {
	ect.System[VisibilityButton]
	VisibilityButton

	button validation.Sibling[*ButtonSystem]
}

// OnStart listens to the button.
func (s *VisibilityButtonSystem) OnStart() {
	s.button.Get().Clicked.Subscribe(s, func(struct{}) {
		var targets []ect.Entity
		for _, address := range s.Targets {
			if e, ok := address.Resolve(s.Entity()); ok && !slices.Contains(targets, e) {
				targets = append(targets, e)
			}
		}
		ect.AfterPass(s, func() {
			for _, e := range targets {
				e.SetEnabled(s.Mode == VisibilityShow || s.Mode == VisibilityToggle && !e.Enabled())
			}
		})
	})
}

// VisibilityMode is what a [VisibilityButton] does to its targets.
type VisibilityMode uint8

// The modes.
const (
	VisibilityToggle VisibilityMode = iota
	VisibilityClose
	VisibilityShow
)

const visibilityModeNames enumNames = "toggle close show"

// String returns the name that files use.
func (m VisibilityMode) String() string { return visibilityModeNames.name(uint8(m)) }

// MarshalText returns the name that files use.
func (m VisibilityMode) MarshalText() ([]byte, error) { return visibilityModeNames.marshal(uint8(m)) }

// UnmarshalText reads a name, whatever its case.
func (m *VisibilityMode) UnmarshalText(text []byte) error {
	return visibilityModeNames.unmarshal((*uint8)(m), text, "a mode")
}
