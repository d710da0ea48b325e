package browsertest

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"
)

// Each example follows the script of its fixtures, in the browser and on this machine.
func TestEveryExamplePlaysAndLooksAsInSoftware(t *testing.T) {
	findChromium(t)
	mains, err := filepath.Glob("../../../examples/*/main.go")
	if err != nil || len(mains) < 9 {
		t.Fatalf("found the examples %v: %v", mains, err)
	}
	for _, main := range mains {
		dir := filepath.Dir(main)
		game := filepath.Base(dir)
		t.Run(game, func(t *testing.T) {
			scripts, _ := filepath.Glob(filepath.Join(dir, "testdata", "format*-input.toml"))
			if len(scripts) == 0 {
				t.Fatal("it has no script")
			}
			script, err := os.ReadFile(scripts[0])
			if err != nil {
				t.Fatal(err)
			}
			files := map[string]string{"script.toml": string(script)}
			ticks := cmp.Or(map[string]string{"flock": "20", "horde": "40"}[game], "80")
			want := runNatively(t, game, files, "--ticks", ticks, "--input", "script.toml")

			b := newTab(t, setup{Game: game, Args: []string{"--ticks", ticks, "--input", "script.toml", "--dump", "-"}, Files: files})
			b.resize(want.picture.Bounds().Dx(), want.picture.Bounds().Dy(), 1)
			b.open("/")
			b.holds("exit !== null")
			if got := b.eval("[exit, ready, failure].join()"); got != "0,true," {
				t.Fatalf("its status, readiness and failure are %s", got)
			}
			if got := b.eval(`log.match(/"hash": *"(\w+)"/)[1]`); got != want.Hash {
				t.Errorf("the hash is %s in the browser and %s here", got, want.Hash)
			}
			b.looksLike(game, want.picture)
		})
	}
}
