//go:build trellis_server

package app

import (
	"os"

	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
)

// run serves the game unless the command line names another command.
func run(config host.Config) {
	p := cli.NewProgram(os.Args[0], config, os.Stdout, os.Stderr)
	p.Serves = true
	p.Exit()
}
