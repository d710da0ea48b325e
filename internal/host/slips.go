package host

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v3"
)

// checkSlips refuses a command line that parses, but cannot be what was meant.
func checkSlips(c *cli.Command) error {
	for _, f := range c.Flags {
		name := f.Names()[0]
		if _, isText := f.(*cli.StringFlag); isText && strings.HasPrefix(c.String(name), "--") {
			return Usagef("--%s needs a value, but the flag %s follows it", name, c.String(name))
		}
	}
	if first := c.Args().First(); c.Root().Command(first) != nil {
		if _, err := os.Stat(first); err != nil {
			return Usagef("%s is a command; put it first, before any flag", first)
		}
	}
	// A saved game may replace the one that it started from. Any other file would be lost.
	files := []string{"dump", "screenshot", "record", "snapshot", "restore", "replay", "input"}
	for i, written := range files[:4] {
		for _, other := range files[i+1:] {
			if path := c.String(written); samePath(path, c.String(other)) && (written != "snapshot" || other != "restore") {
				return Usagef("--%s and --%s both name %s; give each a file of its own", written, other, path)
			}
		}
	}
	return nil
}

func samePath(a, b string) bool {
	absA, errA := filepath.Abs(a)
	absB, errB := filepath.Abs(b)
	return a != "" && b != "" && a != os.DevNull && errA == nil && errB == nil && absA == absB
}
