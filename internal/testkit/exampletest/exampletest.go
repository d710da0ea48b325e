// Package exampletest stands in for the *testing.T that an Example does not get, so that it can use package apptest.
package exampletest

import (
	"context"
	"fmt"
	"os"
	"slices"
	"testing"
)

// T has the methods that package apptest calls. An error is printed, so it shows in the example's output and fails it.
type T struct {
	testing.TB
	cleanups []func()
}

// New returns a T. Defer its Close.
func New() *T { return &T{} }

// Close runs the cleanups, last first.
func (t *T) Close() {
	for _, cleanup := range slices.Backward(t.cleanups) {
		cleanup()
	}
	t.cleanups = nil
}

// Cleanup has Close run f.
func (t *T) Cleanup(f func()) { t.cleanups = append(t.cleanups, f) }

// Context never ends.
func (*T) Context() context.Context { return context.Background() }

// Helper does nothing.
func (*T) Helper() {}

// Logf does nothing: a game's log is not part of an example's output.
func (*T) Logf(string, ...any) {}

// Errorf prints the error.
func (*T) Errorf(format string, args ...any) { fmt.Printf("error: "+format+"\n", args...) }

// Fatalf panics.
func (*T) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

// TempDir makes a folder that Close removes.
func (t *T) TempDir() string {
	dir, err := os.MkdirTemp("", "trellis-example-")
	if err != nil {
		panic(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}
