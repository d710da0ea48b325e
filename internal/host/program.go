package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/faiface/pixel"
	"github.com/urfave/cli/v3"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
)

// Program is a game's command line. It serves one command.
type Program struct {
	Name           string
	Config         Config
	Stdout, Stderr io.Writer

	features      []Feature
	sceneOptional bool
}

// NewProgram returns the command line of a game.
func NewProgram(name string, config Config, stdout, stderr io.Writer) *Program {
	config.Size = cmp.Or(config.Size, pixel.V(defaultWidth, defaultHeight))
	config.TickRate = cmp.Or(config.TickRate, engine.DefaultTickRate)
	p := &Program{Name: strings.TrimSuffix(filepath.Base(name), ".exe"), Config: config, Stdout: stdout, Stderr: stderr}
	for _, f := range features(p) {
		p.Add(f)
	}
	return p
}

// Add adds a feature after those that every game has.
func (p *Program) Add(f Feature) { p.features = append(p.features, f) }

// Catalog returns the built-in components and the game's, or the faults in their definitions.
func (p *Program) Catalog() (*engine.Catalog, error) {
	builtins := builtin.Definitions()
	for _, f := range p.features {
		builtins = append(builtins, f.Definitions...)
	}
	return engine.NewCatalog(engineDefinitions(builtins), engineDefinitions(p.Config.Components))
}

func engineDefinitions(definitions []ect.Definition) []engine.Definition {
	own := make([]engine.Definition, len(definitions))
	for i, d := range definitions {
		own[i] = engine.Definition(d)
	}
	return own
}

type usageError struct{ error }

// Usagef returns an error in the command line, for which the program ends with status 2.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the command that args name, and returns the exit status. The end of ctx ends a game as Ctrl-C does.
func (p *Program) Main(ctx context.Context, args []string) int {
	root := &cli.Command{
		Name:            p.Name,
		Usage:           cmp.Or(p.Config.Title, "a Trellis game"),
		UsageText:       p.Name + " [COMMAND] [ARGUMENTS] [FLAGS]",
		Description:     fmt.Sprintf("With no command it runs the game. For the flags, see: %s run --help", p.Name),
		Commands:        []*cli.Command{p.runCommand(p.Play)},
		HideHelpCommand: true,
	}
	for _, f := range p.features {
		borrowed := slices.DeleteFunc(p.RunFlags(), func(flag cli.Flag) bool { return !slices.Contains(f.Borrows, flag.Names()[0]) })
		for _, c := range f.Commands {
			c.Flags = append(c.Flags, borrowed...)
		}
		root.Commands = append(root.Commands, f.Commands...)
	}
	args, err := withCommand(root, args)
	if err == nil {
		err = p.execute(ctx, root, args)
	}
	if err == nil {
		return 0
	}
	if _, ok := errors.AsType[usageError](err); !ok {
		fmt.Fprintln(p.Stderr, err)
		return 1
	}
	help := p.Name
	if len(args) > 0 && root.Command(args[0]) != nil {
		help += " " + args[0]
	}
	fmt.Fprintf(p.Stderr, "%s: %v\nSee: %s --help\n", p.Name, err, help)
	return 2
}

// withCommand returns args with a command first: run, unless they name one or ask for help.
func withCommand(root *cli.Command, args []string) ([]string, error) {
	if len(args) == 0 {
		return []string{"run"}, nil
	}
	first := args[0]
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, first) {
		if len(args) == 1 {
			return []string{"--help"}, nil
		}
		if first = args[1]; root.Command(first) != nil {
			return []string{first, "--help"}, nil
		}
	} else if root.Command(first) != nil {
		return args, nil
	} else if _, err := os.Stat(first); err == nil || strings.HasPrefix(first, "-") || strings.ContainsAny(first, `./\`) {
		return append([]string{"run"}, args...), nil
	}
	var known []string
	for _, c := range root.Commands {
		known = append(known, c.Name)
	}
	if near, ok := names.Suggest(first, known); ok {
		return nil, Usagef("there is no command %q; did you mean %q?", first, near)
	}
	return nil, Usagef("there is no command %q; use one of %s", first, strings.Join(known, ", "))
}

// execute runs a command so that it prints no error and never ends the process.
func (p *Program) execute(ctx context.Context, root *cli.Command, args []string) error {
	root.Writer, root.ErrWriter = p.Stdout, p.Stderr
	root.ExitErrHandler = func(context.Context, *cli.Command, error) {}
	for _, c := range append([]*cli.Command{root}, root.Commands...) {
		c.OnUsageError, c.HideHelpCommand = flagError, true
	}
	return root.Run(ctx, append([]string{p.Name}, args...))
}

func flagError(_ context.Context, c *cli.Command, err error, _ bool) error {
	name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !unknown {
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
