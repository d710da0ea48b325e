package inspect_test

import (
	"fmt"
	"slices"
	"testing"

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
