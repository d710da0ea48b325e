package engine

import (
	"fmt"
	"runtime/debug"
	"strconv"
	"strings"
)

// Failure is a system or a service that has failed.
type Failure struct { //nolint:errname // The word is the one that docs and messages use.
	Path      string // of its entity; empty for a service
	Component string // for a service, its type
	Err       error
	Stack     string // empty if there was no panic
}

// Error returns "/World/Bat: Chase failed: OnUpdate panicked: ...".
func (f *Failure) Error() string {
	if f.Path == "" {
		return fmt.Sprintf("the service %s failed: %v", f.Component, f.Err)
	}
	return fmt.Sprintf("%s: %s failed: %v", f.Path, f.Component, f.Err)
}

// Unwrap returns the cause.
func (f *Failure) Unwrap() error { return f.Err }

// failureLog is what has gone wrong. It takes bounded memory and log, however often something fails.
type failureLog struct {
	logged            []*Failure
	systems, services int // all that have failed
	repeats           map[failureKind]int
	reasons           map[*System]error // why a system failed, or what its Validate said
}

// failureKind says which failures count as the same.
type failureKind struct{ of, cause string }

// maxCauses is how many causes are told apart. Beyond that, all the new causes in one component count as the same.
const maxCauses = 32

// Failures lists the failures that were logged in full, in order.
func (w *World) Failures() []*Failure { return w.failures.logged }

// FailureCount returns how many times a system or command, and a service, has failed.
func (w *World) FailureCount() (systems, services int) {
	return w.failures.systems, w.failures.services
}

// Current returns the system whose hook or handler is being run, or nil. It is nil in OnCompute and OnBatch.
func (w *World) Current() *System {
	if w.current == nil && w.schedule.cursor.list != nil {
		return w.schedule.cursor.system()
	}
	return w.current
}

// enter makes s the current system, and returns the one before for contain.
func (s *System) enter() *System {
	w := s.chunk.world
	before := w.current
	w.current = s
	return before
}

// contain is deferred around the game's code. It turns a panic into the failure of s.
func (s *System) contain(what string, before *System) {
	s.chunk.world.current = before
	if r := recover(); r != nil {
		s.fail(panicError(what, r), string(debug.Stack()))
	}
}

func panicError(what string, r any) error {
	if err, ok := r.(error); ok {
		return fmt.Errorf("%s panicked: %w", what, err)
	}
	return fmt.Errorf("%s panicked: %v", what, r)
}

func (s *System) fail(err error, stack string) {
	s.markFailed(err)
	s.chunk.world.report(s, err, stack)
}

// Fail fails s as a panic would, but with no stack. It does nothing for a nil error, or for a system that has failed or is in no world.
func (s *System) Fail(err error) {
	if s == nil || s.node == nil || err == nil || s.is(failed) {
		return
	}
	s.chunk.world.checkNotFrozen("Fail")
	s.fail(err, "")
}

func (s *System) markFailed(err error) {
	s.flags |= failed
	s.chunk.world.failures.reasons[s] = err
	s.halt()
}

func (w *World) report(s *System, err error, stack string) {
	of, f := s.kind().Name, &Failure{Path: s.node.path(), Component: s.Key(), Err: err, Stack: stack}
	if HasRollback && s.is(rewinds) {
		w.WhenConfirmed(func() { w.record(of, f) })
	} else {
		w.record(of, f)
	}
}

// Call runs f as a hook of s, so that a panic is the failure of s, and reports whether f returned.
// It does not call f for a system that has failed, or is in no world.
func (s *System) Call(f func()) (returned bool) {
	if s == nil || s.is(failed) {
		return false
	}
	if s.chunk.world.isFrozen() {
		f() // a failure would change the schedule, so the panic stays the caller's
		return true
	}
	if h := s.chunk.world.past(); h != nil {
		defer h.entering(s)()
	}
	defer s.contain("a hook", s.enter())
	f()
	return true
}

// runHook calls one of the hooks that settle calls.
//
//nolint:forcetypeassert // The caller has asked s.has.
func (s *System) runHook(hook hookSet) {
	s.chunk.world.settler.generation = s.spawnDepth() + 1
	switch hook {
	case hookInit:
		defer s.contain("OnInit", s.enter())
		s.Self().(initer).OnInit()
	case hookStart:
		defer s.contain("OnStart", s.enter())
		s.runBrackets(false)
		if self, ok := s.Self().(starter); ok {
			self.OnStart()
		}
	case hookStop:
		defer s.contain("OnStop", s.enter())
		defer s.runBrackets(true)
		if self, ok := s.Self().(stopper); ok {
			self.OnStop()
		}
	default:
		defer s.contain("OnDispose", s.enter())
		s.Self().(disposer).OnDispose()
	}
}

func (s *System) runBrackets(closing bool) {
	for _, b := range s.kind().brackets {
		if b.Closes == closing {
			b.Call(s.Self())
		}
	}
}

func (s *System) ask() error {
	defer s.contain("Validate", s.enter())
	return s.Self().(validator).Validate() //nolint:forcetypeassert // The caller has asked s.has.
}

// Report adds a failure that is not a system's.
func (w *World) Report(f *Failure) { w.record(f.Component, f) }

// record logs the first few failures of a kind in full, and after that their number at each power of ten.
func (w *World) record(of string, f *Failure) {
	log := &w.failures
	if f.Path == "" {
		log.services++
	} else {
		log.systems++
	}
	kind := failureKind{of, f.Err.Error()}
	if log.repeats[kind] == 0 && len(log.repeats) >= maxCauses {
		kind.cause = ""
	}
	log.repeats[kind]++
	count, text := log.repeats[kind], f.Error()
	if count > w.limits.Failures {
		if strings.TrimRight(strconv.Itoa(count), "0") == "1" {
			w.Log(fmt.Sprintf("%s (%d times so far)", text, count))
		}
		return
	}
	log.logged = append(log.logged, f)
	if count == w.limits.Failures {
		text += " (from now on this is only counted)"
	}
	if f.Stack != "" {
		text += "\n" + f.Stack
	}
	w.Log(text)
}
