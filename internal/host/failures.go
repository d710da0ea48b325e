package host

import (
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/engine"
)

// Failures sums up the systems and services that have failed, each of which the log has shown. It is nil if none has.
func (s *Session) Failures() error { return summarize(s.World.Failures()) }

func summarize(failures []*engine.Failure) error {
	if len(failures) == 0 {
		return nil
	}
	ofService := func(f *engine.Failure) bool { return f.Path == "" }
	kind, first := "system", failures[0].Component+" on "+failures[0].Path
	if ofService(failures[0]) {
		kind, first = "service", failures[0].Component
	}
	switch {
	case len(failures) == 1:
		return fmt.Errorf("1 %s failed: %s", kind, first)
	case slices.ContainsFunc(failures, func(f *engine.Failure) bool { return ofService(f) != ofService(failures[0]) }):
		return fmt.Errorf("%d systems and services failed; the first was %s", len(failures), first)
	default:
		return fmt.Errorf("%d %ss failed; the first was %s", len(failures), kind, first)
	}
}
