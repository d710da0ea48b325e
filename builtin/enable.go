package builtin

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
)

// Enable is a [Step] that sets the enabled flag of the entity in `target`, and is done.
type Enable struct {
	On bool `help:"false disables the target"`
}

// System returns the state in which an Enable starts.
func (e Enable) System() EnableSystem { return EnableSystem{On: e.On} }

// EnableSystem runs an [Enable].
type EnableSystem struct {
	ect.System[Enable]
	On     bool
	Target scenerefs.Entity
}

// OnStep sets the flag.
func (s *EnableSystem) OnStep(float64) bool {
	s.Target.Get().SetEnabled(s.On)
	return true
}
