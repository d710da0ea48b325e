package rooms

import (
	"context"
	"time"

	"github.com/trellis/trellis/internal/net/roomlog"
)

// expired reports whether a room counts as gone, so that its name is free. One whose host has died is not asleep, and
// is kept for its players however short Expiry is.
func (s *service) expired(head roomlog.Head) bool {
	return time.Since(head.Time) > s.limits.Expiry && (head.Host == "" || time.Since(head.Time) > returnTime)
}

// expire deletes the logs of expired rooms. One host does that for all. It leaves each a while longer, since a host whose clock is
// behind may just be waking it.
func (s *service) expire() {
	margin := min(s.limits.Expiry, time.Minute)
	for wait := margin; sleep(s.draining, wait); wait = min(max(s.limits.Expiry/8, margin), time.Hour) {
		if !s.hosts.isFirst() {
			continue
		}
		ctx, cancel := context.WithTimeout(s.draining, time.Minute)
		keys, _ := s.store.Keys(ctx) // The hosts' notes tell of a store that is down.
		cancel()
		for _, key := range keys {
			if s.draining.Err() == nil {
				s.deleteIfOlder(key, max(s.limits.Expiry+margin, returnTime))
			}
		}
	}
}

func (s *service) deleteIfOlder(key string, age time.Duration) {
	ctx, cancel := context.WithTimeout(s.draining, storeTimeout)
	defer cancel()
	log := s.store.Log(key)
	head, last, err := roomlog.Last(ctx, log)
	if err != nil || last == 0 || time.Since(head.Time) <= age || s.hosts.lives(head.Host) {
		return
	}
	if log.Trim(ctx, last) == nil {
		s.logf("room %q has expired", head.Name)
	}
}
