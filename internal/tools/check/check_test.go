package check_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	. "github.com/trellis/trellis/internal/testkit/scenetest" //nolint:revive // The components read as a game's own.
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

func check(t *testing.T, config app.Config, args ...string) string {
	t.Helper()
	status, stdout, stderr := Command(t, config, append([]string{"check"}, args...)...)
	return fmt.Sprintf("%s%sstatus %d", stderr, stdout, status)
}

func want(t *testing.T, got, wanted string) {
	t.Helper()
	if got != wanted {
		t.Errorf("got\n%s\nwant\n%s", got, wanted)
	}
}

func TestProjects(t *testing.T) {
	RunCases(t, "testdata/projects.txt", func(t *testing.T, files fstest.MapFS) string {
		t.Helper()
		config := Config(files)
		config.Components = append(config.Components, ect.Define(Needy{}), ect.Define(Patient{}))
		return check(t, config)
	})
}

func TestCheckFindsAllThatALoadWould(t *testing.T) {
	_, cases := Cases(t, "../../scene/testdata/faults.txt")
	for _, c := range cases {
		got := check(t, Config(c.Files))
		for _, fault := range append(strings.Split(strings.TrimSpace(c.Want), "\n"), "status 1") {
			if !strings.Contains(got, fault) {
				t.Errorf("%s: check lacks %s\nin\n%s", c.Name, fault, got)
			}
		}
	}
}

// Of the scenes made of these entities, check must refuse exactly those in which a system then waits.
func TestCheckAgreesWithARun(t *testing.T) {
	outer := []string{"", "Health = {}", "Mover = {}", "Mover.Leap = {}\nHealth.enabled = false\nalias = 'a'", "Leap = {}", "Rider = {}"}
	inner := []string{"Rider = {}", "Chase.target = '..'", "Mover = {}\nChase = {}", "Mover = {}\nChase.target = '..'", "Mover = {}\nChase.target = '@a'"}
	for _, a := range outer {
		for _, b := range inner {
			text := "[[entity]]\npath = 'A'\n" + a + "\n[[entity]]\npath = 'A/B'\n" + b
			config := Config(Files("main.toml", text))
			waits := strings.Contains(string(apptest.Start(t, config).Dump()), `"waiting"`)
			if got := check(t, config); waits != strings.HasSuffix(got, "status 1") {
				t.Errorf("a system waits: %v, but of\n%s\ncheck says\n%s", waits, text, got)
			}
		}
	}
}

func TestPathsOnDisk(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, Files(
		"game/good.toml", "entity = [{ path = 'A', prefab = '/p/a.toml' }]", "game/p/a.toml", "root.Health = {}",
		"game/levels/bad.toml", "root.Health.max = -1", "empty/map.tmx", "<map/>",
	)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	bad := filepath.FromSlash("game/levels/bad.toml") + ":1:19: Health.max must be at least 0, not -1\n"
	config := Config(Files())
	for args, wanted := range map[string]string{
		"game/good.toml --root game": "checked 1 file: no faults\nstatus 0",
		"game/p game/levels":         bad + "checked 2 files: 1 fault\nstatus 1",
		"--root game":                bad + "checked 3 files: 1 fault\nstatus 1",
		"empty":                      "there is no scene or prefab to check; name a .toml file, or a folder that holds some\nstatus 1",
		"empty/map.tmx": filepath.FromSlash("empty/map.tmx") + ": this is not a scene or a prefab; check the one that names it, " +
			"which checks its maps, images and sounds too\nchecked no files: 1 fault\nstatus 1",
		"gone.toml game/p": "gone.toml: there is no such file; check the path, which starts at the working directory\n" +
			"checked 1 file: 1 fault\nstatus 1",
		"game/good.toml --root empty": "game: game/good.toml is outside the project's root empty; give a --root that holds it\n" +
			"See: game check --help\nstatus 2",
	} {
		want(t, check(t, config, strings.Fields(args)...), wanted)
	}
}

func TestNothingRuns(t *testing.T) {
	config := Config(Files("main.toml", "entity = [{ path = 'A', Bomb = {} }]"))
	config.Components = append(config.Components, ect.Define(Bomb{}))
	want(t, check(t, config), "checked 1 file: no faults\nstatus 0")
}

func TestTheGamesOwnSceneMustExist(t *testing.T) {
	config := Config(Files("main.toml", ""))
	config.Scene = "mian.toml"
	want(t, check(t, config), "mian.toml: there is no such file; did you mean \"main.toml\"?\nchecked 2 files: 1 fault\nstatus 1")
}

func TestAServiceThatTheGameGivesIsMet(t *testing.T) {
	config := Config(Files("main.toml", "entity = [{ path = 'A', Needy.Health = {} }]"))
	config.Components, config.Services = append(config.Components, ect.Define(Needy{})), []any{&Bank{}}
	want(t, check(t, config), "checked 1 file: no faults\nstatus 0")
}

func TestMethodsThatNearlyAreHooks(t *testing.T) {
	config := Config(Files("main.toml", ""))
	config.Components = append(config.Components, ect.Define(Sloppy{}))
	got := check(t, config)
	for _, part := range []string{"SloppySystem.OnUpdat", "SloppySystem.OnCheck is never called; declare it as OnCheck() error", "no faults, 2 warnings\nstatus 0"} {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in\n%s", part, got)
		}
	}
}

type Bank struct{}

type Needy struct{}

func (Needy) System() NeedySystem { return NeedySystem{} }

type NeedySystem struct {
	ect.System[Needy]
	Health validation.Child[*HealthSystem]
	Bank   validation.Service[*Bank]
}

type Patient struct{}

func (Patient) System() PatientSystem { return PatientSystem{} }

type PatientSystem struct {
	ect.System[Patient]
	Mover  validation.Sibling[*MoverSystem] `ect:"late"`
	Target scenerefs.Ref[*HealthSystem]     `ect:"late"`
}

type Bomb struct{}

func (Bomb) System() BombSystem { return BombSystem{} }

type BombSystem struct{ ect.System[Bomb] }

func (*BombSystem) OnInit()          { panic(errors.ErrUnsupported) }
func (*BombSystem) OnStart()         { panic(errors.ErrUnsupported) }
func (*BombSystem) OnUpdate(float64) { panic(errors.ErrUnsupported) }
func (*BombSystem) OnDispose()       { panic(errors.ErrUnsupported) }

type Sloppy struct{}

func (Sloppy) System() SloppySystem { return SloppySystem{} }

type SloppySystem struct{ ect.System[Sloppy] }

func (*SloppySystem) OnUpdat(float64) {}
func (*SloppySystem) OnCheck()        {}

func project(main, prefab string) app.Config {
	return Config(fstest.MapFS{"main.toml": {Data: []byte(main)}, "bat.toml": {Data: []byte(prefab)}})
}

func TestAFileThatDoesNotLoadStillGivesItsAliases(t *testing.T) {
	const door, bat = "[[entity]]\npath = 'Door'\nDoor.to = 'bat.toml'\n", "[root]\nMover = {}\nChase.target = '@keep'\n"
	want(t, check(t, project(door+"alias = 'keep'\nHealth.mx = 1\n", bat)),
		`main.toml:5:8: Health has no field "mx"; did you mean "max"?`+"\nchecked 2 files: 1 fault\nstatus 1")
	if got := check(t, project(door+"Health.mx = 1\n", bat)); !strings.Contains(got, `"@keep" was not found`) {
		t.Errorf("an alias that no file has is passed over:\n%s", got)
	}
}

func TestALocalSenderIsAFaultOnlyInAnOnlineGame(t *testing.T) {
	const main = "entity = [{ path = 'Menu', local = true, Health = {} }, { path = 'Game', Health = {} }]\n" +
		"connect = [{ from = 'Menu:Health.Hurt', to = 'Game:Health.Take' }]\n"
	for prefab, parts := range map[string][2]string{
		"[root]":       {`main.toml:2:46: warning: online, this file is refused: "Menu" is local`, "status 0"},
		"[root.Owner]": {`main.toml:2:46: "Menu" is local`, "status 1"},
	} {
		if got := check(t, project(main, prefab)); !strings.HasPrefix(got, parts[0]) || !strings.HasSuffix(got, parts[1]) {
			t.Errorf("with %s:\n%s\nwant %q", prefab, got, parts)
		}
	}
}

func TestFormerPathsOfFiles(t *testing.T) {
	want(t, check(t, Config(Files(
		"main.toml", "[[entity]]\npath = 'A'\nprefab = 'bat.toml'\nSpawner.prefab = 'rat.toml'",
		"new/flyer.toml", "was = ['../bat.toml', '/rat.toml']\n[root]",
		"a.toml", "was = ['lost.toml', 'main.toml']\n[root]",
		"b.toml", "was = ['lost.toml', '../out.toml', 3]\n[root]",
	))), `a.toml:1:8: was: b.toml lists "lost.toml" too, so it leads to neither; keep it in one file
a.toml:1:21: warning: was: there is a file "main.toml", so old saved games get that and not this one; rename it, or drop the former path
b.toml:1:8: was: a.toml lists "lost.toml" too, so it leads to neither; keep it in one file
b.toml:1:21: was: the path "../out.toml" leaves the project's root; move the file into the project
b.toml:1:36: each of was must be a string in quotes, not 3
main.toml:3:10: warning: "bat.toml" is now "new/flyer.toml"; write the new path
main.toml:4:19: warning: "rat.toml" is now "new/flyer.toml"; write the new path
checked 4 files: 4 faults, 3 warnings
status 1`)
}

func TestACharacterThatTheFontLacksIsAWarning(t *testing.T) {
	got := check(t, app.Config{Files: Files(
		"main.toml", "[root]\nTransform = {}\nText.text = 'größe 日'",
		"row.toml", "root.Label.text = '日'", // Its theme is that of the scene which uses it.
		"scene.toml", "[[entity]]\npath = 'A'\nButton.text = 'ok 本'",
	), Scene: "main.toml"})
	for _, line := range []string{
		`main.toml:3:13: warning: /main: Text.text: the font has no glyph for "日" [U+65E5]; set a font that has them`,
		`scene.toml:3:15: warning: /A: Button.text: the font has no glyph for "本" [U+672C]; set a font that has them`,
		"status 0",
	} {
		if !strings.Contains(got, line) || strings.Contains(got, "row.toml") {
			t.Errorf("check lacks %s\nin\n%s", line, got)
		}
	}
}

func TestACharacterThatAFallbackFontHasIsNoWarning(t *testing.T) {
	page, err := os.ReadFile("../../../ui/inspector/testdata/whole/cave.png")
	if err != nil {
		t.Fatal(err)
	}
	got := check(t, app.Config{Files: Files(
		"a.png", string(page), "a.fnt", "common lineHeight=8\npage id=0 file=a.png\nchar id=26085 x=0 y=0 width=8 height=8 xadvance=8",
		"lang/en.toml", "day = '日本'",
		"main.toml", "[root]\nTransform = {}\nText = { text = '日', message = 'day', fallback_fonts = ['a.fnt'] }",
		"scene.toml", "[[entity]]\npath = 'A'\nButton = { text = '日', message = 'day' }\nTheme.fallback_fonts = ['a.fnt']",
	), Scene: "main.toml"})
	if strings.Contains(got, "日") || strings.Count(got, `no glyph for "本"`) != 2 {
		t.Error(got)
	}
}
