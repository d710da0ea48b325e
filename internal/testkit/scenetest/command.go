package scenetest

import (
	"strings"
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
)

// Command runs a game's command line.
func Command(t *testing.T, config app.Config, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, log strings.Builder
	status = cli.NewProgram("game", host.Config(config), &out, &log).Main(t.Context(), args)
	return status, out.String(), log.String()
}
