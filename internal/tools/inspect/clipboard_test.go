package inspect_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestPastingIntoAnotherFile(t *testing.T) {
	f := newFarm(t)
	text, err := f.Copy(f.ids("Farm/Pen"), f.DefaultPlace)
	must(t, err)
	barn := openFarm(t, f.Dir, "levels/barn.toml")
	made, notes, err := barn.Paste(strings.ReplaceAll(text, "\n", "\r\n"), barn.find("Barn").ID(), barn.DefaultPlace(barn.find("Barn")))
	must(t, err)
	same(t, "what was pasted", fmt.Sprint(len(made), made[0].Path()), "1/Barn/Pen")
	same(t, "the notes", strings.Join(notes, "\n"), `Barn/Pen/Hen refers to "/Farm/Dog", which is not in levels/barn.toml
a connection was left out, since levels/barn.toml has no Farm/Dog:Guard`)
	moved := strings.NewReplacer("Farm/Pen", "Barn/Pen", `"art/`, `"../art/`, `"items/`, `"../items/`, `"prefabs/`, `"../prefabs/`, "@hen:", "Barn/Pen/Hen:")
	barn.changed("levels/barn.toml", "\"Barn\"\n", "\"Barn\"\n\n"+moved.Replace("[[entity]]\npath = \"Farm/Pen\" # wooden\n"+penTables+"\n"+cockWakesHen))
}

func TestCuttingAndPastingKeepsNamesReferencesAndConnections(t *testing.T) {
	f := newFarm(t)
	text, err := f.Cut(f.ids("Farm/Dog"), f.DefaultPlace)
	must(t, err)
	_, notes, err := f.Paste(text, f.find("Farm/Pen").ID(), f.DefaultPlace(f.find("Farm/Pen")))
	must(t, err)
	for _, want := range []string{"/Farm/Pen/Dog true dog", "home /Farm/Pen/Dog/Collar ward /Farm/Pen/Hen", "calls /Farm/Pen/Dog:Guard.Follow", "flip_x=true"} {
		if !strings.Contains(f.shows(), want) || len(notes) > 0 {
			t.Errorf("there is no %q in\n%s%q", want, f.shows(), notes)
		}
	}
}

func TestCopiesLeadToEachOther(t *testing.T) {
	for name, makeCopies := range map[string]func(*farm) error{
		"Duplicate 2 entities in main.toml": func(f *farm) error {
			_, err := f.DuplicateAll(f.ids("Farm/Dog", "Farm/Pen"), f.DefaultPlace)
			return err
		},
		"Paste 2 entities in main.toml": func(f *farm) error {
			text, err := f.Copy(f.ids("Farm/Dog", "Farm/Pen"), f.DefaultPlace)
			must(t, err)
			_, _, err = f.Paste(text, f.find("Farm").ID(), f.DefaultPlace(f.find("Farm")))
			return err
		},
	} {
		f := newFarm(t)
		first := describe(f.find("Farm/Dog")) + describe(f.find("Farm/Pen"))
		must(t, makeCopies(f))
		same(t, "the step", f.Latest(), name)
		same(t, "the originals", describe(f.find("Farm/Dog"))+describe(f.find("Farm/Pen")), first)
		same(t, "the copies", describe(f.find("Farm/Dog2"))+describe(f.find("Farm/Pen2")),
			strings.NewReplacer("/Dog", "/Dog2", "/Pen", "/Pen2", " dog ", "  ", " hen ", "  ", " nose ", "  ").Replace(first))
		must(t, f.Undo())
		f.changed("main.toml")
	}
}

func TestCopyingAPartOfAnInstanceWritesItOut(t *testing.T) {
	f := newFarm(t)
	text, err := f.Copy(f.ids("Farm/Dog/Collar"), f.DefaultPlace)
	must(t, err)
	same(t, "the clipboard", text, `# It shows who owns it.
[[entity]]
path = "Farm/Dog/Collar"
Transform.position = [0, 2]
Sprite.image = "/art/dot.png"
Sprite.flip_x = true # worn inside out
`)
}

func TestUnfitTextIsNotPasted(t *testing.T) {
	f := newFarm(t)
	for text, want := range map[string]string{
		"":                          "the clipboard holds no entity",
		"hello, world":              "the clipboard holds no TOML (clipboard:1:",
		"\xff\x00":                  "the clipboard holds no TOML",
		"title = 'x'":               `the clipboard has the key "title", which is no entity`,
		"format = 2":                `the clipboard has the key "format"`,
		"[root]":                    "a whole prefab",
		"[entity]\npath = 'A'":      "start each with [[entity]]",
		"entity = [1]":              "each entity must be a table",
		"[[entity]]":                "is unfit",
		"[[entity]]\npath = '../A'": "is unfit",
		"[[entity]]\npath = 'A'\n[[entity]]\npath = 'A'":           `two entities "A"`,
		"[[override]]\npath = 'A/B'":                               "does not hold that entity",
		"[[entity]]\npath = 'A'\nGaurd = {}":                       `did you mean "Guard"`,
		"[[entity]]\npath = 'A'\nprefab = '/main.toml'":            "cycle",
		"[[entity]]\npath = 'A'\nSprite.image = '/../secret.png'":  "leaves the project",
		"[[entity]]\npath = 'A'\n[[connect]]\nfrom = 'A:Guard.Up'": "has no to",
	} {
		_, _, err := f.Paste(text, f.find("Farm").ID(), f.DefaultPlace(f.find("Farm")))
		refused(t, err, want)
		same(t, "unsaved after "+text, fmt.Sprint(f.Unsaved()), "[]")
	}
}
