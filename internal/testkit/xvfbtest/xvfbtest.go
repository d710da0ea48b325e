// Package xvfbtest opens a game's real window on an X server of the test's own, and drives it with xdotool.
package xvfbtest

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/faiface/pixel"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/trellis/trellis/internal/testkit/proctest"
)

// Window is a game's process and its window, which has the keyboard.
type Window struct {
	*proctest.Process
	// ID names the window to xdotool.
	ID string

	t       testing.TB
	display string
	height  int
}

// Binary returns a build of this test binary that can open a window, for [proctest.As]. Under the race detector that
// takes a few seconds, so let subtests share it.
func Binary(t testing.TB) string {
	t.Helper()
	require(t)
	binary, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	if info, ok := debug.ReadBuildInfo(); !ok || !slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return binary
	}
	binary = filepath.Join(t.TempDir(), "game.test")
	build := exec.CommandContext(t.Context(), "go", "test", "-c", "-o", binary, "-vet=off", "-ldflags=-w",
		"-race", "-gcflags=github.com/faiface/glhf=-d=checkptr=0") // see checkRace in internal/platform/desktop
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, out)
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

// Open starts an X server, runs cmd on it, and waits for a window with that title.
func Open(t testing.TB, cmd *exec.Cmd, title string) *Window {
	t.Helper()
	require(t)
	w := &Window{t: t, display: startServer(t)}
	cmd.Env = append(cmd.Environ(), "DISPLAY="+w.display)
	w.Process = proctest.Start(t, cmd)
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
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
	w.measure()
	return w
}

func whatIsMissing() string {
	if runtime.GOOS != "linux" || !builtWithWindow {
		return "Linux, and a build with cgo and without the tag nowindow"
	}
	for _, program := range []string{"Xvfb", "xdotool", "setxkbmap"} {
		if _, err := exec.LookPath(program); err != nil {
			return program
		}
	}
	return ""
}

// startServer lets Xvfb pick a free display, and returns its name once it is ready.
func startServer(t testing.TB) string {
	t.Helper()
	read, write, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer read.Close() //nolint:errcheck // It was only read.
	cmd := exec.Command("Xvfb", "-displayfd", "3", "-screen", "0", "1600x1200x24", "-nolisten", "tcp", "-noreset")
	cmd.ExtraFiles = []*os.File{write}
	server := proctest.Start(t, cmd)
	_ = write.Close() // The server has its own.
	number, err := bufio.NewReader(read).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start:\n%s", server.Output())
	}
	t.Cleanup(func() { // A kill would leave its socket behind.
		server.Signal(syscall.SIGTERM)
		server.Wait()
	})
	return ":" + strings.TrimSpace(number)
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
	cmd := exec.CommandContext(ctx, "xdotool", args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+w.display)
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func (w *Window) measure() {
	w.t.Helper()
	_, rest, _ := strings.Cut(w.Do("getwindowgeometry", "--shell", w.ID), "HEIGHT=")
	if _, err := fmt.Sscan(rest, &w.height); err != nil {
		w.t.Fatalf("the window has no height: %v", err)
	}
}

// Move moves the pointer to a point in the window's pixels, from its bottom left corner.
func (w *Window) Move(to pixel.Vec) {
	w.t.Helper()
	w.Do("mousemove", "--window", w.ID, strconv.Itoa(int(to.X)), strconv.Itoa(w.height-int(to.Y)))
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
	w.measure()
}

// Close asks the window to close, as a window manager does when its close button is clicked.
func (w *Window) Close() {
	w.t.Helper()
	check := func(err error) {
		w.t.Helper()
		if err != nil {
			w.t.Fatalf("cannot close the window: %v", err)
		}
	}
	conn, err := xgb.NewConnDisplay(w.display)
	check(err)
	defer conn.Close()
	atom := func(name string) xproto.Atom {
		reply, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
		check(err)
		return reply.Atom
	}
	id, err := strconv.ParseUint(w.ID, 10, 32)
	check(err)
	message := xproto.ClientMessageEvent{
		Format: 32, Window: xproto.Window(id), Type: atom("WM_PROTOCOLS"),
		Data: xproto.ClientMessageDataUnionData32New([]uint32{uint32(atom("WM_DELETE_WINDOW")), 0, 0, 0, 0}),
	}
	check(xproto.SendEventChecked(conn, false, message.Window, xproto.EventMaskNoEvent, string(message.Bytes())).Check())
}
