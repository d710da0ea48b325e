package main

import (
	"cmp"
	"context"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	urfave "github.com/urfave/cli/v3"

	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/tools/build"
	"github.com/trellis/trellis/internal/tools/survey"
)

func buildCommand(stderr io.Writer) *urfave.Command {
	return &urfave.Command{
		Name: "build", Usage: "check this folder's game, and write what one uploads", ArgsUsage: "[FOLDER]",
		Flags: append([]urfave.Flag{
			&urfave.StringFlag{Name: "target", Usage: "build for `TARGET`: web, linux, windows, macos or server"},
			&urfave.StringFlag{Name: "output", Usage: "write to `DIR`; dist/TARGET in the game's folder by default"},
			&urfave.StringFlag{Name: "arch", Usage: "build a desktop game or a server for `CPU`: amd64 or arm64"},
		}, webFlags()...),
		Action: func(ctx context.Context, c *urfave.Command) error {
			o, err := buildOptions(c, build.Target(c.String("target")), stderr)
			if err != nil {
				return err
			}
			return build.Build(ctx, o)
		},
	}
}

func serveWebCommand(stdout, stderr io.Writer) *urfave.Command {
	return &urfave.Command{
		Name: "serve-web", Usage: "build this folder's game for the web, and serve it to this machine", ArgsUsage: "[FOLDER]",
		Flags: append([]urfave.Flag{
			&urfave.StringFlag{Name: "port", Value: "8080", Usage: "serve on port `N` of 127.0.0.1; 0 is any free one"},
		}, webFlags()...),
		Action: func(ctx context.Context, c *urfave.Command) error {
			o, err := buildOptions(c, build.Web, stderr)
			if err != nil {
				return err
			}
			port, err := strconv.ParseUint(c.String("port"), 10, 16)
			if err != nil {
				return cli.Usagef("--port is %q; give a number from 0 to %d", c.String("port"), math.MaxUint16)
			}
			return build.Serve(ctx, o, int(port), stdout)
		},
	}
}

func webFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringSliceFlag{Name: "keep", Usage: "for the web, keep a `PART` of Trellis that the game does not seem to use"},
		&urfave.StringFlag{Name: "join", Usage: "have the page join the server at `URL`"},
	}
}

func buildOptions(c *urfave.Command, target build.Target, log io.Writer) (build.Options, error) {
	o := build.Options{Dir: cmp.Or(c.Args().First(), "."), Target: target, Arch: c.String("arch"), Output: c.String("output"), Join: c.String("join"), Log: log}
	if !c.IsSet("output") {
		o.Output = filepath.Join(o.Dir, "dist", string(target))
	}
	for _, part := range c.StringSlice("keep") {
		o.Keep = append(o.Keep, survey.Part(part))
	}
	if c.NArg() > 1 {
		return o, cli.Usagef("%s takes one folder, but got %q", c.Name, c.Args().Slice())
	}
	if target == "" && slices.Contains(build.Targets(), build.Target(o.Dir)) {
		return o, cli.Usagef("%q is read as the game's folder; did you mean --target %[1]s?", o.Dir)
	}
	if err := o.Check(); err != nil {
		return o, cli.Usagef("%v", err)
	}
	return o, nil
}
