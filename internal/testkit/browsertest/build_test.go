package browsertest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// builds holds the programs that the tests have built, each once.
var builds struct {
	dir  string
	done sync.Map
}

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "trellis-browser-")
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // It is temporary.
	builds.dir = dir
	m.Run()
}

// sourceOf returns the folder of the probe, the tool or an example.
func sourceOf(program string) string {
	switch program {
	case "probe":
		return program
	case "trellis":
		return "../../../cmd/trellis"
	}
	return "../../../examples/" + program
}

// build returns the file of a program, for the browser or for this machine.
func build(t *testing.T, game string, wasm bool) string {
	t.Helper()
	file, env := filepath.Join(builds.dir, game), []string{"CGO_ENABLED=0"}
	if wasm {
		file, env = file+".wasm", append(env, "GOOS=js", "GOARCH=wasm")
	}
	once, _ := builds.done.LoadOrStore(file, sync.OnceValue(func() error {
		cmd := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", file, ".")
		cmd.Dir, cmd.Env = sourceOf(game), append(os.Environ(), env...)
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%w:\n%s", err, out)
		}
		return nil
	}))
	if err := once.(func() error)(); err != nil {
		t.Fatal(err)
	}
	return file
}
