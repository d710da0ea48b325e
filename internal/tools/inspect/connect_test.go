package inspect_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
)

func TestConnectingOffersWhatFitsAndWritesWhereBothAre(t *testing.T) {
	f := newFarm(t)
	nose, hen := f.find("Farm/Pup/Nose"), f.find("Farm/Pen/Hen")
	action := inspect.ActionsOf(nose)[0]
	methods := slices.DeleteFunc(f.Methods(action, hen), func(m inspect.Method) bool { return m.System.Component != "Guard" })
	same(t, "the methods", fmt.Sprint(methods), "[Guard.Count Guard.Wake Guard.Follow Guard.Remove Guard.SetEnabled]")

	inPrefab := f.Places(nose)[2]
	must(t, f.Connect(action, inPrefab, methods[0], ""))
	added := "arg = \"../Pen/Hen\"\n\n[[connect]]\nfrom = \"Farm/Pup/Nose:Guard.Alarmed\"\nto = \"Farm/Pen/Hen:Guard.Count\"\n"
	f.changed("main.toml", "arg = \"../Pen/Hen\"\n", added)
	refused(t, f.Connect(action, inPrefab, methods[0], ""), "already")
	refused(t, f.Connect(action, inPrefab, methods[4], "maybe"), `with "maybe"`)
	refused(t, f.Connect(action, inPrefab, f.Methods(action, f.find("Field/Stray/Nose"))[0], ""), "no file holds both")

	must(t, f.Rename(hen.ID(), f.DefaultPlace(hen), "Henrietta"))
	must(t, f.Disconnect(f.System(action.System).Subscribers(0)[1].Connection))
	must(t, f.Disconnect(f.System(action.System).Subscribers(0)[0].Connection))
	same(t, "the connections left", fmt.Sprint(len(f.System(action.System).Subscribers(0))), "0")
	f.changed("prefabs/dog.toml", "\n[[connect]]\nfrom = \"@nose:Guard.Alarmed\"\nto = \".:Guard.Wake\"\n", "")
}

func TestAConnectionsArgumentFollowsAMove(t *testing.T) {
	for _, moved := range []string{"Farm/Dog", "Farm/Pen"} {
		f := newFarm(t)
		must(t, f.keepsTies(func() error {
			return f.MoveAll([]engine.Entity{f.find(moved)}, f.DefaultPlace, f.find("Field"), engine.Entity{})
		}))
	}
}

func TestABuiltInsQuestionIsNoMethodToConnect(t *testing.T) {
	f := newFarm(t)
	_, _, err := f.Paste("[[entity]]\npath = 'Gate'\nTransform = {}\nCollider = {}\n", f.World.Root().ID(), f.DefaultPlace(f.World.Root()))
	must(t, err)
	gate := f.find("Gate")
	methods := fmt.Sprint(f.Methods(inspect.Action{System: inspect.Key{Entity: gate.ID(), Component: "Collider"}, Name: "Entered"}, gate))
	if !strings.Contains(methods, "Collider.SetEnabled") || strings.Contains(methods, "Touching") {
		t.Errorf("the methods are %s", methods)
	}
}
