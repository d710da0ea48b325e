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

	taken     []input.Key // down, and kept from the game until released
	begun     tickCount
	scheduled bool `ect:"-"`

	// The windows, from their OnStart to their OnStop. They are kept apart since a rollback takes back only the shared ones.
	shared []*WindowSystem `ect:"-"`
	local  []*WindowSystem `ect:"local"`
	joins  uint64          `ect:"local"`
}

func (s *WindowStackSystem) join(w *WindowSystem) {
	s.joins++
	w.joined = s.joins
	if w.Entity().Local() {
		s.local = append(s.local, w)
	} else {
		s.shared = append(s.shared, w)
	}
}

func (s *WindowStackSystem) leave(w *WindowSystem) {
	isIt := func(other *WindowSystem) bool { return other == w }
	s.shared, s.local = slices.DeleteFunc(s.shared, isIt), slices.DeleteFunc(s.local, isIt)
}

// windows returns them in the order in which they started. The slice must not be changed, and is good until one starts or stops.
func (s *WindowStackSystem) windows() []*WindowSystem {
	switch {
	case len(s.local) == 0:
		return s.shared
	case len(s.shared) == 0:
		return s.local
	}
	all := slices.Concat(s.shared, s.local)
	slices.SortStableFunc(all, func(a, b *WindowSystem) int { return cmp.Compare(a.joined, b.joined) })
	return all
}

// tickCount counts the showings that began in a tick.
type tickCount struct {
	Tick  uint64
	Count int
}

// maxShowsInTick lets a tick end even if a window shows itself again whenever it closes.
const maxShowsInTick = 32

// Windows returns the windows that are on the screen, bottom first.
func (s *WindowStackSystem) Windows() []*WindowSystem {
	return slices.DeleteFunc(s.sorted(), func(w *WindowSystem) bool { return w.State == StateHidden })
}

// IsModal reports whether a window is up that keeps input from the game: any but a persistent one.
func (s *WindowStackSystem) IsModal() bool {
	return slices.ContainsFunc(s.windows(), func(w *WindowSystem) bool {
		return ect.IsRunning(w) && w.State != StateHidden && w.Layer != LayerPersistent
	})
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
	windows := slices.DeleteFunc(slices.Clone(s.windows()), func(w *WindowSystem) bool { return !ect.IsRunning(w) })
	slices.SortStableFunc(windows, compareWindows)
	return windows
}

// closeReplaced closes what the showing of w closes, and returns the order that puts w above the rest of its layer.
func (s *WindowStackSystem) closeReplaced(w *WindowSystem) (order int) {
	for _, other := range slices.Backward(s.sorted()) {
		order = max(order, other.showing.Order)
		if other != w && (w.Layer == LayerFullscreen || w.Layer == LayerOverlay) && other.Layer != LayerOverlay {
			other.Close()
		}
	}
	return order + 1
}

// schedule has the stack take its steps when the pass ends. If a step schedules it again, the rest wait until the views
// have started.
func (s *WindowStackSystem) schedule() {
	s.scheduled = true
	s.place.cache.invalidate()
	ect.AfterPass(s, func() {
		s.scheduled = false
		for !s.scheduled && s.step() {
			s.place.cache.invalidate()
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
	if s.scheduled {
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

// countShow counts a showing that is about to begin, and reports whether this tick has room for it.
func (s *WindowStackSystem) countShow() bool {
	if tick := s.World().Tick(); s.begun.Tick != tick {
		s.begun = tickCount{Tick: tick}
	}
	s.begun.Count++
	return s.begun.Count <= maxShowsInTick
}
