package rooms

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trellis/trellis/internal/net/roomlog"
)

const (
	// A host hands over a few rooms at a time, while the others play on. After pacedFor it lets go of all at once, and
	// after handOverFor it gives up on the store. That is within the 30 seconds that Kubernetes and ECS allow.
	pacedFor    = 15 * time.Second
	handOverFor = 25 * time.Second
	// longestAdoption is how long it waits for another host to play a room, before it goes on to the next.
	longestAdoption = time.Second
)

// handOver has every room stored, and sends its clients on.
func (s *service) handOver() error {
	s.hosts.announceSoon()
	paced, stopPacing := context.WithTimeout(s.alive, pacedFor)
	defer stopPacing()
	giveUp := time.AfterFunc(handOverFor, func() { s.die(errStopping) })
	defer giveUp.Stop()

	rooms, turns := s.running(), make(chan struct{}, runtime.GOMAXPROCS(0))
	var all sync.WaitGroup
	var lost atomic.Int32
	for _, r := range rooms {
		all.Go(func() {
			select {
			case turns <- struct{}{}:
				defer func() { <-turns }()
			case <-paced.Done():
			}
			hadPlayers := r.guests.Load() > 0
			r.stop()
			select {
			case <-r.journal.done:
			case <-s.alive.Done(): // The store is down, or the room is stuck.
				lost.Add(1)
				return
			}
			if r.journal.err != nil && !r.journal.fenced() {
				lost.Add(1)
			}
			if hadPlayers && len(s.hosts.others()) > 0 {
				s.awaitAdoption(paced, r)
			}
			select {
			case <-r.gone:
			case <-r.hung:
			case <-s.alive.Done():
			}
		})
	}
	all.Wait()
	if n := lost.Load(); n > 0 {
		return fmt.Errorf("%d of %d rooms could not be stored, and go on from their last stored tick", n, len(rooms))
	}
	if len(rooms) > 0 {
		s.logf("every room is stored")
	}
	return nil
}

// awaitAdoption keeps the next room playing here while the other hosts are busy with this one.
func (s *service) awaitAdoption(ctx context.Context, r *room) {
	ctx, cancel := context.WithTimeout(ctx, longestAdoption)
	defer cancel()
	left, log := r.journal.writer.Head, s.store.Log(r.key)
	for left.Ended == "" && sleep(ctx, 20*time.Millisecond) {
		if head, _, err := roomlog.Last(ctx, log); err != nil || head.Epoch > left.Epoch && head.Base > left.Base {
			return
		}
	}
}
