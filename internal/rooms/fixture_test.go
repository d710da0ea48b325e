package rooms_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/net/roomlog"
	"github.com/trellis/trellis/internal/testkit/roomtest"
)

// Book is the game of the fixtures, which is as frozen as they are.
type Book struct{}

func (Book) System() BookSystem { return BookSystem{} }

type BookSystem struct {
	ect.System[Book]
	Lines []string
	Luck  uint64
}

// Write adds a line, spawns, and draws a random number.
type Write struct{ Text string }

func (w Write) Execute(c *command.Context) error {
	s, _ := ect.Find[*BookSystem](c.World().Root(), "Book")
	s.Lines, s.Luck = append(s.Lines, fmt.Sprint(int(c.Sender()), ": ", w.Text)), c.Rand().Uint64()
	s.Entity().NewChild("Page")
	return nil
}

func (s *service) withBook() {
	s.config.Files = fstest.MapFS{"main.toml": {Data: []byte("[[entity]]\npath = \"Book\"\nBook = {}\n")}}
	s.config.Components, s.config.Commands = []ect.Definition{ect.Define(Book{})}, []command.Definition{command.Define[Write]()}
	s.config.Authorize = authorize
}

func linesOf(g *apptest.Game) string {
	return strings.Join(apptest.System[*BookSystem](g, "Book").Lines, "|")
}

// Each folder holds a private room that has slept once, and whose host was then killed with two players in it. Its
// snapshots are in parts. It must open and export for ever, so it is never written again. A new format adds its own.
func TestEveryFormatStillOpens(t *testing.T) {
	for format := 1; format <= roomlog.Format; format++ {
		t.Run(fmt.Sprint(format), func(t *testing.T) {
			inBubble(t, func(s *service) {
				const room, want = `The "Den"/洞`, `1: first|1: $x "é" <&>|2: last`
				s.withBook()
				if err := os.CopyFS(s.dir, os.DirFS(fmt.Sprint("testdata/format", format))); err != nil {
					s.Fatal(err)
				}
				replay := apptest.Start(s, s.config, "--replay", roomtest.Export(s, s.config, s.dir, room))
				replay.StepUntil(1000, replay.Done)
				if got := linesOf(replay); got != want {
					s.Errorf("the replay gives %s", got)
				}
				time.Sleep(time.Minute)
				s.start("a")
				s.wantRefused("a/rooms/"+room, "the code is missing or wrong", "--token", "bob")
				bob := apptest.Start(s, s.config, "--join", "a/rooms/"+room+"#code=1234", "--token", "bob")
				commands, _ := ect.Service[command.Executor](bob.World())
				if got := linesOf(bob); got != want || commands.Player() != 2 || s.log.Has("another result") {
					s.Errorf("player %d finds %s", commands.Player(), got)
				}
			})
		})
	}
}
