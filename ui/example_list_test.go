package ui_test

import (
	"fmt"
	"testing/fstest"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Inventory holds the names of things.
type Inventory struct{}

func (Inventory) System() InventorySystem { return InventorySystem{} }

type InventorySystem struct {
	ect.System[Inventory]
	Items actions.List[string]
}

// ItemRow shows one of them.
type ItemRow struct{}

func (ItemRow) System() ItemRowSystem { return ItemRowSystem{} }

type ItemRowSystem struct {
	ect.System[ItemRow]
	Button validation.Sibling[*ui.ButtonSystem]
}

func (s *ItemRowSystem) OnItem(_ int, name string) { s.Button.Get().Text = name }

// Of 10,000 elements, only those that show have a row.
func ExampleListView() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	config := exampletest.Config("", ect.Define(Inventory{}), ect.Define(ItemRow{}))
	config.Files = fstest.MapFS{
		config.Scene: {Data: []byte(`entity = [
  { path = "Hero", Inventory = {} },
  { path = "Bag", ListView = { source = "/Hero", list = "Inventory.Items", prefab = "row.toml", rows = 2 } },
]`)},
		"row.toml": {Data: []byte(`root = { Button = {}, ItemRow = {} }`)},
	}
	g := apptest.Start(t, config)
	for i := range 10000 {
		apptest.System[*InventorySystem](g, "Hero").Items.Append(fmt.Sprint("Arrow ", i))
	}
	apptest.System[*ui.ListViewSystem](g, "Bag").ScrollTo(500)
	g.Step(1)
	for button := range ect.All[*ui.ButtonSystem](g.World()) {
		fmt.Println(button.Text)
	}
	// Output:
	// Arrow 499
	// Arrow 500
}
