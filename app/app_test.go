package app_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/trellis/trellis/internal/testkit/proctest"
)

func dumpedTick(t *testing.T, path string) int {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var dump struct {
		Tick     int
		Entities []any
	}
	if err := json.Unmarshal(text, &dump); err != nil || len(dump.Entities) == 0 {
		t.Fatalf("the dump has no entities (%v):\n%s", err, text)
	}
	return dump.Tick
}

func TestQuittingEndsEverySystem(t *testing.T) {
	t.Parallel()
	dump := filepath.Join(t.TempDir(), "dump.json")
	wantOrderlyEnd(t, proctest.Start(t, proctest.Self(t, "game", "--headless", "--input", tapping(t, 7, "Q"), "--dump", dump)))
	if tick := dumpedTick(t, dump); tick != 7 {
		t.Errorf("the game ended at tick %d, want 7", tick)
	}
}

func TestASignalEndsEverySystem(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send a process Ctrl-C")
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		dump := filepath.Join(t.TempDir(), "dump.json")
		p := proctest.Start(t, proctest.Self(t, "game", "--headless", "--dump", dump))
		p.Await("ready")
		p.Signal(signal)
		wantOrderlyEnd(t, p)
		if dumpedTick(t, dump) < 1 {
			t.Errorf("%v: the dump is from before the first tick", signal)
		}
	}
}

func TestASecondCtrlCKillsAGameThatHangs(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send a process Ctrl-C")
	}
	t.Parallel()
	p := proctest.Start(t, proctest.Self(t, "game", "--headless", "--input", tapping(t, 1, "H")))
	p.Await("hanging")
	p.Signal(os.Interrupt)
	p.Signal(syscall.SIGTERM) // another signal, since two of a kind may arrive as one
	if status := p.Wait(); status != 130 {
		t.Errorf("status %d, want 130:\n%s", status, p.Output())
	}
}

func TestAPanicLetsTheGameGoOnAndEndsWithStatus1(t *testing.T) {
	t.Parallel()
	dump := filepath.Join(t.TempDir(), "dump.json")
	p := proctest.Start(t, proctest.Self(t, "game", "--headless", "--ticks", "9", "--input", tapping(t, 2, "P"), "--dump", dump))
	if status := p.Wait(); status != 1 || dumpedTick(t, dump) != 9 {
		t.Errorf("status %d at tick %d, want 1 at 9", status, dumpedTick(t, dump))
	}
	for _, want := range []string{"/Witness: Witness failed", "boom", "game_test.go", "1 system failed: Witness on /Witness\n"} {
		if !strings.Contains(p.Output(), want) {
			t.Errorf("the log lacks %q:\n%s", want, p.Output())
		}
	}
}

func TestWithNoDisplayTheGameSaysHowToRun(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only X11 can be taken away")
	}
	t.Parallel()
	cmd := proctest.Self(t, "game")
	cmd.Env = append(cmd.Env, "DISPLAY=")
	p := proctest.Start(t, cmd)
	if status, out := p.Wait(), p.Output(); status != 1 || !strings.Contains(out, "cannot open a window") || !strings.Contains(out, "--headless") {
		t.Errorf("status %d:\n%s", status, out)
	}
}
