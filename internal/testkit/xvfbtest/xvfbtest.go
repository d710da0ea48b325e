// Package xvfbtest opens a game's real window on an X server of the test's own, and drives it with xdotool.
package xvfbtest

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/testkit/proctest"
)

// patience is how long anything may take, on a loaded machine.
const patience = 2 * time.Minute

// Window is a game's process and its window, which has the keyboard.
type Window struct {
	*proctest.Process
	// ID names the window to xdotool.
	ID string

	*server
}

// Binary returns this test binary, for [proctest.As]. It skips the test if the binary can open no window.
func Binary(t testing.TB) string {
	t.Helper()
	require(t)
	binary, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// require skips a test under -short and where no window can be opened. It fails the latter if TRELLIS_WINDOW_TESTS is
// "required", as `make test-all` has it.
func require(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it opens a real window")
	}
	if missing := whatIsMissing(); missing != "" && os.Getenv("TRELLIS_WINDOW_TESTS") == "required" {
		t.Fatalf("the window tests need %s", missing)
	} else if missing != "" {
		t.Skipf("the window tests need %s", missing)
	}
}

// Open starts a bare X server, runs cmd on it, and waits for a window with that title.
func Open(t testing.TB, cmd *exec.Cmd, title string) *Window {
	t.Helper()
	return Desktop{}.Open(t, cmd, title)
}

// Open is like the function, on this desktop.
func (d Desktop) Open(t testing.TB, cmd *exec.Cmd, title string) *Window {
	t.Helper()
	require(t)
	w := &Window{server: d.start(t)}
	cmd.Env = append(cmd.Environ(), "DISPLAY="+w.display)
	w.Process = proctest.Start(t, cmd)
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		var err error
		w.ID, err = w.xdotool("search", "--onlyvisible", "--name", "^"+regexp.QuoteMeta(title)+"$")
		if err == nil {
			break
		}
		if w.Ended() || time.Now().After(deadline) {
			t.Fatalf("no window named %q has opened:\n%s", title, w.Output())
		}
	}
	w.Do("windowfocus", "--sync", w.ID)
	return w
}

func whatIsMissing() string {
	if runtime.GOOS != "linux" || !builtWithWindow {
		return "Linux, and a build with cgo and without the tag nowindow"
	}
	for _, program := range []string{"Xvfb", "xdotool", "setxkbmap", "openbox", "xclip"} {
		if _, err := exec.LookPath(program); err != nil {
			return program
		}
	}
	return ""
}

// Do runs xdotool on the window's server, and returns what it prints.
func (w *Window) Do(args ...string) string {
	w.t.Helper()
	out, err := w.xdotool(args...)
	if err != nil {
		w.t.Fatalf("xdotool %q: %v\n%s\nThe game wrote:\n%s", args, err, out, w.Output())
	}
	return out
}

func (w *Window) xdotool(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(w.t.Context(), time.Minute)
	defer cancel()
	out, err := w.command(ctx, "xdotool", args...).CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// Move moves the pointer to a point in the window's pixels, from its bottom left corner.
func (w *Window) Move(to pixel.Vec) {
	w.t.Helper()
	area := w.Bounds()
	w.Do("mousemove", strconv.Itoa(area.Min.X+int(to.X)), strconv.Itoa(area.Max.Y-int(to.Y)))
}

// Click moves the pointer and clicks the left button.
func (w *Window) Click(at pixel.Vec) {
	w.t.Helper()
	w.Move(at)
	w.Do("click", "1")
}

// Tap taps keys in turn. They have X's names: "space", "Escape", "Return".
func (w *Window) Tap(keys ...string) {
	w.t.Helper()
	w.Do(append([]string{"key", "--delay", "4"}, keys...)...)
}

// SetLayout runs setxkbmap on the window's server, as in SetLayout("de").
func (w *Window) SetLayout(args ...string) {
	w.t.Helper()
	out, err := exec.CommandContext(w.t.Context(), "setxkbmap", append([]string{"-display", w.display}, args...)...).CombinedOutput()
	if err != nil {
		w.t.Fatalf("setxkbmap %q: %v\n%s", args, err, out)
	}
}

// Resize changes the window's size. The game hears of it a moment later.
func (w *Window) Resize(width, height int) {
	w.t.Helper()
	w.Do("windowsize", "--sync", w.ID, strconv.Itoa(width), strconv.Itoa(height))
}

// Eventually waits until done reports true. It fails the test with what it waited for if that takes minutes.
func (w *Window) Eventually(what string, done func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if w.Ended() || time.Now().After(deadline) {
			w.t.Fatalf("waited in vain for %s. The game wrote:\n%s", what, w.Output())
		}
	}
}
