package check_test

import (
	"strings"
	"testing"

	"github.com/trellis/trellis/ect/prefab"
	. "github.com/trellis/trellis/internal/testkit/scenetest" //nolint:revive // The components read as a game's own.
)

type Item struct{ Price int }

// finds holds check to a text for each project, which is given as names and contents. "no faults\n" means no warning either.
func finds(t *testing.T, common []string, cases map[string][]string) {
	t.Helper()
	for wanted, files := range cases {
		config := Config(Files(append(common[:len(common):len(common)], files...)...))
		config.Components = append(config.Components, prefab.DefineData(Item{}))
		if got := check(t, config); !strings.Contains(got, wanted) {
			t.Errorf("of %q check says\n%s\nwant %s", files, got, wanted)
		}
	}
}

func entity(keys string) []string { return []string{"main.toml", "[[entity]]\npath = 'A'\n" + keys} }

func TestFilesThatWereMeantToBeData(t *testing.T) {
	finds(t, []string{"main.toml", "", "items/ok.toml", "[Item]", "top.toml", "[Item]"}, map[string][]string{
		`other/a.toml:1:2: there is no type of data "Itme"; did you mean "Item"?`: {"other/a.toml", "[Itme]"},
		"items/a.toml:1:1: these keys are in no table":                            {"items/a.toml", "price = 3"},
		"items/a.toml:1:1: a variant needs its table too":                         {"items/a.toml", "base = 'ok.toml'"},
		"items/a.toml:1:3: a data file holds one Item; write [Item]":              {"items/a.toml", "[[Item]]\n[[Item]]"},
		"items/a.toml: warning: this file is among data":                          {"items/a.toml", "[Sword]"},
		"no faults\n": {"tool.toml", "base = 'dist'\n[items]\nx = 1", "ci/a.toml", "price = 1", "items/play.toml", "event = [{ tick = 1, tap = 'Space' }]"},
	})
}

func TestBindingsThatNoInputHas(t *testing.T) {
	finds(t, []string{"hero.toml", "root.Input.bindings.jump = ['Space']"}, map[string][]string{
		`4:21: /A: KeyBinder.binding: no Input in these files has the binding "jmup"; did you mean "jump"?`: entity("local = true\nKeyBinder.binding = 'jmup'"),
		`warning: /A: KeyPrompt.binding: no Input in these files has the binding "fire"; add it`:            entity("local = true\nKeyPrompt.binding = 'fire'"),
		"no faults\n": entity("local = true\nKeyBinder.binding = 'jump'"),
	})
}

func TestSettingsThatDoNotSuitTheirControls(t *testing.T) {
	setting := func(control, name string) []string {
		return entity("local = true\n" + control + "\nSetting.name = '" + name + "'")
	}
	finds(t, []string{"song.toml", "root.Sound.bus = 'music'"}, map[string][]string{
		"the Slider goes from 0 to 100, but":         setting("Slider.max = 100", "volume"),
		"the Slider goes from 0 to 2, but":           setting("Slider.max = 2", "buses.music"),
		`has the bus "musci"; did you mean "music"?`: setting("Slider = {}", "buses.musci"),
		`did you mean "window.fullscreen"?`:          setting("Checkbox = {}", "fullscreen"),
		`"Low" and "High" both stand for 0`:          setting("Dropdown.options = ['Low', 'High']", "window.max_fps"),
		`the option "big" is not a size`:             setting("Dropdown.options = ['big']", "window.size"),
		`the option "50" cannot be chosen`:           setting("Dropdown.options = ['0', '50']", "volume"),
		"no faults\n":                                setting("Slider = {}", "buses.music"),
	})
}

func TestWidgetsThatLackAPart(t *testing.T) {
	const binding = "Label = {}\nBinding.value = 'X.Y'"
	finds(t, nil, map[string][]string{
		"warning: /A: Binding would wait: Binding.source is not set": entity(binding),
		"warning: /A: ListView would wait":                           append(entity("ListView = { list = 'X.Y', prefab = 'row.toml' }"), "row.toml", "root.Label = {}"),
		"it needs a Label, ProgressBar, Button,":                     entity("Binding = { source = '.', value = 'X.Y' }"),
		`RichText has no field "text"; its fields are markup,`:       entity("RichText.text = 'x'"),
		"no faults\n": append(entity("prefab = 'p.toml'\nBinding.source = '@later'"), "p.toml", "[root]\n"+binding),
	})
}

func TestBrokenTranslations(t *testing.T) {
	const own = "hi = 'Hi, {{.Name}}'\nrich = '[color={{.Tint}}]a[/color]'\ncoins = { one = 'a', other = '{{.Count}}' }"
	de := func(text string) []string { return []string{"lang/de.toml", text} }
	finds(t, append(entity("RichText = { message = 'rich', args.Tint = 'red' }"), "lang/en.toml", own), map[string][]string{
		`de.toml:1:1: hi: the message has no argument "Nmae" in lang/en.toml; did you mean "Name"?`: de("hi = '{{.Nmae}}'"),
		`de.toml:1:1: warning: hi: the message has no argument "Gender"`:                            de("hi = '{{if .Gender}}a{{end}}'"),
		"de.toml:1:1: rich: in a RichText: cannot read the tag [colour=red]":                        de("rich = '[colour=red]'"),
		`icons has no "zz"`: de("rich = '[icon=zz]'"),
		`de.toml:1:1: coins: it has no plural form "other", which any Count needs`:             de("coins.one = 'a'"),
		`de.toml:2:1: menu.hi: function "Name" not defined; write an argument as in {{.Name}}`: de("[menu]\nhi = '{{Name}}'"),
		`de.toml:3:1: the key "description" is reserved`:                                       de("[menu]\nhi = 'a'\ndescription = 'b'"),
		`warning: coins: it has no plural form "many", which a Count of 5 needs`:               {"lang/ru.toml", "coins = { one = 'a', few = 'b', other = 'c' }"},
		"lang/german.toml: warning: this file is not read":                                     {"lang/german.toml", "hi = 'a'"},
		"lang/de.json: warning: this file is not read":                                         {"lang/de.json", "{}"},
		"hi uses the argument Name, which is not given":                                        entity("Label.message = 'hi'"),
		"coins uses the argument Count, and is given count":                                    entity("Label = { message = 'coins', args.count = 1 }"),
		"no faults\n": {"lang/fr.toml", own, "main.toml", `entity = [
  { path = "A", Label.message = "hi", Health = {} }, { path = "B", Label.message = "coins" }, { path = "C", Dropdown = {} },
  { path = "D", RichText = { message = "rich", args.Tint = "" } },
]
connect = [{ from = "C:Dropdown.Changed", to = "B:Label.SetCount" }]`},
	})
}
