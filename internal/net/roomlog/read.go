package roomlog

import (
	"context"
	"encoding/json"
	"iter"
	"slices"

	"github.com/trellis/trellis/internal/roomstore"
)

// maxPlayer keeps a damaged seat from asking for much memory.
const maxPlayer = 1 << 20

// Last returns a log's latest head, and its entry's number. That is 0 if the log is empty.
func Last(ctx context.Context, log roomstore.Log) (Head, uint64, error) {
	stored, err := log.Last(ctx)
	if err != nil || stored.Number == 0 {
		return Head{}, 0, err
	}
	e, err := decodeEntry(stored)
	return e.Head, stored.Number, err
}

// Latest returns the records from the latest snapshot on, which the first of them holds. There are none if the room has no snapshot yet.
func Latest(ctx context.Context, log roomstore.Log, head Head) ([]Record, error) {
	records, err := read(ctx, log, head.Base, true)
	for i, r := range slices.Backward(records) {
		if r.Snapshot != nil {
			return records[i:], err
		}
	}
	return nil, err
}

// All returns the records from the earliest snapshot that is kept.
func All(ctx context.Context, log roomstore.Log, head Head) ([]Record, error) {
	records, err := read(ctx, log, head.Made, false)
	if first := slices.IndexFunc(records, func(r Record) bool { return r.Snapshot != nil }); first >= 0 {
		return records[first:], err
	}
	return nil, err
}

// read returns the whole records after an entry. One whose writer died among its parts is left out.
// With exactly, the entry that follows that one must still be there.
func read(ctx context.Context, log roomstore.Log, after uint64, exactly bool) (records []Record, err error) {
	entries, err := log.Read(ctx, after)
	if err != nil {
		return nil, err
	}
	var parts []byte
	for i, stored := range entries {
		e, err := decodeEntry(stored)
		if err != nil {
			return nil, err
		}
		if e.After != after && (i > 0 || exactly) {
			return nil, unreadable(e.After, "is missing")
		}
		after = stored.Number
		if e.Index == 0 {
			parts = e.Record
		}
		parts = append(parts, e.Part...)
		if e.More || parts == nil {
			continue
		}
		var r Record
		if err := json.Unmarshal(parts, &r); err != nil {
			return nil, unreadable(stored.Number, "is damaged: %v", err)
		}
		if fault := r.fault(records); fault != "" {
			return nil, unreadable(stored.Number, "is damaged: %s", fault)
		}
		records = append(records, r)
	}
	return records, nil
}

// maxSpan is more ticks than a record ever covers, so that a damaged one cannot ask for endless work.
const maxSpan = 1 << 16

func (r *Record) fault(before []Record) string {
	var from uint64
	if len(before) > 0 {
		from = before[len(before)-1].Tick
		if r.Tick < from || r.Tick-from > maxSpan {
			return "its tick does not follow the one before"
		}
	}
	for _, t := range r.Ticks {
		if t.Number <= from || t.Number > r.Tick {
			return "its ticks are out of order"
		}
		from = t.Number
	}
	if r.Snapshot != nil && (r.Seats == nil || r.Snapshot.Header.Hashed == nil) {
		return "its snapshot is not whole"
	}
	if r.Seats != nil && slices.ContainsFunc(*r.Seats, func(s Seat) bool { return s.Player < 1 || s.Player > maxPlayer }) {
		return "a seat has no player"
	}
	return ""
}

// After yields every tick that a record covers after an earlier one, empty ticks too.
func (r *Record) After(before uint64) iter.Seq[Tick] {
	return func(yield func(Tick) bool) {
		rest := r.Ticks
		for number := before + 1; number <= r.Tick; number++ {
			t := Tick{Number: number}
			if len(rest) > 0 && rest[0].Number == number {
				t, rest = rest[0], rest[1:]
			}
			if !yield(t) {
				return
			}
		}
	}
}
