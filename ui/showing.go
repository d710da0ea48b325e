package ui

import (
	"slices"
	"time"

	"github.com/trellis/trellis/ect"
)

// showing is the state of one stay of a window on the screen, from Show to Closed.
type showing struct {
	Order    int    // higher was shown later
	Since    uint64 // the tick in which it began
	Begun    bool   // OnBeforeViewShow has been called
	Shown    bool   // and so has OnViewShow
	Blurred  bool   // OnBlur has been called, and OnFocus has not since
	Closing  bool
	Elapsed  time.Duration // of the animation
	Animated bool          // the view has an animation of its own
	Moving   bool          // that animation has not ended
	Spill    ScrollView    // of a view that is too large for the window
	Bar      barDrag
}

func (s *WindowSystem) isClosing() bool { return s.showing.Closing }

// isCovered reports whether another window lies over s. One on its way out covers only those that were there before it, so
// that a window which replaces it is not blurred for a moment.
func (s *WindowSystem) isCovered() bool {
	return slices.ContainsFunc(s.owner.windows(), func(other *WindowSystem) bool {
		return other.State != StateHidden && other.Layer != LayerPersistent && compareWindows(other, s) > 0 &&
			(!other.isClosing() || other.again || other.showing.Order > s.showing.Order)
	})
}

// enter begins a showing. The view starts when the pass ends, and the stack's steps come after that.
func (s *WindowSystem) enter() {
	s.State, s.due, s.again = StateShowing, false, false
	s.showing.Since = s.World().Tick()
	s.build()
	s.Entity().SetChildrenActive(true)
	s.pause()
	s.withController(controller.begin)
	s.owner.schedule()
}

func (s *WindowSystem) build() {
	if err := s.spawnView(); err != nil {
		s.World().Logf("%s: cannot build the window's view:\n%v", s.Entity(), err)
	}
}

func (s *WindowSystem) spawnView() (err error) {
	if view := s.Component().View; !s.built && !view.IsZero() {
		_, err = view.Spawn(s.Entity())
	}
	s.built = err == nil
	return err
}

func (s *WindowSystem) animationOver() bool {
	return s.showing.Elapsed >= s.Transition && !s.showing.Moving
}

// stepOut and the other steps each make at most one change, and report whether they did.
func (s *WindowSystem) stepOut() bool {
	switch {
	case s.isClosing() && (s.State == StateFocused || s.State == StateBlurred):
		s.State, s.showing.Elapsed = StateHiding, 0
		s.revalidate()
		s.animate()
	case s.State == StateHiding && s.animationOver():
		s.finish()
		if s.again && s.State == StateHidden && ect.IsRunning(s) {
			s.enter()
		}
	default:
		return false
	}
	return true
}

func (s *WindowSystem) stepBlur() bool {
	if s.State != StateFocused && s.State != StateBlurred || s.showing.Blurred || !s.isCovered() {
		return false
	}
	s.State, s.showing.Blurred = StateBlurred, true
	s.revalidate()
	callHook(s, blurHook.OnBlur)
	return true
}

func (s *WindowSystem) stepFocus() bool {
	if s.State != StateBlurred || s.isCovered() {
		return false
	}
	told := s.showing.Blurred
	s.State, s.showing.Blurred = StateFocused, false
	s.revalidate()
	if told {
		callHook(s, focusHook.OnFocus)
	}
	return true
}

func (s *WindowSystem) stepIn() bool {
	switch {
	case s.built && !s.instantiated:
		s.instantiated = true
		callHook(s, instantiatedHook.OnViewInstantiated)
	case s.State == StateShowing && !s.showing.Begun && s.owner.countShow():
		s.showing.Begun = true
		s.focusFirst()
		callHook(s, beforeShowHook.OnBeforeViewShow)
		s.animate()
	case s.State == StateShowing && s.showing.Begun && s.animationOver():
		s.State, s.showing.Shown = StateFocused, true
		if s.isCovered() {
			s.State = StateBlurred
		}
		s.revalidate()
		callHook(s, showHook.OnViewShow)
		s.Shown.Execute(struct{}{})
	default:
		return false
	}
	return true
}

func (s *WindowSystem) focusFirst() {
	if e, ok := s.Component().Focus.Resolve(s.Entity()); ok {
		if c, ok := ect.Lookup[interface {
			Widget
			Focus()
		}](e); ok {
			c.Focus()
		}
	}
}

// finish ends the showing. The view hears OnViewClose and Closed before it becomes inactive.
func (s *WindowSystem) finish() {
	was := s.showing
	s.State, s.showing = StateHidden, showing{Order: was.Order}
	s.lastFocus = focusMemory{}
	s.cancelLoads()
	s.resume()
	answer := func() {}
	s.withController(func(c controller) { answer = c.end() })
	if was.Begun {
		callHook(s, closeHook.OnViewClose)
	}
	if was.Shown {
		s.Closed.Execute(struct{}{})
	}
	answer()
	s.Entity().SetChildrenActive(s.State != StateHidden) // A handler may have shown it again.
}
