package builtin_test

import (
	"bytes"
	"fmt"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

// tallyTarget counts draw calls and their vertices, and draws nothing.
type tallyTarget struct{ calls, vertices int }

type tallyTriangles struct {
	pixel.Triangles
	n      int
	target *tallyTarget
}

type tallyPicture struct{ pixel.Picture }

func (c *tallyTarget) MakeTriangles(t pixel.Triangles) pixel.TargetTriangles {
	return &tallyTriangles{n: t.Len(), target: c}
}

func (c *tallyTarget) MakePicture(p pixel.Picture) pixel.TargetPicture { return tallyPicture{p} }

func (tallyPicture) Draw(t pixel.TargetTriangles) { t.Draw() }

func (t *tallyTriangles) SetLen(n int)           { t.n = n }
func (t *tallyTriangles) Update(pixel.Triangles) {}

func (t *tallyTriangles) Draw() {
	t.target.calls++
	t.target.vertices += t.n
}

// spriteCrowd starts n drifting sprites in a layer, spread over an area that has the camera at its centre.
func spriteCrowd(t testing.TB, n int, area pixel.Vec) *stageGame {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	around := func(width float64) float64 { return (random.Float64() - 0.5) * width }
	lines := []string{"S: LayerStack = {}", "S/L: Layer = {}", "S/L/Camera: Transform = {}; Camera = {}"}
	for i := range n {
		lines = append(lines, fmt.Sprintf(`S/L/%d: Transform = {position = [%f, %f], scale = [8, 8]}; Glide.velocity = [%f, %f];`+
			`Sprite = {image = "swatch.png", sheet.size = [2, 2], frame = %d}`, i, around(area.X), around(area.Y), around(20), around(20), i%2))
	}
	return startStage(t, pixel.V(1280, 720), stageScene(lines...), ect.Define(Glide{}))
}

func TestSpritesShareADrawCallAndSkipWhatIsOffScreen(t *testing.T) {
	g := spriteCrowd(t, 200, pixel.V(1000, 600))
	for i := range 50 {
		onStage[*builtin.TransformSystem](g, "S/L/"+strconv.Itoa(4*i)).Position.X += 2000
	}
	var target tallyTarget
	g.stage.Draw(&target, pixel.V(1280, 720), 1)
	if want := (tallyTarget{calls: 1, vertices: 150 * 6}); target != want {
		t.Errorf("drew %+v, want %+v", target, want)
	}
}

// BenchmarkSprites prepares frames of 10,000 moving sprites, by turns with Trellis and with Pixel's Sprite.Draw into a
// Batch. Each side's time runs from positions to finished vertices: it leaves out the tick that moves the sprites,
// and the upload to a graphics card, which is the same for both. Trellis also interpolates and culls.
func BenchmarkSprites(b *testing.B) {
	b.Run("upright", func(b *testing.B) { benchmarkSprites(b, 0) })
	b.Run("turning", func(b *testing.B) { benchmarkSprites(b, 1.7) })
}

// benchmarkSprites turns each sprite by so many degrees in each tick.
func benchmarkSprites(b *testing.B, turn float64) {
	const n = 10000
	size := pixel.V(1280, 720)
	g := spriteCrowd(b, n, pixel.V(1000, 500))
	gliders := slices.Collect(ect.All[*GlideSystem](g.World()))
	swatch, err := png.Decode(bytes.NewReader(swatchPNG(b)))
	g.must(err)
	picture := pixel.PictureDataFromImage(swatch)
	frames := []*pixel.Sprite{pixel.NewSprite(picture, pixel.R(0, 0, 2, 2)), pixel.NewSprite(picture, pixel.R(2, 0, 4, 2))}
	batch, positions, angles := pixel.NewBatch(&pixel.TrianglesData{}, picture), make([]pixel.Vec, n), make([]float64, n)

	var theirs tallyTarget
	ours, draw := g.onTally()
	sides := [2]func(){
		draw,
		func() {
			batch.Clear()
			for i, at := range positions {
				m := pixel.Matrix{8, 0, 0, 8, at.X, at.Y}
				if turn != 0 {
					m = m.Rotated(at, angles[i])
				}
				frames[i%2].Draw(batch, m)
			}
			batch.Draw(&theirs)
		},
	}
	var times [2][]float64
	for b.Loop() {
		g.Step(1)
		for i, s := range gliders {
			body := s.Body.Get()
			body.Rotation += turn
			positions[i], angles[i] = body.Position.Add(size.Scaled(0.5)), body.Rotation*math.Pi/180
			if g.World().Tick()%300 == 0 { // Turning back keeps them on the screen.
				s.Velocity = s.Velocity.Scaled(-1)
			}
		}
		for i, side := range sides {
			start := time.Now()
			side()
			times[i] = append(times[i], float64(time.Since(start))/n)
		}
	}
	if ours.calls != 1 || ours.quads != n || theirs.vertices != 6*n*theirs.calls {
		b.Fatalf("Trellis drew %+v and Pixel %+v in %d frames", ours, theirs, len(times[0]))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times[0]), "trellis-ns/sprite")
	b.ReportMetric(median(times[1]), "pixel-ns/sprite")
	b.ReportMetric(median(times[0])/median(times[1]), "ratio")
	b.ReportMetric(testing.AllocsPerRun(10, sides[0]), "allocs/frame")
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
