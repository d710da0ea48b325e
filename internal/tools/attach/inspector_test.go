package attach_test

import (
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/testkit/nettest"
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

func TestAGameCannotBeRewoundWhileItIsHostedFromAMenu(t *testing.T) {
	nettest.InBubble(t, func(t *testing.T, network *nettest.Pipes) {
		config := host.Config{Scene: "main.toml", Files: fstest.MapFS{"main.toml": {Data: []byte("# empty\n")}}}
		config.Network.Transport = network
		settings := host.NewSettings(config)
		settings.Tools = []host.Tool{attach.Inspector(true)}
		s, err := host.Start(t.Context(), settings)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = s.End() }()
		rewinds := func() bool {
			for range 30 {
				s.Frame(1)
			}
			before := s.World.Tick()
			s.Feed.Tap(input.KeyF6)
			return s.World.Tick() < before
		}
		session, _ := engine.ServiceOf[netplay.Session](s.World)
		session.Host("den", "")
		if rewinds() || !s.World.Online() {
			t.Fatalf("online is %v, and the game is at tick %d", s.World.Online(), s.World.Tick())
		}
		session.Leave()
		if !rewinds() {
			t.Error("alone again, it cannot be rewound")
		}
	})
}
