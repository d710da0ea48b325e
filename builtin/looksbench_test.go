package builtin_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

// reportFrameRatio times the frames of two games by turns, each after a tick, up to the list that a graphics card would be given.
func reportFrameRatio(b *testing.B, unit string, base, other *stageGame) {
	games, times := [2]*stageGame{base, other}, [2][]float64{}
	_, drawBase := base.onTally()
	device, drawOther := other.onTally()
	for b.Loop() {
		for i, draw := range []func(){drawBase, drawOther} {
			games[i].Step(1)
			for s := range ect.All[*GlideSystem](games[i].World()) {
				if s.World().Tick()%300 == 0 { // Turning back keeps them on the screen.
					s.Velocity = s.Velocity.Scaled(-1)
				}
			}
			start := time.Now()
			draw()
			times[i] = append(times[i], float64(time.Since(start)))
		}
	}
	b.ReportMetric(median(times[1]), "ns/op")
	b.ReportMetric(median(times[1])/median(times[0]), unit)
	b.ReportMetric(float64(device.calls), "calls")
	b.ReportMetric(float64(device.quads), "quads")
	b.ReportMetric(testing.AllocsPerRun(10, drawOther), "allocs/frame")
}

func BenchmarkLooksSorted(b *testing.B) {
	sorted := spriteCrowd(b, 10000, pixel.V(1000, 500))
	sorted.must(ect.Add[builtin.YSort](sorted.Entity("S/L"), nil))
	reportFrameRatio(b, "sorted/unsorted", spriteCrowd(b, 10000, pixel.V(1000, 500)), sorted)
}

// BenchmarkLooksLights draws 2,000 wall tiles, all on the screen, and 50 moving lights of radius 200 among them. The walls are
// those of rooms, or are strewn at random, which leaves the most corners.
func BenchmarkLooksLights(b *testing.B) {
	const columns, rows, walls = 80, 45, 2000
	for _, layout := range []string{"rooms", "strewn"} {
		b.Run(layout, func(b *testing.B) {
			random, cells := rand.New(rand.NewPCG(5, 6)), []byte(strings.Repeat("#", columns*rows))
			var open []int
			for len(open) < len(cells)-walls {
				x, y, width, height := random.IntN(columns), random.IntN(rows), 1, 1
				if layout == "rooms" {
					width, height = 2+random.IntN(8), 2+random.IntN(6)
				}
				for i := range width * height {
					if at := min(y+i/width, rows-1)*columns + min(x+i%width, columns-1); cells[at] == '#' && len(open) < len(cells)-walls {
						cells[at], open = ' ', append(open, at)
					}
				}
			}
			var lines []string
			for row := range slices.Chunk(cells, columns) {
				lines = append(lines, string(row))
			}
			scene := []string{`Cam: Transform.position = [640, 360]; Camera.ambient = "#202030"`, `Map: Transform.position = [640, 360]; Tilemap.map = "level.tmx"`}
			for i := range 50 {
				at := open[random.IntN(len(open))]
				scene = append(scene, fmt.Sprintf("%d: Transform.position = [%d, %d]; Glide.velocity = [1, 1]; Light.shadows = true", i, 16*(at%columns)+5, 720-16*(at/columns)-11))
			}
			lit := startLooks(b, pixel.V(1280, 720), fstest.MapFS{"level.tmx": levelTMX("", lines...)}, scene...)
			reportFrameRatio(b, "lights/sprites", spriteCrowd(b, 10000, pixel.V(1000, 500)), lit)
		})
	}
}
