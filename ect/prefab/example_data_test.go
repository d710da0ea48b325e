package prefab_test

import (
	"fmt"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/testkit/exampletest"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

type Item struct {
	Price   int `min:"0"`
	Upgrade prefab.Data[Item]
}

// Each item is a file, and a variant writes only what differs.
func ExampleDefineData() {
	t := exampletest.New()
	defer t.Close()
	g := apptest.Start(t, app.Config{
		Scene: "main.toml", Components: []ect.Definition{prefab.DefineData(Item{Price: 10})},
		Files: fstest.MapFS{
			"main.toml":        {},
			"items/stick.toml": {Data: []byte(`Item.upgrade = "sword.toml"`)},
			"items/sword.toml": {Data: []byte(`Item.price = 25`)},
			"items/wand.toml":  {Data: []byte("base = 'stick.toml'\nItem.price = 40")},
		},
	})

	items, err := prefab.ListData[Item](g.World(), "items")
	if err != nil {
		panic(err)
	}
	for _, item := range items {
		fmt.Printf("%s costs %d; upgrade: %q\n", item, item.Get().Price, item.Get().Upgrade)
	}
	// Output:
	// items/stick.toml costs 10; upgrade: "items/sword.toml"
	// items/sword.toml costs 25; upgrade: ""
	// items/wand.toml costs 40; upgrade: "items/sword.toml"
}

// A RefTo promises a system, and spawning it returns that.
func ExampleRefTo() {
	g, stop := start()
	defer stop()

	bat := prefab.NewRefTo[*MonsterSystem]("bat.toml") // usually a field of a component, set in TOML
	monster, err := bat.Spawn(g.World().Root())
	if err != nil {
		panic(err)
	}
	again, _ := ect.Find[*MonsterSystem](g.World().Root(), "bat")
	fmt.Println(monster.Health, again == monster)
	// Output: 3 true
}
