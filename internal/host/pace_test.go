package host_test

import (
	"math"
	"testing"
	"time"

	"github.com/trellis/trellis/internal/host"
)

func TestTicksKeepToRealTimeAtAnyFrameRate(t *testing.T) {
	for _, frames := range []int{24, 60, 144, 1000} {
		for _, speed := range []float64{0.25, 1, 8} {
			pace, ticks := host.Pace{Rate: 60}, 0
			for range 10 * frames {
				ticks += pace.Advance(time.Second/time.Duration(frames), speed)
			}
			if got := float64(ticks) + pace.Alpha(); math.Abs(got-600*speed) > 0.01 {
				t.Errorf("%d frames a second at speed %v: %v ticks in ten seconds", frames, speed, got)
			}
		}
	}
}

func TestAnHoursSleepIsNotMadeUp(t *testing.T) {
	pace := host.Pace{Rate: 60}
	if after, next := pace.Advance(time.Hour, 1), pace.Advance(time.Millisecond, 1); after != 6 || next != 0 {
		t.Errorf("%d ticks, then %d; want 6, then 0", after, next)
	}
}
