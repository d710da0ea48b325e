package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
)

type Scribble struct{ Marks []int }

func (Scribble) System() ScribbleSystem { return ScribbleSystem{} }

type ScribbleSystem struct{ ect.System[Scribble] }

func (s *ScribbleSystem) OnUpdate(float64) { s.Component().Marks[0]++ }

func TestWatchTellsOfAWriteToAComponent(t *testing.T) {
	scene := filepath.Join(t.TempDir(), "main.toml")
	if err := os.WriteFile(scene, []byte("[[entity]]\npath = 'Pen'\nScribble.marks = [1]\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	program := cli.NewProgram("game", host.Config{Components: []ect.Definition{ect.Define(Scribble{})}}, &log, &log)
	status := program.Main(t.Context(), []string{"run", scene, "--watch", "--headless", "--ticks", "2"})
	if want := "gameplay wrote to Scribble.Marks"; status != 0 || strings.Count(log.String(), want) != 1 {
		t.Errorf("got status %d and\n%s\nwant %q once", status, &log, want)
	}
}
