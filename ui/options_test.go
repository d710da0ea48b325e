package ui_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

type Comfort struct {
	Name  string
	Lives int `max:"5"`
	Side  render.Align
	Pet   string
}

const optionsScreen = `
Hero: Input.bindings = { jump = ["Space", "ButtonA"], fire = ["F"] }
Menu: local = true; Column.gap = 0
Menu/Music: Slider = { max = 1, step = 0.25 }; Setting.name = "buses.music"
Menu/Full: Checkbox = {}; Setting.name = "window.fullscreen"
Menu/Name: TextField = {}; Setting.name = "Comfort.name"
Menu/Lives: Slider = { max = 6, step = 1 }; Setting.name = "Comfort.lives"
Menu/Side: Dropdown = {}; Setting.name = "Comfort.side"
Menu/Pet: Dropdown.options = ["cat", "owl"]; Setting.name = "Comfort.pet"
Menu/Language: Dropdown = {}; Setting.name = "language"
Menu/Jump: KeyBinder.binding = "jump"
`

func startOptions(t *testing.T, lines string) *game {
	t.Helper()
	c := config(lines, &trace{})
	c.Settings = []settings.Definition{settings.Define(Comfort{Lives: 4, Pet: "cat"})}
	c.Files = fstest.MapFS{
		"main.toml": scene(lines), "lang/en.toml": {Data: []byte(`language = "English"`)}, "lang/de.toml": {Data: []byte(`language = "Deutsch"`)},
	}
	return &game{Game: apptest.Start(t, c), t: t}
}

func setting[T any](g *game) *settings.File[T] {
	file, _ := ect.Service[*settings.File[T]](g.World())
	return file
}

func TestControlsChangeSettings(t *testing.T) {
	t.Parallel()
	g := startOptions(t, optionsScreen)
	g.tap("Tab", "Left", "Tab", "Enter", "Tab")
	g.write("Ann")
	g.tap("Tab", "Right", "Right", "Tab", "Enter", "Down", "Enter", "Tab", "Enter", "Down", "Enter", "Tab", "Enter", "Up", "Enter")
	equal(t, "the game's own", setting[Comfort](g).Get(), Comfort{"Ann", 5, render.AlignCenter, "owl"})
	equal(t, "the slider that went past a limit", get[*ui.SliderSystem](g, "Lives").Value, 5)
	standard := setting[settings.Standard](g).Get()
	equal(t, "the standard ones", fmt.Sprint(standard.Buses, " ", standard.Language, " ", g.Display().Options().Fullscreen), "map[music:0.75] de true")
	equal(t, "the languages", strings.Join(get[*ui.DropdownSystem](g, "Language").Options, " "), "Deutsch English")
}

func TestSettingsChangeControls(t *testing.T) {
	t.Parallel()
	g := startOptions(t, optionsScreen)
	setting[Comfort](g).Change(func(c *Comfort) { *c = Comfort{"Bob", 2, render.AlignRight, "newt"} })
	g.entity("Menu").SetEnabled(false)
	g.Step(1)
	setting[settings.Standard](g).Change(func(s *settings.Standard) { s.Window.Fullscreen = true })
	g.entity("Menu").SetEnabled(true)
	g.Step(1)
	equal(t, "what shows", fmt.Sprintln(get[*ui.TextFieldSystem](g, "Name").Text, get[*ui.SliderSystem](g, "Lives").Value,
		get[*ui.DropdownSystem](g, "Side").Selected, get[*ui.DropdownSystem](g, "Pet").Selected, get[*ui.CheckboxSystem](g, "Full").Checked), "Bob 2 2 -1 true\n")
}

func TestADropdownsOptionsMayComeFromGo(t *testing.T) {
	t.Parallel()
	g := startOptions(t, `Pet: local = true; Dropdown = {}; Setting.name = "Comfort.pet"`)
	get[*ui.DropdownSystem](g, "Pet").Options = []string{"newt", "owl"}
	g.tap("Tab", "Enter", "Down", "Enter")
	equal(t, "the setting", setting[Comfort](g).Get().Pet, "owl")
}

func TestAPromptOfOneLetterIsAsWideAsAnyOther(t *testing.T) {
	t.Parallel()
	g := startOptions(t, `
Hero: Input.bindings = { jump = ["W"] }
Line: Row = {}; Anchor.at = "left"; Theme.text_size = 64
Line/Cap: local = true; KeyPrompt.binding = "jump"
Line/Box: Checkbox = {}
`)
	var places []string
	for _, key := range []input.Key{input.KeyW, input.KeyComma, input.KeySpace} {
		get[*builtin.InputSystem](g, "Hero").Rebind("jump", key)
		g.Step(1)
		places = append(places, fmt.Sprint(get[*ui.CheckboxSystem](g, "Box").Rect()))
	}
	if places[0] != places[1] || places[0] == places[2] {
		t.Errorf("beside W, a comma and Space the box is at %v", places)
	}
}

func TestAKeyBinderTakesAnyKey(t *testing.T) {
	t.Parallel()
	g := startOptions(t, optionsScreen)
	in, binder := get[*builtin.InputSystem](g, "Hero"), get[*ui.KeyBinderSystem](g, "Jump")
	for _, step := range [][2]string{
		{"Tab", "[ButtonA Tab] []"},
		{"Escape", "[ButtonA Tab] []"},
		{"ButtonB", "[Tab ButtonB] []"},
		{"MouseButtonLeft", "[ButtonB MouseButtonLeft] []"},
		{"F", "[ButtonB F] [fire]"},
	} {
		g.click("Jump")
		equal(t, "whether it waits", binder.IsWaiting(), true)
		g.tap(step[0])
		equal(t, "the keys and conflicts after "+step[0], fmt.Sprintf("%v %v", in.PlayersKeys("jump"), binder.Conflicts()), step[1])
		equal(t, "whether it still waits, or the game got the key", binder.IsWaiting() || in.Pressed("fire"), false)
	}
	g.click("Jump")
	g.Step(301)
	equal(t, "whether it waits for ever", binder.IsWaiting(), false)
	binder.ResetAll()
	equal(t, "the keys after a reset", fmt.Sprintf("%v", in.PlayersKeys("jump")), "[Space ButtonA]")
}

func TestSettingsThatCannotWork(t *testing.T) {
	t.Parallel()
	for lines, want := range map[string]string{
		`A: Slider = {}; Setting.name = "volume"`:                  "local = true",
		`A: local = true; Slider = {}; Setting.name = "volum"`:     `did you mean "volume"`,
		`A: local = true; Checkbox = {}; Setting.name = "volume"`:  "a Checkbox cannot change volume",
		`A: local = true; Slider = {}; Setting.name = "volume.up"`: `there is no setting "volume.up"`,
	} {
		g := startOptions(t, "A: enabled = false; "+strings.TrimPrefix(lines, "A: "))
		g.AllowFailures()
		g.entity("A").SetEnabled(true)
		g.Step(1)
		if !strings.Contains(g.Log(), want) {
			t.Errorf("%s logs %q, want %s", lines, g.Log(), want)
		}
	}
}

func TestADropdownStoresWhatItsOptionSays(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string]string{
		`Dropdown.options = ["30", "144"]; Setting.name = "window.max_fps"`:           "144 Vec(0, 0) 4",
		`Dropdown.options = ["Unlimited", "60 FPS"]; Setting.name = "window.max_fps"`: "60 Vec(0, 0) 4",
		`Dropdown.options = ["640x360", "1280 × 720"]; Setting.name = "window.size"`:  "0 Vec(1280, 720) 4",
		`Dropdown.options = ["4", "5"]; Setting.name = "Comfort.lives"`:               "0 Vec(0, 0) 5",
		`Dropdown.options = ["few", "many"]; Setting.name = "Comfort.lives"`:          "0 Vec(0, 0) 1",
	} {
		g := startOptions(t, "A: local = true; "+keys)
		g.tap("Tab", "Enter", "Down", "Enter")
		window := setting[settings.Standard](g).Get().Window
		equal(t, keys, fmt.Sprint(window.MaxFPS, window.Size, setting[Comfort](g).Get().Lives), want)
		equal(t, "the option that shows", get[*ui.DropdownSystem](g, "A").Selected, 1)
	}
}

func TestAKeyBinderWithNoBindingSaysSoOnce(t *testing.T) {
	t.Parallel()
	g := startOptions(t, strings.Replace(optionsScreen, `binding = "jump"`, `binding = "jmup"`, 1))
	g.Step(3)
	equal(t, "the lines in "+g.Log(), strings.Count(g.Log(), `no running Input with the binding "jmup"; did you mean "jump"?`), 1)
}
