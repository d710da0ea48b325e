//go:build !trellis_nocli && !trellis_survey && !trellis_desktop && !trellis_server

package app

import (
	"os"

	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
)

// run is how a plain build starts. The tags of `trellis build` each choose another.
func run(config host.Config) { cli.NewProgram(os.Args[0], config, os.Stdout, os.Stderr).Exit() }
