package ui_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// scene turns lines such as `Menu/Play: Button.text = "Play"; Spy = {}` into TOML, and `A:X.Did -> B:Y.Do` into connections.
func scene(lines string) *fstest.MapFile {
	var text strings.Builder
	for line := range strings.Lines(lines) {
		head, keys, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch from, to, connects := strings.Cut(head, " -> "); {
		case head == "":
		case connects:
			fmt.Fprintf(&text, "[[connect]]\nfrom = %q\nto = %q\n", from, to)
		case head == ".":
			text.WriteString("[root]\n")
		default:
			fmt.Fprintf(&text, "[[entity]]\npath = %q\n", head)
		}
		text.WriteString(strings.ReplaceAll(keys, "; ", "\n") + "\n")
	}
	return &fstest.MapFile{Data: []byte(text.String())}
}

// picture encodes rows of the letters r, g and b as a PNG.
func picture(rows ...string) *fstest.MapFile {
	m := image.NewRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, letter := range row {
			m.Set(x, y, map[rune]color.RGBA{'r': {R: 255, A: 255}, 'g': {G: 255, A: 255}, 'b': {B: 255, A: 255}}[letter])
		}
	}
	var out bytes.Buffer
	if err := png.Encode(&out, m); err != nil {
		panic(err)
	}
	return &fstest.MapFile{Data: out.Bytes()}
}

const red, green, blue render.Color = 0xff0000ff, 0x00ff00ff, 0x0000ffff

type trace struct{ lines []string }

// traced is embedded in the systems that write to the trace.
type traced[C any] struct {
	ect.System[C]
	trace validation.Service[*trace]
}

func (s *traced[C]) note(format string, args ...any) {
	t := s.trace.Get()
	t.lines = append(t.lines, s.Entity().Name()+" "+fmt.Sprintf(format, args...))
}

// Spy traces a window's hooks, and the actions of the window or control beside it.
type Spy struct{}

func (Spy) System() SpySystem { return SpySystem{} }

type SpySystem struct{ traced[Spy] }

func (s *SpySystem) OnViewInstantiated() { s.note("built") }
func (s *SpySystem) OnBeforeViewShow()   { s.note("before") }
func (s *SpySystem) OnViewShow()         { s.note("show") }
func (s *SpySystem) OnBlur()             { s.note("blur") }
func (s *SpySystem) OnFocus()            { s.note("focus") }
func (s *SpySystem) OnViewClose()        { s.note("close") }

func (s *SpySystem) OnStart() {
	for system := range s.Entity().Systems() {
		switch w := system.(type) {
		case *ui.ButtonSystem:
			listen(s, &w.Clicked, "clicked")
		case *ui.CheckboxSystem:
			listen(s, &w.Changed, "changed")
		case *ui.SliderSystem:
			listen(s, &w.Changed, "changed")
		case *ui.TextFieldSystem:
			listen(s, &w.Changed, "changed")
			listen(s, &w.Submitted, "submitted")
			listen(s, &w.Left, "left")
		case *ui.DragAreaSystem:
			listen(s, &w.Pressed, "pressed")
			listen(s, &w.Dragged, "dragged")
			listen(s, &w.Released, "released")
		}
	}
}

func listen[T any](s *SpySystem, action *actions.Action[T], what string) {
	action.Subscribe(s, func(value T) { s.note("%s", strings.TrimSuffix(fmt.Sprintf("%s %v", what, value), " {}")) })
}

// Ear traces the input that gets past the UI.
type Ear struct{}

func (Ear) System() EarSystem { return EarSystem{} }

type EarSystem struct {
	traced[Ear]
	Updates int
}

func (s *EarSystem) OnUpdate(float64) { s.Updates++ }

func (s *EarSystem) OnEvent(e *input.Event) {
	if e.Kind != input.Move && e.Kind != input.Resize {
		s.note("%s", strings.TrimSpace(fmt.Sprintf("%v %v%s", e.Kind, e.Key, e.Text)))
	}
}

// game runs a scene on a screen of 400 by 300. Each of its ways to give input runs one tick.
type game struct {
	*apptest.Game
	t     *testing.T
	trace *trace
}

func config(lines string, log *trace) app.Config {
	return app.Config{
		Scene: "main.toml", Size: pixel.V(400, 300), Services: []any{log},
		Files: fstest.MapFS{
			"main.toml": scene(lines),
			"view.toml": scene(".: Spy = {}\nOk: Button.text = 'Ok'; CloseButton = {}"),
			"row.toml":  scene(".: Button = {}; Slot = {}; Draggable = {}; DropTarget = {}; Spy = {}"),
			"frame.png": picture("rgr", "gbg", "rgr"),
			"wide.png":  picture("rrgg", "rrgg"),
		},
		Components: []ect.Definition{
			ect.Define(Spy{}), ect.Define(Ear{}), ect.Define(Question{}), ect.Define(Asker{}), ect.Define(FocusedAsker{}),
			ect.Define(Notice{}), ect.Define(Radar{}), ect.Define(Slide{}), ect.Define(Hero{}), ect.Define(Blot{}),
			ect.Define(Bag{}), ect.Define(Slot{}), ect.Define(Bin{}), ect.Define(Rating{}), ect.Define(Knob{}),
		},
	}
}

func start(t *testing.T, lines string, args ...string) *game {
	t.Helper()
	log := &trace{}
	return &game{Game: apptest.Start(t, config(lines, log), args...), t: t, trace: log}
}

func wantFault(t *testing.T, lines, want string) {
	t.Helper()
	if _, err := apptest.TryStart(t, config(lines, &trace{})); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the fault is\n%v\nwant it to say\n%s", err, want)
	}
}

// get finds a system by the name of its entity, wherever that is.
func get[T ect.AnySystem](g *game, name string) T {
	g.t.Helper()
	return apptest.System[T](g.Game, g.path(name))
}

func (g *game) path(name string) string {
	for queue := []ect.Entity{g.World().Root()}; len(queue) > 0; queue = slices.AppendSeq(queue[1:], queue[0].Children()) {
		if path := queue[0].Path(); strings.HasSuffix(path, "/"+name) {
			return path
		}
	}
	return name
}

func (g *game) entity(name string) ect.Entity       { return g.Entity(g.path(name)) }
func (g *game) window(name string) *ui.WindowSystem { return get[*ui.WindowSystem](g, name) }
func (g *game) rect(name string) pixel.Rect         { return get[ui.Widget](g, name).Rect() }

func (g *game) show(names ...string) {
	g.t.Helper()
	for _, name := range names {
		equal(g.t, name+".Show()", g.window(name).Show(), true)
		g.Step(1)
	}
}

func (g *game) close(name string) {
	g.t.Helper()
	equal(g.t, name+".Close()", g.window(name).Close(), true)
	g.Step(1)
}

func (g *game) click(names ...string) {
	g.t.Helper()
	for _, name := range names {
		g.Click(g.path(name))
		g.Step(1)
	}
}

func (g *game) clickAt(at pixel.Vec) {
	g.ClickAt(at)
	g.Step(1)
}

// drag presses at the first point and releases at the last.
func (g *game) drag(points ...pixel.Vec) {
	g.Move(points[0])
	g.Press("MouseButtonLeft")
	for _, p := range points[1:] {
		g.Step(1)
		g.Move(p)
	}
	g.Release("MouseButtonLeft")
	g.Step(1)
}

// tap takes chords too, such as "LeftShift+Tab".
func (g *game) tap(keys ...string) {
	for _, key := range keys {
		chord := strings.Split(key, "+")
		if strings.HasSuffix(key, "+") {
			chord = []string{key}
		}
		g.Press(chord...)
		slices.Reverse(chord)
		g.Release(chord...)
		g.Step(1)
	}
}

func (g *game) write(text string) {
	g.Type(text)
	g.Step(1)
}

func (g *game) resize(width, height float64) {
	g.Resize(pixel.V(width, height))
	g.Step(1)
}

func (g *game) forget() { g.trace.lines = nil }

// want compares the whole trace since the last call, and then forgets it.
func (g *game) want(lines string) {
	g.t.Helper()
	if got := strings.Join(g.trace.lines, ", "); got != lines {
		g.t.Errorf("the trace is\n\t%s\nwant\n\t%s", got, lines)
	}
	g.forget()
}

type focusable interface {
	ui.Widget
	HasFocus() bool
}

func (g *game) focused() (controls []ect.Entity) {
	for c := range ect.All[focusable](g.World()) {
		if c.HasFocus() {
			controls = append(controls, c.Entity())
		}
	}
	return controls
}

func (g *game) wantFocus(name string) {
	g.t.Helper()
	var names []string
	for _, e := range g.focused() {
		names = append(names, e.Name())
	}
	equal(g.t, "the focus", strings.Join(names, " "), name)
}

func (g *game) wantRect(name string, x0, y0, x1, y1 float64) {
	g.t.Helper()
	equal(g.t, name, g.rect(name), pixel.R(x0, y0, x1, y1))
}

func (g *game) colorAt(at pixel.Vec) render.Color {
	frame := g.Picture()
	c := frame.RGBAAt(int(at.X), frame.Rect.Dy()-1-int(at.Y))
	return render.Color(c.R)<<24 | render.Color(c.G)<<16 | render.Color(c.B)<<8 | render.Color(c.A)
}

func (g *game) wantColor(at pixel.Vec, want render.Color) {
	g.t.Helper()
	equal(g.t, fmt.Sprint("the colour at ", at), g.colorAt(at), want)
}

func (g *game) wantLog(text string) {
	g.t.Helper()
	if !strings.Contains(g.Log(), text) {
		g.t.Errorf("the log is\n%swant it to say\n%s", g.Log(), text)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
