package snapshot_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect/prefab"
)

// cave is a project whose scene and bat are in those files, each starting with a line of its own.
func cave(scene, sceneTop, bat, batTop string) app.Config {
	return app.Config{Scene: scene, Files: fstest.MapFS{
		scene: {Data: []byte(sceneTop + "\nentity = [{path = 'Nest', Spawner = {prefab = '/" + bat + "', every = '20ms'}}, {path = 'Hud', local = true}]")},
		bat:   {Data: []byte(batTop + "\n[root]\nalias = 'bat'")},
	}}
}

func savedCave(t *testing.T) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "game.save")
	apptest.Start(t, cave("main.toml", "", "bat.toml", ""), "--snapshot", file).Close()
	return file
}

func TestASavedGameFollowsRenamedFiles(t *testing.T) {
	g := apptest.Start(t, cave("levels/cave.toml", "was = '../main.toml'", "enemies/flyer.toml", "was = ['/old.toml', '/bat.toml']"), "--restore", savedCave(t))
	g.Step(2)
	g.Entity("@bat")
	g.Entity("Hud")
	if got := apptest.System[*builtin.SpawnerSystem](g, "Nest").Component().Prefab.String(); got != "enemies/flyer.toml" || g.Log() != "" {
		t.Errorf("the spawner has %q, and the log is %q", got, g.Log())
	}
	if e, err := prefab.NewRef("old.toml").Spawn(g.World().Root()); err != nil || !strings.HasPrefix(e.Name(), "flyer") {
		t.Errorf("a former path from Go gave %v, %v", e, err)
	}
}

func TestASavedGameSaysHowToDeclareARename(t *testing.T) {
	log := apptest.Start(t, cave("cave.toml", "", "flyer.toml", ""), "--restore", savedCave(t)).Log()
	for _, want := range []string{
		`nothing can be spawned from bat.toml: the game no longer has it; if it was renamed, write was = ["/bat.toml"] at the top of the new file`,
		`is not built again: main.toml: the game no longer has it; if it was renamed, write was = ["/main.toml"]`,
	} {
		if !strings.Contains(log, want) {
			t.Errorf("the log lacks %s:\n%s", want, log)
		}
	}
}

func TestSavingOverAPrefabKeepsItsFormerPaths(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "flyer.toml"), []byte("was = ['bat.toml']\n[root]"), 0o666))
	g := apptest.Start(t, cave("main.toml", "", "bat.toml", ""))
	must(t, prefab.Save(g.Entity("Hud"), dir, "flyer.toml"))
	if text, err := os.ReadFile(filepath.Join(dir, "flyer.toml")); err != nil || !strings.Contains(string(text), `was = ["bat.toml"]`) {
		t.Errorf("got %s, %v", text, err)
	}
}
