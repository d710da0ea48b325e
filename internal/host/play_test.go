package host

import (
	"image"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/window"
	"github.com/trellis/trellis/builtin/input"
)

// scriptedWindow shows one frame for each gap of time, with one event in each.
type scriptedWindow struct {
	window.Window
	gaps  []time.Duration
	frame int
	now   time.Time
}

func (w *scriptedWindow) Target() (pixel.BasicTarget, pixel.Vec) {
	return pixel.NewBatch(&pixel.TrianglesData{}, nil), pixel.V(400, 100)
}

func (w *scriptedWindow) Events(events []input.Event) []input.Event {
	w.now = w.now.Add(w.gaps[w.frame])
	return append(events, input.Event{Kind: input.Move, Position: pixel.V(100+2*float64(w.frame), 50)})
}

func (w *scriptedWindow) Present()             { w.frame++ }
func (w *scriptedWindow) Closed() bool         { return w.frame == len(w.gaps) }
func (w *scriptedWindow) Picture() *image.RGBA { return nil }

func TestEachEventReachesOneTickHoweverManyAFrameRuns(t *testing.T) {
	s, err := NewProgram("game", Config{Size: pixel.V(100, 50), TickRate: 50}, io.Discard, io.Discard).StartHeadless(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Dispose()
	var got [][3]float64
	s.Dispatch = func(e input.Event) bool {
		got = append(got, [3]float64{float64(s.World.Tick()), e.Position.X, e.Position.Y})
		return false
	}
	const ms = time.Millisecond // a tick is 20
	w := &scriptedWindow{gaps: []time.Duration{5 * ms, 5 * ms, 15 * ms, 60 * ms, time.Hour, 20 * ms}}
	s.playIn(w, func() time.Time { return w.now })

	// The screen is scaled by 2 and centred. The frames run 0, 0, 1 and 3 ticks, 5 for the hour, and 1.
	want := [][3]float64{{1, 0, 25}, {1, 1, 25}, {1, 2, 25}, {2, 3, 25}, {5, 4, 25}, {10, 5, 25}}
	if !slices.Equal(got, want) || s.World.Tick() != 10 {
		t.Errorf("by tick %d, the ticks and positions were %v", s.World.Tick(), got)
	}
}
