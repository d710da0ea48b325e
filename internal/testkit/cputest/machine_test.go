package cputest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sys/cpu"
)

const root = "../../.."

// build is a way to compile. Each compiles the standard library anew, so there are few.
type build struct {
	name, arch, level string
	gcflags           string
	probeOnly         bool
}

// machine is a build, and what it runs under.
type machine struct {
	name string
	build
	env []string
}

const noFusing = "-d=fmahash=qn"

var (
	amd64      = machine{name: "amd64", build: build{name: "amd64", arch: "amd64", level: "v1"}}
	withoutFMA = machine{name: "amd64 without FMA", build: amd64.build, env: []string{"GODEBUG=cpu.fma=off"}}
	levelThree = machine{name: "amd64 v3", build: build{name: "v3", arch: "amd64", level: "v3", gcflags: noFusing}}
	arm64      = machine{name: "arm64", build: build{name: "arm64", arch: "arm64", gcflags: noFusing}}
	wasm       = machine{name: "wasm", build: build{name: "wasm", arch: "wasm"}}
	// fused is what a plain `go build` gives on arm64.
	fused = machine{name: "arm64 with fusing", build: build{name: "fused", arch: "arm64", probeOnly: true}}

	exact = []machine{amd64, withoutFMA, levelThree, arm64, wasm}
)

// builds holds the programs that the tests have built, each once.
var builds struct {
	dir  string
	done sync.Map
}

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "trellis-cpu-")
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // It is temporary.
	builds.dir = dir
	m.Run()
}

// examples returns the names of the examples.
func examples(t *testing.T) (names []string) {
	t.Helper()
	mains, _ := filepath.Glob(root + "/examples/*/main.go")
	for _, file := range mains {
		names = append(names, filepath.Base(filepath.Dir(file)))
	}
	if !slices.Contains(names, "horde") {
		t.Fatalf("the examples are %q", names)
	}
	return names
}

// programs returns the folder that holds the probe and the examples.
func (b build) programs(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(builds.dir, b.name) + string(filepath.Separator)
	args := []string{"build", "-buildvcs=false", "-gcflags=all=" + b.gcflags, "-ldflags=-s -w", "-o", dir, "./internal/testkit/cputest/probe"}
	for _, name := range examples(t) {
		if !b.probeOnly {
			args = append(args, "./examples/"+name)
		}
	}
	once, _ := builds.done.LoadOrStore(b, sync.OnceValue(func() error {
		cmd := exec.Command("go", args...)
		cmd.Dir, cmd.Env = root, append(os.Environ(), "CGO_ENABLED=0", "GOARCH="+b.arch, "GOAMD64="+b.level)
		if b.arch == "wasm" {
			cmd.Env = append(cmd.Env, "GOOS=js")
		}
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%w:\n%s", err, out)
		}
		return nil
	}))
	if err := once.(func() error)(); err != nil {
		t.Fatal(err)
	}
	return dir
}

// emulator returns the program that runs the machine's binaries here, or "" if they need none.
func (m machine) emulator() string {
	switch {
	case m.arch == "wasm":
		return "node"
	case m.arch == runtime.GOARCH && (m.level != "v3" || cpu.X86.HasFMA && cpu.X86.HasAVX2):
		return ""
	case m.arch == "arm64":
		return "qemu-aarch64"
	}
	return "qemu-x86_64"
}

// need skips the test under -short and where a machine cannot be run. It fails the latter if TRELLIS_WINDOW_TESTS is "required".
// Then it builds for each.
func need(t *testing.T, machines ...machine) {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds for other CPUs")
	}
	for _, m := range machines {
		if m.emulator() == "" {
			continue
		}
		if _, err := exec.LookPath(m.emulator()); err != nil {
			lack(t, m.emulator())
		}
	}
	for _, m := range machines {
		m.programs(t)
	}
}

func lack(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("TRELLIS_WINDOW_TESTS") == "required" {
		t.Fatalf("%s is missing; scripts/packages test installs it", what)
	}
	t.Skipf("%s is missing", what)
}

// node returns a command for Node.js with a WebSocket. Its environment is small, since wasm has little room for one.
func node(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	prelude, err := filepath.Abs("websocket.js")
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("node", append([]string{"--require", prelude}, args...)...)
	cmd.Env = []string{"HOME=" + t.TempDir(), "NODE_PATH=/usr/share/nodejs" + string(filepath.ListSeparator) + os.Getenv("NODE_PATH")}
	return cmd
}

// command runs the probe or an example.
func (m machine) command(t *testing.T, program string, args ...string) *exec.Cmd {
	t.Helper()
	line := append([]string{m.programs(t) + program}, args...)
	switch emulator := m.emulator(); emulator {
	case "":
	case "node":
		goroot, err := exec.Command("go", "env", "GOROOT").Output()
		if err != nil {
			t.Fatal(err)
		}
		return node(t, append([]string{filepath.Join(strings.TrimSpace(string(goroot)), "lib/wasm/wasm_exec_node.js")}, line...)...)
	default:
		line = append([]string{emulator, "-cpu", "max"}, line...)
	}
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Env = append(os.Environ(), m.env...)
	return cmd
}

// run returns the output of a program that must succeed.
func (m machine) run(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := m.command(t, program, args...).CombinedOutput()
	if err != nil {
		t.Errorf("on %s, %s %s: %v\n%s", m.name, program, strings.Join(args, " "), err, out)
	}
	return string(out)
}
