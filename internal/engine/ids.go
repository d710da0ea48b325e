package engine

import (
	"encoding/binary"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/shape"
)

// serial is a number that a world hands out once. Local subtrees count apart, with the top bit set.
type serial uint64

const localSerial serial = 1 << 63

// idCounter hands out the numbers that ids come from.
type idCounter struct {
	shared, local serial // the last ones given
	reissuing     Span
}

func (w *World) nextSerial(n *node) serial {
	if n.is(local) {
		w.ids.local++
		return w.ids.local | localSerial
	}
	if again := w.reissue(); again != 0 {
		return again
	}
	w.ids.shared++
	return w.ids.shared
}

func (s serial) String() string {
	if s&localSerial != 0 {
		return "L" + strconv.FormatUint(uint64(s&^localSerial), 10)
	}
	return strconv.FormatUint(uint64(s), 10)
}

// parseSerial reads what String wrote, and gives 0 for anything else.
func parseSerial(text string) serial {
	digits, isLocal := strings.CutPrefix(text, "L")
	n, err := strconv.ParseUint(digits, 10, 63)
	switch {
	case err != nil:
		return 0
	case isLocal:
		return serial(n) | localSerial
	default:
		return serial(n)
	}
}

// id spreads the serial over a version 8 UUID. Replays hold these ids, so the function must never change.
func (s serial) id() uuid.UUID {
	var id uuid.UUID
	high := shape.Scramble(uint64(s) + 0x9e3779b97f4a7c15)
	binary.BigEndian.PutUint64(id[:8], high&^0xf000|0x8000)
	binary.BigEndian.PutUint64(id[8:], shape.Scramble(high)>>2|1<<63)
	return id
}

// Counter returns the last number given to a shared entity.
func (w *World) Counter() uint64 { return uint64(w.ids.shared) }

// Span is the numbers that the counter gave to shared entities between two of its values.
type Span struct{ After, Last uint64 }

// Issued returns the living entities whose ids came from a span, oldest first.
func (w *World) Issued(span Span) []Entity {
	var entities []Entity
	for n := span.After; n < span.Last; n++ {
		if e, ok := w.ByID(serial(n + 1).id()); ok {
			entities = append(entities, e)
		}
	}
	return entities
}

// Reissue runs f, giving what it spawns the numbers of an earlier span, but for those of living entities. It returns the
// new numbers that f took when those had run out.
func (w *World) Reissue(span Span, f func()) Span {
	before := w.Counter()
	w.ids.reissuing = span
	defer func() { w.ids.reissuing = Span{} }()
	f()
	return Span{before, w.Counter()}
}

// reissue returns the next free number of the span that is being reissued, or 0.
func (w *World) reissue() serial {
	for span := &w.ids.reissuing; span.After < span.Last; {
		span.After++
		if w.nodeByID(serial(span.After).id()) == nil {
			return serial(span.After)
		}
	}
	return 0
}
