package cli

import (
	"context"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v3"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/files/atomicfile"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/tools/reference"
)

func (p *Program) componentsCommand() *urfave.Command {
	return &urfave.Command{
		Name: "components", Usage: "describe the components that files can use", ArgsUsage: "[NAME]",
		Flags: []urfave.Flag{&urfave.BoolFlag{Name: "markdown", Usage: "write Markdown"}},
		Action: func(_ context.Context, c *urfave.Command) error {
			catalog, err := p.Config.Catalog()
			if err != nil {
				return err
			}
			kinds, err := namedKinds(catalog, c.Args().Slice())
			if err != nil {
				return err
			}
			text := reference.Text(catalog, kinds)
			if c.Bool("markdown") {
				text = reference.Markdown(catalog, kinds, nil)
			}
			_, err = p.Stdout.Write([]byte(text))
			return err
		},
	}
}

// namedKinds returns the components with those names, or all.
func namedKinds(catalog *engine.Catalog, known []string) ([]*engine.Kind, error) {
	all := slices.Concat(catalog.Kinds(), catalog.DataKinds())
	if len(known) == 0 {
		return all, nil
	}
	var kinds []*engine.Kind
	for _, name := range known {
		kind, ok := catalog.DataNamed(name)
		if !ok {
			kind, ok = catalog.Named(name)
		}
		if ok {
			kinds = append(kinds, kind)
			continue
		}
		var known []string
		for _, k := range all {
			known = append(known, k.Name)
		}
		if hint := names.DidYouMean(name, known); hint != "" {
			return nil, Usagef("there is no component %q%s", name, hint)
		}
		return nil, Usagef("there is no component %q; use one of %s", name, strings.Join(known, ", "))
	}
	return kinds, nil
}

func (p *Program) schemaCommand() *urfave.Command {
	return &urfave.Command{
		Name: "schema", Usage: "write a JSON Schema of scenes and prefabs, for editors' completion",
		Flags: []urfave.Flag{&urfave.StringFlag{Name: "output", Usage: "write it to `FILE`, not to standard output"}},
		Action: func(_ context.Context, c *urfave.Command) error {
			if c.NArg() > 0 {
				return Usagef("schema takes no argument; to write a file, use --output %s", c.Args().First())
			}
			catalog, err := p.Config.Catalog()
			if err != nil {
				return err
			}
			schema := reference.Schema(catalog)
			if output := c.String("output"); output != "" && output != "-" {
				return atomicfile.Write(output, schema)
			}
			_, err = p.Stdout.Write(schema)
			return err
		},
	}
}
