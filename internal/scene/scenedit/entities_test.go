package scenedit_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
)

type Health struct {
	Max int `min:"0" ect:"was=most"`
}

func (Health) System() HealthSystem { return HealthSystem{} }

type HealthSystem struct {
	ect.System[Health]
	Died actions.Action[struct{}]
}

type Tag struct {
	Text  string
	Odds  map[string]int
	Roads []scenerefs.Address
	Waves []struct {
		Count int
		Name  string
		Foe   prefab.Ref
		Road  scenerefs.Address
	}
}

func (Tag) System() TagSystem { return TagSystem{} }

type TagSystem struct {
	ect.System[Tag]
	Target scenerefs.Optional[ect.AnySystem]
	Others scenerefs.List[ect.AnySystem]
}

func (s *TagSystem) Clear() {}

func start(t *testing.T, dir, scene string) *apptest.Game {
	t.Helper()
	return apptest.Start(t, app.Config{Files: os.DirFS(dir), Scene: scene, Components: []ect.Definition{ect.Define(Health{}), ect.Define(Tag{})}})
}

const level = `# A level.

[[entity]]
path = "World"
Tag = { text = "Hero", target = "Hero", others = ["Hero/Sword", "Cave"] }

# The player.
[[entity]]
path = "World/Hero" # here
prefab = "prefabs/hero.toml"
alias = "player"
Tag.target = "../Cave"

[[entity]]
path = "World/Hero/Hat"
Tag = { target = "@player", roads = ['/World/Hero/Sword'] }

[[entity]]
path = "World/Cave"
Tag = {}

[[override]]
path = "World/Hero/Sword"
Tag.target = ".."

[[connect]]
from = "World/Hero:Health.Died"
to = "World/Cave:Tag.Clear"
`

func bound(t *testing.T, main string) (string, *prefab.Document) {
	t.Helper()
	dir, doc := project(t, main)
	doc.Bind(start(t, dir, "").World())
	return dir, doc
}

func wantText(t *testing.T, doc *prefab.Document, want string) {
	t.Helper()
	if got := string(doc.Bytes()); got != want {
		t.Fatalf("got\n%s\nwant\n%s", got, want)
	}
}

func TestRenameTakesReferencesAlongAndLeavesText(t *testing.T) {
	_, doc := bound(t, level)
	must(t, doc.Rename("World/Hero", "勇者"))
	wantText(t, doc, strings.NewReplacer(`text = "Hero"`, `text = "Hero"`, `"../Cave"`+"\n", `"../Cave"`+"\nwas = [\"Hero\"]\n", "Hero", "勇者").Replace(level))
	must(t, doc.Rename("World/勇者", "Hero"))
	wantText(t, doc, strings.Replace(level, `"../Cave"`+"\n", `"../Cave"`+"\nwas = [\"勇者\"]\n", 1))
}

func TestWithoutBindABareNameIsNotGuessed(t *testing.T) {
	dir, doc := project(t, level)
	if err := doc.Move("World/Hero", "World/Cave"); err == nil || !strings.Contains(err.Error(), "call Bind first") {
		t.Fatalf("Move gave %v", err)
	}
	must(t, doc.Rename("World/Hero", "Knight"))
	must(t, doc.Save())
	if want := `{ text = "Hero", target = "Hero", others = ["Knight/Sword", "Cave"] }`; !strings.Contains(string(doc.Bytes()), want) {
		t.Fatalf("got\n%s\nwant %s in it", doc.Bytes(), want)
	}
	wantTarget(t, start(t, dir, "main.toml"), "World", "/World/Knight")
}

func wantTarget(t *testing.T, g *apptest.Game, holder, want string) {
	t.Helper()
	if target, ok := apptest.System[*TagSystem](g, holder).Target.Get(); !ok || target.Entity().Path() != want {
		t.Errorf("the target of %s is not %s", holder, want)
	}
}

func TestMoveKeepsEverythingPointingRight(t *testing.T) {
	dir, doc := bound(t, level)
	must(t, doc.Move("World/Hero", "World/Cave"))
	wantText(t, doc, `# A level.

[[entity]]
path = "World"
Tag = { text = "Hero", target = "Cave/Hero", others = ["Cave/Hero/Sword", "Cave"] }

[[entity]]
path = "World/Cave"
Tag = {}

# The player.
[[entity]]
path = "World/Cave/Hero" # here
prefab = "prefabs/hero.toml"
alias = "player"
Tag.target = ".."
was = ["/World/Hero"]

[[entity]]
path = "World/Cave/Hero/Hat"
Tag = { target = "@player", roads = ['/World/Cave/Hero/Sword'] }

[[override]]
path = "World/Cave/Hero/Sword"
Tag.target = ".."

[[connect]]
from = "World/Cave/Hero:Health.Died"
to = "World/Cave:Tag.Clear"
`)
	must(t, doc.Save())
	wantTarget(t, start(t, dir, "main.toml"), "World/Cave/Hero", "/World/Cave")
}

func TestOtherFilesStillLandAfterARenameAndAMove(t *testing.T) {
	dir, _ := project(t, instance+"Tag.target = 'Sword'\n"+sword+"Health.max = 7\n")
	doc, err := prefab.Open(dir, "prefabs/hero.toml")
	must(t, err)
	must(t, doc.Rename("Sword", "Axe"))
	must(t, doc.AddEntity("Arm", prefab.Ref{}))
	must(t, doc.Move("Axe", "Arm"))
	must(t, doc.Save())
	g := start(t, dir, "main.toml")
	wantTarget(t, g, "Hero", "/Hero/Arm/Axe")
	if got := apptest.System[*HealthSystem](g, "Hero/Arm/Axe").Component().Max; got != 7 {
		t.Errorf("the override gave %d, want 7", got)
	}

	main, err := prefab.Open(dir, "main.toml")
	must(t, err)
	must(t, main.Set("Hero/Arm/Axe", "Health.max", 8))
	wantText(t, main, instance+"Tag.target = 'Sword'\n"+sword+"Health.max = 8\n")
}

func TestDuplicateGivesACopyOfItsOwn(t *testing.T) {
	dir, doc := bound(t, level)
	copied, err := doc.Duplicate("World/Hero")
	must(t, err)
	must(t, doc.Save())
	if text := string(doc.Bytes()); copied != "World/Hero2" || strings.Count(text, "# The player.") != 2 || !strings.Contains(text, "World/Hero2:Health.Died") {
		t.Fatalf("the copy is %q in\n%s", copied, text)
	}
	g := start(t, dir, "main.toml")
	for _, hero := range []string{"/World/Hero", "/World/Hero2"} {
		wantTarget(t, g, hero, "/World/Cave")
		wantTarget(t, g, hero+"/Hat", hero)
		wantTarget(t, g, hero+"/Sword", hero)
	}
	must(t, doc.RemoveEntity(copied))
	wantText(t, doc, level)
}

func TestAddAndRemoveEntities(t *testing.T) {
	dir, doc := bound(t, instance+"\n"+bat+sword+"Tag = {}\n")
	must(t, doc.AddEntity("Hero/Sword/Twin", prefab.NewRef("prefabs/hero.toml")))
	wantText(t, doc, instance+"\n[[entity]]\npath = \"Hero/Sword/Twin\"\nprefab = \"prefabs/hero.toml\"\n\n"+bat+sword+"Tag = {}\n")
	must(t, doc.RemoveEntity("Hero/Sword"))
	wantText(t, doc, instance+"\n"+bat+sword+"delete = true\n")
	must(t, doc.Save())
	if _, ok := start(t, dir, "main.toml").World().Find("Hero/Sword"); ok {
		t.Error("the sword is still there")
	}
}

func TestABoundDocumentKnowsTheComponents(t *testing.T) {
	_, doc := bound(t, bat+"Health.most = 1\nTag.odds.HP = 1\n")
	for key, want := range map[string]string{"Health.mx": `did you mean "max"?`, "Helth.max": `did you mean "Health"?`, "Health.max": "Health.max"} {
		if err := doc.Set("Bat", key, -1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Set(%q) gave %v, want %q", key, err, want)
		}
	}
	must(t, doc.Set("Bat", "Health.max", 2))
	must(t, doc.Set("Bat", "Tag.odds.hp", 2))
	must(t, doc.Set("Bat", "tag.TEXT", "x"))
	wantText(t, doc, bat+"Health.most = 2\nTag.odds.HP = 1\nTag.odds.hp = 2\nTag.text = \"x\"\n")
}

func TestAnArrayTakenFromAPrefabKeepsItsFilesAndReferences(t *testing.T) {
	for _, bind := range []bool{false, true} {
		dir, doc := project(t, "[[entity]]\npath = 'Nest'\nprefab = 'prefabs/nest.toml'\n")
		write(t, dir, "prefabs/nest.toml", `[root]
[[entity]]
path = "Gate"
[[entity]]
path = "Boss"
Tag.waves = [{ count = 1, name = "/first", foe = "hero.toml", road = "/Gate" }, { foe = "/prefabs/hero.toml", road = "../Gate" }]
`)
		if bind {
			doc.Bind(start(t, dir, "").World())
		}
		must(t, doc.Set("Nest/Boss", "Tag.waves.0.count", 5))
		must(t, doc.Save())
		boss := apptest.System[*TagSystem](start(t, dir, "main.toml"), "Nest/Boss")
		var got []string
		for _, wave := range boss.Component().Waves {
			road, _ := wave.Road.Resolve(boss.Entity())
			got = append(got, fmt.Sprintf("%d %q %s %s", wave.Count, wave.Name, wave.Foe, road.Path()))
		}
		if want := []string{`5 "/first" prefabs/hero.toml /Nest/Gate`, `0 "" prefabs/hero.toml /Nest/Gate`}; !slices.Equal(got, want) {
			t.Errorf("bound %v: got %q, want %q", bind, got, want)
		}
	}
}

func TestSettingHalfAVectorKeepsTheHalfThatAVariantGave(t *testing.T) {
	dir, doc := project(t, "[[entity]]\npath = 'Knight'\nprefab = 'knight.toml'\n")
	write(t, dir, "knight.toml", "[root]\nprefab = 'prefabs/hero.toml'\nTransform.position.x = 5\n")
	must(t, doc.Set("Knight", "Transform.position.y", 9))
	must(t, doc.Save())
	if at := apptest.System[*builtin.TransformSystem](start(t, dir, "main.toml"), "Knight").Position; at.X != 5 || at.Y != 9 {
		t.Errorf("it is at %v, want 5, 9", at)
	}
}

func TestACopyLeavesItsPrefabsAliasesToTheOriginal(t *testing.T) {
	dir, doc := project(t, "[[entity]]\npath = 'King'\nprefab = 'king.toml'\n")
	write(t, dir, "king.toml", "[root]\nalias = 'king'\n[[entity]]\npath = 'Crown'\nprefab = 'crown.toml'\n")
	write(t, dir, "crown.toml", "[root]\nalias = 'crown'\n")
	for _, original := range []string{"King", "King2"} {
		_, err := doc.Duplicate(original)
		must(t, err)
	}
	must(t, doc.Save())
	g := start(t, dir, "main.toml")
	g.Entity("King3/Crown")
	if king, crown := g.Entity("@king").Path(), g.Entity("@crown").Path(); king != "/King" || crown != "/King/Crown" {
		t.Errorf("the aliases lead to %s and %s", king, crown)
	}
}
