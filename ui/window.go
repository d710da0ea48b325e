package ui

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"time"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Window is one screen, dialog or HUD of the [WindowStack] above it. Its view is its child entities, which are inactive
// while it is hidden; the systems of its own entity run all the time.
//
// The systems of its entity and of its view hear these hooks, in tree order, running or not:
//
//	OnViewInstantiated()  once, when the view has been built
//	OnBeforeViewShow()    before the show animation
//	OnViewShow()          after it, and before Shown
//	OnBlur()              when another window has come to cover it
//	OnFocus()             when none does any more; only after a blur
//	OnViewClose()         after the hide animation, or when the window is destroyed or disabled, and before Closed
type Window struct {
	Layer           WindowLayer       `help:"persistent, fullscreen, popup or overlay"`
	Transition      time.Duration     `min:"0" help:"how long it takes to fade in, and to fade out"`
	View            prefab.Ref        `help:"a prefab to build as its child, when it is first shown"`
	Preload         bool              `help:"build the view at load, hidden"`
	ShowAtStart     *bool             `help:"by default true for a persistent window, and false for the others"`
	Pauses          []string          `help:"the layers to pause while it is up, by name or path"`
	CloseOnEscape   bool              `help:"whether Escape, or a gamepad's B, closes a popup or fullscreen window"`
	CloseOnBackdrop bool              `help:"whether a click beside a popup closes it"`
	Hotkeys         []input.Key       `help:"keys that show it while only persistent windows are up, and close it while it is on top"`
	FocusKeys       []input.Key       `help:"for a persistent window: keys that give its layer's controls the keys, as Tab does, and take them back"`
	Focus           scenerefs.Address `help:"the control that gets the keyboard; by default the first, or in a persistent window none"`
}

// System returns the state in which a Window starts.
func (w Window) System() WindowSystem {
	due := w.Layer == LayerPersistent
	if w.ShowAtStart != nil {
		due = *w.ShowAtStart
	}
	return WindowSystem{
		Layer: w.Layer, Transition: w.Transition, Pauses: w.Pauses, Hotkeys: w.Hotkeys,
		CloseOnEscape: w.CloseOnEscape, CloseOnBackdrop: w.CloseOnBackdrop, due: due,
	}
}

// ValidateConnection refuses a connection that would show a window without the input that its controller takes.
func (Window) ValidateConnection(method string, _ reflect.Type, siblings []ect.AnySystem) error {
	for _, sibling := range siblings {
		if c, ok := sibling.(controller); ok && (method == "Show" || method == "Toggle") {
			if err := needsInput(c); err != nil {
				return fmt.Errorf("%w; connect to its Show, and give a constant as arg if the action carries none", err)
			}
		}
	}
	return nil
}

// WindowSystem runs a [Window].
type WindowSystem struct {
	widget[Window]
	// State is for reading. Change it with Show and Close.
	State           WindowState
	Layer           WindowLayer
	Transition      time.Duration
	Pauses          []string
	CloseOnEscape   bool
	CloseOnBackdrop bool
	Hotkeys         []input.Key

	// Shown is executed after the show animation, and Closed exactly once for each Shown, whatever ends the window.
	Shown, Closed actions.Action[struct{}]
	// Escaped is executed when Escape reaches a window that it does not close.
	Escaped actions.Action[struct{}]

	stack validation.Ancestor[*WindowStackSystem]

	due          bool // it is to be shown as soon as it runs
	again        bool // it is to be shown once this showing is over
	built        bool
	instantiated bool
	showing      showing
	paused       []ect.Entity
	lastFocus    focusMemory

	owner   *WindowStackSystem `ect:"-"` // while it runs
	stacked WindowLayer        `ect:"-"` // the Layer that the stack knows of
	joined  uint64             `ect:"-"` // rises among the stack's windows
	loads   []*modelLoad       `ect:"-"`
}

// Show puts the window on the stack. Its hooks follow when the pass ends, or, if it is on its way out, once it is hidden.
// Show does nothing and returns false if the window is shown already, is disabled, or has a [Controller] that takes input.
func (s *WindowSystem) Show() bool {
	if c := s.controller(); c != nil {
		if err := needsInput(c); err != nil {
			s.World().Logf("%s: Window.Show: %v; call the controller's Show", s.Entity(), err)
			return false
		}
	}
	return s.show()
}

func (s *WindowSystem) show() bool {
	switch status, _ := ect.StatusOf(s); {
	case s.IsShown() || status != ect.Running && status != ect.Waiting:
		return false
	case status == ect.Waiting:
		s.due = true
		return true
	}
	s.showing.Order = s.owner.closeReplaced(s)
	if s.State == StateHidden {
		s.enter()
	} else {
		s.again = true
		s.owner.schedule()
	}
	return true
}

// Close takes the window off the stack. It takes no more input, and hides when the pass ends, or once its show animation
// is over. Close does nothing and returns false if the window is not shown, or is persistent.
func (s *WindowSystem) Close() bool {
	if s.Layer == LayerPersistent || !s.IsShown() {
		return false
	}
	if s.due || s.again {
		if s.again {
			s.owner.schedule() // It no longer covers what has been shown since it began to hide.
		}
		s.due, s.again = false, false
		s.withController(controller.cancelNext)
		return true
	}
	s.showing.Closing = true
	s.cancelLoads()
	s.owner.schedule()
	return true
}

// Toggle closes a shown window, and shows any other.
func (s *WindowSystem) Toggle() {
	if s.IsShown() {
		s.Close()
	} else {
		s.Show()
	}
}

// IsShown reports whether Show was called more lately than Close. During an animation, that is where the window is going.
func (s *WindowSystem) IsShown() bool {
	return s.due || s.again || s.State != StateHidden && !s.isClosing()
}

// OnInit builds a view that is to be preloaded.
func (s *WindowSystem) OnInit() {
	if err := s.checkStart(); err != nil {
		s.due = false
		s.World().Logf("%s: %v", s.Entity(), err)
	}
	if s.Component().Preload {
		s.build()
	}
}

// OnCheck builds the view, so that it is checked with the references into it, and reports what else cannot work.
func (s *WindowSystem) OnCheck() error {
	errs := []error{s.spawnView(), s.checkControllers(), s.checkStart()}
	for _, name := range s.Pauses {
		if _, err := s.pauseTarget(name); errors.Is(err, errPausesItself) || errors.Is(err, errMisspelt) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// OnStart joins the stack.
func (s *WindowSystem) OnStart() {
	s.widget.OnStart()
	s.owner, s.stacked = s.stack.Get(), s.Layer
	s.owner.join(s)
	s.Entity().SetChildrenActive(s.State != StateHidden)
	for _, e := range s.paused {
		s.setPausedBy(e, true)
	}
	if err := s.checkControllers(); err != nil {
		s.World().Logf("%s: %v", s.Entity(), err)
	}
	s.owner.schedule()
}

// OnUpdate runs the animation, follows the focus, and hands over the models that have arrived.
func (s *WindowSystem) OnUpdate(dt float64) {
	if s.due || s.stacked != s.Layer { // as after an edit
		s.stacked = s.Layer
		s.owner.schedule()
	}
	s.deliverLoads()
	s.trackFocus()
	if s.State == StateShowing || s.State == StateHiding {
		if s.showing.Begun && ect.IsRunning(s) {
			s.showing.Elapsed += time.Duration(math.Ceil(dt * float64(time.Second)))
			s.animate()
		}
		s.stack.Get().schedule()
	}
}

// OnStop ends the window at once. A persistent one shows again if it starts again.
func (s *WindowSystem) OnStop() {
	s.widget.OnStop()
	s.owner.leave(s)
	again := s.again
	s.again = false
	if s.Layer == LayerPersistent && s.State != StateHidden {
		s.due = true
		s.withController(controller.repeat)
	}
	s.cancelLoads()
	if s.State != StateHidden {
		s.finish()
	}
	if again {
		s.withController(controller.cancelNext)
	}
	s.owner.schedule()
}

// OnDispose cancels the loads, and makes the children active again, since the entity may outlive its Window.
func (s *WindowSystem) OnDispose() {
	s.cancelLoads()
	s.Entity().SetChildrenActive(true)
}
