package inspector_test

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/internal/testkit/proctest"
	"github.com/trellis/trellis/internal/testkit/xvfbtest"
)

func TestMain(m *testing.M) {
	if proctest.Role() == "" {
		os.Exit(m.Run())
	}
	c := config()
	c.Inspector = true
	app.Main(c)
}

func TestInTheRealWindow(t *testing.T) {
	twin := open(t) // tells where things are
	twin.pick("Mouse")
	field, from, to := twin.box("rotation > Value").Center(), twin.look().OnScreen(pixel.V(600, 200)), twin.look().OnScreen(pixel.V(800, 400))

	shot := filepath.Join(t.TempDir(), "window.png")
	w := xvfbtest.Open(t, proctest.As(xvfbtest.Binary(t), "game", "--root", twin.dir, "--screenshot", shot), "Yard")
	w.Tap("F12")
	w.Move(from)
	w.Do("mousedown", "1")
	w.Move(to)
	w.Do("mouseup", "1")
	w.Click(field)
	w.Tap("4", "5", "Return", "ctrl+s")
	w.Await("inspector: saved main.toml")
	w.Close()
	equal(t, "the exit status", w.Wait(), 0)
	if text := twin.file("main.toml"); !strings.Contains(text, "Transform.rotation = 45") || strings.Contains(text, "[600, 200]") {
		t.Errorf("main.toml is\n%s", text)
	}

	file, err := os.Open(shot)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[pixel.Vec]uint32{from: 0, to: 0xffff} {
		_, _, blue, _ := picture.At(int(at.X)+8, picture.Bounds().Dy()-int(at.Y)).RGBA()
		equal(t, "the blue at "+at.String(), blue, want)
	}
}

func TestTheEditorInTheRealWindow(t *testing.T) {
	twin := edit(t) // tells where things are
	from, to, crate := twin.at(-260, 10), twin.at(-100, 150), twin.at(206, 106)
	w := xvfbtest.Open(t, proctest.As(xvfbtest.Binary(t), "game", "--edit", "--root", twin.dir), "Yard")
	isRed := func(p pixel.Vec) bool {
		picture := w.Picture()
		c := picture.RGBAAt(int(p.X), picture.Rect.Dy()-int(p.Y))
		return c.R > 200 && c.B < 60
	}
	w.Eventually("the crate shows", func() bool { return isRed(crate) })
	w.Move(from)
	w.Do("mousedown", "1")
	w.Move(to)
	w.Do("mouseup", "1")
	w.Tap("ctrl+Right", "F5", "F5", "ctrl+s")
	w.Await("inspector: saved main.toml")
	w.Do("mousedown", "2")
	w.Move(to.Add(pixel.V(-60, 0)))
	w.Do("mouseup", "2")
	w.Eventually("the view has been panned", func() bool { return isRed(crate.Add(pixel.V(-60, 0))) && !isRed(crate) })
	w.Close()
	equal(t, "the exit status", w.Wait(), 0)
	twin.savesLevel("main.toml", "[-200, 100]", "[-199, 100]", "[-150, 60]", "[-149, 60]")
}
