package command_test

import (
	"errors"
	"fmt"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
)

// Plant is a command that adds a tree.
type Plant struct{ Tree string }

func (p Plant) Validate(c *command.Context) error {
	if _, taken := c.World().Find(p.Tree); taken {
		return errors.New("that tree is there already")
	}
	return nil
}

func (p Plant) Execute(c *command.Context) error {
	c.World().Root().NewChild(p.Tree)
	return nil
}

// Undo has nothing to do, since what Execute spawned is destroyed by itself.
func (Plant) Undo(*command.Context) error { return nil }

func printTrees(w *ect.World) {
	var trees []string
	for tree := range w.Root().Children() {
		trees = append(trees, tree.Name())
	}
	fmt.Println(trees)
}

// A command runs at the start of the next tick, unless its Validate refuses it.
func ExampleExecutor() {
	t := exampletest.New()
	defer t.Close()
	g := apptest.Start(t, app.Config{Commands: []command.Definition{command.Define[Plant]()}})

	// A system declares a validation.Service[command.Executor], and gives itself as the owner.
	commands, _ := ect.Service[command.Executor](g.World())
	commands.OnRefused(nil, func(r command.Refusal) { fmt.Printf("%+v is refused: %s\n", r.Command, r.Reason) })

	commands.Submit(Plant{"Oak"})
	commands.Submit(Plant{"Oak"})
	printTrees(g.World())
	g.Step(1)
	printTrees(g.World())
	// Output:
	// []
	// {Tree:Oak} is refused: that tree is there already
	// [Oak]
}

// Each command that has an Undo is a step of the history, and so is a whole Group.
func ExampleHistory() {
	t := exampletest.New()
	defer t.Close()
	g := apptest.Start(t, app.Config{Commands: []command.Definition{command.Define[Plant]()}})
	commands, _ := ect.Service[command.Executor](g.World())
	history, _ := ect.Service[command.History](g.World())

	commands.Submit(Plant{"Oak"})
	commands.Submit(command.Group{Plant{"Elm"}, Plant{"Ash"}})
	g.Step(1)
	printTrees(g.World())

	history.Undo()
	g.Step(1)
	printTrees(g.World())

	history.Redo()
	g.Step(1)
	printTrees(g.World())
	// Output:
	// [Oak Elm Ash]
	// [Oak]
	// [Oak Elm Ash]
}
