package build

import (
	"bufio"
	"context"
	"debug/elf"
	"debug/pe"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tc-hib/winres"
)

const examples, crash = "../../../examples/", "testdata/crash"

func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds programs")
	}
}

// built returns the output's folder. A missing C compiler skips the test, unless TRELLIS_WINDOW_TESTS is "required".
func built(t *testing.T, dir string, target Target) string {
	t.Helper()
	slow(t)
	var log strings.Builder
	out := t.TempDir()
	err := Build(t.Context(), Options{Dir: dir, Target: target, Output: out, Log: &log})
	if err != nil && strings.Contains(err.Error(), "window needs") && os.Getenv("TRELLIS_WINDOW_TESTS") != "required" {
		t.Skip(err)
	} else if err != nil {
		t.Fatalf("%v:\n%s", err, log.String())
	}
	return out
}

func TestTheExamplesAreSmallOnTheWeb(t *testing.T) {
	for example, most := range map[string]int{"hello": 3_500_000, "platformer": 4_500_000} {
		total := 0
		for _, text := range tree(t, built(t, examples+example, Web)) {
			total += len(text)
		}
		t.Logf("%s is %d bytes", example, total)
		if total > most {
			t.Errorf("%s is more than %d bytes", example, most)
		}
	}
}

func TestAFailedBuildLeavesTheOutputWhole(t *testing.T) {
	slow(t)
	out := t.TempDir()
	must(t, install(out, Web, filesOf("old", "index.html", wasmName)))
	before := tree(t, out)
	for _, c := range []struct{ dir, files, want string }{
		{crash, "none", "Files: files"}, {crash, "disk", "reads its files from disk"}, {crash, "faulty", "lost.toml"},
		{".", "", "is not a game"}, {out, "", "holds no Go files"},
	} {
		t.Setenv("GAME_FILES", c.files)
		var log strings.Builder
		err := Build(t.Context(), Options{Dir: c.dir, Target: Web, Output: out, Log: &log})
		if err == nil || !strings.Contains(log.String()+err.Error(), c.want) || !maps.Equal(tree(t, out), before) {
			t.Errorf("%+v: %v:\n%s", c, err, log.String())
		}
	}
}

func TestAWindowsGameHasItsWindowAndIconAndNoConsole(t *testing.T) {
	exe := tree(t, built(t, examples+"platformer", Windows))["platformer.exe"]
	file, err := pe.NewFile(strings.NewReader(exe))
	must(t, err)
	if header, _ := file.OptionalHeader.(*pe.OptionalHeader64); header.Subsystem != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI {
		t.Errorf("the subsystem is %d", header.Subsystem)
	}
	symbols, err := file.ImportedSymbols()
	must(t, err)
	if all := strings.Join(symbols, " "); !strings.Contains(all, "CreateWindowExW:") || strings.Contains(all, ":lib") {
		t.Errorf("it must open a window, with no library of MinGW's; it imports %s", all)
	}
	if !strings.Contains(exe, "machine/fail_windows.go") {
		t.Error("with no console, it has no box for an error either")
	}
	resources, err := winres.LoadFromEXE(strings.NewReader(exe))
	must(t, err)
	_, err = resources.GetIcon(winres.Name("GLFW_ICON"))
	must(t, err)
}

func TestAServerIsOneStaticProgramThatServes(t *testing.T) {
	server := filepath.Join(built(t, examples+"tiles", Server), "tiles-server")
	file, err := elf.Open(server)
	must(t, err)
	defer func() { must(t, file.Close()) }()
	if file.Section(".interp") != nil || file.Section(".dynamic") != nil {
		t.Error("it is linked dynamically")
	}
	if runtime.GOOS != "linux" {
		return
	}
	cmd := exec.CommandContext(t.Context(), server, "--listen", "127.0.0.1:0", "--ticks", "2")
	cmd.Dir = t.TempDir()
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "ws://127.0.0.1:") {
		t.Errorf("%v:\n%s", err, out)
	}
}

func TestAShippedGameKeepsItsLogAndItsCrash(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it builds for Linux")
	}
	program, home := filepath.Join(built(t, crash, Linux), "crash"), t.TempDir()
	for _, args := range []string{"--headless --ticks 600", "--headless --restore lost.save"} {
		cmd := exec.CommandContext(t.Context(), program, strings.Fields(args)...)
		cmd.Dir, cmd.Env = home, append(os.Environ(), "XDG_CONFIG_HOME="+home)
		if out, err := cmd.CombinedOutput(); err == nil || len(out) == 0 {
			t.Errorf("%s: %v:\n%s", args, err, out)
		}
	}
	log := tree(t, home)["%3Cb%3ECrash%3C%2Fb%3E & burn/saves/log.txt"]
	for _, want := range []string{"the fuse is lit", "panic: strings: negative Repeat count", "crash/main.go:", "lost.save"} {
		if !strings.Contains(log, want) {
			t.Errorf("the log lacks %q:\n%s", want, log)
		}
	}
}

func TestServeWebServesOnLoopbackUntilItIsStopped(t *testing.T) {
	slow(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	said, out := io.Pipe()
	go func() { out.CloseWithError(Serve(ctx, Options{Dir: examples + "hello", Log: io.Discard}, 0, out)) }()
	line, err := bufio.NewReader(said).ReadString('\n')
	must(t, err)
	url := strings.Fields(line)[2]
	response, err := http.Get(url)
	must(t, err)
	page, err := io.ReadAll(response.Body)
	must(t, response.Body.Close())
	if !strings.HasPrefix(url, "http://127.0.0.1:") || !strings.Contains(string(page), "<title>Hello</title>") {
		t.Errorf("%s gives %v:\n%.300s", url, err, page)
	}
	stop()
	_, err = io.ReadAll(said)
	must(t, err)
}
