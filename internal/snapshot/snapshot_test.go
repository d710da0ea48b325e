package snapshot_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/snapshot"
	"github.com/trellis/trellis/scenerefs"
)

// TestMain lets the test binary be the game.
func TestMain(m *testing.M) {
	if os.Getenv("TRELLIS_TEST_GAME") != "" {
		app.Main(hive())
	}
	os.Exit(m.Run())
}

func run(t *testing.T, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], append([]string{"run", "--headless", "--dump", "-"}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "TRELLIS_TEST_GAME=1"), t.Output()
	out, err := cmd.Output()
	must(t, err)
	return out
}

func TestANewProcessGoesOnAsIfThereWereNoBreak(t *testing.T) {
	file := filepath.Join(t.TempDir(), "game.save")
	run(t, "--ticks", "100", "--snapshot", file)
	straight := apptest.Start(t, hive())
	straight.Step(200)
	if got := run(t, "--restore", file, "--seed", "99", "--ticks", "100"); !bytes.Contains(got, []byte(straight.Hash())) {
		t.Fatalf("100 and 100 ticks gave\n%s\nand 200 gave\n%s", got, straight.Dump())
	}
}

func TestARestoreAtAnyTickGivesTheSameFuture(t *testing.T) {
	straight, broken := apptest.Start(t, hive()), apptest.Start(t, hive())
	for tick := range 90 {
		w := (*engine.World)(broken.World())
		data, err := snapshot.Take(w)
		must(t, err)
		must(t, snapshot.Restore(w, "copy", data))
		straight.Step(1)
		broken.Step(1)
		if broken.Hash() != straight.Hash() {
			t.Fatalf("after a restore at tick %d:\n%s\nwant\n%s", tick, broken.Dump(), straight.Dump())
		}
	}
}

func TestStateComesBackExactly(t *testing.T) {
	g := apptest.Start(t, hive())
	g.Step(100)
	save(t, g, "a")
	g.Step(5)
	must(t, prefab.LoadGame(g.World(), "a"))
	s := apptest.System[*HiveSystem](g, "@hive")
	got := fmt.Sprintf("%v %v %v %q %v %v %v %v %v", g.World().Tick(), s.inits, s.Best, s.cells[[2]int{1, -1}], s.empty != nil, s.none == nil, s.odd, s.waited, s.next)
	if want := `100 1 +Inf "\"蜂\"\n\xff" true true [NaN -Inf -0] 100ms prefabs/bee.toml`; got != want || s.huge != math.MaxUint64 {
		t.Errorf("got  %s and %d\nwant %s", got, s.huge, want)
	}
	if first, last := s.bees[0], s.bees[13]; len(s.born) != 14 || first.Alive() || s.born[first] != 7 || !last.Alive() || s.born[last] != 98 {
		t.Errorf("the bees are %v, born %v", s.bees, s.born)
	}
	if hud := apptest.System[*NoteSystem](g, "Hud"); hud.Inits != 1 || hud.Ticks != 0 || hud.Entity().Index() != 1 {
		t.Errorf("the local subtree was not built again in its place: %+v", hud)
	}
}

// Wasp is a later version of Bee.
type Wasp struct {
	Span  int `ect:"was=life"`
	Sting int
}

func (w Wasp) System() WaspSystem { return WaspSystem{Venom: w.Sting} }

type WaspSystem struct {
	ect.System[Wasp]
	Nest  scenerefs.Ref[*HiveSystem] `ect:"was=hive"`
	Days  int                        `ect:"was=age"`
	Venom int
}

func TestASaveOpensInALaterVersionOfTheGame(t *testing.T) {
	config := hive()
	config.SaveDir = t.TempDir()
	config.Files = files("main.toml", "[[entity]]\npath = 'Hive'\nHive.every = 999\n[[entity]]\npath = 'Bee'\nBee = { life = 20, hive = '../Hive' }\n")
	old := apptest.Start(t, config)
	old.Step(6)
	save(t, old, "old")

	config.Scene, config.Components = "", []ect.Definition{ect.Define(Hive{}), ect.Define(Wasp{Sting: 2})}
	wantError(t, prefab.LoadGame(apptest.Start(t, config).World(), "old"), "old.save: /Bee", `no component "Bee"`, `Was("Bee")`)

	config.Components[1] = config.Components[1].Was("Bee")
	for scene, sting := range map[string]int{"": 2, "[[entity]]\npath = 'Bee'\nWasp = { span = 1, sting = 9 }\n": 9} {
		config.Files = files("main.toml", scene)
		g := apptest.Start(t, config)
		must(t, prefab.LoadGame(g.World(), "old"))
		s := apptest.System[*WaspSystem](g, "Bee")
		if s.Component() != (Wasp{20, sting}) || s.Days != 6 || s.Venom != sting || s.Nest.Get().Entity().Path() != "/Hive" {
			t.Errorf("the wasp has %+v, %d days and %d venom", s.Component(), s.Days, s.Venom)
		}
	}
}

func TestACutOrDamagedSaveIsRefusedAndChangesNothing(t *testing.T) {
	good, err := os.ReadFile("testdata/format1.save")
	must(t, err)
	g := apptest.Start(t, hive())
	g.Step(3)
	hash, hive, w := g.Hash(), g.Entity("Hive"), (*engine.World)(g.World())
	for at := range good {
		flipped := bytes.Clone(good)
		flipped[at] ^= 0x10
		wantError(t, snapshot.Restore(w, "x.save", flipped), "x.save: ", "saved game")
		if at > 0 {
			wantError(t, snapshot.Restore(w, "x.save", good[:at]), "x.save: the saved game is cut short")
		}
	}
	wantError(t, snapshot.Restore(w, "x.save", nil), "is empty")
	wantError(t, snapshot.Restore(w, "x.save", []byte(hiveScene)), "not a saved game")
	wantError(t, snapshot.Restore(w, "x.save", append(good, 0)), "checksum")
	wantError(t, snapshot.Restore(w, "x.save", bytes.Replace(good, []byte(" 1 "), []byte(" 2 "), 1)), "has format 2", "update the game")
	if g.Hash() != hash || !hive.Alive() {
		t.Error("the world has changed")
	}
}

// Moth is a later version of Bee, which has dropped life and age, and changed the type of at.
type Moth struct{}

func (Moth) System() MothSystem { return MothSystem{} }

type MothSystem struct {
	ect.System[Moth]
	At bool
}

// Gnat is one that has dropped everything.
type Gnat struct{}

func (Gnat) System() GnatSystem { return GnatSystem{} }

type GnatSystem struct{ ect.System[Gnat] }

func TestARemovedFieldIsIgnoredAndAnotherTypeIsRefused(t *testing.T) {
	config := hive()
	config.SaveDir, config.Files = t.TempDir(), files("main.toml", "[[entity]]\npath = 'Bee'\nBee.life = 20\n")
	save(t, apptest.Start(t, config), "old")

	config.Scene, config.Components = "", []ect.Definition{ect.Define(Moth{}).Was("Bee")}
	wantError(t, prefab.LoadGame(apptest.Start(t, config).World(), "old"), "old.save: /Bee: ", "Moth.at must be")
	config.Components = []ect.Definition{ect.Define(Gnat{}).Was("Bee")}
	g := apptest.Start(t, config)
	must(t, prefab.LoadGame(g.World(), "old"))
	apptest.System[*GnatSystem](g, "Bee")
}

func TestOnlyWhatAFileMadeLocalComesBackWithItsConnections(t *testing.T) {
	config := hive()
	config.Files = files("main.toml", hiveScene+`
[[entity]]
path = "Hud/Button"
Bee = { life = 999, hive = "@hive" }

[[connect]]
from = "Hud/Button:Bee.Landed"
to = "Hive:Hive.Store"
`, "prefabs/bee.toml", "[root]\n")
	g := apptest.Start(t, config)
	g.Entity("Hud").NewChild("FromGo")
	save(t, g, "a")
	must(t, prefab.LoadGame(g.World(), "a"))
	apptest.System[*BeeSystem](g, "Hud/Button").Landed.Execute(4)
	_, found := g.World().Find("Hud/FromGo")
	if honey := apptest.System[*HiveSystem](g, "Hive").Honey.Get(); honey != 4 || found {
		t.Errorf("the honey is %d, want 4; the child from Go is there: %v", honey, found)
	}
}
