package builtin

import (
	"slices"

	"github.com/trellis/trellis/ect"
)

// Together is a [Step] that runs all its nested components at once, and is done when the steps among them are.
// With a label, it also makes one state of a [StateMachine] out of several components.
type Together struct{}

// System returns the state in which a Together starts.
func (Together) System() TogetherSystem { return TogetherSystem{} }

// TogetherSystem runs a [Together].
type TogetherSystem struct {
	ect.System[Together]

	done []int // the places of the steps that have finished
}

// OnEnter forgets which steps were done.
func (s *TogetherSystem) OnEnter() { s.done = s.done[:0] }

// OnStep runs a tick of each step that is enabled and not yet done.
func (s *TogetherSystem) OnStep(dt float64) bool {
	i, all := 0, true
	for nested := range s.Nested() {
		if _, ok := nested.(Step); ok && ect.IsEnabled(nested) && !slices.Contains(s.done, i) {
			if runStep(nested, dt) || hasFailed(nested) {
				s.done = append(s.done, i)
			} else {
				all = false
			}
		}
		i++
	}
	return all
}
