package host

import (
	"context"
	"io"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/builtin/input"
)

func TestKeysSeekInAReplay(t *testing.T) {
	config := Config{Scene: "main.toml", TickRate: 10, Files: fstest.MapFS{"main.toml": {Data: []byte(
		"[[entity]]\npath = \"Smoke\"\nTransform = {}\nParticles = { rate = 10 }\n")}}}
	file := filepath.Join(t.TempDir(), "run.replay")
	s, err := NewProgram("game", config, io.Discard, io.Discard).StartHeadless(t.Context(), []string{"--record", file})
	if err != nil {
		t.Fatal(err)
	}
	hashes := []string{s.World.Hash()}
	for range 120 {
		s.Step()
		hashes = append(hashes, s.World.Hash())
	}
	if err := s.End(); err != nil {
		t.Fatal(err)
	}

	p := NewProgram("game", config, io.Discard, io.Discard)
	asInAWindow := p.runCommand(func(ctx context.Context, settings Settings) (err error) {
		s, err = p.Start(ctx, settings)
		return err
	})
	if err := p.execute(t.Context(), asInAWindow, []string{"--replay", file}); err != nil {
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
		if s.Frame(1); s.World.Tick() != c.tick || s.World.Hash() != hashes[c.tick] || s.Done() {
			t.Fatalf("key %d, %v: at tick %d, want %d with its hash; error %v", i, c.key, s.World.Tick(), c.tick, s.Err())
		}
	}
}
