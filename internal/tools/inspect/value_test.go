package inspect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/tools/inspect"
)

func TestAnEditPassesOverAPrefabWhoseComponentWasRemoved(t *testing.T) {
	f := newFarm(t)
	pup := f.find("Farm/Pup")
	must(t, f.RemoveComponent(guardOf(pup), f.Places(pup)[1]))
	kind, _ := f.World.Catalog().Named("Guard")
	must(t, f.AddComponent(inspect.Key{Entity: pup.ID()}, f.Places(pup)[0], kind))
	must(t, f.Set(guardOf(pup).Field("speed"), f.Places(pup)[2], f.Parse("7")))
	same(t, "the speed", fmt.Sprint(f.Read(f.System(guardOf(pup)), guardOf(pup).Field("speed"))), "7")
	f.changed("prefabs/dog.toml")
}

func TestARefusedValueIsNamedOnce(t *testing.T) {
	f := newFarm(t)
	pen := f.find("Farm/Pen")
	tint := inspect.Key{Entity: pen.ID(), Component: "Sprite"}.Field("tint")
	refused(t, f.Set(tint, f.DefaultPlace(pen), f.Parse("10")), `cannot set Sprite.tint: "10" is not a colour`)
}

func TestAFarFileIsNamedFromTheRoot(t *testing.T) {
	f := newFarm(t).editing()
	must(t, f.game.New("levels/deep/cave", false))
	for file, want := range map[string]string{"art/dot.png": `image = "/art/dot.png"`, "prefabs/pup.toml": `prefab = "/prefabs/pup.toml"`} {
		_, err := f.Create(f.World.Root().ID(), f.DefaultPlace(f.World.Root()), file, nil)
		must(t, err)
		if !strings.Contains(f.text(f.Scene), want) {
			t.Errorf("there is no %s in\n%s", want, f.text(f.Scene))
		}
	}
}
