package scenesave_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

const (
	saveForever = "TRELLIS_TEST_SAVE_FOREVER"
	bigTitle    = 200_000
)

// saveInEveryWay writes big.toml, edited.toml and big.save again and again, each always with the same length.
func saveInEveryWay(t *testing.T, dir string) {
	t.Helper()
	g := apptest.Start(t, config(dir))
	e := g.World().Root().NewChild("big")
	must(t, ect.Add(e, func(s *Stats) { s.Title = strings.Repeat("x", bigTitle) }))
	must(t, prefab.Save(e, dir, "edited.toml"))
	doc, err := prefab.Open(dir, "edited.toml")
	must(t, err)
	for n := 0; ; n++ {
		must(t, prefab.Save(e, dir, "big.toml"))
		must(t, doc.Set(".", "Stats.hp", n%10))
		must(t, doc.Save())
		prefab.SaveGame(g.World(), "big", func(err error) { must(t, err) })
		fmt.Println("saved") // once the parent is gone, this ends the process
	}
}

func TestAKilledSaveLeavesAWholeFile(t *testing.T) {
	if dir := os.Getenv(saveForever); dir != "" {
		saveInEveryWay(t, dir)
	}
	dir := t.TempDir()
	for round := range 3 {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), saveForever+"="+dir)
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		line, _ := bufio.NewReader(out).ReadString('\n')
		want(t, "the child's first line", line, "saved\n")
		sizes := func() (all [3]int64) {
			for i, name := range []string{"big.toml", "edited.toml", "big.save"} {
				info, err := os.Stat(filepath.Join(dir, name))
				must(t, err)
				all[i] = info.Size()
			}
			return all
		}
		// What a reader sees at any moment is what a kill at that moment would leave.
		for whole, end := sizes(), time.Now().Add(time.Duration(100+7*round)*time.Millisecond); time.Now().Before(end) && !t.Failed(); {
			want(t, "the files' lengths", sizes(), whole)
		}
		must(t, cmd.Process.Kill())
		_ = cmd.Wait() // it tells of the kill
		for _, name := range []string{"big", "edited"} {
			g, _ := load(t, dir, name+".toml")
			want(t, "the title's length in "+name, len(stats(g, name).Title), bigTitle)
		}
		g := apptest.Start(t, config(dir))
		must(t, prefab.LoadGame(g.World(), "big"))
		want(t, "the title's length in the saved game", len(stats(g, "big").Title), bigTitle)
	}
}
