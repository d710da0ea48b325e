package ect

import "github.com/trellis/trellis/internal/engine"

// Status is whether a system runs.
type Status engine.Status

// The statuses of a system.
const (
	Removed  = Status(engine.Removed)  // it was removed, or its entity was destroyed
	Waiting  = Status(engine.Waiting)  // it lacks something, and starts by itself when it has that
	Running  = Status(engine.Running)  // it has had OnStart, and has not stopped since
	Disabled = Status(engine.Disabled) // it, its entity or something above them is switched off
	Failed   = Status(engine.Failed)   // it has panicked or been given to Fail, and stays off
)

// String returns the status in lower case, as the dump spells it.
func (s Status) String() string { return engine.Status(s).String() }

// StatusOf returns whether s runs and, if it does not, a reason for people to read.
func StatusOf(s AnySystem) (status Status, reason string) {
	own, reason := engine.SystemOf(s).Status()
	return Status(own), reason
}

// IsRunning reports whether s runs. Unlike [StatusOf], it never allocates.
func IsRunning(s AnySystem) bool { return engine.SystemOf(s).Running() }

// IsEnabled returns the flag that the system's SetEnabled sets.
func IsEnabled(s AnySystem) bool { return engine.SystemOf(s).Enabled() }

// IsCallable reports whether a hook of s may be called though s does not run: it has had OnInit's turn, it has not failed,
// and Get works on its validations.
func IsCallable(s AnySystem) bool { return engine.SystemOf(s).Callable() }
