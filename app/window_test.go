package app_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/testkit/picturetest"
	"github.com/trellis/trellis/internal/testkit/proctest"
	"github.com/trellis/trellis/internal/testkit/xvfbtest"
)

func TestTheRealWindow(t *testing.T) {
	t.Parallel()
	g := game(xvfbtest.Binary(t))
	t.Run("loses no input, and draws as software does", g.inputAndPicture)
	t.Run("follows a resize, and ends every system when closed", g.resizeAndClose)
	t.Run("releases keys when it loses focus, and ends at Ctrl-C", g.blurAndInterrupt)
	t.Run("takes shortcuts from the layout", g.layouts)
	t.Run("logs one line with no sound device", g.silence)
}

// game is the path of a binary.
type game string

func (g game) open(t *testing.T, role string, args ...string) *xvfbtest.Window {
	t.Helper()
	cmd := proctest.As(string(g), role, args...)
	cmd.Env = append(cmd.Env, "ALSA_CONFIG_PATH="+os.DevNull) // no sound device, on any machine
	w := xvfbtest.Open(t, cmd, "Witness")
	w.Await("ready")
	return w
}

func (g game) inputAndPicture(t *testing.T) {
	t.Parallel()
	shot := filepath.Join(t.TempDir(), "window.png")
	w := g.open(t, "game", "--screenshot", shot)
	w.Move(pixel.V(100, 40))
	w.Do("click", "--repeat", "200", "--delay", "1", "1")
	w.Tap(slices.Repeat([]string{"a", "space"}, 100)...)
	w.Tap("q")
	wantOrderlyEnd(t, w.Process)

	want := "ready\n" + strings.Repeat("press MouseButtonLeft at 100,40\nrelease MouseButtonLeft\n", 200) +
		strings.Repeat("press A\nrelease A\npress Space\nrelease Space\n", 100)
	if out := w.Output(); !strings.Contains(out, want) {
		t.Errorf("saw %d clicks and %d taps, want 200 of each in order:\n%s",
			strings.Count(out, "press Mouse"), strings.Count(out, "press A")+strings.Count(out, "press Space"), out)
	}

	window, software := picturetest.Read(t, shot), apptest.Start(t, config()).Picture()
	if window.Bounds() != software.Bounds() {
		t.Fatalf("the window's picture is %v, and the software's %v", window.Bounds(), software.Bounds())
	}
	drawn := picturetest.Differing(software, image.Black)
	if wrong := picturetest.Differing(software, window); drawn < 5000 || wrong > drawn/200 {
		t.Errorf("of %d pixels drawn, %d differ", drawn, wrong)
	}
}

func (g game) resizeAndClose(t *testing.T) {
	t.Parallel()
	w := g.open(t, "fit")
	w.Resize(500, 300)
	w.Await("resize 500x300\n")
	w.Click(pixel.V(450, 280))
	w.Await("press MouseButtonLeft at 450,280\n")
	w.Close()
	wantOrderlyEnd(t, w.Process)
}

func (g game) blurAndInterrupt(t *testing.T) {
	t.Parallel()
	w := g.open(t, "game")
	w.Do("keydown", "Right")
	w.Await("press Right\n")
	w.Do("windowunmap", w.ID)
	w.Await("release Right\n")
	w.Signal(os.Interrupt)
	wantOrderlyEnd(t, w.Process)
}

func (g game) silence(t *testing.T) {
	t.Parallel()
	w := g.open(t, "sound")
	w.Await("the game is silent")
	w.Close()
	if status, out := w.Wait(), w.Output(); status != 0 || strings.Count(out, "\n") != 2 {
		t.Errorf("status %d, want 0, and one line beside \"ready\":\n%s", status, out)
	}
}

func (g game) layouts(t *testing.T) {
	t.Parallel()
	w := g.open(t, "game")
	const control, capsLock, keyW, keyY, keyZ = "37", "66", "25", "29", "52" // X's codes for positions
	var want []string
	for _, test := range []struct{ layout, option, modifier, key, does string }{
		{"us", "", control, keyZ, "undo with Z"},
		{"de", "", control, keyY, "undo with Y"},
		{"de", "", control, keyZ, "redo with Z"},
		{"fr", "", control, keyW, "undo with W"},
		{"ru", "", control, keyY, "redo with Y"},
		{"fr", "ctrl:nocaps", capsLock, keyY, "redo with Y"},
	} {
		w.SetLayout(test.layout, "-option", test.option)
		w.Do("keydown", test.modifier, "key", test.key, "keyup", test.modifier)
		want = append(want, test.does)
		// The game reads the layout when it gets the key, so the next must wait.
		w.Move(pixel.V(float64(len(want)), 9))
		w.Do("click", "1")
		w.Await(fmt.Sprintf("at %d,9\n", len(want)))
	}
	w.Close()
	w.Wait()
	if got := regexp.MustCompile(`..do with \w+`).FindAllString(w.Output(), -1); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q:\n%s", got, want, w.Output())
	}
}
