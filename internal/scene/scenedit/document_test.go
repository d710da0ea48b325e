package scenedit_test

import (
	"errors"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

const hero = `[root]
[root.Transform]
position = [1, 2]
[root.Health]
max = 3
[root.Health.Tag]

[[entity]]
path = "Sword"
was = ["Blade"]
Transform.position = [8, 0]
`

// project writes main.toml beside prefabs/hero.toml, and opens it.
func project(t *testing.T, main string) (dir string, doc *prefab.Document) {
	t.Helper()
	dir = t.TempDir()
	write(t, dir, "prefabs/hero.toml", hero)
	write(t, dir, "main.toml", main)
	doc, err := prefab.Open(dir, "main.toml")
	must(t, err)
	return dir, doc
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	return string(data)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type edit func(*prefab.Document) error

func set(entity, key string, value any) edit {
	return func(d *prefab.Document) error { return d.Set(entity, key, value) }
}

func revert(entity, key string) edit {
	return func(d *prefab.Document) error { return d.Revert(entity, key) }
}

const (
	bat      = "[[entity]]\npath = \"Bat\"\n"
	instance = "[[entity]]\npath = \"Hero\"\nprefab = \"prefabs/hero.toml\"\n"
	sword    = "\n[[override]]\npath = \"Hero/Sword\"\n"
)

func TestEditsOfValuesAndComponents(t *testing.T) {
	for name, c := range map[string]struct {
		before string
		edit   edit
		after  string
	}{
		"dotted":          {bat + "Health.max = 3 # hits\n", set("Bat", "Health.max", 4), bat + "Health.max = 4 # hits\n"},
		"inline":          {bat + "Health={max=3}\n", set("/Bat", "Health.max", 4), bat + "Health={max=4}\n"},
		"header":          {bat + "[entity.Health]\n", set("Bat", "Health.max", 0), bat + "[entity.Health]\nmax = 0\n"},
		"inline entities": {"entity = [{path='Bat'}]\n", set("Bat", "Health.max", 4), "entity = [{path='Bat', Health.max = 4}]\n"},
		"loose": {"[[Entity]]\nPATH = 'Bat'\nhealth.Max-HP = 3\n", set("Bat", "Health.max_hp", 4),
			"[[Entity]]\nPATH = 'Bat'\nhealth.Max-HP = 4\n"},
		"a component named Path": {bat, set("Bat", "Path.loop", false), bat + "Path.loop = false\n"},
		"a label":                {bat, set("Bat", "Say#bye.text", "\"さよなら\"\n"), bat + `"Say#bye".text = "\"さよなら\"\n"` + "\n"},
		"a built-in's full name": {bat, set("Bat", "ui.Label.text", "x"), bat + `"ui.Label".text = "x"` + "\n"},
		"a quoted part":          {bat, set("Bat", `Loot.odds."a.b"`, 0.1), bat + `Loot.odds."a.b" = 0.1` + "\n"},
		"the entity's own key":   {bat, set("Bat", "groups", []any{"a", "b"}), bat + `groups = ["a", "b"]` + "\n"},
		"a file":                 {bat, set("Bat", "Nest.egg", prefab.NewRef("/prefabs/hero.toml")), bat + `Nest.egg = "prefabs/hero.toml"` + "\n"},
		"a vector as a table": {bat + "[entity.T.at]\nX = 1\ny = 2\n", set("Bat", "T.at", pixel.V(1, 5)),
			bat + "[entity.T.at]\nX = 1\ny = 5\n"},
		"an element":        {bat + "W.list = [{n=1}, {n=2}]\n", set("Bat", "W.list.1.n", 7), bat + "W.list = [{n=1}, {n=7}]\n"},
		"the same number":   {bat + "A.n = 1_000.0\n", set("Bat", "A.n", 1000), bat + "A.n = 1_000.0\n"},
		"the same colour":   {bat + "A.c = 'red'\n", set("Bat", "A.c", color.RGBA{R: 255, A: 255}), bat + "A.c = 'red'\n"},
		"the same duration": {bat + "A.d = 0.25\n", set("Bat", "A.d", 250*time.Millisecond), bat + "A.d = 0.25\n"},

		"an instance's root":        {instance, set("Hero", "Health.max", 3), instance + "Health.max = 3\n"},
		"what a prefab brought":     {instance, set("Hero/Sword", "enabled", false), instance + sword + "enabled = false\n"},
		"by a former name":          {instance, set("Hero/Blade", "Tag.text", ""), instance + sword + "Tag.text = \"\"\n"},
		"half of a prefab's array":  {instance, set("Hero", "Transform.position.1", 9), instance + "Transform.position = [1, 9]\n"},
		"half of a prefab's vector": {instance, set("Hero", "Transform.position.y", 9), instance + "Transform.position.y = 9\n"},

		"revert an override":     {instance + sword + "Transform.position = [0, 0]\n", revert("Hero/Sword", "Transform.position"), instance},
		"revert in an instance":  {instance + "Health = { max = 9 }\n", revert("Hero", "Health.max"), instance},
		"revert keeps component": {bat + "Health.max = 9\nTag = {}\n", revert("Bat", "Health.max"), bat + "Health = {}\nTag = {}\n"},
		"revert a removal":       {instance + "remove = ['Health/Tag']\n", revert("Hero", "Health.Tag"), instance},
		"revert nothing":         {instance, revert("Hero/Sword", "Transform.position"), instance},

		"add after headers": {bat + "[entity.Tag]\n", func(d *prefab.Document) error { return d.AddComponent("Bat", "Health") },
			bat + "[entity.Tag]\n[entity.Health]\n"},
		"add nested": {instance, func(d *prefab.Document) error { return d.AddComponent("Hero", "Transform/Tag") },
			instance + "Transform.Tag = {}\n"},
		"remove own": {bat + "Tag = {}\nHealth.max = 1\n\n[[connect]]\nfrom = 'Bat:Health.Died'\nto = 'Bat:Tag.Clear'\n",
			func(d *prefab.Document) error { return d.RemoveComponent("Bat", "Health") }, bat + "Tag = {}\n"},
		"remove a prefab's": {instance + "Health.Tag.text = 'x'\n", func(d *prefab.Document) error { return d.RemoveComponent("Hero", "Health/Tag") },
			instance + "remove = [\"Health/Tag\"]\n"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, encoding := range []tomldoc.Encoding{tomldoc.UTF8, tomldoc.UTF8WithMark, tomldoc.UTF16LittleEndian} {
				encode := withLineEnds(encoding)
				dir, doc := project(t, encode(c.before))
				must(t, c.edit(doc))
				must(t, doc.Save())
				if got := read(t, dir, "main.toml"); got != encode(c.after) {
					t.Fatalf("got\n%s\nwant\n%s", got, encode(c.after))
				}
				if read(t, dir, "prefabs/hero.toml") != hero {
					t.Fatal("the prefab was changed")
				}
			}
		})
	}
}

// withLineEnds spells a file as an editor that uses the encoding would.
func withLineEnds(encoding tomldoc.Encoding) func(string) string {
	return func(text string) string {
		text = "# A level.\n\n" + text
		if encoding != tomldoc.UTF8 {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		return string(encoding.Encode(text))
	}
}

func TestARefusedEditNamesTheCauseAndChangesNothing(t *testing.T) {
	const main = bat + "Tag.text = 'Hero'\nA.n = 1\n\n" + instance
	for want, change := range map[string]edit{
		`main.toml: cannot set A.n of "Bta": the file has no entity "Bta"; did you mean "Bat"?`: set("Bta", "A.n", 1),

		`no entity "Hero/Shield"`:          set("Hero/Shield", "A.n", 1),
		`the top of a scene is not`:        set(".", "A.n", 1),
		`write the key as "Component.key"`: set("Bat", "max", 1),
		`a part of the key is empty`:       set("Bat", "A..n", 1),
		`use Rename or Move`:               set("Bat", "path", "Owl"),
		`TOML has no nil`:                  set("Bat", "A.n", nil),
		`holds NaN`:                        set("Bat", "A.n", math.NaN()),
		`not UTF-8`:                        set("Bat", "A.n", "\xff"),
		`something else that a file`:       set("Bat", "A.n", func() {}),
		`an integer with no such member`:   set("Bat", "A.n.x", 1),
		`give a second a label`:            func(d *prefab.Document) error { return d.AddComponent("Hero", "health") },
		`it has no such component`:         func(d *prefab.Document) error { return d.RemoveComponent("Bat", "Health") },
		`there is a "Hero/Sword" already`:  func(d *prefab.Document) error { return d.AddEntity("Hero/Sword", prefab.Ref{}) },
		`no such file`:                     func(d *prefab.Document) error { return d.AddEntity("Owl", prefab.NewRef("owl.toml")) },
		`a name cannot hold "/"`:           func(d *prefab.Document) error { return d.Rename("Bat", "a/b") },
		`prefabs/hero.toml brings it`:      func(d *prefab.Document) error { return d.Rename("Hero/Sword", "Axe") },
		`the new parent is within it`:      func(d *prefab.Document) error { return d.Move("Hero", "Hero/Sword") },
	} {
		_, doc := project(t, main)
		if err := change(doc); err == nil || !strings.Contains(err.Error(), want) || string(doc.Bytes()) != main {
			t.Errorf("got %v and\n%s\nwant %q and no change", err, doc.Bytes(), want)
		}
	}
}

func TestSaveRefusesAFileThatChangedOnDisk(t *testing.T) {
	dir, doc := project(t, bat)
	must(t, doc.Set("Bat", "A.n", 1))
	must(t, doc.Save())
	must(t, doc.Set("Bat", "A.n", 2))
	write(t, dir, "main.toml", bat+"# theirs\n")
	if err := doc.Save(); !errors.Is(err, prefab.ErrChanged) || read(t, dir, "main.toml") != bat+"# theirs\n" {
		t.Fatalf("Save gave %v and left\n%s", err, read(t, dir, "main.toml"))
	}
}

func TestOpenRefusesWhatItCannotEdit(t *testing.T) {
	dir, _ := project(t, bat)
	write(t, dir, "broken.toml", "[[entity]\n")
	for name, want := range map[string]string{"../x.toml": "leaves the project's root", "none.toml": "no such file", "broken.toml": "broken.toml:1:"} {
		if doc, err := prefab.Open(dir, name); doc != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Open(%q) gave %v, want %q", name, err, want)
		}
	}
}
