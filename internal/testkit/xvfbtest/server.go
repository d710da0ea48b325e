package xvfbtest

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/trellis/trellis/internal/testkit/proctest"
)

// The size of a server's one monitor, in pixels.
const Width, Height = 1600, 1200

// Desktop describes an X server. The zero value is a bare one.
type Desktop struct {
	// Managed runs a window manager, which fullscreen and minimising need.
	Managed bool
	// DPI is what the desktop's settings say of the monitor. 96 and zero mean a pixel for each point.
	DPI int
}

type server struct {
	t       testing.TB
	display string
	conn    *xgb.Conn
	root    xproto.Window
}

func (d Desktop) start(t testing.TB) *server {
	t.Helper()
	s := &server{t: t, display: startXvfb(t)}
	xgb.Logger.SetOutput(io.Discard) // It remarks on every connection that opens or ends.
	var err error
	s.conn, err = xgb.NewConnDisplay(s.display)
	s.check(err)
	t.Cleanup(s.conn.Close)
	s.root = xproto.Setup(s.conn).DefaultScreen(s.conn).Root
	if d.DPI != 0 {
		setting := fmt.Appendf(nil, "Xft.dpi:\t%d\n", d.DPI)
		s.check(xproto.ChangePropertyChecked(s.conn, xproto.PropModeReplace, s.root, xproto.AtomResourceManager, xproto.AtomString,
			8, uint32(len(setting)), setting).Check())
	}
	if d.Managed {
		s.startManager()
	}
	return s
}

// startXvfb lets Xvfb pick a free display, and returns its name once it is ready.
func startXvfb(t testing.TB) string {
	t.Helper()
	read, write, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer read.Close() //nolint:errcheck // It was only read.
	cmd := exec.Command("Xvfb", "-displayfd", "3", "-screen", "0", fmt.Sprintf("%dx%dx24", Width, Height), "-nolisten", "tcp", "-noreset")
	cmd.ExtraFiles = []*os.File{write}
	xvfb := proctest.Start(t, cmd)
	_ = write.Close() // The server has its own.
	number, err := bufio.NewReader(read).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start:\n%s", xvfb.Output())
	}
	t.Cleanup(func() { // A kill would leave its socket behind.
		xvfb.Signal(syscall.SIGTERM)
		xvfb.Wait()
	})
	return ":" + strings.TrimSpace(number)
}

// startManager returns once the window manager takes windows.
func (s *server) startManager() {
	s.t.Helper()
	cmd, home := s.command(s.t.Context(), "openbox", "--sm-disable", "--startup", "echo managing"), s.t.TempDir()
	cmd.Env = append(cmd.Env, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home) // not the developer's key bindings
	cmd.WaitDelay = time.Second
	proctest.Start(s.t, cmd).Await("managing")
}

func (s *server) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+s.display)
	return cmd
}

func (s *server) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("the X server: %v", err)
	}
}

func (s *server) atom(name string) xproto.Atom {
	s.t.Helper()
	reply, err := xproto.InternAtom(s.conn, false, uint16(len(name)), name).Reply()
	s.check(err)
	return reply.Atom
}

func (s *server) property(of xproto.Window, name string) []byte {
	s.t.Helper()
	reply, err := xproto.GetProperty(s.conn, false, of, s.atom(name), xproto.GetPropertyTypeAny, 0, math.MaxInt32/4).Reply()
	s.check(err)
	return reply.Value
}

// Clipboard returns the text that another program would paste, or nothing.
func (s *server) Clipboard() string {
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	out, _ := s.command(ctx, "xclip", "-selection", "clipboard", "-out").Output() // It fails for an empty clipboard.
	return string(out)
}

// SetClipboard copies text in another program.
func (w *Window) SetClipboard(text string) {
	w.t.Helper()
	cmd := w.command(w.t.Context(), "xclip", "-selection", "clipboard", "-quiet") // which keeps it in the foreground
	cmd.Stdin = strings.NewReader(text)
	proctest.Start(w.t, cmd)
	w.Eventually("xclip", func() bool { return w.Clipboard() == text })
}
