package rooms

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/net/online"
	"github.com/trellis/trellis/internal/net/roomlog"
	"github.com/trellis/trellis/internal/roomstore"
	"github.com/trellis/trellis/internal/snapshot"
)

// readTimeout bounds the reading of a room's log.
const readTimeout = 15 * time.Second

// wake brings a room that has been claimed to its last stored tick, and opens it to its guests. A room that cannot be woken stays as it
// is stored, for a build that can.
func (r *room) wake(head roomlog.Head) (_ ending, ok bool) {
	s := r.service
	r.inGame.Store(false)
	var records []roomlog.Record
	var err error
	if head.Epoch > 1 {
		ctx, cancel := context.WithTimeout(r.stopping, readTimeout)
		records, err = roomlog.Latest(ctx, s.store.Log(r.key), head)
		cancel()
	}
	if err == nil && len(records) == 0 && head.Tick > 0 {
		err = fmt.Errorf("%w: it has no snapshot", roomstore.ErrDamaged)
	}
	if err != nil {
		return ending{kind: "unread", told: s.storeError(err), log: fmt.Sprint("it cannot be read: ", err)}, false
	}
	select { // More at once than there are cores would make every one of them late.
	case s.loading <- struct{}{}:
		defer func() { <-s.loading }()
	case <-r.stopping.Done():
		return ending{kind: "handed_over", told: errMoving, log: "it is left as it is stored"}, false
	}
	r.inGame.Store(true)
	from, err := r.load(head, records)
	if errors.Is(err, netplay.ErrTryAgain) {
		err = atLimit("services", fmt.Errorf("the room cannot start now: %w", online.Private(err)))
		return ending{kind: "unread", told: err, log: err.Error()}, false
	} else if err != nil {
		err = fmt.Errorf("the room cannot be opened: %w", online.Private(err))
		return ending{kind: "unread", told: err, log: err.Error()}, false
	}
	from.Name, from.Epoch = r.name, head.Epoch
	if r.orphaned {
		from.Patience = s.limits.Outage
	}
	r.server = r.session.ServeRoom(from.Room, s.network)
	r.recorder.begin(r, from.Tick, from.drifted)
	close(r.ready)
	switch {
	case len(records) == 0:
		r.logf("it is new")
	case from.drifted:
		r.logf("it goes on from tick %d, but its ticks gave another result when they ran again: the code has changed, or a system is not deterministic", from.Tick)
	default:
		r.logf("it goes on from tick %d", from.Tick)
	}
	if len(records) > 0 && records[0].Snapshot.Header.Scene != s.header.Scene {
		r.logf("it was last played by a server of %s, and keeps that world", records[0].Snapshot.Header.Scene)
	}
	return ending{}, true
}

// loaded is where a room stands after its log.
type loaded struct {
	online.Room
	drifted bool
}

func (r *room) load(head roomlog.Head, records []roomlog.Record) (l loaded, err error) {
	var from *executor.Checkpoint
	if len(records) > 0 {
		from = &records[0].Snapshot.Checkpoint
	}
	r.session, err = host.StartRoom(context.Background(), r.settings(head), from)
	if err != nil || from == nil {
		return l, err
	}
	first, w := records[0].Snapshot, r.session.World
	hash := w.Catalog().Hasher(*first.Header.Hashed).Hash // as the host did that stored it, whose build may have had fewer fields
	l.Tick, l.drifted = records[0].Tick, hash(w) != first.Hash
	r.quiet.Store(true)
	defer r.quiet.Store(false)
	for _, record := range records {
		for t := range record.After(l.Tick) {
			r.session.Repeat(t.Commands)
			r.steps.Add(1)
			l.drifted = l.drifted || t.Hash != "" && t.Hash != hash(w)
		}
		l.Tick = record.Tick
		if record.Seats != nil {
			l.Seats = *record.Seats
		}
	}
	l.Continues = !l.drifted && (!first.Jump || l.Tick > records[0].Tick)
	return l, errors.Join(w.Overflow(), r.session.Failures())
}

func (r *room) settings(head roomlog.Head) host.Settings {
	s := r.service.settings
	s.Room, s.Log, s.Tools = r.name, r, append(slices.Clip(s.Tools), &r.recorder)
	if s.Seed == 0 {
		s.Seed = rand.Uint64() // A snapshot brings its own.
	}
	if saves, err := (&snapshot.Slots{Dir: s.SaveDir, Game: s.Title}).Folder(); err == nil { // Without one, saving tells of that.
		s.SaveDir = filepath.Join(saves, "room_"+r.key+"_"+roomstore.Key(head.ID)[:8])
	}
	return s
}
