package inspector_test

import (
	"image/color"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui/inspector"
	"github.com/trellis/trellis/validation"
)

type Hunt struct {
	Speed float64 `min:"0" help:"pixels a second"`
}

func (Hunt) System() HuntSystem { return HuntSystem{} }

type HuntSystem struct {
	ect.System[Hunt]
	Prey   scenerefs.Ref[*builtin.TransformSystem] `ect:"late"`
	Caught actions.Action[struct{}]
	Ticks  int
}

func (s *HuntSystem) OnUpdate(float64) { s.Ticks++ }

// Drift moves its entity a step a tick, and notes the input that reaches the game.
type Drift struct{ Step float64 }

func (Drift) System() DriftSystem { return DriftSystem{} }

type DriftSystem struct {
	ect.System[Drift]
	Body    validation.Sibling[*builtin.TransformSystem]
	Luck    uint64
	Heard   []string
	Clicked pixel.Vec
}

func (s *DriftSystem) Stop() { s.SetEnabled(false) }

func (s *DriftSystem) OnUpdate(float64) {
	s.Body.Get().Position.X += s.Component().Step
	s.Luck = s.Rand().Uint64()
}

func (s *DriftSystem) OnEvent(e *input.Event) {
	if e.Kind == input.Press {
		s.Heard, s.Clicked = append(s.Heard, e.Key.String()), e.Position
	}
}

// Kit has a field of every kind.
type Kit struct {
	Volume  float64 `min:"0" max:"1"`
	Lives   uint8
	Loud    bool
	Motto   string
	Side    render.Align
	Spot    pixel.Vec
	Paint   render.Color
	Glow    color.NRGBA
	Delay   time.Duration
	Picture prefab.Asset[render.Image]
	Spawn   prefab.Ref
	Road    scenerefs.Address
	Host    netip.Addr
	Limit   *int
	Box     struct{ Wide, High int }
	Waves   []struct{ Count int }
	Prices  map[string]int
}

func (Kit) System() KitSystem { return KitSystem{} }

type KitSystem struct {
	ect.System[Kit]
	Guards scenerefs.List[*HuntSystem]
}

func config() app.Config {
	return app.Config{
		Title: "Yard", Scene: "main.toml", Files: os.DirFS("testdata/game"),
		Components: []ect.Definition{ect.Define(Hunt{}), ect.Define(Drift{}), ect.Define(Kit{})},
	}
}

// user works the inspector of a game whose files are in a folder of the test's own.
type user struct {
	*apptest.Game
	t   testing.TB
	dir string
}

func copyGame(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, config().Files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func open(t *testing.T, args ...string) *user {
	t.Helper()
	t.Parallel()
	dir := copyGame(t)
	return start(t, config(), dir, append(args, "--inspect", "--root", dir)...)
}

func start(t testing.TB, c app.Config, dir string, args ...string) *user {
	t.Helper()
	u := &user{apptest.Start(t, c, args...), t, dir}
	t.Cleanup(func() {
		if view, ok := ect.Service[inspect.View](u.World()); ok && inspector.NewScreenReader(view).Failures() > 0 {
			t.Error("a system of the inspector has failed")
		}
	})
	return u
}

// look brings the inspector up to date, as a frame does.
func (u *user) look() inspector.ScreenReader {
	u.t.Helper()
	view, ok := ect.Service[inspect.View](u.World())
	if !ok {
		u.t.Fatal("the inspector has not been opened")
	}
	stage, _ := ect.Service[*builtin.Stage](u.World())
	view.Update(stage.Screen().Size())
	return inspector.NewScreenReader(view)
}

func (u *user) box(path string) pixel.Rect {
	u.t.Helper()
	box, ok := u.look().Box(path)
	if !ok {
		u.t.Fatalf("the inspector shows no %s; it shows %q and the menu %q", path, u.read("Inspector"), u.read("Menu"))
	}
	return box
}

func (u *user) click(paths ...string) {
	u.t.Helper()
	for _, path := range paths {
		u.ClickAt(u.box(path).Center())
	}
}

func (u *user) enter(path, text string) {
	u.t.Helper()
	u.click(path)
	u.Tap("Backspace")
	u.Type(text)
	u.Tap("Enter")
}

// choose opens a menu and clicks one of its items.
func (u *user) choose(path, item string) {
	u.t.Helper()
	u.click(path, `Menu > "`+item+`"`)
}

func (u *user) drag(from, to pixel.Vec) {
	u.Move(from)
	u.Press("MouseButtonLeft")
	u.Move(pixel.Lerp(from, to, 0.5))
	u.Move(to)
	u.Release("MouseButtonLeft")
}

func (u *user) control(key string) {
	u.Press("LeftControl")
	u.Tap(key)
	u.Release("LeftControl")
}

func row(name string) string { return `Rows > "` + name + `"` }

func (u *user) pick(name string) { u.t.Helper(); u.click(row(name)) }

func (u *user) read(path string) string { return strings.Join(u.look().Texts(path), "|") }

func (u *user) sees(path, want string) {
	u.t.Helper()
	if got := u.read(path); !strings.Contains(got, want) {
		u.t.Errorf("%s shows %q, want %q in it", path, got, want)
	}
}

func (u *user) file(name string) string {
	u.t.Helper()
	data, err := os.ReadFile(filepath.Join(u.dir, name))
	if err != nil {
		u.t.Fatal(err)
	}
	return string(data)
}

func (u *user) write(name, text string) {
	u.t.Helper()
	if err := os.WriteFile(filepath.Join(u.dir, name), []byte(text), 0o600); err != nil {
		u.t.Fatal(err)
	}
}

// saves presses Ctrl-S, and holds a file against its first version with some replacements, given in pairs.
func (u *user) saves(name string, replacements ...string) {
	u.t.Helper()
	u.control("S")
	want := (&user{t: u.t, dir: "testdata/game"}).file(name)
	for i := 0; i < len(replacements); i += 2 {
		if !strings.Contains(want, replacements[i]) {
			u.t.Fatalf("%s has no %q", name, replacements[i])
		}
		want = strings.Replace(want, replacements[i], replacements[i+1], 1)
	}
	if got := u.file(name); got != want {
		u.t.Errorf("%s is\n%s\nwant\n%s", name, got, want)
	}
}

func (u *user) speed(path string) float64 {
	u.t.Helper()
	return apptest.System[*HuntSystem](u.Game, path).Component().Speed
}

func (u *user) body(path string) *builtin.TransformSystem {
	u.t.Helper()
	return apptest.System[*builtin.TransformSystem](u.Game, path)
}

func (u *user) has(path string) bool {
	_, ok := u.World().Find(path)
	return ok
}

func (u *user) spawn(name string, at pixel.Vec) ect.Entity {
	u.t.Helper()
	e, err := prefab.NewRef(name).Spawn(u.Entity("Yard"), builtin.At(at))
	if err != nil {
		u.t.Fatal(err)
	}
	return e
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
