package snapshot_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/snapshot"
)

type Script struct{}

func (Script) System() ScriptSystem { return ScriptSystem{} }

// ScriptSystem runs a test's code within a tick.
type ScriptSystem struct {
	ect.System[Script]
	Once  func() `ect:"-"`
	Lates int
}

func (s *ScriptSystem) OnUpdate(float64) {
	if once := s.Once; once != nil {
		s.Once = nil
		once()
	}
}

func (s *ScriptSystem) OnLateUpdate(float64) { s.Lates++ }

func scripted(t *testing.T, saveDir string) (g *apptest.Game, inTick func(func())) {
	t.Helper()
	config := hive()
	config.SaveDir, config.Components = saveDir, append(config.Components, ect.Define(Script{}))
	g = apptest.Start(t, config)
	must(t, ect.Add[Script](g.Entity("Meadow"), nil))
	return g, func(f func()) {
		apptest.System[*ScriptSystem](g, "Meadow").Once = f
		g.Step(1)
	}
}

func TestASystemSavesAndLoadsAtTheTicksEnd(t *testing.T) {
	g, inTick := scripted(t, "")
	var outcomes []error
	inTick(func() {
		prefab.SaveGame(g.World(), "quick", func(err error) { outcomes = append(outcomes, err) })
		if len(outcomes) > 0 {
			t.Error("the game was saved within the tick")
		}
	})
	hash := g.Hash()
	if len(outcomes) != 1 || outcomes[0] != nil {
		t.Fatalf("the outcomes are %v", outcomes)
	}
	g.Step(30)
	inTick(func() {
		old := g.Entity("Hive")
		if err := prefab.LoadGame(g.World(), "none"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("an empty slot gave %v", err)
		}
		if err := prefab.LoadGame(g.World(), "quick"); err != nil || !old.Alive() {
			t.Errorf("LoadGame gave %v, or did not wait", err)
		}
	})
	if g.Hash() != hash || g.World().Tick() != 1 || apptest.System[*ScriptSystem](g, "Meadow").Lates != 1 {
		t.Errorf("the game is not as it was at the end of tick 1:\n%s", g.Dump())
	}
}

func TestAFailedSaveIsTold(t *testing.T) {
	blocked := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(blocked, nil, 0o666))
	g, inTick := scripted(t, blocked)
	var outcome error
	inTick(func() { prefab.SaveGame(g.World(), "a", func(err error) { outcome = err }) })
	wantError(t, outcome, "cannot write", "a.save")
	inTick(func() { prefab.SaveGame(g.World(), "b", nil) })
	if !strings.Contains(g.Log(), "b.save") {
		t.Errorf("the log has %q", g.Log())
	}
}

func TestASubscriptionThatCannotBeKeptIsNamed(t *testing.T) {
	g, inTick := scripted(t, "")
	inTick(func() {
		apptest.System[*HiveSystem](g, "Hive").Honey.Subscribe(apptest.System[*ScriptSystem](g, "Meadow"), func(int) {})
	})
	save(t, g, "a")
	if !strings.Contains(g.Log(), "/Meadow:Script subscribed to") {
		t.Errorf("the log has %q", g.Log())
	}
}

func TestAnyTextNamesASlotWithinTheFolder(t *testing.T) {
	dir := t.TempDir()
	g, _ := scripted(t, dir)
	names := []string{".", "../up", "100%", "CON", `a/b\c:d`, "セーブ 1"}
	for _, name := range append(names, "gone") {
		save(t, g, name)
		must(t, prefab.LoadGame(g.World(), name))
	}
	must(t, prefab.DeleteGame(g.World(), "gone"))
	must(t, prefab.DeleteGame(g.World(), "gone"))
	must(t, os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o666))
	games, err := prefab.SavedGames(g.World())
	must(t, err)
	var listed []string
	for _, game := range games {
		listed = append(listed, game.Slot)
	}
	slices.Sort(listed)
	if !slices.Equal(listed, names) {
		t.Errorf("the slots are %q, want %q", listed, names)
	}
	wantError(t, prefab.LoadGame(g.World(), ""), "needs a name")
}

func TestSlotsAreInTheUsersConfigFolderByDefault(t *testing.T) {
	config, err := os.UserConfigDir()
	if err != nil {
		t.Skip(err)
	}
	got, err := (&snapshot.Slots{Game: "Hive: Queen"}).Path("quick")
	if want := filepath.Join(config, "Hive%3A Queen", "saves", "quick.save"); err != nil || got != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestSlotsThatDifferInCaseAreFilesThatDifferInMore(t *testing.T) {
	dir := t.TempDir()
	g, _ := scripted(t, dir)
	names, ticks := []string{"ANN", "Ann", "ann", "\u00c9va", "\u00e9va"}, map[string]uint64{}
	for _, name := range slices.Concat(names, names) {
		g.Step(1)
		save(t, g, name)
		ticks[name] = g.World().Tick()
	}
	files, err := os.ReadDir(dir)
	must(t, err)
	folded := map[string]bool{}
	for _, file := range files {
		folded[strings.ToLower(file.Name())] = true
	}
	if games, _ := prefab.SavedGames(g.World()); len(folded) != len(names) || len(games) != len(names) || !folded["ann.save"] {
		t.Fatalf("the files are %v, and the slots %v", files, games)
	}
	must(t, prefab.DeleteGame(g.World(), "ANN"))
	delete(ticks, "ANN")
	ticks["e\u0301va"] = ticks["\u00e9va"]
	for name, tick := range ticks {
		if err := prefab.LoadGame(g.World(), name); err != nil || g.World().Tick() != tick {
			t.Errorf("%q gives tick %d and %v, want tick %d", name, g.World().Tick(), err, tick)
		}
	}
	if err := prefab.LoadGame(g.World(), "aNN"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a slot that was never written gives %v", err)
	}
}
