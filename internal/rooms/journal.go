package rooms

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/trellis/trellis/internal/net/roomlog"
	"github.com/trellis/trellis/internal/roomstore"
)

// spareBatches is how many more batches may wait than an outage makes by itself.
const spareBatches = 256

// journal writes a room's log on a goroutine of its own, so that no tick waits for the store.
type journal struct {
	service *service
	writer  *roomlog.Writer
	queue   chan *batch // nil ends it
	ended   atomic.Pointer[string]

	tick         atomic.Uint64                  // the latest that is stored
	seats        atomic.Pointer[[]roomlog.Seat] // the latest that are, until the room takes them
	snapshotCost atomic.Int64                   // a time.Duration

	done chan struct{} // closed when it writes no more; err and the writer may then be read
	err  error
}

func newJournal(s *service, w *roomlog.Writer) *journal {
	w.History = s.ticks(s.limits.History)
	w.Observe = func(bytes int, took time.Duration, err error) {
		if errors.Is(err, roomstore.ErrFenced) {
			return
		}
		s.health.note(&s.health.logs, err)
		s.metrics.countWrite(bytes, took, err)
	}
	size := s.ticks(s.limits.Outage)/s.ticks(flushEvery) + spareBatches
	return &journal{service: s, writer: w, queue: make(chan *batch, size), done: make(chan struct{})}
}

func (j *journal) add(b batch) { j.queue <- &b }

// crowded reports whether there is only room left for ending.
func (j *journal) crowded() bool { return cap(j.queue)-len(j.queue) < 8 }

// release has the log say, after all that waits, that no host runs the room, and why it has ended if it has. The first call counts.
func (j *journal) release(ended string) {
	if j.ended.CompareAndSwap(nil, &ended) {
		j.queue <- nil
	}
}

// failed reports whether the journal has stopped before it was released.
func (j *journal) failed() bool {
	select {
	case <-j.done:
		return j.err != nil
	default:
		return false
	}
}

func (j *journal) fenced() bool { return errors.Is(j.err, roomstore.ErrFenced) }

func (j *journal) run() {
	defer close(j.done)
	ctx, head := j.service.alive, &j.writer.Head
	for b := <-j.queue; b != nil; b = <-j.queue {
		if err := j.pack(b); err != nil {
			head.Host, head.Ended = "", "the game cannot be saved"
			j.err = errors.Join(fmt.Errorf("the game cannot be saved: %w", err), j.writer.Mark(ctx))
			return
		}
		j.err = j.writer.Write(ctx, &b.Record)
		if j.err != nil {
			return
		}
		j.tick.Store(b.Tick)
		if b.Seats != nil {
			j.seats.Store(b.Seats)
		}
	}
	head.Host, head.Ended = "", *j.ended.Load()
	j.err = j.writer.Mark(ctx)
}

func (j *journal) pack(b *batch) (err error) {
	if b.pack == nil {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil { // from a game's own method to marshal
			err = fmt.Errorf("packing it panicked: %v", cause)
		}
	}()
	began := time.Now()
	b.Snapshot.Checkpoint, err = b.pack()
	j.snapshotCost.Store(int64(b.captured + time.Since(began)))
	return err
}
