package growthtest_test

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
)

// row is one operation. Its prepare sets up a game of size n, and returns the work that is timed.
type row struct {
	name    string
	small   int // the lesser size; the greater is ten times that
	prepare func(tb testing.TB, n int) (work func())
}

// rows has a line for each file of this package.
func rows() []row {
	return slices.Concat(
		treeRows,
		spaceRows,
		builtinRows,
	)
}

// BenchmarkGrowth reports how many times as long ten times the size takes: about 10 for linear work, and 100 for quadratic.
// The two sizes take turns, and the best time of each counts.
func BenchmarkGrowth(b *testing.B) {
	for _, r := range rows() {
		b.Run(r.name, func(b *testing.B) {
			var small, large []time.Duration
			for b.Loop() {
				small, large = append(small, timed(b, r, r.small)), append(large, timed(b, r, 10*r.small))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(slices.Min(large))/float64(10*r.small), "ns/item")
			b.ReportMetric(float64(slices.Min(large))/float64(slices.Min(small)), "x-for-10x")
		})
	}
}

// scope is a testing.TB whose cleanups run after one timing, so that earlier games do not weigh on the collector.
type scope struct {
	testing.TB
	cleanups []func()
}

func (s *scope) Cleanup(f func()) { s.cleanups = append(s.cleanups, f) }

func timed(tb testing.TB, r row, n int) time.Duration {
	s := &scope{TB: tb}
	defer func() {
		for _, cleanup := range slices.Backward(s.cleanups) {
			cleanup()
		}
	}()
	work := r.prepare(s, n)
	runtime.GC()
	began := time.Now()
	work()
	return time.Since(began)
}

// A system that fails, or a scene that does not load, fails the row.
func TestEveryRowRunsWithoutAFault(t *testing.T) {
	for _, r := range rows() {
		t.Run(r.name, func(t *testing.T) { r.prepare(t, 20)() })
	}
}

// start runs a game with one scene.
func start(tb testing.TB, scene string, components ...ect.Definition) *apptest.Game {
	return apptest.Start(tb, app.Config{Files: fstest.MapFS{"main.toml": {Data: []byte(scene)}}, Scene: "main.toml", Components: components})
}

// numbered repeats lines of TOML n times, with a number from 1 in place of each "$".
func numbered(n int, lines string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(lines, "$", strconv.Itoa(i+1)) + "\n")
	}
	return text.String()
}
