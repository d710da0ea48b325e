package reload

import (
	"path/filepath"
	"sync"

	"github.com/fsnotify/fsnotify"
)

// eventQueue takes the system's events as they come, and keeps the paths until they are asked for.
//
// It needs a goroutine of its own. On Windows one goroutine of fsnotify both sends events and serves Add, so an Add would wait
// for ever if it came from the only goroutine that reads them.
type eventQueue struct {
	mu    sync.Mutex
	paths map[string]bool
	lost  bool // an error came, so any file may have changed
}

// maxQueued bounds the paths that are kept. Beyond it, events count as lost.
const maxQueued = 4096

// drain returns once the channels are closed.
func (q *eventQueue) drain(events <-chan fsnotify.Event, errs <-chan error) {
	for {
		select {
		case event, open := <-events:
			if !open {
				return
			}
			q.put(filepath.Clean(event.Name))
		case _, open := <-errs:
			if !open {
				return
			}
			q.put("")
		}
	}
}

// put notes a path, or for the empty one a loss.
func (q *eventQueue) put(path string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case path == "" || len(q.paths) >= maxQueued:
		q.lost = true
	case q.paths == nil:
		q.paths = map[string]bool{path: true}
	default:
		q.paths[path] = true
	}
}

// take empties the queue.
func (q *eventQueue) take() (paths map[string]bool, lost bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	paths, lost, q.paths, q.lost = q.paths, q.lost, nil, false
	return paths, lost
}
