// Trellis starts and ships games, and is itself the game with no components of its own: it runs and checks scenes that are
// made of built-ins.
//
//	trellis new DIR     write a game that runs and has a test
//	trellis add NAME    write a component, its system and its test, and register it
//	trellis run SCENE   play a scene
//	trellis build       build this folder's game for the web, a desktop or a server
//	trellis serve-web   build it for the web, and serve it to this machine
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	urfave "github.com/urfave/cli/v3"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/actions/netplay/natsstore"
	"github.com/trellis/trellis/cmd/trellis/internal/scaffold"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
)

func main() {
	fmt.Fprint(os.Stderr, ownGameNote(os.Args[1:]))
	program(os.Stdout, os.Stderr).Exit()
}

// ownGameNote warns whoever, in a game's folder, gives this tool a command that is meant for that game.
func ownGameNote(args []string) string {
	command := "run"
	if len(args) > 0 {
		command = args[0]
	}
	if !slices.Contains([]string{"run", "check", "components", "schema", "serve", "rooms"}, command) || !scaffold.HasComponents(".") {
		return ""
	}
	return "trellis knows only the built-in components; for those of the game in this folder, use: go run . " + command + "\n"
}

func program(stdout, stderr io.Writer) *cli.Program {
	p := cli.NewProgram("trellis", host.Config{Title: "Trellis", Rooms: netplay.Rooms{Store: natsstore.New()}}, stdout, stderr)
	p.Commands = []*urfave.Command{newCommand(stdout), addCommand(p), buildCommand(stderr), serveWebCommand(stdout, stderr)}
	return p
}

func newCommand(stdout io.Writer) *urfave.Command {
	var game scaffold.Game
	return &urfave.Command{
		Name: "new", Usage: "write a new game, which runs and has a test", ArgsUsage: "DIR",
		Flags: []urfave.Flag{
			&urfave.StringFlag{Name: "title", Usage: "the window's title; the folder's name by default", Destination: &game.Title},
			&urfave.StringFlag{Name: "module", Usage: "the game's Go module `PATH`", Destination: &game.Module},
			&urfave.StringFlag{Name: "trellis", Usage: "build against the checkout of Trellis in `DIR`", Destination: &game.Checkout},
		},
		Action: func(ctx context.Context, c *urfave.Command) error {
			game.Dir = c.Args().First()
			if c.NArg() != 1 || game.Dir == "" {
				return cli.Usagef("new takes one folder, as in: trellis new mygame")
			}
			against, err := game.Write(ctx)
			if err != nil {
				return err
			}
			fmt.Fprintf(stdout, `Wrote a game in %s, which builds against %s. In that folder:
  go run .             plays it; the first build takes a minute or two
  go test              tests it
  trellis add Health   adds a component
`, game.Dir, against)
			return nil
		},
	}
}

func addCommand(p *cli.Program) *urfave.Command {
	return &urfave.Command{
		Name: "add", Usage: "write a component, its system and its test, and register it in this folder's game", ArgsUsage: "NAME",
		Action: func(_ context.Context, c *urfave.Command) error {
			if c.NArg() != 1 {
				return cli.Usagef("add takes one name, as in: trellis add Health")
			}
			builtIns, err := p.Config.Catalog()
			if err != nil {
				return err
			}
			added, err := scaffold.AddComponent(".", c.Args().First())
			if err != nil {
				return err
			}
			fmt.Fprintf(p.Stdout, `Wrote %s and %s, and registered %s in %s.
Give it to an entity in TOML, and let your editor know of it with: go run . schema --output schema.json
`, added.File, added.TestFile, added.Name, added.Registry)
			if hidden, ok := builtIns.Named(added.Name); ok {
				fmt.Fprintf(p.Stdout, "It hides the built-in %s, which this game's files must now write as %q.\n", hidden.Name, hidden.Qualified)
			}
			return nil
		},
	}
}
