package replay_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

// Archivist keeps, in shared state, all that it learns from the slots. It saves on "s", loads on "l" and deletes on "d".
type Archivist struct{}

func (Archivist) System() ArchivistSystem { return ArchivistSystem{} }

type ArchivistSystem struct {
	ect.System[Archivist]
	Learned []string
}

func (s *ArchivistSystem) learn(err error) {
	s.Learned = append(s.Learned, fmt.Sprint(err, errors.Is(err, fs.ErrNotExist)))
}

func (s *ArchivistSystem) list() {
	games, err := prefab.SavedGames(s.World())
	s.learn(err)
	for _, game := range games {
		s.Learned = append(s.Learned, fmt.Sprint(game.Slot, game.Time.UnixNano()))
	}
}

func (s *ArchivistSystem) OnInit()               { s.list() }
func (s *ArchivistSystem) OnUpdate(float64)      { s.list() }
func (s *ArchivistSystem) OnDraw(*render.Canvas) { _, _ = prefab.SavedGames(s.World()) }

func (s *ArchivistSystem) OnEvent(e *input.Event) {
	switch e.Text {
	case "s":
		prefab.SaveGame(s.World(), "a", s.learn)
	case "l":
		s.learn(prefab.LoadGame(s.World(), "a"))
	case "d":
		s.list()
		s.learn(prefab.DeleteGame(s.World(), "a"))
	}
}

func oneComponent(d ect.Definition, commands ...command.Definition) app.Config {
	scene := fstest.MapFS{"main.toml": {Data: []byte("[[entity]]\npath = 'A'\nIt = {}\n")}}
	return app.Config{Scene: "main.toml", Files: scene, Components: []ect.Definition{d.Named("It")}, Commands: commands}
}

func TestAReplayHoldsWhatTheGameLearnedFromItsSlots(t *testing.T) {
	for name, prepare := range map[string]func(dir string) error{
		"no slots":       func(string) error { return nil },
		"a damaged slot": func(dir string) error { return os.WriteFile(filepath.Join(dir, "a.save"), []byte("junk"), 0o600) },
		"failing saves":  func(dir string) error { return os.Mkdir(filepath.Join(dir, "a.save"), 0o700) },
	} {
		config, file := oneComponent(ect.Define(Archivist{})), filepath.Join(t.TempDir(), "run.replay")
		config.SaveDir = t.TempDir()
		if err := prepare(config.SaveDir); err != nil {
			t.Fatal(err)
		}
		g := apptest.Start(t, config, "--record", file)
		for _, keys := range []string{"l", "s", "", "l", "", "d", "l", "s", "dl", "s", "", "", ""} {
			g.Type(keys)
			g.Step(1)
			g.Picture()
		}
		want := dump{int(g.World().Tick()), g.Hash()}
		g.Close()
		saved, _ := os.ReadFile(filepath.Join(config.SaveDir, "a.save"))

		for _, dir := range []string{config.SaveDir, t.TempDir()} {
			elsewhere := config
			elsewhere.SaveDir = dir
			if status, log, end := run(elsewhere, "--replay", file); status != 0 || end != want {
				t.Errorf("%s: status %d, %v, want %v; log %q", name, status, end, want, log)
			}
		}
		if now, _ := os.ReadFile(filepath.Join(config.SaveDir, "a.save")); string(now) != string(saved) || len(saved) == 0 {
			t.Errorf("%s: playing the replay changed the slot, or there was none", name)
		}
		if text, _ := os.ReadFile(file); strings.Contains(string(text[len(text)-100:]), "slots") {
			t.Errorf("%s: an answer that has not changed is written again", name)
		}
	}
}

func TestInAReplayOfFormat1ALoadThatLeftNoSnapshotFindsItsSlotEmpty(t *testing.T) {
	config := oneComponent(ect.Define(Archivist{}))
	config.SaveDir = t.TempDir()
	prefab.SaveGame(apptest.Start(t, config).World(), "a", nil)
	file := filepath.Join(t.TempDir(), "old.replay")
	const text = `{"trellis":"replay","format":1,"scene":"main.toml","tick_rate":60,"size":[960,540]}
{"tick":0,"between":true}
{"tick":1,"events":[{"kind":"text","text":"l"}]}
{"tick":2}
`
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	g := apptest.Start(t, config, "--replay", file)
	g.Step(2)
	if learned := fmt.Sprint(apptest.System[*ArchivistSystem](g, "A").Learned); g.World().Tick() != 2 || !strings.Contains(learned, "does not exist true") {
		t.Errorf("at tick %d it has learned %s", g.World().Tick(), learned)
	}
}

func TestAPlayersWaitingCommandIsSavedAndRunsOnce(t *testing.T) {
	config, file := towertest.Config(), filepath.Join(t.TempDir(), "run.replay")
	g := apptest.Start(t, config, "--record", file)
	g.Type("a")
	g.Step(1)
	prefab.SaveGame(g.World(), "slot", nil)
	g.Step(1)
	want := dump{2, g.Hash()}
	g.Type("b") // It is still waiting when its game is left.
	g.Step(1)
	if err := prefab.LoadGame(g.World(), "slot"); err != nil {
		t.Fatal(err)
	}
	g.Step(1)
	if said := apptest.System[*towertest.TownSystem](g, "Town").Said; g.Hash() != want.Hash || fmt.Sprint(said) != "[1: a]" {
		t.Errorf("the loaded game has heard %q", said)
	}
	g.Close()
	if status, log, end := run(config, "--replay", file); status != 0 || end != want {
		t.Errorf("status %d, %v, want %v; log %q", status, end, want, log)
	}
}

// Crier is a shared system that submits a command in every tick, so that one is always waiting.
type Crier struct{}

func (Crier) System() CrierSystem { return CrierSystem{} }

type CrierSystem struct{ ect.System[Crier] }

func (s *CrierSystem) OnUpdate(float64) {
	commands, _ := ect.Service[command.Executor](s.World())
	cry, _ := ect.Service[command.Command](s.World())
	commands.Submit(cry)
	commands.Submit(command.Group{cry})
}

type harmless struct{}

func (harmless) Execute(*command.Context) error { return nil }
func (harmless) Undo(*command.Context) error    { return nil }

type Cry1 struct {
	harmless
	Text string
	To   map[string][]struct{ X int }
}

type spot struct{ Y, X int }

type Cry2 struct {
	harmless
	Loud bool
	To   map[string][]spot
	Text string
}

func TestAReplayChecksTheFieldsOfAWaitingCommandThatItKnew(t *testing.T) {
	game := func(d command.Definition, cry command.Command) app.Config {
		config := oneComponent(ect.Define(Crier{}), d.Named("Cry"))
		config.Services = []any{cry}
		return config
	}
	file := filepath.Join(t.TempDir(), "run.replay")
	g := apptest.Start(t, game(command.Define[Cry1](), Cry1{Text: "ho", To: map[string][]struct{ X int }{"all": {{1}}}}), "--record", file)
	g.Step(3)
	g.Close()
	for i, c := range []struct {
		cry    Cry2
		status int
	}{
		{Cry2{Loud: true, Text: "ho", To: map[string][]spot{"all": {{Y: 7, X: 1}}}}, 0},
		{Cry2{Text: "hi", To: map[string][]spot{"all": {{X: 1}}}}, 1},
		{Cry2{Text: "ho", To: map[string][]spot{"all": {{X: 2}}}}, 1},
		{Cry2{Text: "ho", To: map[string][]spot{"one": {{X: 1}}}}, 1},
	} {
		if status, log, _ := run(game(command.Define[Cry2](), c.cry), "--replay", file); status != c.status {
			t.Errorf("case %d: status %d, log %q", i, status, log)
		}
	}
}
