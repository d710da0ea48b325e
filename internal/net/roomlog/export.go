package roomlog

import (
	"encoding/json"
	"errors"
	"io"
	"maps"

	"github.com/trellis/trellis/internal/net/replay"
)

// Export writes what [All] has returned as a replay. Where the build of the game has changed on the way, the replay begins there.
func Export(to io.Writer, records []Record) error {
	if len(records) == 0 {
		return errors.New("nothing has been played in the room")
	}
	records = records[startOfLastBuild(records):]
	e := json.NewEncoder(to)
	e.SetEscapeHTML(false)
	if err := e.Encode(records[0].Snapshot.Header); err != nil {
		return err
	}
	var lines []replay.Record
	var worldTick uint64
	for i, r := range records {
		lines = lines[:0]
		jumps := i == 0 || r.Snapshot != nil && r.Snapshot.Jump
		if i > 0 {
			for t := range r.After(records[i-1].Tick) {
				if jumps && t.Number == r.Tick { // The game loaded a saved one in it, which the replay does not have.
					break
				}
				worldTick++
				lines = append(lines, replay.Record{Tick: worldTick, Commands: t.Commands, Hash: t.Hash})
			}
		}
		if s := r.Snapshot; s != nil {
			line := replay.Record{Tick: s.WorldTick, Between: true, Hash: s.Hash}
			if jumps {
				line.Restore, worldTick = &s.Checkpoint, s.WorldTick
			}
			lines = append(lines, line)
		}
		for _, line := range lines {
			if err := e.Encode(line); err != nil {
				return err
			}
		}
	}
	return nil
}

func startOfLastBuild(records []Record) (start int) {
	for i, r := range records {
		if r.Snapshot != nil && !sameBuild(r.Snapshot.Header, records[start].Snapshot.Header) {
			start = i
		}
	}
	return start
}

func sameBuild(a, b replay.Header) bool {
	return a.Release == b.Release && a.Scene == b.Scene && a.TickRate == b.TickRate &&
		maps.Equal(a.Stamp.Definitions, b.Stamp.Definitions) && maps.Equal(a.Stamp.Files, b.Stamp.Files)
}
