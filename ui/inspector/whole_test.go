package inspector_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/trellis/trellis/actions"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/snapshot"
	"github.com/trellis/trellis/internal/testkit/asetest"
	"github.com/trellis/trellis/internal/testkit/scenetest"
	"github.com/trellis/trellis/internal/testkit/wavtest"
	"github.com/trellis/trellis/internal/tools/reload"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// A built-in is whole only when it works with check, the schema, hot reload, the inspector, saves, replays and online play.
// These tests hold each to that, by its row in wholeRows. They are in this package because only its tests can read the inspector's screen.

const wholeTicks = 24

// Quarry paints the map beside it, and goes on changing it.
type Quarry struct{}

func (Quarry) System() QuarrySystem { return QuarrySystem{} }

type QuarrySystem struct {
	ect.System[Quarry]
	Level validation.Sibling[*builtin.TilemapSystem]
	Sum   builtin.Tile // of the tiles that it works on, so that the dump shows a map that has lost any
}

func (s *QuarrySystem) OnInit() {
	s.must(s.Level.Get().FillTerrain("Ground", builtin.Cell{X: 12, Y: 9}, builtin.Cell{X: 13, Y: 15}, "Rock"))
}

func (s *QuarrySystem) OnUpdate(float64) {
	level, cell := s.Level.Get(), builtin.Cell{X: 12 + s.Rand().IntN(3), Y: 6 + s.Rand().IntN(12)}
	switch s.World().Tick() % 6 {
	case 1:
		s.must(level.Paint("Ground", "Rock", cell))
	case 3:
		s.must(level.Paint("Ground", "", cell))
	case 5:
		s.must(level.SetTile("Ground", cell, 16))
	}
	s.Sum = 0
	for i := range 5 * 14 {
		s.Sum += level.Tile("Ground", builtin.Cell{X: 11 + i%5, Y: 5 + i/5})
	}
}

func (s *QuarrySystem) must(err error) {
	if err != nil {
		ect.Fail(s, err)
	}
}

// Satchel has a list that keeps changing.
type Satchel struct{}

func (Satchel) System() SatchelSystem { return SatchelSystem{Items: actions.NewList(1, 2, 3, 4, 5)} }

type SatchelSystem struct {
	ect.System[Satchel]
	Items actions.List[int]
}

func (s *SatchelSystem) OnUpdate(float64) {
	switch s.World().Tick() % 7 {
	case 3:
		s.Items.Insert(s.Rand().IntN(4), s.Rand().IntN(99))
	case 6:
		s.Items.Delete(s.Rand().IntN(4))
	}
}

// Slot holds a number from a list, or from a drop.
type Slot struct{}

func (Slot) System() SlotSystem { return SlotSystem{} }

type SlotSystem struct {
	ect.System[Slot]
	Item int
}

func (s *SlotSystem) OnItem(_, item int)  { s.Item = item }
func (s *SlotSystem) OnDrag() (int, bool) { return s.Item + 1, true }
func (s *SlotSystem) OnDrop(item int)     { s.Item = item }

// wholeGame is a row's project, in a folder of the test's own.
type wholeGame struct {
	wholeRow
	t      *testing.T
	dir    string
	config app.Config
}

func newWholeGame(t *testing.T, row wholeRow, value string) *wholeGame {
	t.Helper()
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/whole")))
	check(t, os.CopyFS(dir, fstest.MapFS{
		"main.toml":     {Data: []byte(row.text(value))},
		"play.script":   {Data: []byte(row.script())},
		"cave.aseprite": {Data: asetest.Dots("rgb", 40, asetest.Tags(asetest.Tag{Name: "swing", To: 2, Direction: asetest.PingPong, Repeat: 3})).Bytes()},
		"cave.json": {Data: []byte(`{"meta": {"image": "cave.png"}, "frames": {
			"run_1": {"frame": {"x": 0, "y": 0, "w": 16, "h": 16}}, "run_2": {"frame": {"x": 16, "y": 0, "w": 16, "h": 8}, "rotated": true}}}`)},
		"beep.wav": {Data: wavtest.Mono(8000, make([]float64, 1600)...)},
	}))
	config := app.Config{Files: os.DirFS(dir), Scene: "main.toml", Components: []ect.Definition{ect.Define(Quarry{}), ect.Define(Satchel{}), ect.Define(Slot{})}}
	config.Network.Limits = netplay.Limits{Silence: time.Minute, Grace: time.Minute}
	return &wholeGame{row, t, dir, config}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (w *wholeGame) file(name string) string { return filepath.Join(w.dir, name) }

func (w *wholeGame) play(args ...string) *apptest.Game {
	return apptest.Start(w.t, w.config, append(args, "--input", w.file("play.script"))...)
}

// trace runs a game up to wholeTicks, and returns its dump now and after each tick.
func trace(g *apptest.Game) []string {
	g.Step(0)
	dumps := []string{string(g.Dump())}
	for g.World().Tick() < wholeTicks && !g.Done() {
		g.Step(1)
		dumps = append(dumps, string(g.Dump()))
	}
	return dumps
}

func wantTrace(t *testing.T, what string, got, want []string) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: the game has %d moments, want %d", what, len(got), len(want))
	}
	for i := range got {
		if got[i] == want[i] {
			continue
		}
		gotLines, wantLines := strings.Split(got[i], "\n"), strings.Split(want[i], "\n")
		line := 0 // has the hash, and tells least
		for j := min(len(gotLines), len(wantLines)) - 1; j > 0; j-- {
			if gotLines[j] != wantLines[j] {
				line = j
			}
		}
		t.Fatalf("%s: %d ticks on, the dump has\n%s\nwant\n%s", what, i, gotLines[line], wantLines[line])
	}
}

func TestEveryBuiltInHasARow(t *testing.T) {
	var definitions []engine.Definition
	for _, d := range slices.Concat(builtin.Definitions(), ui.Definitions()) {
		definitions = append(definitions, engine.Definition(d))
	}
	catalog, err := engine.NewCatalog(definitions, nil)
	check(t, err)
	for _, kind := range catalog.Kinds() {
		if !slices.ContainsFunc(wholeRows, func(r wholeRow) bool { return r.component() == kind.Name }) {
			t.Errorf("%s has no row in wholeRows", kind.Name)
		}
	}
}

func TestEveryBuiltInIsWhole(t *testing.T) {
	_, schema, _ := scenetest.Command(t, newWholeGame(t, wholeRows[0], "0").config, "schema")
	validate := scenetest.Validator(t, schema)
	for _, row := range wholeRows {
		t.Run(row.name, func(t *testing.T) {
			t.Parallel()
			before, after := trace(newWholeGame(t, row, row.old).play()), trace(newWholeGame(t, row, row.new).play())
			if slices.Equal(before, after) {
				t.Fatal("the row's two values make the same game")
			}
			for _, part := range []struct {
				name string
				test func(w *wholeGame)
			}{
				{"check", (*wholeGame).testCheck},
				{"schema", func(w *wholeGame) { w.testSchema(validate) }},
				{"reload", func(w *wholeGame) { w.testReload(after) }},
				{"inspector", func(w *wholeGame) { w.testInspector(after) }},
				{"saves", func(w *wholeGame) { w.testSaves(before) }},
				{"replay", func(w *wholeGame) { w.testReplay(before) }},
				{"rollback", func(w *wholeGame) {
					wantTrace(w.t, "with --rollback-check", trace(w.play("--rollback-check", "4")), before)
				}},
			} {
				t.Run(part.name, func(t *testing.T) {
					part.test(newWholeGame(t, row, row.old))
				})
			}
		})
	}
}

// misfit is a value that no row's key takes.
const misfit = "[[true]]"

func (w *wholeGame) testCheck() {
	for value, want := range map[string]int{w.old: 0, misfit: 1} {
		check(w.t, os.WriteFile(w.file("main.toml"), []byte(w.text(value)), 0o600))
		status, out, log := scenetest.Command(w.t, w.config, "check", "--root", w.dir, w.file("main.toml"))
		if status != want || want == 1 && !strings.Contains(out+log, w.key) {
			w.t.Errorf("with %s = %s, check ends with %d: %s%s", w.key, value, status, out, log)
		}
	}
}

func (w *wholeGame) testSchema(validate func([]byte) error) {
	check(w.t, validate([]byte(w.text(w.old))))
	if validate([]byte(w.text(misfit))) == nil {
		w.t.Errorf("the schema takes %s = %s", w.key, misfit)
	}
}

// testReload wants a game that is reloaded before its first tick to go on as one that started with the new value.
func (w *wholeGame) testReload(want []string) {
	g := w.play()
	apply := func(value string) {
		check(w.t, reload.Of((*engine.World)(g.World())).Apply("main.toml", []byte(w.text(value))))
	}
	apply(w.new)
	wantTrace(w.t, "after a reload", trace(g)[1:], want[1:])
	apply(w.old) // and nothing fails if it is reloaded in mid-play
	g.Step(2)
	g.Picture()
}

func (w *wholeGame) testInspector(want []string) {
	u := start(w.t, w.config, w.dir, "--inspect", "--root", w.dir)
	u.control("F")
	u.Type("@it")
	u.pick("It")
	card, text := "Cards > "+w.component(), strings.NewReplacer("'", "")
	field := card + " > " + w.key + " > Value"
	if w.key == "enabled" {
		field = card + " > Enabled"
	}
	if table, _, nested := strings.Cut(w.key, "."); nested {
		u.click(card + " > " + table + " > Fold")
	}
	equal(w.t, field, u.read(field), text.Replace(w.old))
	if w.new == "true" || w.new == "false" {
		u.click(field)
	} else {
		u.enter(field, text.Replace(w.new))
	}
	equal(w.t, field, u.read(field), text.Replace(w.new))
	u.control("S")
	u.Step(wholeTicks / 2)
	u.sees(card, w.component())
	wantTrace(w.t, "as the inspector saved it", trace(w.play()), want)
}

func (w *wholeGame) testSaves(want []string) {
	g := w.play()
	ticks := []int{0, 1, 2, 3, 4, 5, 8, 13, 20}
	if testing.Short() {
		ticks = []int{3, 8}
	}
	if g.Entity("@it").Local() && len(w.input) > 0 { // No save holds what the player has done to it.
		ticks = []int{0}
	}
	for _, tick := range ticks {
		g.Step(tick - int(g.World().Tick()))
		check(w.t, snapshot.WriteFile((*engine.World)(g.World()), w.file("game.save")))
		wantTrace(w.t, fmt.Sprint("restored at tick ", tick), trace(w.play("--restore", w.file("game.save"))), want[tick:])
	}
}

// testReplay counts on the replay's own check of each tick's hash too.
func (w *wholeGame) testReplay(want []string) {
	g := w.play("--record", w.file("game.replay"))
	g.Step(wholeTicks)
	g.Close()
	wantTrace(w.t, "in the replay", trace(apptest.Start(w.t, w.config, "--replay", w.file("game.replay"))), want)
}

func TestEveryBuiltInPlaysOnline(t *testing.T) {
	// A server mostly waits for its clock, so more run at once than t.Parallel would let.
	var all sync.WaitGroup
	places := make(chan struct{}, 8)
	for _, row := range wholeRows {
		places <- struct{}{}
		all.Go(func() {
			defer func() { <-places }()
			t.Run(row.name, func(t *testing.T) { newWholeGame(t, row, row.old).testOnline() })
		})
	}
	all.Wait()
}

// serverLog passes on the address that a server says it listens on.
type serverLog struct {
	mu      sync.Mutex
	text    strings.Builder
	address chan string
}

var listening = regexp.MustCompile(`listening on (\S+)`)

func (l *serverLog) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if found := listening.FindSubmatch(p); found != nil {
		l.address <- string(found[1])
	}
	return l.text.Write(p)
}

// testOnline has one client predict from the start, and another join late.
func (w *wholeGame) testOnline() {
	const patience = 3600
	var dump strings.Builder
	log, status, ended := &serverLog{address: make(chan string, 1)}, 0, make(chan struct{})
	ctx, stop := context.WithCancel(w.t.Context())
	defer func() { stop(); <-ended }()
	go func() {
		defer close(ended)
		status = cli.NewProgram("game", host.Config(w.config), &dump, log).Main(ctx, []string{"serve", "--listen", "127.0.0.1:0", "--dump", "-"})
	}()
	var address string
	select {
	case address = <-log.address:
	case <-ended:
		w.t.Fatalf("the server did not start:\n%s", &log.text)
	}
	var clients []*apptest.Game
	for _, predicts := range []string{"--predict", "--predict=false"} {
		g := apptest.Start(w.t, w.config, "--join", address, predicts)
		joined := g.World().Tick()
		g.Press("Right", "Space")
		g.StepUntil(patience, func() bool { return g.World().Tick() >= joined+wholeTicks/3 })
		clients = append(clients, g)
	}
	stop()
	<-ended
	var want struct {
		Tick uint64
		Hash string
	}
	if err := json.Unmarshal([]byte(dump.String()), &want); err != nil || status != 0 {
		w.t.Fatalf("the server ended with status %d:\n%s", status, &log.text)
	}
	for i, g := range clients {
		g.StepUntil(patience, g.Done)
		// A client that drifts is given the server's world, and would end with its hash all the same.
		if g.Hash() != want.Hash || g.World().Tick() != want.Tick || strings.Contains(g.Log(), "drifted") {
			w.t.Errorf("client %d has %s at tick %d, and the server %v:\n%s", i+1, g.Hash(), g.World().Tick(), want, g.Log())
		}
	}
}
