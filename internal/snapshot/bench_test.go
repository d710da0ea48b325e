package snapshot_test

import (
	"testing"
	"time"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/snapshot"
)

// BenchmarkJoin measures what a join to a world of 50,000 costs a server: the copy, for which its tick waits, and the packing beside it.
func BenchmarkJoin(b *testing.B) {
	g := apptest.Start(b, app.Config{})
	for i := range 50_000 {
		_ = ect.Add(g.World().Root().NewChild("Dot"), func(t *builtin.Transform) { t.Position.X = float64(i) })
	}
	g.Step(1)
	var copying, packing time.Duration
	for b.Loop() {
		began := time.Now()
		pack := snapshot.Capture((*engine.World)(g.World()))
		copied := time.Now()
		if _, err := pack(); err != nil {
			b.Fatal(err)
		}
		copying, packing = copying+copied.Sub(began), packing+time.Since(copied)
	}
	b.ReportMetric(copying.Seconds()*1000/float64(b.N), "ms-held")
	b.ReportMetric(float64(copying)/float64(copying+packing), "share-held")
}
