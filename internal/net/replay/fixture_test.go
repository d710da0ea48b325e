package replay_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/net/replay"
	"github.com/trellis/trellis/validation"
)

// The game of the fixtures is as frozen as they are. It uses no built-in component and no arithmetic on floats, so
// its hashes hold whatever the release, the Go version and the CPU.
func ledgerGame() app.Config {
	return app.Config{
		Scene: "main.toml", Files: fstest.MapFS{"main.toml": {Data: []byte("[[entity]]\npath = \"Ledger\"\nLedger = {}\n")}},
		Components: []ect.Definition{ect.Define(Ledger{})},
		Commands:   []command.Definition{command.Define[Note]()},
	}
}

type Ledger struct{}

func (Ledger) System() LedgerSystem { return LedgerSystem{} }

type LedgerSystem struct {
	ect.System[Ledger]
	Lines []string
	Luck  uint64

	session validation.Service[netplay.Session]
}

func (s *LedgerSystem) OnStart() {
	s.session.Get().Joined().Subscribe(s, func(p command.Player) { s.Lines = append(s.Lines, fmt.Sprint("joined ", int(p))) })
	s.session.Get().Left().Subscribe(s, func(p command.Player) { s.Lines = append(s.Lines, fmt.Sprint("left ", int(p))) })
}

func (s *LedgerSystem) OnEvent(e *input.Event) {
	switch {
	case e.Pressed(input.MouseButtonLeft):
		s.Lines = append(s.Lines, fmt.Sprint("click ", e.Position.X, e.Position.Y, e.Mods == input.Shift))
	case e.Kind == input.Scroll:
		s.Lines = append(s.Lines, fmt.Sprint("scroll ", e.Delta.Y))
	case e.Kind == input.Axis:
		s.Lines = append(s.Lines, fmt.Sprint("axis ", e.Gamepad, e.Value))
	case e.Kind == input.Resize:
		s.Lines = append(s.Lines, fmt.Sprint("resize ", e.Size.X))
	case e.Kind == input.Text:
		s.Lines = append(s.Lines, e.Text)
	}
}

// Note adds a line, spawns, and draws a random number.
type Note struct{ Text string }

func ledgerOf(w *ect.World) *LedgerSystem {
	return slices.Collect(ect.All[*LedgerSystem](w))[0]
}

func (n Note) Execute(c *command.Context) error {
	s := ledgerOf(c.World())
	s.Lines, s.Luck = append(s.Lines, fmt.Sprint(int(c.Sender()), ": ", n.Text)), c.Rand().Uint64()
	s.Entity().NewChild("Page")
	return nil
}

func (Note) Undo(c *command.Context) error {
	s := ledgerOf(c.World())
	s.Lines = s.Lines[:len(s.Lines)-1]
	return nil
}

// The files must play for ever, with every hash in them matching, so they are never written again. A new format adds its own.
func TestEveryFormatStillPlays(t *testing.T) {
	for format := 1; format <= replay.Format; format++ {
		for name, want := range map[string]string{
			"alone":  `joined 1|click 12.5 40 true|scroll -2|axis 1 0.5|resize 640|語|1: $x "é"|1: a|1: b|1: c`,
			"client": `joined 1|1: early|joined 2|2: $x "é"|left 1`, // It starts from a snapshot.
		} {
			g := apptest.Start(t, ledgerGame(), "--replay", fmt.Sprintf("testdata/format%d-%s.replay", format, name))
			g.StepUntil(1000, g.Done)
			if got := strings.Join(ledgerOf(g.World()).Lines, "|"); got != want {
				t.Errorf("format %d, %s: got %s, want %s", format, name, got, want)
			}
		}
	}
}
