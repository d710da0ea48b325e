package builtin

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
)

// Cue is a [Step] that executes an action and is done. With a [[connect]], it makes a step of any method.
type Cue struct{}

// System returns the state in which a Cue starts.
func (Cue) System() CueSystem { return CueSystem{} }

// CueSystem runs a [Cue].
type CueSystem struct {
	ect.System[Cue]
	Fired actions.Action[struct{}]
}

// OnStep executes Fired.
func (s *CueSystem) OnStep(float64) bool {
	s.Fired.Execute(struct{}{})
	return true
}
