package rooms

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime/debug"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/net/online"
	"github.com/trellis/trellis/internal/net/roomlog"
	"github.com/trellis/trellis/internal/roomstore"
)

// maxStalls is how many hosts in a row may die with a room before it has stored a tick. It is then taken to be what kills them.
const maxStalls = 5

// room is one game on this host, from before it is claimed until it is gone.
type room struct {
	service         *service
	name, key, code string
	journal         *journal
	orphaned        bool // its last host did not let go of it, and may still be playing it

	ctx      context.Context // ends when the guests must leave, with what they are told
	end      context.CancelCauseFunc
	stopping context.Context // ends when the host wants it handed over
	stop     context.CancelFunc
	ready    chan struct{} // closed once there is a server
	hung     chan struct{}
	gone     chan struct{}
	hanging  sync.Once

	guests atomic.Int32  // connections, with those that are on their way in
	taken  atomic.Int32  // seats
	inGame atomic.Bool   // the game's code may be running, so steps must rise
	steps  atomic.Uint64 // ticks, and other signs of life
	quiet  atomic.Bool   // ticks are running again, whose lines have been logged before

	// These belong to the room's goroutine.
	session  *host.Session
	server   *online.Server
	recorder recorder
}

func newRoom(s *service, w *roomlog.Writer) *room {
	r := &room{
		service: s, name: w.Head.Name, key: roomstore.Key(w.Head.Name), code: w.Head.Code, journal: newJournal(s, w),
		ready: make(chan struct{}), hung: make(chan struct{}), gone: make(chan struct{}),
	}
	r.ctx, r.end = context.WithCancelCause(s.alive)
	r.stopping, r.stop = context.WithCancel(context.Background())
	return r
}

// Write is the game's log.
func (r *room) Write(line []byte) (int, error) {
	if !r.quiet.Load() {
		r.service.write(fmt.Sprintf("room %q: %s", r.name, line))
	}
	return len(line), nil
}

func (r *room) logf(format string, args ...any) {
	r.service.logf("room %q: %s", r.name, fmt.Sprintf(format, args...))
}

// suspectsWait is how long a room is held back whose last host died before it stored a tick. One room that kills its host takes the
// others with it, so each waits another time, up to four seconds: those that are harmless then get to store a tick.
func suspectsWait(head roomlog.Head) time.Duration {
	return time.Duration(sha256.Sum256(fmt.Append(nil, head.Name, head.Epoch))[0]) * 4 * time.Second / 256
}

// claim writes this host's name into the log. After an error the room is gone.
func (r *room) claim() error {
	head := &r.journal.writer.Head
	if head.Host != "" {
		r.orphaned = true
		if head.Stalls > 0 {
			sleep(r.service.draining, suspectsWait(*head))
		}
		head.Stalls++
	}
	ctx, cancel := context.WithTimeout(r.service.alive, storeTimeout)
	defer cancel()
	head.Host, head.Epoch = r.service.id, head.Epoch+1
	err := r.journal.writer.Mark(ctx)
	if err != nil {
		close(r.journal.done)
		r.remove(errMoving)
	}
	return err
}

func (r *room) remove(why error) {
	r.service.mu.Lock()
	delete(r.service.rooms, r.name)
	r.service.mu.Unlock()
	r.end(why)
	r.stop()
	close(r.gone)
}

// admit returns nil when the guest has been in and has left.
func (r *room) admit(g *online.Guest) error {
	if err := g.CheckBuild(); err != nil {
		return err
	}
	select {
	case <-r.ready:
		return r.server.Admit(r.ctx, g)
	case <-r.ctx.Done():
		return context.Cause(r.ctx)
	}
}

// ending is why a room stops running on this host.
type ending struct {
	kind string // for the metrics
	// ended is set if the room is over for good, and is stored with it. Otherwise it may go on, here or elsewhere.
	ended string
	told  error  // to its guests; nil if the server says that the game is over
	log   string // the line for the log
}

func failed(reason string, detail error) ending {
	return ending{kind: "failed", ended: reason, told: ended(reason), log: fmt.Sprint("it has ended: ", detail)}
}

// run is the room's goroutine.
func (r *room) run() {
	head := r.journal.writer.Head
	go r.journal.run()
	pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels("room", r.key)))
	var e ending
	r.guarded(&e, func() {
		if head.Stalls >= maxStalls {
			e = failed("its hosts keep dying", fmt.Errorf("%d hosts in a row have died with it before it stored a tick", head.Stalls))
		} else if failure, ok := r.wake(head); ok {
			e = r.play()
		} else {
			e = failure
		}
	})
	if r.server != nil && e.kind != "lost" {
		r.guarded(&e, func() { r.recorder.flush(e.kind != "failed") })
	}
	r.journal.release(e.ended)
	select { // The guests go where the log sends them, so they wait for it, but not for a store that is down.
	case <-r.journal.done:
	case <-time.After(storeTimeout):
	}
	if e.told != nil {
		r.end(e.told)
	}
	if r.server != nil && e.told != nil {
		r.server.Suspend()
	}
	if r.session != nil {
		r.guarded(&e, func() { _ = r.session.End() }) // Its error has ended the room already.
	}
	r.end(ended(e.ended))
	<-r.journal.done
	if err := r.journal.err; err != nil && e.kind != "lost" {
		e.log += fmt.Sprint("; its last ticks are not stored: ", err)
	}
	r.service.metrics.stops.WithLabelValues(e.kind).Inc()
	r.remove(nil)
	r.logf("%s", e.log)
}

// guarded runs code of the game's, where the host watches it. A panic that the engine has not caught ends the room.
func (r *room) guarded(e *ending, f func()) {
	r.steps.Add(1)
	r.inGame.Store(true)
	defer func() {
		r.inGame.Store(false)
		if cause := recover(); cause != nil {
			r.service.write(fmt.Sprintf("room %q: %s\n%s", r.name, executor.OneLine(fmt.Sprint("panic: ", cause)), debug.Stack()))
			*e = failed("the game has failed", fmt.Errorf("it panicked: %v", cause))
		}
	}()
	f()
}

// play runs ticks until there is a reason not to.
func (r *room) play() ending {
	s, outage := r.session, r.service.ticks(r.service.limits.Outage)
	for {
		s.Frame(1)
		r.steps.Add(1)
		r.taken.Store(int32(r.server.Taken()))
		if stored := r.journal.seats.Swap(nil); stored != nil {
			r.server.Stored(*stored)
		}
		switch err := errors.Join(s.Err(), s.World.Overflow(), s.Failures()); {
		case err != nil:
			return failed("the game has failed", err)
		case s.Done():
			return ending{kind: "over", ended: "the game is over", log: "the game is over"}
		case r.journal.failed() && r.journal.fenced():
			return ending{kind: "lost", told: errMoving, log: "another host has taken it, or it has been deleted"}
		case r.journal.failed():
			return ending{kind: "failed", told: ended("the game cannot be saved"), log: "it has ended"}
		case r.stopping.Err() != nil:
			return ending{kind: "handed_over", told: errMoving, log: fmt.Sprint("it is stored at tick ", r.recorder.tick)}
		case r.taken.Load() == 0 && r.guests.Load() == 0:
			return ending{kind: "asleep", told: errMoving, log: fmt.Sprint("it is empty, and sleeps at tick ", r.recorder.tick)}
		case r.recorder.tick-r.journal.tick.Load() > outage || r.journal.crowded():
			r.logf("the store has taken nothing of it for %v (Config.Rooms.Outage), so it waits", r.service.limits.Outage)
			told := online.Because(netplay.Busy, errors.New("the server's store is down or full, so the room waits"))
			return ending{kind: "outage", told: told, log: fmt.Sprint("it is stored at tick ", r.recorder.tick)}
		}
	}
}

// giveUp ends a room whose goroutine is stuck, so that no host runs it again.
func (r *room) giveUp() {
	r.hanging.Do(func() {
		const reason = "the game has stopped responding"
		r.service.write(fmt.Sprintf("room %q: it hangs, and is ended\n%s", r.name, stacksOf(r)))
		r.journal.release(reason)
		r.end(ended(reason))
		r.service.metrics.stops.WithLabelValues("hung").Inc()
		close(r.hung)
	})
}
