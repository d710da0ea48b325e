package reload_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

func bats(t *testing.T, args ...string) *game {
	t.Helper()
	return start(t, map[string]string{"bat.toml": bat, "main.toml": level}, args...)
}

func TestEveryInstanceFollowsAndKeepsItsOverridesAndState(t *testing.T) {
	g := bats(t)
	g.spawn("Spawned")
	g.spawn("Typed", prefab.With(func(w *Walk) { w.Speed = 20 }))
	g.spawn("Texted", prefab.WithText("Walk.speed", "1"))
	all := []string{"Plain", "Fast", "Spawned", "Typed", "Texted"}
	g.Step(3)
	g.apply("bat.toml", strings.Replace(bat, "speed = 1,", "speed = 2,", 1))
	want(t, "after a change of speed", g.walks(all...), "2@3 10@30 2@3 20@60 1@3")
	want(t, "the starts", g.walk("Plain").Starts, 1)

	prefab.SaveGame(g.World(), "a", nil)
	must(t, prefab.LoadGame(g.World(), "a"))
	g.apply("bat.toml", strings.Replace(bat, "speed = 1, start = 0", "speed = 3, start = 7", 1))
	g.spawn("Later")
	want(t, "after a restore and a change of the start", g.walks(append(all, "Later", "Plain/Wing")...), "3@7 10@7 3@7 20@7 1@7 3@7 1@3")
}

func TestAddedThingsAppearAndRemovedOnesGo(t *testing.T) {
	g := bats(t)
	g.Entity("Fast/Wing").Destroy()
	g.Entity("Plain").NewChild("Flea")
	must(t, ect.Add[Mark](g.Entity("Plain/Wing"), nil))
	g.apply("bat.toml", "[root]\nMark = {}\nWalk.Mark = {}\n[[entity]]\npath = 'Ear'\n[[entity]]\npath = 'Wing'\n[[entity]]\npath = 'Wing/Claw'\n")
	want(t, "the tree", tree(g.World().Root()), "Plain:Mark:Walk:Mark(Ear Wing:Mark(Claw) Flea) Fast:Mark:Walk:Mark(Ear)")

	g.apply("main.toml", "# nothing\n")
	want(t, "the emptied scene", tree(g.World().Root()), "")
	g.apply("main.toml", "[[entity]]\npath = 'New'\nalias = 'new'\ngroups = ['a']\nWalk.speed = 1\n")
	g.Step(1)
	want(t, "the new entity", g.walks("@new"), "1@1")
	g.apply("main.toml", "[[entity]]\npath = 'New'\ngroups = ['b']\nenabled = false\nWalk.speed = 1\n")
	e := g.Entity("New")
	_, aliased := g.World().Find("@new")
	want(t, "its flags", fmt.Sprint(e.Enabled(), e.InGroup("a"), e.InGroup("b"), aliased, g.walk("New").At), "false false true false 1")
	g.apply("main.toml", "[[entity]]\npath = 'New'\nlocal = true\n")
	want(t, "once it is local", g.Entity("New").Local(), true)
}

func TestWhatGameplayMovedFollowsItsFileWhereItIs(t *testing.T) {
	g := bats(t)
	must(t, g.Entity("Plain/Wing").SetParent(g.World().Root()))
	g.apply("bat.toml", strings.Replace(bat, "Walk.speed = 1", "Walk.speed = 4", 1)+"[[entity]]\npath = 'Wing/Claw'\n")
	want(t, "the tree", tree(g.World().Root()), "Plain:Walk Fast:Walk(Wing:Walk(Claw)) Wing:Walk(Claw)")
	want(t, "the wing", g.walks("Wing"), "4@0")
}

func TestReferencesAndConnectionsFollowTheFile(t *testing.T) {
	const connect = "[[connect]]\nfrom = '.:Walk.Called'\nto = 'Wing:Walk.Hear'\n"
	g := bats(t)
	for n, text := range []string{bat + connect, bat + connect + "# again\n", bat + connect + "arg = 9\n", bat} {
		g.apply("bat.toml", text)
		g.walk("Fast").Called.Execute(n)
	}
	want(t, "what the wings heard", fmt.Sprint(g.walk("Fast/Wing").Heard, g.walk("Plain/Wing").Heard), "[0 1 9] []")
	g.apply("bat.toml", bat+"Walk.friend = '/'\n")
	friend, _ := g.walk("Fast/Wing").Friend.Get()
	want(t, "the wing's friend", friend, g.walk("Fast"))
}

func TestABrokenVersionChangesNothing(t *testing.T) {
	g := start(t, map[string]string{"bat.toml": bat, "main.toml": level + "[[override]]\npath = 'Fast/Wing'\nWalk.speed = 5\n"})
	g.Step(1)
	hash := g.Hash()
	for text, fault := range map[string]string{
		"[root":                    "bat.toml:1:",
		bat + "Walk.sped = 1\n":    `did you mean "speed"?`,
		"[root]\nWalk.speed = 2\n": "main.toml:10:8: the override",
	} {
		if err := g.try("bat.toml", text); err == nil || !strings.Contains(err.Error(), fault) || g.Hash() != hash {
			t.Errorf("got %v, want %q and no change", err, fault)
		}
	}
	g.spawn("Later")
	want(t, "a later spawn", g.walks("Later", "Later/Wing"), "1@0 1@0")
}

func TestAFailedSystemRunsAgainOnceItsDataChanges(t *testing.T) {
	g := bats(t)
	g.AllowFailures()
	g.apply("main.toml", strings.Replace(level, "10", "-1", 1))
	g.Step(2)
	g.apply("main.toml", level)
	g.Step(1)
	want(t, "the mended system", g.walks("Fast"), "10@10")
}

// An editor applies a Document's text after each edit, and older text for an undo.
func TestRandomEditsGiveWhatAFreshLoadDoes(t *testing.T) {
	for seed := range uint64(25) {
		r, g := rand.New(rand.NewPCG(seed, 0)), bats(t)
		history := map[string][]string{"bat.toml": {bat}, "main.toml": {level}}
		for step := range 12 {
			name := []string{"bat.toml", "main.toml"}[r.IntN(2)]
			doc, err := prefab.Open(g.dir, name)
			must(t, err)
			doc.Bind(g.World())
			_ = randomEdit(r, doc, g, name, fmt.Sprint("E", step)) // many are refused
			text := string(doc.Bytes())
			if past := history[name]; len(past) > 1 && r.IntN(5) == 0 {
				text = past[len(past)-2]
			}
			if g.try(name, text) == nil {
				history[name] = append(history[name], text)
				g.write(name, text)
			}
		}
		if got, fresh := tree(g.World().Root()), tree(apptest.Start(t, config(g.dir)).World().Root()); got != fresh {
			t.Fatalf("seed %d: got\n%s\nwant\n%s\nafter %q", seed, got, fresh, history)
		}
	}
}

func randomEdit(r *rand.Rand, doc *prefab.Document, g *game, file, fresh string) error {
	top := g.World().Root()
	for child := range top.Children() {
		if _, isBat := child.Find("Wing"); isBat && file == "bat.toml" {
			top = child
		}
	}
	anyPath := func() string {
		e := top
		for child := range top.Children() {
			if r.IntN(2) == 0 {
				e = child
				for below := range child.Children() {
					if r.IntN(3) == 0 {
						e = below
					}
				}
			}
		}
		return "./" + strings.TrimPrefix(e.Path(), top.Path())
	}
	switch path := anyPath(); r.IntN(7) {
	case 0:
		return doc.AddEntity(path+"/"+fresh, prefab.Ref{})
	case 1:
		return doc.RemoveEntity(path)
	case 2:
		return doc.Rename(path, fresh)
	case 3:
		return doc.Move(path, anyPath())
	case 4:
		return doc.AddComponent(path, "Mark#"+fresh)
	case 5:
		return doc.RemoveComponent(path, "Walk")
	}
	_, err := doc.Duplicate(anyPath())
	return err
}

func TestARenamedOrMovedEntityKeepsItsStateThroughAnUndoToo(t *testing.T) {
	g := bats(t)
	g.Step(2)
	wing := g.Entity("Fast/Wing")
	doc, err := prefab.Open(g.dir, "bat.toml")
	must(t, err)
	must(t, doc.AddEntity("Arm", prefab.Ref{}))
	must(t, doc.Move("Wing", "Arm"))
	must(t, doc.Rename("Arm/Wing", "Fin"))
	must(t, doc.Set("Arm/Fin", "Walk.friend", "/"))
	g.apply("bat.toml", string(doc.Bytes()))
	friend, _ := g.walk("Fast/Arm/Fin").Friend.Get()
	want(t, "the wing", fmt.Sprint(wing, " ", g.walks(wing.Path()), " ", friend == g.walk("Fast")), "/Fast/Arm/Fin 1@2 true")
	g.apply("bat.toml", bat)
	want(t, "after the undo", wing.Path()+" "+tree(g.Entity("Fast")), "/Fast/Wing Wing:Walk")
}

func TestAPrefabThatFailedToSpawnHoldsUpNothing(t *testing.T) {
	g := start(t, map[string]string{"bat.toml": bat, "main.toml": level, "gun.toml": "[root]\nSpawner.prefab = 'bullet.toml'\n", "bullet.toml": "[root"})
	if _, err := prefab.NewRef("gun.toml").Spawn(g.World().Root()); err == nil {
		t.Fatal("the gun was spawned")
	}
	g.apply("bat.toml", batAt(2))
	want(t, "the speed", g.walks("Plain"), "2@0")
}

func TestABrokenLevelThatIsOnlyNamedIsRefused(t *testing.T) {
	const door = "[[entity]]\npath = 'Door'\nenabled = false\nSpawner.prefab = 'next.toml'\n"
	g := start(t, map[string]string{"bat.toml": bat, "main.toml": level + door, "next.toml": level})
	g.apply("bat.toml", batAt(2))
	if err := g.try("next.toml", "[[ent"); err == nil {
		t.Error("the broken level was taken")
	}
	g.apply("main.toml", strings.Replace(level, "10", "11", 1)+door)
}

func TestASpawnedRootThatTurnsLocalKeepsItsPlaceAndItsOwnData(t *testing.T) {
	g := bats(t)
	g.spawn("Typed", prefab.With(func(w *Walk) { w.Speed = 20 })).SetIndex(0)
	g.apply("bat.toml", strings.Replace(bat, "[root]", "[root]\nlocal = true", 1))
	want(t, "the tree", tree(g.World().Root()), "Typed:Walk(Wing:Walk) Plain:Walk(Wing:Walk) Fast:Walk(Wing:Walk)")
	want(t, "the instance", fmt.Sprint(g.Entity("Typed/Wing").Local(), " ", g.walks("Typed")), "true 20@0")
}

func TestHandlersAreCalledInTheFilesOrder(t *testing.T) {
	g := bats(t)
	for _, args := range [][]int{{1, 1, 2, 1}, {1, 2, 1}, {3, 1, 2, 1}, {2, 1, 3}} {
		text := bat
		for _, arg := range args {
			text += fmt.Sprintf("[[connect]]\nfrom = '.:Walk.Called'\nto = 'Wing:Walk.Hear'\narg = %d\n", arg)
		}
		g.apply("bat.toml", text)
		g.walk("Fast/Wing").Heard = nil
		g.walk("Fast").Called.Execute(0)
		want(t, "what the wing heard", fmt.Sprint(g.walk("Fast/Wing").Heard), fmt.Sprint(args))
	}
}
