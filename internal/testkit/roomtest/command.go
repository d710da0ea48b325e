package roomtest

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/testkit/proctest"
)

// Command runs a game's command line, and returns all that it writes, with any status but 0.
func Command(c app.Config, args ...string) string {
	var out Log
	if status := cli.NewProgram("game", host.Config(c), &out, &out).Main(context.Background(), args); status != 0 {
		fmt.Fprint(&out, "status ", status)
	}
	return out.String()
}

// Export writes a stored room as a replay, and returns that file.
func Export(t testing.TB, c app.Config, store, room string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "room.replay")
	if out := Command(c, "rooms", room, "--store", store, "--export", path); out != "" {
		t.Fatal(out)
	}
	return path
}

var (
	goesOn    = regexp.MustCompile(`it goes on from tick (\d+)\n`)
	listening = regexp.MustCompile(`listening on (\S+)\n`)
	metrics   = regexp.MustCompile(`health on (\S+)\n`)
)

// LastTakenAt returns the tick from which a room last went on, by a host's log, or 0.
func LastTakenAt(log string) uint64 {
	all := goesOn.FindAllStringSubmatch(log, -1)
	if len(all) == 0 {
		return 0
	}
	tick, _ := strconv.ParseUint(all[len(all)-1][1], 10, 64)
	return tick
}

// Host is a server that runs as a process.
type Host struct {
	*proctest.Process
	URL, Metrics string
}

// Listening waits until a process serves.
func Listening(p *proctest.Process) Host {
	p.Await("listening on ")
	h := Host{Process: p, URL: listening.FindStringSubmatch(p.Output())[1]}
	if found := metrics.FindStringSubmatch(p.Output()); found != nil {
		h.Metrics = found[1]
	}
	return h
}
