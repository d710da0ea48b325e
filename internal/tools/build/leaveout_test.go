package build

import (
	"testing"

	"github.com/trellis/trellis/internal/tools/survey"
)

func TestEveryPackageOfTheGameIsReadForWhatItNames(t *testing.T) {
	for _, own := range []bool{true, false} {
		p := goPackage{ImportPath: "example.com/game/events", Name: "events", Dir: t.TempDir(), GoFiles: []string{"events.go"}}
		p.Module.Main = own
		put(t, p.Dir, "events.go", "package events\n\nconst OnHit = \"Explode\"\n")
		needs := survey.NewNeeds()
		needs.Methods["Explode"] = false
		must(t, addNeeds(needs, p))
		if needs.Methods["Explode"] != own {
			t.Errorf("in the game's module: %v; the method is kept: %v", own, needs.Methods["Explode"])
		}
	}
}
