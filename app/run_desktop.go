//go:build trellis_desktop

package app

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/files/logfile"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/snapshot"
)

// run keeps the log and any crash in a file beside the saved games, since a player has no terminal.
func run(config host.Config) {
	stderr, err := keepLog(config)
	if err != nil {
		fmt.Fprintln(stderr, "the log is not kept in a file:", err)
	}
	cli.NewProgram(os.Args[0], config, os.Stdout, stderr).Exit()
}

// keepLog returns standard error alone with an error.
func keepLog(config host.Config) (io.Writer, error) {
	slots := snapshot.Slots{Dir: config.SaveDir, Game: config.Title}
	dir, err := slots.Folder()
	if err != nil {
		return os.Stderr, err
	}
	file, err := logfile.Open(filepath.Join(dir, "log.txt"), os.Stderr)
	if err != nil {
		return os.Stderr, err
	}
	if log.Writer() == os.Stderr {
		log.SetOutput(file)
	}
	return file, nil
}
