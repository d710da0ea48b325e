package ui_test

import (
	"fmt"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/ui"
)

// A pause menu takes no Go: Escape opens it, it pauses the level, and its button closes it.
func ExampleWindow() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`
entity = [
  { path = "Level" },
  { path = "UI", WindowStack = {} },
  { path = "UI/Pause", Window = { layer = "popup", hotkeys = ["Escape"], pauses = ["/Level"] } },
  { path = "UI/Pause/Resume", Button.text = "Resume", CloseButton = {} },
]`))
	for _, key := range []string{"Escape", "ButtonA"} {
		g.Tap(key)
		g.Step(1)
		fmt.Println(apptest.System[*ui.WindowSystem](g, "UI/Pause").State, "paused:", g.Entity("Level").Paused())
	}
	// Output:
	// focused paused: true
	// hidden paused: false
}

// Confirm is a dialog that is shown with a question, and answers yes or no.
type Confirm struct{}

func (Confirm) System() ConfirmSystem { return ConfirmSystem{} }

type ConfirmSystem struct {
	ect.System[Confirm]
	ui.Controller[string, bool]
}

func (s *ConfirmSystem) OnViewShow() { fmt.Println(s.Input()) }

// A controller gives a window a typed input and result.
func ExampleController() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`
entity = [
  { path = "UI", WindowStack = {} },
  { path = "UI/Ask", Window.layer = "popup", Confirm = {} },
  { path = "UI/Ask/Yes", Button.text = "Yes" },
]
connect = [{ from = "UI/Ask/Yes:Button.Clicked", to = "UI/Ask:Confirm.Finish", arg = true }]
`, ect.Define(Confirm{})))
	confirm := apptest.System[*ConfirmSystem](g, "UI/Ask")
	confirm.Finished.Subscribe(nil, func(yes bool) { fmt.Println("answer:", yes) })

	confirm.Show("Sell the sword?")
	g.Step(1)
	g.Click("UI/Ask/Yes")
	g.Step(1)
	// Output:
	// Sell the sword?
	// answer: true
}

// Purse holds a value that a HUD can follow.
type Purse struct{}

func (Purse) System() PurseSystem { return PurseSystem{Coins: actions.NewValue(3)} }

type PurseSystem struct {
	ect.System[Purse]
	Coins actions.Value[int]
}

// A label follows a value of the game.
func ExampleBinding() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`
entity = [
  { path = "Player", Purse = {} },
  { path = "Coins", Label = {}, Binding = { source = "../Player", value = "Purse.Coins", format = "%d coins" } },
]`, ect.Define(Purse{})))
	label := apptest.System[*ui.LabelSystem](g, "Coins")

	fmt.Println(label.Text)
	apptest.System[*PurseSystem](g, "Player").Coins.Set(12)
	fmt.Println(label.Text)
	// Output:
	// 3 coins
	// 12 coins
}
