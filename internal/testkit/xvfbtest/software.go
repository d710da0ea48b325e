package xvfbtest

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/trellis/trellis/internal/testkit/picturetest"
	"github.com/trellis/trellis/internal/testkit/proctest"
)

// Start starts cmd on a bare X server, and waits for no window.
func Start(t testing.TB, cmd *exec.Cmd) *proctest.Process {
	t.Helper()
	require(t)
	cmd.Env = append(cmd.Environ(), "DISPLAY="+startXvfb(t), "ALSA_CONFIG_PATH="+os.DevNull) // no sound device, on any machine
	return proctest.Start(t, cmd)
}

// Run is [Start] for a command that ends by itself, which it must do well. It returns what the command wrote.
func Run(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	p := Start(t, cmd)
	if status := p.Wait(); status != 0 {
		t.Fatalf("%q ended with status %d:\n%s", cmd.Args[1:], status, p.Output())
	}
	return p.Output()
}

// WantSoftwarePicture runs the test binary in a role, once in a window and once headless, with flags that end the game.
// The last picture must fill most of the screen, and be the same in both but for a pixel in a thousand.
func WantSoftwarePicture(t testing.TB, role string, args ...string) {
	t.Helper()
	shoot := func(mode ...string) image.Image {
		t.Helper()
		file := filepath.Join(t.TempDir(), "picture.png")
		Run(t, proctest.Self(t, role, append(append(mode, "--screenshot", file), args...)...))
		return picturetest.Read(t, file)
	}
	window, software := shoot(), shoot("--headless")
	if window.Bounds() != software.Bounds() {
		t.Fatalf("the window's picture is %v, and the software's %v", window.Bounds(), software.Bounds())
	}
	all := software.Bounds().Dx() * software.Bounds().Dy()
	drawn, wrong := picturetest.Differing(software, image.Black), picturetest.Differing(software, window)
	t.Logf("of %d pixels, %d are drawn and %d differ", all, drawn, wrong)
	if drawn < all/2 || wrong > all/1000 {
		t.Errorf("want at least %d drawn, and at most %d that differ", all/2, all/1000)
	}
}
