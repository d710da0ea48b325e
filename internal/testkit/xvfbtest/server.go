package xvfbtest

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/trellis/trellis/internal/testkit/proctest"
)

// The size of a server's one monitor, in pixels.
const (
	Width  = 1600
	Height = 1200
)

// Desktop describes an X server. The zero value is a bare one.
type Desktop struct {
	// Managed runs a window manager, which fullscreen and minimising need.
	Managed bool
	// DPI is what the desktop's settings say of the monitor. 96 and zero mean a pixel for each point.
	DPI int
	// TwoMonitors gives it one of 1024x768, and to the right of that one of 800x600.
	TwoMonitors bool
}

type server struct {
	t       testing.TB
	display string
	conn    *xgb.Conn
	root    xproto.Window
}

func (d Desktop) start(t testing.TB) *server {
	t.Helper()
	s := &server{t: t}
	if d.TwoMonitors {
		s.startWithTwoMonitors()
	} else {
		s.display = startXvfb(t)
	}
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

func startXvfb(t testing.TB) string {
	t.Helper()
	return startX(t, "Xvfb", "-screen", "0", fmt.Sprintf("%dx%dx24", Width, Height))
}

// dummyConfig has Xorg use memory for a screen, and no real device.
const dummyConfig = `Section "ServerFlags"
	Option "AutoAddDevices" "false"
	Option "AutoAddGPU" "false"
EndSection
Section "Device"
	Identifier "memory"
	Driver "dummy"
	VideoRam 64000
EndSection
Section "Screen"
	Identifier "screen"
	Device "memory"
	DefaultDepth 24
EndSection
`

// startWithTwoMonitors uses Xorg's dummy driver, since Xvfb has only one output.
func (s *server) startWithTwoMonitors() {
	s.t.Helper()
	const xorg = "/usr/lib/xorg/Xorg" // The one on the PATH may insist on a console.
	if _, err := os.Stat("/usr/lib/xorg/modules/drivers/dummy_drv.so"); err != nil {
		s.t.Skip("two monitors need Debian's xserver-xorg-video-dummy")
	}
	dir := s.t.TempDir()
	config := filepath.Join(dir, "dummy")
	s.check(os.WriteFile(config, []byte(dummyConfig), 0o600))
	s.display = startX(s.t, xorg, "-config", config, "-configdir", dir, "-logfile", filepath.Join(dir, "log"), "-novtswitch", "-sharevts")
	for _, args := range []string{
		"--addmode DUMMY1 800x600",
		"--output DUMMY0 --mode 1024x768 --primary --output DUMMY1 --mode 800x600 --right-of DUMMY0",
		"--query", // The server calls the second one disconnected until it has been probed.
	} {
		if out, err := s.command(s.t.Context(), "xrandr", strings.Fields(args)...).CombinedOutput(); err != nil {
			s.t.Fatalf("xrandr %s: %v\n%s", args, err, out)
		}
	}
}

// startX lets an X server pick a free display, and returns its name once it is ready.
func startX(t testing.TB, program string, args ...string) string {
	t.Helper()
	read, write, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer read.Close() //nolint:errcheck // It was only read.
	cmd := exec.Command(program, append(args, "-displayfd", "3", "-nolisten", "tcp", "-noreset")...)
	cmd.ExtraFiles = []*os.File{write}
	x := proctest.Start(t, cmd)
	_ = write.Close() // The server has its own.
	number, err := bufio.NewReader(read).ReadString('\n')
	if err != nil {
		t.Fatalf("%s did not start:\n%s", program, x.Output())
	}
	t.Cleanup(func() { // A kill would leave its socket behind.
		x.Signal(syscall.SIGTERM)
		x.Wait()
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
