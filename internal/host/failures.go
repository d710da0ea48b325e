package host

import (
	"fmt"

	"github.com/trellis/trellis/internal/engine"
)

// Failures sums up the systems and services that have failed, which the log has shown. It is nil if none has.
func (s *Session) Failures() error {
	systems, services := s.World.FailureCount()
	if systems+services == 0 {
		return nil
	}
	return summarize(s.World.Failures()[0], systems, services)
}

func summarize(f *engine.Failure, systems, services int) error {
	kind, first := "system", f.Component+" on "+f.Path
	if f.Path == "" {
		kind, first = "service", f.Component
	}
	switch count := systems + services; {
	case count == 1:
		return fmt.Errorf("1 %s failed: %s", kind, first)
	case systems > 0 && services > 0:
		return fmt.Errorf("%d systems and services failed; the first was %s", count, first)
	default:
		return fmt.Errorf("%d %ss failed; the first was %s", count, kind, first)
	}
}
