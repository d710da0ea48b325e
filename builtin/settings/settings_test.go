package settings_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/validation"
)

type Options struct {
	Shake float64 `min:"0" max:"1"`
	Name  string
	Best  map[string]int
	Pet   struct{ Kind string }
}

func (o Options) Validate() error {
	if o.Name == "nobody" {
		return errors.New("that name is taken")
	}
	return nil
}

// Reader reads the options in each tick.
type Reader struct{}

func (Reader) System() ReaderSystem { return ReaderSystem{} }

type ReaderSystem struct {
	ect.System[Reader]
	Options validation.Service[*settings.File[Options]]
	Name    string
}

func (s *ReaderSystem) OnUpdate(float64) { s.Name = s.Options.Get().Get().Name }

// machine is a game with a folder of its own, which holds some files.
func machine(t *testing.T, scene string, files ...string) app.Config {
	t.Helper()
	config := exampletest.Config(scene, ect.Define(Reader{}))
	config.SaveDir, config.Settings = t.TempDir(), []settings.Definition{settings.Define(Options{Shake: 0.5})}
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(config.SaveDir, files[i]), []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return config
}

func file[T any](g *apptest.Game) *settings.File[T] {
	f, _ := ect.Service[*settings.File[T]](g.World())
	return f
}

// onDisk returns a file's text, or "absent".
func onDisk(config app.Config, name string) string {
	data, err := os.ReadFile(filepath.Join(config.SaveDir, name))
	if err != nil {
		return "absent"
	}
	return string(data)
}

func TestAChangeIsSavedAtOnceAndComesBack(t *testing.T) {
	t.Parallel()
	config := machine(t, "")
	g := apptest.Start(t, config)
	g.Step(1)
	if text := onDisk(config, "options.toml") + onDisk(config, "settings.toml"); text != "absentabsent" {
		t.Errorf("with no change there are files: %s", text)
	}
	want := Options{Shake: 1, Name: "a \"b\"\n[c] = 1", Best: map[string]int{"level 1.2": 3}}
	file[Options](g).Change(func(o *Options) { *o = want })
	g.Step(1)
	if got := file[Options](apptest.Start(t, config)).Get(); !reflect.DeepEqual(got, want) { // The first still runs.
		t.Errorf("the next run has %+v", got)
	}
}

func TestAChangeThatIsNotValidChangesNothing(t *testing.T) {
	t.Parallel()
	g := apptest.Start(t, machine(t, ""))
	file[Options](g).Change(func(o *Options) { o.Shake = 2 })
	file[Options](g).Change(func(o *Options) { o.Name = "nobody" })
	if got := file[Options](g).Get(); got.Shake != 0.5 || got.Name != "" || !strings.Contains(g.Log(), "shake must be") || !strings.Contains(g.Log(), "taken") {
		t.Errorf("it has %+v, and logged %s", got, g.Log())
	}
}

func TestWhatANewerVersionWroteIsKept(t *testing.T) {
	t.Parallel()
	const text = "# Mine.\nshake = 0.25\nblood = false\n\n[pet]\nkind = \"cat\"\nage = 3\n"
	for name, spell := range map[string]func(string) string{
		"clean":   func(s string) string { return s },
		"Notepad": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
	} {
		config := machine(t, "", "options.toml", spell(text))
		g := apptest.Start(t, config)
		file[Options](g).Change(func(o *Options) { o.Shake, o.Pet.Kind = 3*o.Shake, o.Pet.Kind+"fish" })
		g.Close()
		if got := onDisk(config, "options.toml"); got != spell(strings.NewReplacer("0.25", "0.75", "cat", "catfish").Replace(text)) || g.Log() != "" {
			t.Errorf("%s: the file is now %q, and the log %q", name, got, g.Log())
		}
	}
}

func TestADamagedFileIsSetAside(t *testing.T) {
	t.Parallel()
	for text, name := range map[string]string{
		"name = \"Ann":                     "",
		"\x00\x00\x00":                     "",
		"name = \"Ann\"\nshake = 7":        "Ann",
		"name = \"Ann\"\nbest = \"first\"": "Ann",
		"name = \"nobody\"":                "",
	} {
		config := machine(t, "", "options.toml", text, "options.damaged-1.toml", "older")
		g := apptest.Start(t, config)
		if got := file[Options](g).Get(); got.Name != name || got.Shake != 0.5 || !strings.Contains(g.Log(), "options.damaged-2.toml") {
			t.Errorf("%q gives %+v, and the log %q", text, got, g.Log())
		}
		file[Options](g).Change(func(o *Options) { o.Shake = 1 })
		g.Close()
		next := apptest.Start(t, config)
		if onDisk(config, "options.damaged-1.toml") != "older" || onDisk(config, "options.damaged-2.toml") != text {
			t.Errorf("%q, or the older file, is lost", text)
		}
		if got := file[Options](next).Get(); got.Name != name || got.Shake != 1 || next.Log() != "" {
			t.Errorf("after %q the next run has %+v, and the log %q", text, got, next.Log())
		}
	}
}

// The files in testdata are never written again.
func TestStoredSettingsAreActedOn(t *testing.T) {
	t.Parallel()
	config := machine(t, "")
	if err := os.CopyFS(config.SaveDir, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	g := apptest.Start(t, config)
	want := settings.Standard{
		Volume: 0.5, Buses: map[string]float64{"music": 0.25}, Language: "de",
		Window: settings.Window{Fullscreen: true, MaxFPS: 30, Size: pixel.V(800, 600), Monitor: 1},
		Keys:   map[string][]input.Key{"jump": {input.KeyJ, input.ButtonB}, "two.fire": {}},
	}
	if got := file[settings.Standard](g).Get(); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("it has %+v", got)
	}
	mixer, _ := ect.Service[*audio.Mixer](g.World())
	if o := g.Display().Options(); mixer.Volume() != 0.5 || mixer.BusVolume("music") != 0.25 || !o.Fullscreen || !o.NoVSync || o.MaxFPS != 30 {
		t.Errorf("the volumes are %v and %v, and the window %+v", mixer.Volume(), mixer.BusVolume("music"), o)
	}
}

func TestTheSettingsFollowTheWindow(t *testing.T) {
	t.Parallel()
	config := machine(t, "")
	config.Display.FullscreenKeys = true
	g := apptest.Start(t, config)
	o := g.Display().Options()
	o.Fullscreen = true
	if err := g.Display().SetOptions(o); err != nil {
		t.Fatal(err)
	}
	g.Step(1)
	g.Close()
	if !apptest.Start(t, config).Display().Options().Fullscreen {
		t.Errorf("the next run is in a window; the file is %q", onDisk(config, "settings.toml"))
	}
}

func TestASharedSystemCannotReadThem(t *testing.T) {
	t.Parallel()
	g := apptest.Start(t, machine(t, `entity = [{ path = "A", Reader = {} }]`))
	g.AllowFailures()
	g.Step(1)
	if !strings.Contains(g.Log(), "a shared system cannot read Options") {
		t.Errorf("the log is %q", g.Log())
	}
}

func TestAReplayHasItsOwnSettingsAndSavesNone(t *testing.T) {
	t.Parallel()
	const scene = `entity = [{ path = "A", local = true, Reader = {} }]`
	replay := filepath.Join(t.TempDir(), "a.replay")
	g := apptest.Start(t, machine(t, scene, "options.toml", `name = "Ann"`), "--record", replay)
	g.Step(3)
	g.Close()

	watcher := machine(t, scene, "options.toml", `name = "Bob"`)
	g = apptest.Start(t, watcher, "--replay", replay)
	g.Step(1)
	if name := apptest.System[*ReaderSystem](g, "A").Name; name != "Ann" {
		t.Errorf("the replay has the name %q", name)
	}
	file[Options](g).Change(func(o *Options) { o.Name = "Cy" })
	g.Step(5)
	g.Close()
	if text := onDisk(watcher, "options.toml"); text != `name = "Bob"` {
		t.Errorf("the watcher's file is now %q", text)
	}
}

func TestStructsThatCannotBeSettings(t *testing.T) {
	t.Parallel()
	type Settings struct{}
	type Hat struct{ Pictures []prefab.Asset[render.Image] }
	type Worn struct{ Hat prefab.Data[Hat] }
	for want, definition := range map[string]settings.Definition{
		`the name "settings" is taken`:       settings.Define(Settings{}),
		`the name "options" is taken`:        settings.Define(Options{}),
		"with a struct that has a name":      settings.Define(3),
		"Hat.Pictures: settings cannot hold": settings.Define(Hat{}),
		"Worn.Hat: settings cannot hold":     settings.Define(Worn{}),
	} {
		config := machine(t, "")
		config.Settings = append(config.Settings, definition)
		if _, err := apptest.TryStart(t, config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the fault is %v, want %s", err, want)
		}
	}
}
