//go:build trellis_survey

package app

import (
	"fmt"
	"os"

	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/tools/survey"
)

// run first describes the game to `trellis build`, if that asks.
func run(config host.Config) {
	if path := os.Getenv(survey.PathVariable); path != "" {
		if err := survey.Write(path, config); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
	cli.NewProgram(os.Args[0], config, os.Stdout, os.Stderr).Exit()
}
