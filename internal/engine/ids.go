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

func (w *World) nextSerial(n *node) serial {
	if n.is(local) {
		w.localSerials++
		return w.localSerials | localSerial
	}
	if again := w.reissue(); again != 0 {
		return again
	}
	w.serials++
	return w.serials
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

// nodeByID builds the index on first use: most games never look an id up, and their spawns do not pay for it.
func (w *World) nodeByID(id uuid.UUID) *node {
	defer w.unlockCaches(w.lockCaches())
	if w.byID == nil {
		w.byID = map[uuid.UUID]*node{}
		for n := w.root; n != nil; n = n.following(w.root) {
			w.byID[n.id] = n
		}
	}
	return w.byID[id]
}

func (w *World) registerID(n *node) {
	if w.byID != nil {
		w.byID[n.id] = n
	}
	if len(w.awaitedIDs) > 0 && !n.is(scratch) {
		w.awaitedIDs[n.id].wake()
		delete(w.awaitedIDs, n.id)
	}
}

// ByID returns the living entity with that id.
func (w *World) ByID(id uuid.UUID) (Entity, bool) {
	n := w.nodeByID(id)
	return n.handle(), n != nil
}

// Counter returns the last number given to a shared entity.
func (w *World) Counter() uint64 { return uint64(w.serials) }
