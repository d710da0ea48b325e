// Package roomlog is the stored form of a room: a log of entries, each a JSON object. docs/cluster.md has the format.
//
// The idea: a room is a snapshot and the commands since. Every entry repeats the room's [Head], so the last one alone says who runs
// the room and where to start reading. An entry is only ever added after the one that its writer has seen last, so a host takes a room
// by adding one, and the host before it can add no more.
package roomlog

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/net/replay"
	"github.com/trellis/trellis/internal/roomstore"
)

// Format is the version that is written, and the newest that is read.
const Format = 1

// partSize is the most bytes of a record in one entry.
const partSize = 256 << 10

// Head is how a room stands.
type Head struct {
	Format int       `json:"room"`
	Name   string    `json:"name"`
	ID     string    `json:"id,omitempty"`   // tells it from other rooms that have had its name
	Code   string    `json:"code,omitempty"` // a digest, if the room is private
	Time   time.Time `json:"time"`
	Host   string    `json:"host,omitempty"`  // empty once it sleeps or has ended
	Epoch  uint64    `json:"epoch"`           // counts the times that a host has taken it
	Tick   uint64    `json:"tick"`            // the last that the log holds
	Ended  string    `json:"ended,omitempty"` // why
	// Stalls counts the hosts in a row that have taken the room and stored no tick.
	Stalls int `json:"stalls,omitempty"`

	// Base is the number of the entry after which the latest whole snapshot begins, and Made that after which the room does.
	Base uint64 `json:"base"`
	Made uint64 `json:"made"`
	// Keep is the Base that the log is next trimmed to, and KeepTick that snapshot's tick.
	Keep     uint64 `json:"keep"`
	KeepTick uint64 `json:"keep_tick"`
	// KeepSize is the bytes of the records since Keep.
	KeepSize int `json:"keep_size,omitempty"`
}

// entry is one write. It holds a record, or a part of one that is too large, or neither.
type entry struct {
	Head
	After  uint64          `json:"after"` // the number of the entry before
	Record json.RawMessage `json:"record,omitempty"`
	Part   []byte          `json:"part,omitempty"`
	Index  int             `json:"index,omitempty"` // of the part
	More   bool            `json:"more,omitempty"`  // another part follows
}

// Record is what has happened in a room since the record before, up to a tick.
type Record struct {
	Tick  uint64 `json:"tick"`
	Ticks []Tick `json:"ticks,omitempty"` // but for those with no command and no hash
	// Seats are as of Tick. Nil says that they have not changed.
	Seats *[]Seat `json:"seats,omitempty"`
	// Snapshot is as of Tick too, and always comes with Seats.
	Snapshot *Snapshot `json:"snapshot,omitempty"`
}

// Tick is one that has run.
type Tick struct {
	Number   uint64           `json:"number"`
	Commands []executor.Order `json:"commands,omitempty"`
	Hash     string           `json:"hash,omitempty"` // of the world afterwards
}

// Seat is a player's place.
type Seat struct {
	Player   command.Player `json:"player"`
	Key      string         `json:"key,omitempty"` // a digest of its client's secret
	ID       string         `json:"id,omitempty"`  // a digest of its player's identity
	Name     string         `json:"name,omitempty"`
	Received uint64         `json:"received,omitempty"` // the number of its client's latest command that was run or refused
	Dropped  bool           `json:"dropped,omitempty"`
	Saved    bool           `json:"saved,omitempty"` // it is left over from a saved game
}

// Snapshot is the whole game.
type Snapshot struct {
	executor.Checkpoint
	Header    replay.Header `json:"header"`     // of a replay that starts here
	WorldTick uint64        `json:"world_tick"` // differs from the room's once the game has loaded a saved one
	Hash      string        `json:"hash"`
	// Jump says that it does not follow from the ticks before it.
	Jump bool `json:"jump,omitempty"`
}

func encode[T entry | Record](value *T) []byte {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	if err := e.Encode(value); err != nil { // All its parts came from or through package json.
		panic(err)
	}
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}

func unreadable(number uint64, format string, args ...any) error {
	return fmt.Errorf("%w: entry %d %s", roomstore.ErrDamaged, number, fmt.Sprintf(format, args...))
}

func decodeEntry(stored roomstore.Entry) (e entry, err error) {
	err = json.Unmarshal(stored.Data, &e)
	switch {
	case e.Format > Format:
		return e, unreadable(stored.Number, "is of format %d, and this game reads up to %d; use a newer build", e.Format, Format)
	case err != nil:
		return e, unreadable(stored.Number, "is damaged: %v", err)
	case e.Format < 1:
		return e, unreadable(stored.Number, "is not a room's")
	}
	return e, nil
}
