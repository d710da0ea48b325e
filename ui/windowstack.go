package ui

import (
	"cmp"
	"slices"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
)

// WindowStack stores the windows below it. It decides which are drawn above which, which has focus, and what a newly
// shown one closes; see [WindowLayer].
type WindowStack struct{}

// System returns the state in which a WindowStack starts.
func (WindowStack) System() WindowStackSystem { return WindowStackSystem{} }

// WindowStackSystem runs a [WindowStack]. Show and Close only note what is wanted. When the pass ends, the stack brings its
// windows there one step at a time, working focus out from all of them before each step.
type WindowStackSystem struct {
	widget[WindowStack]

	taken   []input.Key // down, and kept from the game until released
	begun   tally
	windows []*WindowSystem `ect:"-"` // from their OnStart to their OnStop
	woken   bool            `ect:"-"`
}

// tally counts the showings that began in a tick.
type tally struct {
	Tick  uint64
	Count int
}

// maxShowsInTick lets a tick end even if a window shows itself again whenever it closes.
const maxShowsInTick = 32

// Windows returns the windows that are on the screen, bottom first.
func (s *WindowStackSystem) Windows() []*WindowSystem {
	return slices.DeleteFunc(s.sorted(), func(w *WindowSystem) bool { return w.State == StateHidden })
}

// CloseAll closes every window but the persistent ones, top first.
func (s *WindowStackSystem) CloseAll() {
	for _, w := range slices.Backward(s.sorted()) {
		w.Close()
	}
}

func compareWindows(a, b *WindowSystem) int {
	return cmp.Or(cmp.Compare(a.Layer, b.Layer), cmp.Compare(a.showing.Order, b.showing.Order))
}

func (s *WindowStackSystem) sorted() []*WindowSystem {
	windows := slices.DeleteFunc(slices.Clone(s.windows), func(w *WindowSystem) bool { return !ect.IsRunning(w) })
	slices.SortStableFunc(windows, compareWindows)
	return windows
}

// makeRoom closes what the showing of w closes, and returns the order that puts w above the rest of its layer.
func (s *WindowStackSystem) makeRoom(w *WindowSystem) (order int) {
	for _, other := range slices.Backward(s.sorted()) {
		order = max(order, other.showing.Order)
		if other != w && (w.Layer == LayerFullscreen || w.Layer == LayerOverlay) && other.Layer != LayerOverlay {
			other.Close()
		}
	}
	return order + 1
}

// wake has the stack take its steps when the pass ends. If a step wakes it, the next waits for the views to start.
func (s *WindowStackSystem) wake() {
	s.woken = true
	s.place.desk.invalidate()
	ect.AfterPass(s, func() {
		for s.woken = false; !s.woken && s.step(); {
			s.place.desk.invalidate()
		}
	})
}

// step makes the one change that is due first, and reports whether there was one: windows close from the top down,
// then blur and show from the bottom up, and only when nothing else is left do they get focus.
func (s *WindowStackSystem) step() bool {
	windows := s.sorted()
	for _, w := range windows {
		if w.due {
			w.due = false
			w.show()
		}
	}
	if s.woken {
		return true
	}
	for _, w := range slices.Backward(windows) {
		if w.stepOut() {
			return true
		}
	}
	for _, w := range windows {
		if w.stepBlur() {
			return true
		}
	}
	return slices.ContainsFunc(windows, (*WindowSystem).stepIn) || slices.ContainsFunc(windows, (*WindowSystem).stepFocus)
}

func (s *WindowStackSystem) mayBegin() bool {
	if tick := s.World().Tick(); s.begun.Tick != tick {
		s.begun = tally{Tick: tick}
	}
	s.begun.Count++
	return s.begun.Count <= maxShowsInTick
}
