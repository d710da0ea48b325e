package online_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/nettest"
)

// Leaky counts where no rollback reaches, from the twentieth tick on.
type Leaky struct{}

func (Leaky) System() LeakySystem { return LeakySystem{outside: new(int)} }

type LeakySystem struct {
	ect.System[Leaky]
	HighScore int
	outside   *int
}

func (s *LeakySystem) OnUpdate(float64) {
	if s.World().Tick() >= 20 {
		*s.outside++
		s.HighScore = *s.outside
	}
}

// Meddler changes the shared tree in every tick.
type Meddler struct{}

func (Meddler) System() MeddlerSystem { return MeddlerSystem{} }

type MeddlerSystem struct{ ect.System[Meddler] }

func (s *MeddlerSystem) OnUpdate(float64) { s.World().Root().NewChild("litter") }

func TestTheRollbackCheckNamesStateThatDoesNotGoBack(t *testing.T) {
	c := app.Config{Scene: "main.toml", Components: []ect.Definition{ect.Define(Leaky{}), ect.Define(Meddler{})}}
	for scene, want := range map[string]string{
		`entity = [{ path = "Board", Leaky = {} }]`:                 "tick 20 differs when it runs again: /Board: Leaky: the field HighScore (high_score) differs",
		`entity = [{ path = "Board", Leaky = {}, local = true }]`:   "status 0",
		`entity = [{ path = "Board", Meddler = {}, local = true }]`: "no tick ran again",
	} {
		c.Files = fstest.MapFS{"main.toml": {Data: []byte(scene)}}
		got := run(c, "--ticks", "30", "--rollback-check", "8")
		if !strings.Contains(got, want) || want != "status 0" && !strings.HasSuffix(got, "status 1") {
			t.Errorf("%s gives\n%s", scene, got)
		}
	}
	for flag, value := range map[string]string{"--rollback-check": "0", "--lag": "150", "--jitter": "-1s"} {
		if got := run(c, flag, value); !strings.Contains(got, flag+` is "`+value) || !strings.HasSuffix(got, "status 2") {
			t.Errorf("%s %s gives\n%s", flag, value, got)
		}
	}
}

func TestTheRollbackCheckPassesOnAServerAndAClient(t *testing.T) {
	inBubble(t, func(t *testing.T, c app.Config, _ *nettest.Pipes) {
		s := serve(t, c, "--rollback-check", "8")
		g := join(t, c, s.url, "--rollback-check", "8")
		g.Tap("B", "G")
		g.say("once")
		g.Step(20)
		wantLines(t, "what was said", g.town().Said, "1: once")
		s.finish(g)
		g.Close()
		if strings.Contains(g.Log()+s.log.String(), "did not run again") {
			t.Error(g.Log(), &s.log)
		}
	})
}
