package rooms

import (
	"slices"
	"time"

	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/net/roomlog"
)

const (
	// flushEvery is the most play that a host which dies takes with it, beside what is on its way to the store.
	flushEvery = 250 * time.Millisecond

	// A snapshot is taken once the ticks since the last have cost snapshotShare times what that one did, which keeps its share of the
	// CPU small. It is taken sooner if those ticks would take longestRepeat to run again, or have filled mostUnsnapped bytes.
	snapshotShare = 30
	longestRepeat = time.Second
	mostUnsnapped = 4 << 20
	// These bound the time between two.
	snapshotsAtMost  = 5 * time.Second
	snapshotsAtLeast = 2 * time.Minute
)

// recorder is the tool that gathers a room's ticks, and hands them to its journal.
type recorder struct {
	host.BaseTool
	room *room

	tick    uint64 // the latest
	ticks   []roomlog.Tick
	flushed uint64
	seats   []roomlog.Seat // as they were last handed over
	spare   []roomlog.Seat
	// seatings is the server's count as of then. A new seat is stored at once, so that its client has one to come back to.
	seatings int

	began   time.Time // of the running tick
	snapped uint64    // the tick of the latest snapshot
	spent   time.Duration
	bytes   int
	jumped  bool // the world does not follow from the ticks
}

func (c *recorder) begin(r *room, tick uint64, jumped bool) {
	c.room, c.tick, c.flushed, c.jumped = r, tick, tick, jumped
	r.journal.tick.Store(tick)
	c.flush(true)
}

func (c *recorder) BeforeTick() { c.began = time.Now() }

func (c *recorder) AfterTick() {
	r := c.room
	t, loaded := r.server.LastTick()
	c.tick, c.jumped = t.Number, loaded
	if len(t.Commands) > 0 || t.Hash != "" {
		t.Commands = slices.Clone(t.Commands)
		c.ticks = append(c.ticks, t)
		for _, o := range t.Commands {
			c.bytes += len(o.Data)
		}
	}
	took := time.Since(c.began)
	c.spent += took
	r.service.metrics.ticks.Observe(took.Seconds())
	if loaded || c.tick-c.flushed >= r.service.ticks(flushEvery) || c.seatings != r.server.Seatings() {
		c.flush(loaded || c.snapshotIsDue())
	}
}

func (c *recorder) snapshotIsDue() bool {
	s, j, age := c.room.service, c.room.journal, c.tick-c.snapped
	if age < s.ticks(snapshotsAtMost) || len(j.queue) > 0 { // A store that is behind gets none, since each holds a world.
		return false
	}
	return c.spent >= min(snapshotShare*time.Duration(j.snapshotCost.Load()), longestRepeat) || c.bytes > mostUnsnapped || age >= s.ticks(snapshotsAtLeast)
}

// flush hands over all that has happened.
func (c *recorder) flush(withSnapshot bool) {
	r := c.room
	b := batch{Record: roomlog.Record{Tick: c.tick, Ticks: c.ticks}}
	c.spare = r.server.Seats(c.spare[:0])
	if withSnapshot || !slices.Equal(c.spare, c.seats) {
		c.seats = append([]roomlog.Seat{}, c.spare...)
		b.Seats = new(c.seats)
	}
	if withSnapshot {
		began, w := time.Now(), r.session.World
		b.Snapshot = &roomlog.Snapshot{Header: r.service.header, WorldTick: w.Tick(), Hash: w.Hash(), Jump: c.jumped}
		b.pack = r.session.Executor.CaptureCheckpoint()
		b.captured = time.Since(began)
		c.snapped, c.spent, c.bytes, c.jumped = c.tick, 0, 0, false
	}
	c.ticks, c.flushed, c.seatings = nil, c.tick, r.server.Seatings()
	r.journal.add(b)
}

// batch is a record on its way to the store.
type batch struct {
	roomlog.Record
	pack     func() (executor.Checkpoint, error) // the slow half of its snapshot
	captured time.Duration                       // what the quick half took
}
