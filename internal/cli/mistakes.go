package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	urfave "github.com/urfave/cli/v3"

	"github.com/trellis/trellis/internal/names"
)

// explainFlags words the parser's refusal of args. For a flag that c does not have, it suggests the nearest.
func explainFlags(c *urfave.Command, args []string, err error) error {
	name, found := unknownFlag(c, args)
	if !found {
		return usageError{err}
	}
	var known []string
	for _, f := range c.VisibleFlags() {
		known = append(known, f.Names()[0])
	}
	if near, ok := names.Suggest(name, known); ok {
		return Usagef("%s has no flag --%s; did you mean --%s?", c.Name, name, near)
	}
	return Usagef("%s has no flag --%s", c.Name, name)
}

// unknownFlag returns the first flag in args that c does not have, unless another mistake comes before it.
// The parser's errors have no types, so this looks at the arguments.
func unknownFlag(c *urfave.Command, args []string) (name string, found bool) {
	for i := 0; i < len(args); i++ {
		text, isFlag := strings.CutPrefix(strings.TrimSpace(args[i]), "-")
		if !isFlag || text == "" {
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimPrefix(text, "-"), "=")
		at := slices.IndexFunc(c.Flags, func(f urfave.Flag) bool { return slices.Contains(f.Names(), name) })
		if at < 0 {
			return name, true
		}
		if _, isBool := c.Flags[at].(*urfave.BoolFlag); isBool {
			if _, err := strconv.ParseBool(value); value != "" && err != nil {
				break
			}
		} else if !hasValue {
			i++ // The next argument is its value, whatever it looks like.
		}
	}
	return "", false
}

// checkMistakes refuses a command line that parses, but cannot be what was meant.
func checkMistakes(c *urfave.Command) error {
	for _, f := range c.Flags {
		name := f.Names()[0]
		if _, isText := f.(*urfave.StringFlag); isText && strings.HasPrefix(c.String(name), "--") {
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

// refuseWith refuses any of the other flags beside one that is given.
func refuseWith(c *urfave.Command, given string, others ...string) error {
	if i := slices.IndexFunc(others, c.IsSet); i >= 0 {
		return Usagef("--%s cannot go with --%s; leave one out", given, others[i])
	}
	return nil
}

// overwritesTOML reports whether a file to write has the name of a scene or a prefab.
func overwritesTOML(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }
