// Package worldtest makes bare worlds for the tests and examples of the packages below app.
package worldtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
)

// World is a world with no host. It is its own service, so a test's systems can reach [World.Note].
type World struct {
	*ect.World
	Engine *engine.World
	Log    []string

	t     testing.TB
	notes []string
}

// Catalog checks definitions as start-up does.
func Catalog(definitions ...ect.Definition) (*engine.Catalog, error) {
	own := make([]engine.Definition, len(definitions))
	for i, d := range definitions {
		own[i] = engine.Definition(d)
	}
	return engine.NewCatalog(nil, own)
}

// New returns an empty world. When the test ends, a failure that [World.TakeFailures] has not taken fails it.
func New(t testing.TB, definitions ...ect.Definition) *World {
	t.Helper()
	catalog, err := Catalog(definitions...)
	if err != nil {
		t.Fatal(err)
	}
	return With(t, catalog)
}

// With is [New] for a catalog that is already made.
func With(t testing.TB, catalog *engine.Catalog) *World {
	w := &World{t: t}
	w.Engine = engine.NewWorld(engine.Options{Catalog: catalog, Services: []any{w}, Log: func(line string) { w.Log = append(w.Log, line) }})
	w.World = (*ect.World)(w.Engine)
	t.Cleanup(func() {
		for _, failure := range w.TakeFailures() {
			t.Error(failure)
		}
	})
	return w
}

// Of returns the test's world for one of its systems.
func Of(s ect.AnySystem) *World {
	w, _ := ect.Service[*World](s.World())
	return w
}

// Step runs n ticks.
func (w *World) Step(n int) {
	for range n {
		w.Engine.Step()
	}
}

// TakeFailures removes the failures from the log and returns them, with their stacks.
func (w *World) TakeFailures() (failures []string) {
	w.Log = slices.DeleteFunc(w.Log, func(line string) bool {
		failed := strings.Contains(line, " failed: ")
		if failed {
			failures = append(failures, line)
		}
		return failed
	})
	return failures
}

// Note adds a line to the trace.
func (w *World) Note(format string, args ...any) {
	w.notes = append(w.notes, fmt.Sprintf(format, args...))
}

// Trace returns the lines noted since the last call.
func (w *World) Trace() []string {
	notes := w.notes
	w.notes = nil
	return notes
}

// Want fails the test unless [World.Trace] gives exactly these lines.
func (w *World) Want(lines ...string) {
	w.t.Helper()
	if got := w.Trace(); !slices.Equal(got, lines) {
		w.t.Errorf("the trace is\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(lines, "\n\t"))
	}
}

// Add gives e the component C and returns its system.
func Add[C interface{ System() S }, S any](t testing.TB, e ect.Entity, data C) *S {
	t.Helper()
	return Nest(t, e, nil, data)
}

// Nest is [Add] within enclosing, which may be nil.
func Nest[C interface{ System() S }, S any](t testing.TB, e ect.Entity, enclosing ect.AnySystem, data C) *S {
	t.Helper()
	before := slices.Collect(e.Systems())
	edit := func(c *C) { *c = data }
	var err error
	if enclosing == nil {
		err = ect.Add(e, edit)
	} else {
		err = ect.AddNested(enclosing, edit)
	}
	for s := range e.Systems() {
		if added, ok := any(s).(*S); ok && !slices.Contains(before, s) {
			return added
		}
	}
	t.Fatalf("adding %T to %s: %v", data, e, err)
	return nil
}

// Aim points the reference of s that has that key where a file could.
func Aim(s ect.AnySystem, key string, addresses ...string) {
	t := Of(s).t
	t.Helper()
	parsed := make([]engine.Address, len(addresses))
	for i, text := range addresses {
		var err error
		parsed[i], err = engine.ParseAddress(text)
		if err != nil {
			t.Fatal(err)
		}
	}
	links := engine.SystemOf(s).Links()
	for i := range links {
		if links[i].Field().Key == key {
			links[i].SetAddresses(parsed...)
			return
		}
	}
	t.Fatalf("%s has no reference %q", ect.NameOf(s), key)
}

// WantStatus fails the test unless s has that status and reason.
func WantStatus(t testing.TB, s ect.AnySystem, status ect.Status, reason string) {
	t.Helper()
	if got, why := ect.StatusOf(s); got != status || why != reason {
		t.Errorf("%s is %s (%s), want %s (%s)", ect.NameOf(s), got, why, status, reason)
	}
}

// Panic returns the text of f's panic, or "" if it returns.
func Panic(f func()) (text string) {
	defer func() {
		if r := recover(); r != nil {
			text = fmt.Sprint(r)
		}
	}()
	f()
	return ""
}
