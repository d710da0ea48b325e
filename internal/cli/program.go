// Package cli is a game's command line. It turns flags and commands into the host's settings, attaches the tools and
// the desktop's window, and turns errors into messages and an exit status. All that knows a flag's name is here.
package cli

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

	urfave "github.com/urfave/cli/v3"

	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/platform/machine"
)

// Program is a game's command line. It serves one command.
type Program struct {
	Name           string
	Config         host.Config
	Stdout, Stderr io.Writer
	// Commands are added after those that every game has.
	Commands []*urfave.Command
	// Serves makes serve, and not run, the command of a command line that names none.
	Serves bool
}

// NewProgram returns the command line of a game.
func NewProgram(name string, config host.Config, stdout, stderr io.Writer) *Program {
	return &Program{Name: strings.TrimSuffix(filepath.Base(name), ".exe"), Config: config, Stdout: stdout, Stderr: stderr}
}

type usageError struct{ error }

// Usagef returns an error in the command line, for which the program ends with status 2.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the command that args name, and returns the exit status. The end of ctx ends a game as Ctrl-C does.
func (p *Program) Main(ctx context.Context, args []string) int {
	usual := "run"
	if p.Serves {
		usual = "serve"
	}
	root := &urfave.Command{
		Name:            p.Name,
		Usage:           cmp.Or(p.Config.Title, "a Trellis game"),
		UsageText:       p.Name + " [COMMAND] [ARGUMENTS] [FLAGS]",
		Description:     fmt.Sprintf("With no command it %ss the game. For the flags, see: %s %s --help", usual, p.Name, usual),
		Commands:        append([]*urfave.Command{p.runCommand(), p.checkCommand(), p.componentsCommand(), p.schemaCommand(), p.serveCommand(), p.roomsCommand()}, p.Commands...),
		HideHelpCommand: true,
	}
	args, err := withCommand(root, usual, args)
	if err == nil {
		err = p.execute(ctx, root, args)
	}
	if err == nil {
		return 0
	}
	defer machine.Fail(err) // It may wait for the player, so the log comes first.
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

// withCommand returns args with a command first: the usual one, unless they name one or ask for help.
func withCommand(root *urfave.Command, usual string, args []string) ([]string, error) {
	if len(args) == 0 {
		return []string{usual}, nil
	}
	first := args[0]
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, first) {
		if len(args) == 1 {
			return []string{"--help"}, nil
		}
		first = args[1]
		if root.Command(first) != nil {
			return []string{first, "--help"}, nil
		}
	} else if root.Command(first) != nil {
		return args, nil
	} else if _, err := os.Stat(first); err == nil || strings.HasPrefix(first, "-") || strings.ContainsAny(first, `./\`) {
		return append([]string{usual}, args...), nil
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
func (p *Program) execute(ctx context.Context, root *urfave.Command, args []string) error {
	root.Writer, root.ErrWriter = p.Stdout, p.Stderr
	root.ExitErrHandler = func(context.Context, *urfave.Command, error) {}
	for _, c := range append([]*urfave.Command{root}, root.Commands...) {
		c.HideHelpCommand = true
		c.OnUsageError = func(_ context.Context, c *urfave.Command, err error, _ bool) error { return explainFlags(c, args, err) }
	}
	return root.Run(ctx, append([]string{p.Name}, args...))
}
