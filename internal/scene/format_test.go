package scene_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/scene/syntax"

	. "github.com/trellis/trellis/internal/testkit/scenetest" //nolint:revive // The components read as a game's own.
)

func startFolder(t *testing.T, dir string) *apptest.Game {
	t.Helper()
	config := Config(Files())
	config.Files, config.Scene = os.DirFS(dir), "main.toml"
	return apptest.Start(t, config)
}

func TestEveryFormatStillOpens(t *testing.T) {
	for version := 1; version <= syntax.Format; version++ {
		dir := fmt.Sprintf("testdata/format%d", version)
		g := startFolder(t, dir)
		health(g, "@player").Hurt.Execute(4)
		health(g, "@player").Died.Execute(struct{}{})
		apptest.System[*LeapSystem](g, "@player").Landed.Execute(1)

		_, got, _ := strings.Cut(string(g.Dump()), "\n") // the first line has the hash, which is not the format's
		for _, group := range []string{"actors", "armed", "heroes"} {
			for e := range g.World().Group(group) {
				got += group + ": " + e.Path() + "\n"
			}
		}
		for e := range g.World().Root().Children() {
			got += fmt.Sprintf("%s is local: %v\n", e.Path(), e.Local())
		}
		got += g.Log()
		wanted, err := os.ReadFile(dir + "/want.txt")
		if err != nil || got != strings.ReplaceAll(string(wanted), "\r\n", "\n") {
			t.Errorf("%s no longer means what it did (%v):\n%s", dir, err, got)
		}
	}
}

func TestTheFilesOfTheGuide(t *testing.T) {
	g := startFolder(t, "testdata/guide")
	health(g, "World/Bat").Hurt.Execute(3)
	want(t, []any{target(g, "World/Bat"), health(g, "@player").Now, g.Log()}, []any{"/World/Hero", 7, ""})
	want(t, apptest.System[*LeapSystem](g, "@player").Component().Height, 64)
}
