package inspect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/engine"
)

const (
	penTables = `[entity.Transform]
position = [100, 0]
rotation = 90
# It has a look.
[entity.Sprite]
image = "art/dot.png"

[[entity]]
path = "Farm/Pen/Hen"
alias = "hen"
id = "3f2b8c1e-7d4a-4e9b-a1c6-5b0d9e8f7a21"
Transform.position = [4, 4]
Guard = { ward = "/Farm/Dog", home = "..", carries = "items/egg.toml" }

[[entity]]
path = "Farm/Pen/Cock"
Transform = {}
Guard = { ward = "@hen", friends = ["../Hen", "@dog"], young = "prefabs/pup.toml" }
`
	collarOverride = "[[override]]\npath = \"Farm/Dog/Collar\"\nSprite.flip_x = true # worn inside out\n\n"
	cockWakesHen   = "[[connect]]\nfrom = \"Farm/Pen/Cock:Guard.Alarmed\"\nto = \"@hen:Guard.Wake\"\n"
)

func TestSavingAsAPrefabKeepsWhatLeadsInAndOut(t *testing.T) {
	f := newFarm(t)
	f.keeps(func() error {
		_, err := f.SaveAsPrefab(f.ids("Farm/Pen"), f.DefaultPlace, ` prefabs\pen `)
		return err
	})
	f.changed("main.toml", penTables, "prefab = \"prefabs/pen.toml\"\nTransform.position = [100, 0]\n", cockWakesHen, `[[override]]
path = "Farm/Pen/Hen"
alias = "hen"
id = "3f2b8c1e-7d4a-4e9b-a1c6-5b0d9e8f7a21"
Guard.ward = "/Farm/Dog"
`)
	f.holds("prefabs/pen.toml", `[root]
[root.Transform]
rotation = 90
# It has a look.
[root.Sprite]
image = "../art/dot.png"

[[entity]]
path = "Hen"
Transform.position = [4, 4]
Guard = { ward = "../../Dog", home = "..", carries = "../items/egg.toml" }

[[entity]]
path = "Cock"
Transform = {}
Guard = { ward = "../Hen", friends = ["../Hen", "@dog"], young = "pup.toml" }

[[connect]]
from = "Cock:Guard.Alarmed"
to = "Hen:Guard.Wake"
`)
	dog := f.find("Farm/Dog")
	must(t, f.Rename(dog.ID(), f.DefaultPlace(dog), "Rex"))
	if !strings.Contains(f.shows(), "home /Farm/Pen ward /Farm/Rex") {
		t.Errorf("the hen has lost the renamed dog:\n%s", f.shows())
	}
}

func TestSeveralEntitiesGetARootAtTheirCentre(t *testing.T) {
	f := newFarm(t)
	where := func(p string) pixel.Vec {
		body, _ := engine.Lookup[*builtin.TransformSystem](f.find(p))
		return body.WorldPosition()
	}
	hen := where("Farm/Pen/Hen")
	instance, err := f.SaveAsPrefab(f.ids("Farm/Dog", "Farm/Pen"), f.DefaultPlace, "yard")
	must(t, err)
	if instance.Path() != "/Farm/yard" || where("Farm/yard") != pixel.V(55, 10) || where("Farm/yard/Pen/Hen") != hen {
		t.Errorf("the instance is %s in\n%s", instance.Path(), f.shows())
	}
	_, err = f.Create(f.find("Farm").ID(), f.DefaultPlace(f.find("Farm")), "yard.toml", nil)
	must(t, err)
	if !strings.Contains(f.shows(), "ward /Farm/yard2/Dog] [calls /Farm/yard2/Dog:Guard.Follow(/Farm/yard2/Pen/Hen)]") {
		t.Errorf("a second instance does not keep to itself:\n%s", f.shows())
	}
	_, err = f.SaveAsPrefab(f.ids("Farm/Pup", "Field"), f.DefaultPlace, "other")
	refused(t, err, "different parents")
	_, err = f.SaveAsPrefab(f.ids("Farm/Pup/Nose"), f.DefaultPlace, "other")
	refused(t, err, "prefabs/dog.toml brings it")
}

func TestApplyingOverridesLeavesWhatIsTheInstancesOwn(t *testing.T) {
	f := newFarm(t)
	dog := describe(f.find("Farm/Dog"))
	must(t, f.ApplyOverrides(f.ids("Farm/Dog/Collar"), f.DefaultPlace))
	same(t, "the dog", describe(f.find("Farm/Dog")), dog)
	f.changed("main.toml", "groups = [\"pets\"]\n", "", "Guard.speed = 9 # old now\n", "", collarOverride, "")
	f.changed("prefabs/dog.toml", `"animals"`, `"animals", "pets"`, `speed = 3, home = "Collar" }`, `speed = 9, home = "Collar" } # old now`,
		"dot.png\"\n", "dot.png\"\nSprite.flip_x = true # worn inside out\n")
	refused(t, f.ApplyOverrides(f.ids("Farm/Pup"), f.DefaultPlace), "there are none")
	refused(t, f.ApplyOverrides(f.ids("Farm/Pen"), f.DefaultPlace), "no file holds Pen as an instance")
}

func TestApplyingADeletionReachesThePrefab(t *testing.T) {
	f := newFarm(t)
	nose := f.find("Farm/Pup/Nose")
	must(t, f.Delete(nose.ID(), f.DefaultPlace(nose)))
	must(t, f.ApplyOverrides(f.ids("Farm/Pup"), f.DefaultPlace))
	f.changed("main.toml")
	f.changed("prefabs/pup.toml", `alias = ""`, "delete = true")
}

func TestRevertingOverridesKeepsThePlaceAndTheAlias(t *testing.T) {
	f := newFarm(t)
	must(t, f.RevertOverrides(f.ids("Farm/Dog"), f.DefaultPlace))
	f.changed("main.toml", "groups = [\"pets\"]\n", "", "Guard.speed = 9 # old now\nGuard.ward = \"../Pen/Hen\"\n", "", collarOverride, "")
}

func TestUnpackingGoesDownOneLevel(t *testing.T) {
	f := newFarm(t)
	f.keeps(func() error { return f.Unpack(f.ids("Farm/Dog"), f.DefaultPlace) })
	f.changed("main.toml", `prefab = "prefabs/dog.toml"
alias = "dog"
groups = ["pets"]
Transform.position = [10, 20] # by the gate
Guard.speed = 9 # old now
Guard.ward = "../Pen/Hen"
`, `groups = ["animals", "pets"]
Transform = { position = [10, 20] } # by the gate
Guard = { speed = 9, home = "Collar", ward = "../Pen/Hen" } # old now
alias = "dog"

# It shows who owns it.
[[entity]]
path = "Farm/Dog/Collar"
Transform.position = [0, 2]
Sprite.image = "art/dot.png"
Sprite.flip_x = true # worn inside out

[[entity]]
path = "Farm/Dog/Nose"
alias = "nose"
Guard.ward = "/Farm/Dog"
`, collarOverride, "[[connect]]\nfrom = \"Farm/Dog/Nose:Guard.Alarmed\"\nto = \"Farm/Dog:Guard.Wake\"\n\n")

	f = newFarm(t)
	f.keeps(func() error { return f.Unpack(f.ids("Farm/Pup"), f.DefaultPlace) })
	same(t, "the pup's prefab", f.PrefabOf(f.find("Farm/Pup"), f.DefaultPlace(f.find("Farm/Pup"))), "prefabs/dog.toml")
}

// Each spelling of a prefab's root must come through all that moves a table from one file to another.
func TestPrefabEditsTakeAnySpelling(t *testing.T) {
	for name, text := range map[string]string{
		"no header of its own": "[root.Transform]\n[root.Guard]\nspeed = 3\n",
		"its header last":      "[root.Transform]\n[root.Guard]\nspeed = 3\n[root]\ngroups = ['a']\n",
		"dotted":               "root.Transform = {}\nroot.Guard.speed = 3\nentity = [{ path = 'Tail', Guard.ward = '..' }]",
		"inline":               "ROOT = { transform = {}, guard = { SPEED = 3 } }\n",
		"apart":                "[root]\nTransform = {}\n[[entity]]\npath = 'Tail'\n[root.Guard]\nspeed = 3\n",
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			write(t, dir, "cat.toml", text)
			for _, scene := range []string{
				"[[entity]]\npath = 'Cat'\nprefab = 'cat.toml'\nGuard.speed = 4\n",
				"entity = [{ path = 'Cat', prefab = 'cat.toml', Guard.speed = 4 }]\n",
			} {
				write(t, dir, "main.toml", scene)
				f := openFarm(t, dir, "main.toml")
				f.Dir = ""
				before := f.shows()
				must(t, f.ApplyOverrides(f.ids("Cat"), f.DefaultPlace))
				must(t, f.Unpack(f.ids("Cat"), f.DefaultPlace))
				_, err := f.SaveAsPrefab(f.ids("Cat"), f.DefaultPlace, "again")
				must(t, err)
				same(t, "the cat", f.shows(), before)
			}
		})
	}
}

func TestAVariantBuildsOnItsBase(t *testing.T) {
	f := newFarm(t)
	name, err := f.MakeVariant("prefabs/dog.toml", "kinds/wolf")
	must(t, err)
	f.holds(name, "[root]\nprefab = \"../prefabs/dog.toml\"\n")
	_, err = f.MakeVariant("main.toml", "other")
	refused(t, err, "is no prefab")
}

func TestOnlyOneInstanceOfAPrefabIsAppliedAtOnce(t *testing.T) {
	f := newFarm(t)
	_, err := f.DuplicateAll(f.ids("Farm/Dog"), f.DefaultPlace)
	must(t, err)
	second := f.find("Farm/Dog2")
	must(t, f.Set(guardOf(second).Field("speed"), f.DefaultPlace(second), f.Parse("1")))
	both := f.ids("Farm/Dog", "Farm/Dog2")
	refused(t, f.ApplyOverrides(both, f.DefaultPlace), "cannot apply the overrides of both Farm/Dog and Farm/Dog2 to prefabs/dog.toml; select one")
	must(t, f.RevertOverrides(both[1:], f.DefaultPlace))
	must(t, f.ApplyOverrides(both, f.DefaultPlace))
}

func TestTooManyInstancesOfALargeFileAreRefusedAtOnce(t *testing.T) {
	dir := newFarm(t).Dir
	text := "#" + strings.Repeat(" ", 1<<20) + "\n"
	var instances, parts []string
	for i := range 40 {
		text += fmt.Sprintf("[[entity]]\npath = 'E%d'\nprefab = 'prefabs/pup.toml'\n", i)
		instances, parts = append(instances, fmt.Sprint("E", i)), append(parts, fmt.Sprint("E", i, "/Nose"))
	}
	write(t, dir, "large.toml", text)
	f := openFarm(t, dir, "large.toml")
	refused(t, f.Unpack(f.ids(instances...), f.DefaultPlace), "select at most 31")
	_, err := f.Copy(f.ids(parts...), f.DefaultPlace)
	refused(t, err, "select at most 31")
	_, err = f.Copy(f.ids(instances...), f.DefaultPlace)
	must(t, err)
}
