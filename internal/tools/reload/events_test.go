package reload

import (
	"errors"
	"fmt"
	"testing"

	"github.com/fsnotify/fsnotify"
)

// The test plays fsnotify's goroutine on Windows, which serves no Add until each of its sends has been received.
func TestEventsAreTakenWhileNobodyPolls(t *testing.T) {
	for _, c := range []struct {
		events, errors, paths int
		lost                  bool
	}{{2000, 0, 2000, false}, {1, 3, 1, true}, {2 * maxQueued, 0, maxQueued, true}} {
		var q eventQueue
		events, errs, done := make(chan fsnotify.Event), make(chan error), make(chan struct{})
		go func() {
			q.drain(events, errs)
			close(done)
		}()
		for i := range c.events {
			events <- fsnotify.Event{Name: fmt.Sprint("file", i)}
		}
		for range c.errors {
			errs <- errors.New("overflow")
		}
		close(events)
		<-done
		if paths, lost := q.take(); len(paths) != c.paths || lost != c.lost {
			t.Errorf("%+v: got %d paths, and lost is %v", c, len(paths), lost)
		}
	}
}
