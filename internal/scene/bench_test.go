package scene_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/host"
	. "github.com/trellis/trellis/internal/testkit/scenetest" //nolint:revive // The components read as a game's own.
)

// level returns a scene of n entities, in rooms of a hundred. A quarter are instances with overrides, and a quarter hold a reference.
func level(n int) string {
	var b strings.Builder
	for i := range n {
		room := fmt.Sprintf("Room%d", i/100)
		if i%100 == 0 {
			fmt.Fprintf(&b, "[[entity]]\npath = %q\nTransform = {}\nHealth = {}\n\n", room)
			continue
		}
		fmt.Fprintf(&b, "[[entity]]\npath = \"%s/Thing%d\"\nTransform.position = [%d.5, %d]\n", room, i, i%997, i%89)
		switch i % 4 {
		case 0:
			fmt.Fprintf(&b, "prefab = \"bat.toml\"\nHealth.max = %d\n\n", i%900)
		case 1:
			fmt.Fprintf(&b, "Mover.speed = %d\nChase.target = \"..\"\n\n", i%200)
		default:
			fmt.Fprintf(&b, "Health = { max = %d, title = \"crate\" }\n\n", i%900)
		}
	}
	return b.String()
}

// cost is the time and the bytes that some work took, in each of its runs.
type cost struct{ seconds, bytes []float64 }

func (c *cost) countEntities(work func()) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	began := time.Now()
	work()
	c.seconds = append(c.seconds, time.Since(began).Seconds())
	runtime.ReadMemStats(&after)
	c.bytes = append(c.bytes, float64(after.TotalAlloc-before.TotalAlloc))
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// loader returns work that reads a level from its bytes, builds it in a new world and starts its systems.
func loader(b *testing.B, text string) func() {
	b.Helper()
	files := Files("main.toml", text, "bat.toml", "[root]\nTransform = {}\nHealth.title = 'bat'\nMover.speed = 3")
	catalog, err := host.Config(Config(files)).Catalog()
	if err != nil {
		b.Fatal(err)
	}
	return func() {
		w := engine.NewWorld(engine.Options{Catalog: catalog})
		if _, err := prefab.Load(ect.Entity(w.Root()), files, "main.toml"); err != nil {
			b.Fatal(err)
		}
		w.Settle()
	}
}

// BenchmarkLoad reports ratios of medians, of runs that take turns. The targets are 2 for the first and 13 for the others.
func BenchmarkLoad(b *testing.B) {
	text := level(10_000)
	bytes, loadSmall, loadLarge := []byte(text), loader(b, text), loader(b, level(100_000))
	var unmarshal, small, large cost
	for b.Loop() {
		for range 5 {
			unmarshal.countEntities(func() {
				if err := toml.Unmarshal(bytes, new(map[string]any)); err != nil {
					b.Fatal(err)
				}
			})
			small.countEntities(loadSmall)
			large.countEntities(loadLarge)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(small.seconds)*1000, "ms/10k")
	b.ReportMetric(median(small.seconds)/median(unmarshal.seconds), "load/Unmarshal")
	b.ReportMetric(median(large.seconds)/median(small.seconds), "time-100k/10k")
	b.ReportMetric(median(large.bytes)/median(small.bytes), "memory-100k/10k")
}

// BenchmarkTenThousand is the load alone, for profiles.
func BenchmarkTenThousand(b *testing.B) {
	load := loader(b, level(10_000))
	b.ReportAllocs()
	for b.Loop() {
		load()
	}
}

func TestALargeSceneKeepsNamesUnique(t *testing.T) {
	g := apptest.Start(t, Config(Files("main.toml", level(400), "bat.toml", "[root]\nTransform = {}\nHealth = {}\nMover = {}")))
	old := g.Entity("Room2/Thing250")
	twin := old.Parent().NewChild("Thing250")
	if g.Entity(old.Path()) != old || g.Entity(twin.Path()) != twin {
		t.Errorf("%s and %s are not told apart", old, twin)
	}
}
