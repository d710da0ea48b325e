// Package fixturetest holds an example to the replays and saved games that a release recorded with it.
//
// They are in the example's testdata folder, and are never written again. N is the format of the replays:
//
//	formatN-input.toml       the scripted input of all the runs below
//	formatN-play.replay      a run from the start: --input, --record
//	formatN.save             the same run, stopped on the way: --input, --snapshot
//	formatN-restored.replay  a run that goes on from there: --input, --restore, --record
//
// Any other formatN-*.replay is played too. An example needs one such set, in the format of the release that it came with.
package fixturetest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/testkit/mathtest"
)

// Check plays each replay of the example under test with its hashes checked, and goes on from each saved game.
// It also saves the example after each tick of random play, and has it go on to the same hashes, and holds it to --rollback-check.
func Check(t *testing.T, config app.Config) {
	t.Helper()
	saves, _ := filepath.Glob("testdata/format*.save")
	if len(saves) == 0 {
		t.Fatal("the example has no testdata/formatN.save; see package fixturetest")
	}
	t.Run("saved in random play", func(t *testing.T) {
		checkRandomSaves(t, config, saves[0], readReplay(t, strings.TrimSuffix(saves[0], ".save")+"-play.replay"))
	})
	t.Run("rolled back", func(t *testing.T) { checkRollbacks(t, config, saves[0]) })
	t.Run("recorded", func(t *testing.T) { checkRecorded(t, config, saves) })
}

func checkRecorded(t *testing.T, config app.Config, saves []string) {
	t.Helper()
	mathtest.SkipIfFused(t)
	for _, save := range saves {
		set := strings.TrimSuffix(save, ".save")
		restored := set + "-restored.replay"
		others, _ := filepath.Glob(set + "-*.replay")
		if !slices.Contains(others, set+"-play.replay") {
			t.Errorf("there is no %s-play.replay", set)
		}
		for _, name := range slices.DeleteFunc(others, func(name string) bool { return name == restored }) {
			t.Run(filepath.Base(name), func(t *testing.T) {
				r := readReplay(t, name)
				r.play(t, config)
				r.wantWrongHashFound(t, config)
			})
		}
		t.Run(filepath.Base(save), func(t *testing.T) {
			// The release's hashes vouch for where the replay ends, and the restored game must end there too.
			r := readReplay(t, restored)
			want := r.play(t, config)
			g := apptest.Start(t, config, "--restore", save, "--input", set+"-input.toml")
			ticks := r.lastTick() - int(g.World().Tick())
			if ticks <= 0 {
				t.Fatalf("%s does not go on from %s", restored, save)
			}
			g.Step(ticks)
			if g.Hash() != want.Hash() {
				t.Errorf("after %d ticks the game is not where %s ends: %s", ticks, restored, firstDifference(g.Dump(), want.Dump()))
			}
		})
	}
}

// replay is a replay's text, with what each line says of its tick.
type replay struct {
	name    string
	lines   []string
	records []record // one for each line
}

type record struct {
	Tick    int
	Hash    string
	Between bool
	Events  []input.Event
}

func (r record) isHashedTick() bool { return r.Hash != "" && !r.Between }

func readReplay(t *testing.T, name string) replay {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	r := replay{name: name, lines: slices.Collect(strings.Lines(string(data)))}
	r.records = make([]record, len(r.lines))
	for i, line := range r.lines {
		if err := json.Unmarshal([]byte(line), &r.records[i]); err != nil {
			t.Fatalf("%s:%d: %v", name, i+1, err)
		}
	}
	if !slices.ContainsFunc(r.records, record.isHashedTick) {
		t.Fatalf("%s has no tick with a hash", name)
	}
	return r
}

func (r replay) lastTick() int { return r.records[len(r.records)-1].Tick }

// play returns the game as the replay leaves it. A hash that differs fails the test.
func (r replay) play(t *testing.T, config app.Config) *apptest.Game {
	t.Helper()
	g := apptest.Start(t, config, "--replay", r.name)
	for _, record := range r.records[1:] {
		if !record.Between {
			g.Step(1)
		}
	}
	if got := int(g.World().Tick()); got != r.lastTick() || t.Failed() {
		t.Fatalf("%s played to tick %d of %d", r.name, got, r.lastTick())
	}
	return g
}

// wantWrongHashFound shows that hashes are checked at all: it spoils the first tick's that has one, and plays up to there.
func (r replay) wantWrongHashFound(t *testing.T, config app.Config) {
	t.Helper()
	i := slices.IndexFunc(r.records, record.isHashedTick)
	hash := r.records[i].Hash
	text := strings.Join(r.lines[:i], "") + strings.Replace(r.lines[i], hash, strings.Repeat("0", len(hash)), 1)
	spoiled := filepath.Join(t.TempDir(), "spoiled.replay")
	if err := os.WriteFile(spoiled, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	collector := &errorCollector{TB: t}
	g := apptest.Start(collector, config, "--replay", spoiled)
	g.Step(i)
	g.Close()
	if want := fmt.Sprint("differs from the replay at tick ", r.records[i].Tick); !strings.Contains(collector.text, want) {
		t.Errorf("the hashes of %s are not checked: with a wrong one, the errors are %q", r.name, collector.text)
	}
}

// errorCollector keeps the errors that would fail a test.
type errorCollector struct {
	testing.TB
	text string
}

func (c *errorCollector) Errorf(format string, args ...any) { c.text += fmt.Sprintf(format, args...) }

// firstDifference shows the first line in which two dumps differ, after the one with the hash.
func firstDifference(got, want []byte) string {
	gotLines, wantLines := strings.Split(string(got), "\n"), strings.Split(string(want), "\n")
	for i := 1; i < min(len(gotLines), len(wantLines)); i++ {
		if gotLines[i] != wantLines[i] {
			return fmt.Sprintf("line %d of the dump is\n%s\nwant\n%s", i+1, gotLines[i], wantLines[i])
		}
	}
	return fmt.Sprintf("the dump has %d lines, want %d", len(gotLines), len(wantLines))
}
