package ui

import (
	"time"

	"github.com/trellis/trellis/ect"
)

// Animation is a system, on a window's entity or in its view, that brings the window in and out in place of its fade.
// OnViewAnimate is called when an animation begins and then in each tick, until every Animation of the window is done and
// its transition has passed.
type Animation interface {
	ect.AnySystem
	OnViewAnimate(showing bool, elapsed time.Duration) (done bool)
}

// The hooks that [Window] describes.
type (
	instantiatedHook interface{ OnViewInstantiated() }
	beforeShowHook   interface{ OnBeforeViewShow() }
	showHook         interface{ OnViewShow() }
	blurHook         interface{ OnBlur() }
	focusHook        interface{ OnFocus() }
	closeHook        interface{ OnViewClose() }

	windowHooks interface {
		Animation
		instantiatedHook
		beforeShowHook
		showHook
		blurHook
		focusHook
		closeHook
	}
)

// hookSystems appends the systems that are an H, of e and below it, in tree order. It stays out of nested windows.
func hookSystems[H any](found []ect.AnySystem, e ect.Entity) []ect.AnySystem {
	for system := range e.Systems() {
		if _, ok := system.(H); ok {
			found = append(found, system)
		}
	}
	for child := range e.Children() {
		if _, nested := ect.Lookup[*WindowSystem](child); !nested {
			found = hookSystems[H](found, child)
		}
	}
	return found
}

// callHook calls a hook on the systems of a window and its view. One that an earlier hook has removed is left out, unless
// the window has gone with it.
func callHook[H any](w *WindowSystem, hook func(H)) {
	for _, system := range hookSystems[H](nil, w.Entity()) {
		if status, _ := ect.StatusOf(system); ect.IsCallable(system) && (status != ect.Removed || !w.Entity().Alive()) {
			ect.Call(system, func() { hook(system.(H)) })
		}
	}
}

func (s *WindowSystem) animate() {
	now := &s.showing
	now.Animated, now.Moving = false, false
	callHook(s, func(a Animation) {
		if ect.IsRunning(a) {
			done := a.OnViewAnimate(s.State == StateShowing, now.Elapsed)
			now.Animated, now.Moving = true, now.Moving || !done
		}
	})
}

// windowOf returns the window on or above e, or nil.
func windowOf(e ect.Entity) *WindowSystem {
	for ; e.Alive(); e = e.Parent() {
		if w, ok := ect.Lookup[*WindowSystem](e); ok {
			return w
		}
	}
	return nil
}
