package host

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/platform"
)

// scriptedWindow shows one frame for each gap of time, with one event in each.
type scriptedWindow struct {
	platform.Window
	gaps  []time.Duration
	frame int
	now   time.Time
}

func (w *scriptedWindow) Target() (pixel.BasicTarget, pixel.Vec) {
	return pixel.NewBatch(&pixel.TrianglesData{}, nil), pixel.V(400, 100)
}

func (w *scriptedWindow) Events(events []input.Event) []input.Event {
	if w.Closed() {
		return events
	}
	w.now = w.now.Add(w.gaps[w.frame])
	return append(events, input.Event{Kind: input.Move, Position: pixel.V(100+2*float64(w.frame), 50)})
}

func (w *scriptedWindow) Status() display.Status {
	return display.Status{Size: pixel.V(400, 100), PixelRatio: 1}
}

func (w *scriptedWindow) Present()             { w.frame++ }
func (w *scriptedWindow) Closed() bool         { return w.frame == len(w.gaps) }
func (w *scriptedWindow) Picture() *image.RGBA { return nil }

// listener keeps the tick and the position of each event.
type listener struct{}

func (listener) System() listenerSystem { return listenerSystem{} }

type listenerSystem struct {
	ect.System[listener]
	events [][3]float64
}

func (s *listenerSystem) OnEvent(e *input.Event) {
	s.events = append(s.events, [3]float64{float64(s.World().Tick()), e.Position.X, e.Position.Y})
}

func TestEachEventReachesOneTickHoweverManyAFrameRuns(t *testing.T) {
	s, err := Start(t.Context(), NewSettings(Config{Size: pixel.V(100, 50), TickRate: 50, Components: []ect.Definition{ect.Define(listener{})}}))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Dispose()
	e := (*ect.World)(s.World).Root().NewChild("Listener")
	if err := ect.Add[listener](e, nil); err != nil {
		t.Fatal(err)
	}
	heard, _ := ect.Lookup[*listenerSystem](e)
	const ms = time.Millisecond // a tick is 20
	w := &scriptedWindow{gaps: []time.Duration{5 * ms, 5 * ms, 15 * ms, 60 * ms, time.Hour, 20 * ms}}
	s.runIn(w, func() time.Time { return w.now })

	// The screen is scaled by 2 and centred. The frames run 0, 0, 1 and 3 ticks, 5 for the hour, and 1.
	want := [][3]float64{{1, 0, 25}, {1, 1, 25}, {1, 2, 25}, {2, 3, 25}, {5, 4, 25}, {10, 5, 25}}
	if got := heard.events; !slices.Equal(got, want) || s.World.Tick() != 10 {
		t.Errorf("by tick %d, the ticks and positions were %v", s.World.Tick(), got)
	}
}
