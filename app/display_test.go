package app_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/gfx/software"
	"github.com/trellis/trellis/internal/testkit/picturetest"
	"github.com/trellis/trellis/internal/testkit/proctest"
	"github.com/trellis/trellis/internal/testkit/xvfbtest"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// optionsVariable names a file of display.Options as JSON, by which a test steers the role "display".
const optionsVariable = "TRELLIS_TEST_OPTIONS"

// displayConfig is the Witness with a Remote, a text field and two pictures. It starts with the options in a file, if it names one.
func displayConfig(file string) app.Config {
	c := config()
	scene, err := os.ReadFile("testdata/main.toml")
	must(err)
	c.Files = fstest.MapFS{
		"main.toml": {Data: append(scene, `
[[entity]]
path = "Name"
TextField = {}
Anchor.at = "bottom_right"
Size.width = 120
Remote = {}
`...)},
		"small.png": {Data: encoded(badge(16))}, "large.png": {Data: encoded(badge(48))},
	}
	c.Components = append(c.Components, ect.Define(Remote{}))
	if file != "" {
		readOptions(file, &c.Display)
	}
	return c
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func readOptions(file string, into *display.Options) {
	text, err := os.ReadFile(file)
	must(err)
	must(json.Unmarshal(text, into))
}

// badge is an opaque square whose pixels all differ.
func badge(side int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		picture.SetNRGBA(i%side, i/side, color.NRGBA{R: uint8(i % side * 5), G: uint8(i / side * 5), B: 200, A: 0xff})
	}
	return picture
}

func encoded(picture image.Image) []byte {
	var file bytes.Buffer
	must(png.Encode(&file, picture))
	return file.Bytes()
}

// Remote lays the file of options over those in force at F2, and logs the window's status and its text field when they change.
type Remote struct{}

func (Remote) System() RemoteSystem { return RemoteSystem{} }

type RemoteSystem struct {
	ect.System[Remote]
	Display validation.Service[display.Control]
	Field   validation.Sibling[*ui.TextFieldSystem]

	logged, text string
	moved        pixel.Vec
}

func (s *RemoteSystem) OnUpdate(float64) {
	window := s.Display.Get()
	status := window.Status()
	line := fmt.Sprintf("%vx%v at %v", status.Size.X, status.Size.Y, status.PixelRatio)
	for i, on := range []bool{status.Fullscreen, status.Hidden, status.Captured} {
		if on {
			line += [...]string{" fullscreen", " hidden", " captured"}[i]
		}
	}
	if line != s.logged {
		s.logged = line
		s.World().Logf("monitors %v, size %v", window.Monitors()[0].Size, window.Options().Size)
		s.World().Logf("status: %s", line)
	}
	if text := s.Field.Get().Text; text != s.text {
		s.text = text
		s.World().Logf("field %q", text)
	}
}

func (s *RemoteSystem) OnEvent(e *input.Event) {
	window := s.Display.Get()
	switch {
	case e.Pressed(input.KeyF2):
		options := window.Options()
		readOptions(os.Getenv(optionsVariable), &options)
		must(window.SetOptions(options))
		s.World().Logf("options set")
	case e.Kind == input.Close:
		s.World().Logf("asked to close")
	case e.Kind == input.Move && window.Status().Captured:
		s.moved = s.moved.Add(e.Delta)
		s.World().Logf("moved %.0f,%.0f to %.0f", s.moved.X, s.moved.Y, e.Position.X)
	}
}

// remote is a window of the role "display".
type remote struct {
	*xvfbtest.Window
	t    *testing.T
	file string
}

func openRemote(t *testing.T, desktop xvfbtest.Desktop, options string, args ...string) remote {
	t.Helper()
	t.Parallel()
	r := remote{t: t, file: filepath.Join(t.TempDir(), "options.json")}
	must(os.WriteFile(r.file, []byte(options), 0o600))
	cmd := proctest.As(xvfbtest.Binary(t), "display", args...)
	cmd.Env = append(cmd.Env, optionsVariable+"="+r.file)
	r.Window = desktop.Open(t, cmd, "Witness")
	r.Await("ready")
	return r
}

func (r remote) set(options string) {
	r.t.Helper()
	must(os.WriteFile(r.file, []byte(options), 0o600))
	before := strings.Count(r.Output(), "options set")
	r.Tap("F2")
	r.Eventually("the options "+options, func() bool { return strings.Count(r.Output(), "options set") > before })
}

// want waits until the game's latest status is the one given, and X says that the window has that many pixels.
func (r remote) want(status string, width, height int) {
	r.t.Helper()
	r.Eventually(fmt.Sprintf("the status %q and %dx%d pixels", status, width, height), func() bool {
		lines := strings.Split(r.Output(), "status: ")
		return strings.HasPrefix(lines[len(lines)-1], status+"\n") && r.Bounds().Size() == image.Pt(width, height)
	})
}

// wantPicture waits until the monitor shows what software draws at the window's size. An enlarged picture would not do.
func (r remote) wantPicture(options display.Options) {
	r.t.Helper()
	c, size := displayConfig(""), r.Bounds().Size()
	c.Display = options
	twin, screen := apptest.Start(r.t, c), software.NewScreen(size.X, size.Y)
	twin.Step(1)
	stage, _ := ect.Service[*builtin.Stage](twin.World())
	screen.Clear(pixel.RGB(0, 0, 0))
	stage.Draw(screen, screen.Size(), 1)
	want := screen.Read()
	drawn := picturetest.Differing(want, image.Black)
	if drawn < 5000 {
		r.t.Fatalf("software drew only %d pixels", drawn)
	}
	r.Eventually("the software's picture", func() bool { return picturetest.Differing(want, r.Picture()) <= drawn/200 })
}

func TestKeysAndTheServiceSwitchFullscreen(t *testing.T) {
	r := openRemote(t, xvfbtest.Desktop{Managed: true}, `{"FullscreenKeys": true}`)
	r.want("320x240 at 1", 320, 240)
	place := r.Bounds()
	for _, flip := range []func(on bool){
		func(bool) { r.Tap("F11") },
		func(bool) { r.Tap("alt+Return") },
		func(on bool) { r.set(fmt.Sprintf(`{"Fullscreen": %t}`, on)) },
	} {
		flip(true)
		r.want("1600x1200 at 1 fullscreen", xvfbtest.Width, xvfbtest.Height)
		r.wantPicture(display.Options{})
		flip(false)
		r.want("320x240 at 1", 320, 240)
		r.Eventually(fmt.Sprint("the window to be back at ", place), func() bool { return r.Bounds() == place })
	}
	if out := r.Output(); strings.Contains(out, "F11") || strings.Contains(out, "Enter") {
		t.Errorf("the game got the keys:\n%s", out)
	}
}

func TestAGameStartsFullscreenAndHasNoKeysForItUnlessItAsks(t *testing.T) {
	r := openRemote(t, xvfbtest.Desktop{Managed: true}, `{"Size": {"X": 500, "Y": 400}}`, "--fullscreen")
	r.want("1600x1200 at 1 fullscreen", xvfbtest.Width, xvfbtest.Height)
	r.Tap("F11")
	r.Await("release F11\n")
	r.Click(pixel.V(500, 1000))
	r.Await("press MouseButtonLeft at 100,200\n")
	r.set(`{"Fullscreen": false}`)
	r.want("500x400 at 1", 500, 400)
}

func TestHiDPIDrawsWithEveryPixel(t *testing.T) {
	r := openRemote(t, xvfbtest.Desktop{Managed: true, DPI: 192}, `{"CursorImage": "small.png", "CursorHotspot": {"X": 3, "Y": 5}}`)
	r.want("320x240 at 2", 640, 480)
	r.Await("monitors Vec(800, 600)")
	r.wantPicture(display.Options{})
	r.Click(pixel.V(200, 300))
	r.Await("press MouseButtonLeft at 100,150\n")
	if cursor, hotspot := r.Cursor(); cursor.Rect.Dx() != 32 || hotspot != image.Pt(6, 10) {
		t.Errorf("the cursor is %v with its hotspot at %v, want both doubled", cursor.Rect, hotspot)
	}
	r.set(`{"Fullscreen": true}`)
	r.want("800x600 at 2 fullscreen", xvfbtest.Width, xvfbtest.Height)
}

func TestTheSizeFollowsTheGameAndThePlayer(t *testing.T) {
	r := openRemote(t, xvfbtest.Desktop{Managed: true, DPI: 144}, `{"Monitor": 7, "Size": {"X": 1000, "Y": 4000}}`)
	r.want("190x760 at 1.5", 285, 1140) // It keeps its proportions, and room for a title bar.
	r.set(`{"Size": {"X": 500, "Y": 400}, "WholeScale": true, "NoVSync": true, "MaxFPS": 30}`)
	r.want("500x400 at 1.5", 750, 600)
	r.wantPicture(display.Options{WholeScale: true})
	r.Click(pixel.V(55+2*100, 60+2*150)) // Twice 320x240 leaves bars of 55 and 60.
	r.Await("press MouseButtonLeft at 100,150\n")
	r.Resize(900, 450)
	r.want("600x300 at 1.5", 900, 450)
	r.Await("size Vec(600, 300)\n")
}

func TestTheWindowGoesToTheMonitorThatIsAsked(t *testing.T) {
	r := openRemote(t, xvfbtest.Desktop{Managed: true, TwoMonitors: true}, `{"Monitor": 1}`)
	first, second := image.Rect(0, 0, 1024, 768), image.Rect(1024, 0, 1824, 600)
	for _, step := range []struct {
		options    string
		monitor    image.Rectangle
		fullscreen bool
	}{
		{`{}`, second, false},
		{`{"Fullscreen": true}`, second, true},
		{`{"Monitor": 0}`, first, true},
		{`{"Fullscreen": false}`, first, false},
		{`{"Monitor": 1, "Fullscreen": true}`, second, true},
		{`{"Monitor": 0, "Fullscreen": false}`, first, false},
		{`{"Monitor": 1}`, second, false},
	} {
		r.set(step.options)
		if size := step.monitor.Size(); step.fullscreen {
			r.want(fmt.Sprintf("%dx%d at 1 fullscreen", size.X, size.Y), size.X, size.Y)
		} else {
			r.want("320x240 at 1", 320, 240)
		}
		r.Eventually(fmt.Sprint("a place in ", step.monitor), func() bool { return r.Bounds().In(step.monitor) })
	}
}

func TestAMinimisedGameGoesOn(t *testing.T) {
	r := openRemote(t, xvfbtest.Desktop{Managed: true}, `{}`)
	r.Do("windowminimize", r.ID)
	r.want("320x240 at 1 hidden", 320, 240)
	r.Do("windowactivate", r.ID)
	r.want("320x240 at 1", 320, 240)
	r.wantPicture(display.Options{})
}

func TestTheTitleAndTheIconChange(t *testing.T) {
	r := openRemote(t, xvfbtest.Desktop{}, `{"Icon": "small.png"}`)
	r.Eventually("the first icon", func() bool { return bytes.Equal(r.Icon().Pix, badge(16).Pix) })
	r.set(`{"Icon": "large.png", "Title": "Zoë's 100% 世界"}`)
	r.Eventually("the second icon", func() bool { return bytes.Equal(r.Icon().Pix, badge(48).Pix) && r.Title() == "Zoë's 100% 世界" })
	r.set(`{"Icon": "", "Title": "a\u0000b"}`)
	r.Eventually("no icon", func() bool { return r.Icon().Rect.Empty() })
	r.set(`{"Title": ""}`)
	r.Eventually("the Config's title", func() bool { return r.Title() == "Witness" })
}

func TestTheCursorIsCustomHiddenOrCaptured(t *testing.T) {
	r := openRemote(t, xvfbtest.Desktop{Managed: true}, `{"CursorImage": "small.png", "CursorHotspot": {"X": 3, "Y": 5}}`)
	custom := func() bool {
		cursor, hotspot := r.Cursor()
		return bytes.Equal(cursor.Pix, badge(16).Pix) && hotspot == image.Pt(3, 5)
	}
	unseen := func() bool {
		cursor, _ := r.Cursor()
		return !slices.ContainsFunc(cursor.Pix, func(b byte) bool { return b != 0 })
	}
	r.Move(pixel.V(100, 150))
	r.Eventually("the custom cursor", custom)
	r.set(`{"Cursor": "hidden"}`)
	r.Eventually("no cursor", unseen)

	r.set(`{"Cursor": "captured"}`)
	r.want("320x240 at 1 captured", 320, 240)
	for i := 1; i <= 20; i++ { // further than the monitor is wide
		r.Do("mousemove_relative", "100", "10")
		r.Await(fmt.Sprintf("moved %d,%d to %d\n", 100*i, -10*i, min(100+100*i, 320)))
	}

	r.set(`{"Cursor": "shown"}`)
	r.want("320x240 at 1", 320, 240)
	r.Eventually("the custom cursor again", custom)
	r.Do("click", "1")
	r.Await("press MouseButtonLeft at 100,150\n")
	r.set(`{"CursorImage": ""}`)
	r.Eventually("the arrow", func() bool { return !custom() && !unseen() })
}

func TestATextFieldSharesTheClipboardWithOtherPrograms(t *testing.T) {
	r := openRemote(t, xvfbtest.Desktop{}, `{}`)
	r.Click(pixel.V(260, 15))
	r.Tap("ctrl+v", "x") // Nothing has been copied yet.
	r.Await(`field "x"`)
	r.SetClipboard("Zoë\r\n世界\n")
	r.Tap("ctrl+v")
	r.Await(`field "xZoë 世界"`)
	r.Tap("shift+Left", "ctrl+c")
	r.Eventually("the copy", func() bool { return r.Clipboard() == "界" })
	r.Tap("ctrl+a", "ctrl+x")
	r.Await(`field ""`)
	r.Eventually("the cut", func() bool { return r.Clipboard() == "xZoë 世界" })
	r.Tap("shift+Insert", "y")
	r.Await(`field "xZoë 世界y"`)
}

func TestAGameAsksBeforeItsWindowCloses(t *testing.T) {
	r := openRemote(t, xvfbtest.Desktop{Managed: true}, `{"AskBeforeClosing": true}`)
	for asked := 1; asked <= 2; asked++ {
		r.Close()
		r.Eventually("the question", func() bool { return strings.Count(r.Output(), "asked to close") == asked })
		r.set(`{}`) // It still answers.
	}
	r.set(`{"AskBeforeClosing": false}`)
	r.Close()
	wantOrderlyEnd(t, r.Process)
}
