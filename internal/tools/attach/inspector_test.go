package attach_test

import (
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/tools/attach"
)

func TestOnlyAWindowRecordsThePastBeforeTheFirstF12(t *testing.T) {
	config := host.Config{Scene: "main.toml", Files: fstest.MapFS{"main.toml": {Data: []byte("# empty\n")}}}
	for headless, want := range map[bool]uint64{false: 28, true: 30} {
		settings := host.NewSettings(config)
		settings.Windowed, settings.Tools = !headless, []host.Tool{attach.Inspector(false)}
		s, err := host.Start(t.Context(), settings)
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
