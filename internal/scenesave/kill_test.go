package scenesave_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

func TestAKilledSaveLeavesAWholeFile(t *testing.T) {
	const variable = "TRELLIS_TEST_SAVE_FOREVER"
	if dir := os.Getenv(variable); dir != "" {
		e := apptest.Start(t, config(dir)).World().Root().NewChild("Big")
		must(t, ect.Add(e, func(s *Stats) { s.Title = strings.Repeat("x", 200_000) }))
		for {
			must(t, prefab.Save(e, dir, "big.toml"))
			fmt.Println("saved") // once the parent is gone, this ends the process
		}
	}
	dir := t.TempDir()
	for round := range 4 {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), variable+"="+dir)
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		line, _ := bufio.NewReader(out).ReadString('\n')
		want(t, "the child's first line", line, "saved\n")
		whole := read(t, dir, "big.toml")
		// What a reader sees at any moment is what a kill at that moment would leave.
		for end := time.Now().Add(time.Duration(20+7*round) * time.Millisecond); time.Now().Before(end); {
			want(t, "the length", len(read(t, dir, "big.toml")), len(whole))
		}
		must(t, cmd.Process.Kill())
		_ = cmd.Wait() // it tells of the kill
		g, _ := load(t, dir, "big.toml")
		want(t, "the title's length", len(stats(g, "big").Title), 200_000)
	}
}
