package inspector_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/gfx"
	"github.com/trellis/trellis/internal/tools/inspect"
)

// noDevice takes frames and draws nothing, so that the software rasteriser's time does not hide the editor's.
type noDevice struct{ gfx.Device }

func (noDevice) Draw(*gfx.Frame) {}

// BenchmarkDrag has 10,000 sprites in view in the editor, and compares a frame that drags 1,000 of them with one that only looks.
// A frame is the pointer's move, the editor's update, and all the drawing up to the graphics card.
func BenchmarkDrag(b *testing.B) {
	const all, selected = 10_000, 1000
	u := &user{t: b, dir: copyLevel(b)}
	var text strings.Builder
	for i := range all {
		name := "Tile"
		if i%(all/selected) == 0 {
			name = "Picked"
		}
		fmt.Fprintf(&text, "[[entity]]\npath = \"%s%d\"\nTransform.position = [%d, %d]\nSprite = { image = \"tiles.png\", sheet.size = [16, 16] }\n\n",
			name, i, i%100*20, i/100*20)
	}
	u.write("main.toml", text.String())
	u = start(b, config(), u.dir, "--edit", "--root", u.dir)
	view, _ := ect.Service[inspect.View](u.World())
	stage, _ := ect.Service[*builtin.Stage](u.World())
	screen := gfx.NewScreen(noDevice{})
	screen.Resize(960, 540)
	frame := func(pointer pixel.Vec) time.Duration {
		began := time.Now()
		u.Move(pointer)
		u.Step(1)
		stage.Draw(screen, view.Update(stage.Screen().Size()).Size(), 1)
		view.Draw(screen)
		return time.Since(began)
	}
	var idle, looking, dragging, dropping time.Duration
	const frames = 20
	for b.Loop() {
		u.Tap("Escape")
		for i := range frames {
			idle += frame(u.box("Game").Center().Add(pixel.V(float64(i), 0)))
		}
		u.find("picked")
		grabbed := u.look().InWorld(u.World().Root(), u.body("Picked5050").Position)
		for i := range frames {
			looking += frame(grabbed.Add(pixel.V(float64(frames-1-i), 0)))
		}
		u.Press("MouseButtonLeft")
		for i := range frames {
			dragging += frame(grabbed.Add(pixel.V(float64(5+i), 0)))
		}
		began := time.Now()
		u.Release("MouseButtonLeft")
		dropping += time.Since(began)
		u.sees("Notice", "Move 1000 entities")
		u.control("Z")
	}
	b.ReportMetric(float64(dragging)/float64(looking), "drag/look")
	b.ReportMetric(float64(dragging)/float64(idle), "drag/look-at-no-selection")
	b.ReportMetric(dragging.Seconds()*1e3/frames/float64(b.N), "ms/dragging-frame")
	b.ReportMetric(dropping.Seconds()*1e3/float64(b.N), "ms/drop")
}
