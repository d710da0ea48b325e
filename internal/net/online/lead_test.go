package online

import (
	"testing"
	"time"
)

func TestAWindowsClockSlidesToItsLeadWithNoJump(t *testing.T) {
	for _, guessed := range []int{7, 14} {
		l, owed := newLead(Options{TickRate: 60, MaxPrediction: 300 * time.Millisecond}), 0.0
		ahead := guessed
		for frame := range 600 {
			owed += l.speed()
			clock := int(owed)
			owed -= float64(clock)
			ahead-- // The server has closed one.
			due := l.due(clock, false, ahead, 0, 10)
			if due != clock {
				t.Fatalf("from %d ticks ahead, frame %d runs %d ticks in place of the clock's %d", guessed, frame, due, clock)
			}
			ahead += due
		}
		if ahead < 9 || ahead > 11 {
			t.Errorf("from %d ticks ahead it has come to %d, want 10", guessed, ahead)
		}
	}
}

func TestAWindowCatchesUpAtOnceAndNeverPassesTheLimit(t *testing.T) {
	l := newLead(Options{TickRate: 60, MaxPrediction: 300 * time.Millisecond})
	if behind, atLimit := l.due(1, false, 0, 30, 10), l.due(2, false, 18, 0, 10); behind != 40 || atLimit != 0 {
		t.Errorf("it runs %d ticks when 30 behind, and %d at the limit", behind, atLimit)
	}
}
