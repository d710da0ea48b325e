package host

import (
	"io"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/builtin/input"
)

func TestOnlyAWindowRecordsThePastBeforeTheFirstF12(t *testing.T) {
	config := Config{Inspector: true, Scene: "main.toml", Files: fstest.MapFS{"main.toml": {Data: []byte("# empty\n")}}}
	for headless, want := range map[bool]uint64{false: 28, true: 30} {
		p := NewProgram("game", config, io.Discard, io.Discard)
		s, err := p.Start(t.Context(), Settings{Config: p.Config, Headless: headless, Ticks: -1})
		if err != nil {
			t.Fatal(err)
		}
		for range 30 {
			s.Frame(1)
		}
		for _, key := range []input.Key{input.KeyF12, input.KeyF6, input.KeyF6} {
			s.Feed.Tap(key)
		}
		if s.World.Tick() != want {
			t.Errorf("headless %v: rewound to tick %d, want %d", headless, s.World.Tick(), want)
		}
		s.Dispose()
	}
}
