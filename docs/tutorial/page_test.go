package main

import (
	"os"
	"strings"
	"testing"
)

// A reader who starts with `trellis new` and follows the page must end with the files in this folder.
func TestThePageGivesTheWholeGame(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	page := read("../tutorial.md")
	for _, name := range []string{"fall.go", "round.go", "round_test.go", "prefabs/star.toml", "prefabs/comet.toml", "main.toml"} {
		for part := range strings.SplitSeq(read(name), "\n\n") {
			if !strings.Contains(page, part) {
				t.Errorf("the page lacks this part of %s:\n%s", name, part)
			}
		}
	}
	const tool = "../../cmd/trellis/internal/"
	if read("player.go") != strings.Replace(read(tool+"starter/player.go"), "package starter", "package main", 1) ||
		!strings.HasSuffix(read(tool+"scaffold/game/prefabs/player.toml.tmpl"), read("prefabs/player.toml")) {
		t.Error("the player is not the one that `trellis new` writes")
	}
}
