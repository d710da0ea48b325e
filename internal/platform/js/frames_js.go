package js

import (
	"syscall/js"
	"time"
)

// patience is how long a frame may take to come before the page counts as unseen. A page in a frame that is scrolled out of
// sight gets none, and is not told.
const patience = time.Second

// frames waits for the browser's animation frames.
//
// While the page is unseen the loop runs on timers. The browser slows those of a hidden page, but each message from a server
// wakes the program, which then runs those that are due. That keeps an online game ticking and sending its signs of life.
type frames struct {
	callback js.Func
	request  js.Value      // undefined unless one is asked for
	wake     chan struct{} // a frame has come, or the page has been hidden
	came     bool
	unseen   bool
}

func (f *frames) start(l *listeners) {
	f.wake = make(chan struct{}, 1)
	f.callback = js.FuncOf(func(js.Value, []js.Value) any {
		f.request, f.came = js.Undefined(), true
		f.signal()
		return nil
	})
	l.on(document(), "visibilitychange", func(js.Value) { f.signal() })
}

func (f *frames) signal() {
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

// wait returns in the next animation frame, so that what the game draws before it next waits is part of that frame.
// It returns without one if the page is unseen.
func (f *frames) wait() {
	f.ask()
	timer := time.NewTimer(patience)
	defer timer.Stop()
	for !f.came && !isHidden() {
		select {
		case <-f.wake:
		case <-timer.C:
			f.unseen = true
			return
		}
	}
}

func (f *frames) ask() {
	if f.request.IsUndefined() {
		f.request, f.came = js.Global().Call("requestAnimationFrame", f.callback), false
	}
}

// check finds out whether the page is unseen, which it stays until a frame comes.
func (f *frames) check() {
	f.unseen = isHidden() || f.unseen && !f.came
	if f.unseen {
		f.ask()
	}
}

func isHidden() bool { return document().Get("hidden").Bool() }

func (f *frames) stop() {
	if !f.request.IsUndefined() {
		js.Global().Call("cancelAnimationFrame", f.request)
	}
	f.callback.Release()
}
