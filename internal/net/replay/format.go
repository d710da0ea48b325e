// Package replay records a run and plays it again.
//
// A replay is JSON Lines: a [Header], and then a [Record] for each tick, written when that tick ends. So a game that is
// killed loses at most the tick that it was in.
package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/net/stamp"
	"github.com/trellis/trellis/internal/snapshot"
)

// Format is the version that is written, and the newest that is read.
const Format = 2

// Release numbers the releases of Trellis. It goes up with each one that corrects a result, so that a replay which stops
// can tell its player why. Replays of format 1 are all from release 1.
const Release = 2

const kind = "replay"

// The limits of a header's numbers.
const (
	maxTickRate = 100_000
	maxSize     = 1 << 14
)

// Header is what a run started from.
type Header struct {
	Kind     string         `json:"trellis"`
	Format   int            `json:"format"`
	Scene    string         `json:"scene"`
	OnDisk   bool           `json:"on_disk,omitempty"` // the scene was not among the files that the game ships with
	Seed     uint64         `json:"seed"`
	TickRate int            `json:"tick_rate"`
	Size     [2]int         `json:"size"`
	Online   bool           `json:"online,omitempty"` // it was recorded by a server or a client
	Release  int            `json:"release"`
	Stamp    stamp.Stamp    `json:"stamp"`
	Hashed   *engine.Layout `json:"hashed"` // what the hashes cover; from format 2 on
	// Settings holds each of the player's files as a TOML table, from before any system ran. Languages are the system's.
	Settings  map[string]string `json:"settings,omitempty"`
	Languages []string          `json:"languages,omitempty"`
	// Translations holds a digest of each language's file. They are not in the stamp, since online each player has their own.
	Translations map[string]string `json:"translations,omitempty"`
}

// Of returns h with all that follows from the world and from this release.
func (h Header) Of(w *engine.World) Header {
	h.Kind, h.Format, h.Online = kind, Format, w.Online()
	h.Release, h.Hashed, h.Translations = Release, new(w.Layout()), translationsOf(w)
	return h
}

// Record is a tick, or with Between a moment between two.
type Record struct {
	Tick     uint64            `json:"tick"`
	Events   []input.Event     `json:"events,omitempty"`
	Commands []executor.Order  `json:"commands,omitempty"`
	Slots    []snapshot.Change `json:"slots,omitempty"` // what the game learned from its saved games
	Hash     string            `json:"hash,omitempty"`  // of the world afterwards

	Between bool                 `json:"between,omitempty"`
	Restore *executor.Checkpoint `json:"restore,omitempty"` // the world was replaced: by --restore, a join or a resync
	Player  command.Player       `json:"player,omitempty"`  // with Restore, online: this machine's from then on
}

// Replay is a file that has been read.
type Replay struct {
	Name    string
	Header  Header
	Records []Record
	Cut     bool // its last line was unfinished, and is left out
}

// Read reads a replay. name is for messages.
func Read(name string, data []byte) (*Replay, error) {
	r := &Replay{Name: name}
	first, rest, _ := bytes.Cut(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\n"))
	if err := r.Header.read(first); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	number := 1
	for line := range bytes.Lines(rest) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var record Record
		err := json.Unmarshal(line, &record)
		if err != nil && !bytes.HasSuffix(line, []byte("\n")) {
			r.Cut = true
			break
		}
		if err == nil {
			err = r.follows(record)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: the replay is damaged: %w; delete this line and all after it to play what comes before", name, number, err)
		}
		r.Records = append(r.Records, record)
	}
	return r, nil
}

func (h *Header) read(line []byte) error {
	var version struct {
		Kind   string `json:"trellis"`
		Format int    `json:"format"`
	}
	switch err := json.Unmarshal(line, &version); {
	case err != nil || version.Kind != kind || version.Format < 1:
		return errors.New("it is not a replay, or its first line is damaged; make one with --record")
	case version.Format > Format:
		return fmt.Errorf("it is a replay of format %d, and this game reads up to %d; play it with a newer build", version.Format, Format)
	}
	if err := json.Unmarshal(line, h); err != nil {
		return fmt.Errorf("the replay's first line is damaged: %w", err)
	}
	if h.TickRate < 1 || h.TickRate > maxTickRate || min(h.Size[0], h.Size[1]) < 1 || max(h.Size[0], h.Size[1]) > maxSize {
		return errors.New("the replay's first line is damaged: its tick rate or size is out of range")
	}
	if h.Format == 1 {
		h.Release = 1
	} else if h.Hashed == nil {
		return errors.New("the replay's first line is damaged: it does not say what its hashes cover")
	}
	return nil
}

// follows says why a record cannot come next.
func (r *Replay) follows(record Record) error {
	var due uint64
	if len(r.Records) > 0 {
		due = r.Records[len(r.Records)-1].Tick
	}
	switch {
	case record.Restore != nil && record.Between:
		return nil
	case record.Restore != nil:
		return errors.New("a tick holds a snapshot")
	case !record.Between:
		due++
	}
	if record.Tick != due {
		return fmt.Errorf("tick %d stands where tick %d should", record.Tick, due)
	}
	return nil
}

// Restores reports whether the run started from a snapshot, and not from its scene.
func (r *Replay) Restores() bool { return len(r.Records) > 0 && r.Records[0].Restore != nil }

// statusOf returns what a machine that plays as a player online would show.
func statusOf(p command.Player) netplay.Status {
	if p == command.Game {
		return netplay.Serving
	}
	return netplay.Connected
}
