//go:build !race

package memorytest_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/proctest"
)

// memoryCap is all that a game's process may have.
const memoryCap = 384 << 20

// TestMain plays main.toml if it is given a role, which is the game's limits as JSON.
func TestMain(m *testing.M) {
	if role := proctest.Role(); role != "" {
		config := app.Config{Scene: "main.toml", Components: []ect.Definition{ect.Define(Dud{})}}
		if err := json.Unmarshal([]byte(role), &config.Limits); err != nil {
			panic(err)
		}
		if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryCap, Max: memoryCap}); err != nil {
			panic(err)
		}
		app.Main(config)
	}
	os.Exit(m.Run())
}

// Dud destroys its entity and panics.
type Dud struct{}

func (Dud) System() DudSystem { return DudSystem{} }

type DudSystem struct{ ect.System[Dud] }

func (s *DudSystem) OnUpdate(float64) {
	s.Entity().Destroy()
	panic(strings.Repeat("dud ", 2500))
}

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// want runs a command line in dir, and holds it to its status and to a text in a log of at most 1,000 lines.
func want(t *testing.T, dir, limits, command string, status int, text string) {
	t.Helper()
	cmd := proctest.Self(t, limits, strings.Fields(command)...)
	cmd.Dir = dir
	p := proctest.Start(t, cmd)
	got, log := p.Wait(), p.Output()
	if lines := strings.Count(log, "\n"); got != status || !strings.Contains(log, text) || lines > 1000 {
		t.Errorf("%s: status %d, want %d and %q in these %d lines:\n%.2000s", command, got, status, text, lines, log)
	}
}

func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it takes seconds")
	}
}

func TestASpawnerOfItselfStopsAtTheLimit(t *testing.T) {
	slow(t)
	dir := folder(t, map[string]string{"main.toml": "[root]\nSpawner = { prefab = 'main.toml', every = '17ms' }"})
	const full = "Spawner failed: main.toml: the world is full: it may hold 50000 entities"
	want(t, dir, `{"Entities":50000}`, "--headless --ticks 60", 1, full)
	want(t, dir, `{"Entities":50000}`, "serve --listen 127.0.0.1:0 --ticks 30", 1, full)
	want(t, dir, `{"Entities":1000000000}`, "--headless --ticks 60", 2, "fatal error") // So the cap does bite.
}

func TestAFailureThatRepeatsTakesNoMoreMemory(t *testing.T) {
	slow(t)
	dir := folder(t, map[string]string{
		"dud.toml":  "[root]\nDud = {}",
		"main.toml": "[[entity]]\npath = 'Gun'\nSpawner = { prefab = 'dud.toml', every = '17ms', count = 100 }",
	})
	want(t, dir, "{}", "--headless --ticks 500", 1, "(10000 times so far)")
}

// pack returns the gzip of start, and then of so many MiB of a filling.
func pack(start, filling string, mebibytes int) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write([]byte(start))
	block := bytes.Repeat([]byte(filling), 1<<20/len(filling))
	for range mebibytes {
		_, _ = w.Write(block)
	}
	_, _ = w.Write([]byte("{}]}"))
	_ = w.Close()
	return packed.Bytes()
}

func seal(packed []byte) string {
	return fmt.Sprintf("trellis-snapshot 1 %d %x\n%s", len(packed), sha256.Sum256(packed), packed)
}

func TestASaveThatInflatesIsRefused(t *testing.T) {
	slow(t)
	huge := pack("", " ", 512)
	dir := folder(t, map[string]string{
		"main.toml":   "",
		"huge.save":   seal(huge),
		"lying.save":  seal(binary.LittleEndian.AppendUint32(slices.Clone(huge[:len(huge)-4]), 1000)),
		"padded.save": seal(pack(`{"entities":[`, "{},", 32)),
		"huge.replay": `{"trellis":"replay","format":1,"scene":"main.toml","tick_rate":60,"size":[9,9]}` + "\n" +
			`{"tick":1,"between":true,"restore":{"snapshot":"` + base64.StdEncoding.EncodeToString([]byte(seal(huge))) + `"}}` + "\n",
	})
	const tooLarge = ": the saved game unpacks to more than 128 MiB; if it is sound, raise Config.Limits.SaveSize"
	want(t, dir, "{}", "--headless --restore huge.save", 1, "huge.save"+tooLarge)
	want(t, dir, "{}", "serve --listen 127.0.0.1:0 --restore huge.save", 1, "huge.save"+tooLarge)
	want(t, dir, "{}", "--headless --replay huge.replay", 1, "huge.replay"+tooLarge)
	want(t, dir, "{}", "--headless --restore lying.save", 1, "damaged: it unpacks to more than it says")
	want(t, dir, "{}", "--headless --restore padded.save", 1, "damaged: its records are empty")
}

func TestEachCommandKeepsTheLimitsOfConfig(t *testing.T) {
	dir := folder(t, map[string]string{"main.toml": "[[entity]]\npath = 'A'\n[[entity]]\npath = 'B'\n[[entity]]\npath = 'C'"})
	want(t, dir, `{"Entities":3}`, "--headless --ticks 1 --snapshot three.save", 0, "")
	want(t, dir, `{"Entities":2}`, "--headless --ticks 1 --restore three.save", 1, "three.save: the world is full: it may hold 2 entities")
	want(t, dir, `{"SaveSize":100}`, "--headless --ticks 1 --snapshot three.save", 1, "the world's state is larger than 100 bytes")
	want(t, dir, "{}", "--headless --ticks 1 --restore three.save", 0, "")
	want(t, dir, `{"Entities":3}`, "check", 0, "no faults")
	want(t, dir, `{"Entities":2}`, "check", 1, "main.toml:5:1: the file expands to more than 2 entities (Config.Limits.Entities)")
	want(t, dir, `{"Failures":-1}`, "check", 1, "Config.Limits.Failures is -1; give a positive number, or 0 for the default of 10")
}
