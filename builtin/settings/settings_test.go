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

// Progress has structs within a map, a list and a pointer.
type Progress struct {
	Levels map[string]Level
	Runs   []Level
	Last   *Level
}

type Level struct{ Stars int }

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

func TestWhatANewerVersionWroteInMapsAndListsIsKept(t *testing.T) {
	t.Parallel()
	const text = `last = { stars = 1, time = 5 }
runs = [{ stars = 1, time = 10 }, { stars = 2, time = 20 }, { stars = 3, time = 30 }]
levels = { cave = { stars = 1, time = 40 }, lake = { stars = 2, time = 50 } }
`
	for want, edit := range map[[2]string]func(*Progress){
		{"stars = 1, time = 5", "stars = 9, time = 5"}:      func(p *Progress) { p.Last.Stars = 9 },
		{"stars = 2, time = 20", "stars = 9, time = 20"}:    func(p *Progress) { p.Runs[1].Stars = 9 },
		{"{ stars = 1, time = 10 }, ", ""}:                  func(p *Progress) { p.Runs = p.Runs[1:] },
		{"time = 30 }", "time = 30 }, { stars = 9 }"}:       func(p *Progress) { p.Runs = append(p.Runs, Level{9}) },
		{"stars = 1, time = 40", "stars = 9, time = 40"}:    func(p *Progress) { p.Levels["cave"] = Level{9} },
		{"cave = { stars = 1, time = 40 }, ", ""}:           func(p *Progress) { delete(p.Levels, "cave") },
		{"time = 50 }", "time = 50 }, sea = { stars = 9 }"}: func(p *Progress) { p.Levels["sea"] = Level{9} },
	} {
		config := machine(t, "", "progress.toml", text)
		config.Settings = []settings.Definition{settings.Define(Progress{})}
		g := apptest.Start(t, config)
		file[Progress](g).Change(edit)
		g.Close()
		if got := onDisk(config, "progress.toml"); got != strings.Replace(text, want[0], want[1], 1) || g.Log() != "" {
			t.Errorf("want %q in place of %q; the file is\n%s\nand the log %q", want[1], want[0], got, g.Log())
		}
	}
}

func TestWhatWasEmptiedDoesNotComeBackFromTheDefaults(t *testing.T) {
	t.Parallel()
	config := machine(t, "")
	config.Settings = []settings.Definition{settings.Define(Progress{Levels: map[string]Level{"cave": {1}}, Runs: []Level{{1}}})}
	g := apptest.Start(t, config)
	file[Progress](g).Change(func(p *Progress) { *p = Progress{} })
	g.Close()
	if got := file[Progress](apptest.Start(t, config)).Get(); len(got.Levels)+len(got.Runs) > 0 {
		t.Errorf("the next run has %+v", got)
	}
}

func TestTwoRunsAtOnceKeepEachOthersChanges(t *testing.T) {
	t.Parallel()
	config := machine(t, "", "options.toml", "best.cave = 1")
	one, two := apptest.Start(t, config), apptest.Start(t, config)
	file[Options](one).Change(func(o *Options) { o.Name, o.Best["cave"], o.Best["lake"] = "Ann", 2, 3 })
	one.Close()
	file[Options](two).Change(func(o *Options) { o.Shake, o.Best["sea"] = 1, 4 })
	two.Close()
	if got := fmt.Sprint(file[Options](apptest.Start(t, config)).Get()); got != "{1 Ann map[cave:2 lake:3 sea:4] {}}" {
		t.Errorf("the next run has %s", got)
	}
}

func TestAFileThatIsDamagedDuringARunIsSetAside(t *testing.T) {
	t.Parallel()
	config := machine(t, "", "options.toml", `name = "Ann"`)
	g := apptest.Start(t, config)
	if err := os.WriteFile(filepath.Join(config.SaveDir, "options.toml"), []byte("mine = "), 0o600); err != nil {
		t.Fatal(err)
	}
	file[Options](g).Change(func(o *Options) { o.Shake = 1 })
	g.Close()
	if got := file[Options](apptest.Start(t, config)).Get(); got.Name != "Ann" || got.Shake != 1 || onDisk(config, "options.damaged-1.toml") != "mine = " {
		t.Errorf("the next run has %+v, and the copy is %q", got, onDisk(config, "options.damaged-1.toml"))
	}
}

func TestASaveThatFailedIsTriedAgainAtTheEnd(t *testing.T) {
	t.Parallel()
	config := machine(t, "")
	g, obstacle := apptest.Start(t, config), filepath.Join(config.SaveDir, "options.toml")
	if err := os.Mkdir(obstacle, 0o700); err != nil {
		t.Fatal(err)
	}
	file[Options](g).Change(func(o *Options) { o.Name = "Ann" })
	g.Step(100)
	if err := os.Remove(obstacle); err != nil {
		t.Fatal(err)
	}
	g.Close()
	if name := file[Options](apptest.Start(t, config)).Get().Name; name != "Ann" || strings.Count(g.Log(), "cannot save") != 1 {
		t.Errorf("the next run has the name %q, and the log was %q", name, g.Log())
	}
}

func TestABadEntryCostsOnlyItself(t *testing.T) {
	t.Parallel()
	g := apptest.Start(t, machine(t, "", "settings.toml", "keys = { jump = ['J'], fire = ['Pedal'] }\nbuses = { music = 0.5, voice = 7 }"))
	if got := file[settings.Standard](g).Get(); fmt.Sprint(got.Keys, got.Buses) != "map[jump:[J]] map[music:0.5]" {
		t.Errorf("it has %+v", got)
	}
}

// A game that keeps a settings.toml of its own beside its saved games, and uses none of this package.
func TestAGamesOwnFileIsLeftAlone(t *testing.T) {
	t.Parallel()
	config := machine(t, "", "settings.toml", "volume = 80")
	config.Settings = nil
	for range 2 {
		g := apptest.Start(t, config)
		g.Display().SetFullscreen(true)
		g.Step(1)
		g.Close()
	}
	if got := onDisk(config, "settings.toml") + ", " + onDisk(config, "settings.damaged-2.toml"); got != "volume = 80, absent" {
		t.Errorf("the file and a second copy are %s", got)
	}
}

func TestFlagsLastForOneRun(t *testing.T) {
	t.Parallel()
	const text = "language = \"en\"\nvolume = 1\nwindow.fullscreen = false\n"
	config := machine(t, "", "settings.toml", text)
	g := apptest.Start(t, config, "--fullscreen", "--language", "de")
	g.Step(1)
	if got := file[settings.Standard](g).Get(); got.Language != "de" || !got.Window.Fullscreen || !g.Display().Options().Fullscreen {
		t.Errorf("it has %+v", got)
	}
	file[settings.Standard](g).Change(func(s *settings.Standard) { s.Volume = 0.5 })
	g.Close()
	if got := onDisk(config, "settings.toml"); got != strings.Replace(text, "1", "0.5", 1) {
		t.Errorf("the file is now %q", got)
	}
}

func TestADamagedFileIsSetAside(t *testing.T) {
	t.Parallel()
	for text, name := range map[string]string{
		"name = \"Ann":                                                "",
		"\x00\x00\x00":                                                "",
		"name = \"Ann\"\nshake = 7":                                   "Ann",
		"name = \"Ann\"\nbest = \"first\"":                            "Ann",
		"name = \"Ann\"\nshake = \"0":                                 "Ann",
		"shake = = 1\r\nname = \"Ann\"\r\n":                           "Ann",
		"new = [1,\nname = \"Ann\"":                                   "Ann",
		"name = '''\nAnn'''\n\xff":                                    "Ann",
		"name = \"Ann\"\nname = \"Bob\"":                              "Ann",
		"[pet\nname = \"Rex\"":                                        "",
		"\xff\xfen\x00a\x00m\x00e\x00=\x00'\x00A\x00'\x00\n\x00?\x00": "A",
		"name = \"nobody\"":                                           "",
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

// Counter counts the runs.
type Counter struct{}

func (Counter) System() CounterSystem { return CounterSystem{} }

type CounterSystem struct {
	ect.System[Counter]
	Stats validation.Service[*settings.File[Stats]]
}

func (s *CounterSystem) OnInit() { s.Stats.Get().Change(func(stats *Stats) { stats.Runs++ }) }

func TestAReplayHasTheSettingsFromBeforeTheSystemsStarted(t *testing.T) {
	t.Parallel()
	config := exampletest.Config(`entity = [{ path = "A", local = true, Counter = {} }]`, ect.Define(Counter{}))
	config.Settings = []settings.Definition{settings.Define(Stats{})}
	replay := filepath.Join(t.TempDir(), "a.replay")
	for _, flag := range []string{"--record", "--replay"} {
		g := apptest.Start(t, config, flag, replay)
		g.Step(1)
		if runs := file[Stats](g).Get().Runs; runs != 1 {
			t.Errorf("with %s it is run %d", flag, runs)
		}
		g.Close()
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
