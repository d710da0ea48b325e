package replay_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/net/replay"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

func addSeeds(f *testing.F, more ...string) {
	fixtures, _ := filepath.Glob("testdata/*.replay")
	for _, file := range append(fixtures, more...) {
		whole, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(whole)
	}
	const header = `{"trellis":"replay","format":1,"tick_rate":60,"size":[9,9]`
	f.Add([]byte(header + `}
{"tick":1,"events":[{"kind":"press","key":"G"}],"commands":[{"type":"Build","from":1},{"type":"trellis.Undo"},{"type":"trellis.Redo"}]}`))
	f.Add([]byte(header + `,"online":true}
{"tick":1,"commands":[{"type":"trellis.Join","data":3},{"type":"trellis.Group","data":{"commands":[{"type":"Sell"}]},"from":3}]}
{"tick":1,"between":true,"restore":{"snapshot":"AA==","players":[-1]}}`))
}

// What cannot be read is refused by name. What can, still can when it is cut short after its header, as by a kill.
func FuzzRead(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		whole, err := replay.Read("fuzz", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "fuzz:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		header, _, _ := bytes.Cut(data, []byte("\n"))
		for end := len(header); end < len(data); end += 1 + (len(data)-len(header))/8 {
			if cut, err := replay.Read("fuzz", data[:end]); err != nil || len(cut.Records) > len(whole.Records) {
				t.Errorf("cut after %d bytes: %+v, %v", end, cut, err)
			}
		}
	})
}

// Whatever a replay holds, playing it ends in a status and never in a crash.
func FuzzPlay(f *testing.F) {
	recorded, _ := record(f, towertest.Config())
	addSeeds(f, recorded)
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := replay.Read("fuzz", data); err != nil {
			return
		}
		file := filepath.Join(t.TempDir(), "fuzz.replay")
		if err := os.WriteFile(file, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if status, log, _ := run(towertest.Config(), "--replay", file); status > 1 || strings.Contains(log, "runtime error") {
			t.Errorf("status %d, log %s", status, log)
		}
	})
}
