package host_test

import (
	"io"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/host"
)

func TestKeysSeekInAReplay(t *testing.T) {
	config := host.Config{Scene: "main.toml", TickRate: 10, Files: fstest.MapFS{"main.toml": {Data: []byte(
		"[[entity]]\npath = \"Smoke\"\nTransform = {}\nParticles = { rate = 10 }\n")}}}
	var tape memoryFile
	settings := host.NewSettings(config)
	settings.Record = func() (io.WriteCloser, error) { return &tape, nil }
	s, err := host.Start(t.Context(), settings)
	if err != nil {
		t.Fatal(err)
	}
	hashes := []string{s.World.Hash()}
	for range 120 {
		s.Frame(1)
		hashes = append(hashes, s.World.Hash())
	}
	if err := s.End(); err != nil {
		t.Fatal(err)
	}

	settings = replaying(t, config, &tape)
	settings.Windowed = true
	s, err = host.Start(t.Context(), settings)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Dispose()
	for i, c := range []struct {
		key  input.Key
		tick uint64 // after a frame in which one is due
	}{
		{input.KeyA, 1}, {input.KeyRight, 52}, {input.KeySpace, 52}, {input.KeyRight, 102}, {input.KeyLeft, 52},
		{input.KeyComma, 51}, {input.KeyPeriod, 52}, {input.KeyHome, 0}, {input.KeyLeft, 0}, {input.KeySpace, 1},
		{input.KeyRight, 52}, {input.KeyRight, 103}, {input.KeyRight, 120}, {input.KeyA, 120}, {input.KeyLeft, 71},
	} {
		s.Feed.Tap(c.key)
		s.Frame(1)
		if s.World.Tick() != c.tick || s.World.Hash() != hashes[c.tick] || s.Done() {
			t.Fatalf("key %d, %v: at tick %d, want %d with its hash; error %v", i, c.key, s.World.Tick(), c.tick, s.Err())
		}
	}
}
