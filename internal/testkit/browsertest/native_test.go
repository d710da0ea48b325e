package browsertest

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// outcome is how a game has ended on this machine, which draws in software.
type outcome struct {
	t        *testing.T
	Hash     string
	Entities []struct {
		Path       string
		Components struct {
			Transform struct{ State struct{ Position [2]float64 } }
			Window    struct{ State struct{ State string } }
		}
	}
	picture image.Image
}

// runNatively runs a game with no window, in a folder that holds some files.
func runNatively(t *testing.T, game string, files map[string]string, args ...string) outcome {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	for name, text := range files {
		must(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	var log strings.Builder
	cmd := exec.Command(build(t, game, false), append([]string{"--headless", "--dump", "-", "--screenshot", "game.png"}, args...)...)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &log, append(os.Environ(), "HOME="+dir, "XDG_CONFIG_HOME="+dir, "AppData="+dir)
	dump, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v:\n%s", err, &log)
	}
	o := outcome{t: t}
	must(json.Unmarshal(dump, &o))
	file, err := os.ReadFile(filepath.Join(dir, "game.png"))
	must(err)
	o.picture, err = png.Decode(bytes.NewReader(file))
	must(err)
	return o
}

// position returns where the entity at a path is.
func (o outcome) position(path string) (x, y float64) {
	o.t.Helper()
	for _, e := range o.Entities {
		if e.Path == path {
			return e.Components.Transform.State.Position[0], e.Components.Transform.State.Position[1]
		}
	}
	o.t.Fatalf("there is no %s", path)
	return 0, 0
}

// shows reports whether the window at a path has the focus.
func (o outcome) shows(path string) bool {
	for _, e := range o.Entities {
		if e.Path == path {
			return e.Components.Window.State.State == "focused"
		}
	}
	return false
}
