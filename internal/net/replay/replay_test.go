package replay_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/testkit/proctest"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

func TestMain(m *testing.M) {
	if proctest.Role() != "" {
		app.Main(towertest.Config())
	}
	os.Exit(m.Run())
}

const spoken = `$x "é" 語`

// record plays 30 ticks, and returns the replay and the hash after each tick. The hero starts to walk in tick 11.
func record(t testing.TB, config app.Config, args ...string) (file string, hashes []string) {
	t.Helper()
	file = filepath.Join(t.TempDir(), "new folder", "run.replay")
	g := apptest.Start(t, config, append(args, "--record", file, "--seed", "7")...)
	commands, _ := ect.Service[command.Executor](g.World())
	for tick := range 30 {
		hashes = append(hashes, g.Hash())
		switch tick {
		case 2:
			g.Tap("B", "G")
		case 5:
			g.Type(spoken)
		case 10:
			g.Press("Right")
		case 15:
			g.Tap("Z")
		case 17:
			g.Tap("Y")
		case 20:
			commands.Submit(towertest.Upgrade{Tower: g.Entity("Town/tower").ID()})
		}
		g.Step(1)
	}
	hashes = append(hashes, g.Hash())
	g.Close()
	return file, hashes
}

// run runs the command line, and returns its status, its log, and the tick and hash that it ended with.
func run(config app.Config, args ...string) (status int, log string, end dump) {
	var stdout, stderr bytes.Buffer
	status = cli.NewProgram("game", host.Config(config), &stdout, &stderr).Main(context.Background(), append(args, "--headless", "--dump", "-"))
	_ = json.Unmarshal(stdout.Bytes(), &end) // A game that did not start has none.
	return status, stderr.String(), end
}

type dump struct {
	Tick int
	Hash string
}

func edit(config app.Config, name, old, now string) app.Config {
	file := config.Files.(fstest.MapFS)[name]
	file.Data = bytes.Replace(file.Data, []byte(old), []byte(now), 1)
	return config
}

func rewrite(t *testing.T, file string, change func(string) string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	other := filepath.Join(t.TempDir(), "other.replay")
	if err := os.WriteFile(other, []byte(change(string(data))), 0o600); err != nil {
		t.Fatal(err)
	}
	return other
}

// wantWholeRun checks what record's run leaves: nothing has run twice, and nothing is lost.
func wantWholeRun(t *testing.T, g *apptest.Game) {
	t.Helper()
	town := apptest.System[*towertest.TownSystem](g, "Town")
	said := strings.ReplaceAll(strings.Join(town.Said, ""), "1: ", "")
	x := apptest.System[*builtin.TransformSystem](g, "Players/Player1").Position.X
	level := apptest.System[*towertest.TowerSystem](g, "Town/tower").Level
	if g.World().Tick() != 30 || town.Gold.Get() != 40 || said != spoken || x != 20 || level != 2 {
		t.Errorf("tick %d, gold %d, said %q, x %v, level %d", g.World().Tick(), town.Gold.Get(), said, x, level)
	}
}

func TestAReplayGoesThroughTheSameStates(t *testing.T) {
	file, hashes := record(t, towertest.Config())
	for range 2 {
		g := apptest.Start(t, towertest.Config(), "--replay", file)
		g.Press("Left", "B") // live input is ignored
		var got []string
		for ; !g.Done(); g.Step(1) {
			got = append(got, g.Hash())
		}
		wantWholeRun(t, g)
		if !slices.Equal(got, hashes) || g.Log() != "" {
			t.Errorf("got %v, want %v; log %q", got, hashes, g.Log())
		}
	}
	p := proctest.Start(t, proctest.Self(t, "game", "--replay", file, "--headless", "--dump", "-"))
	if p.Wait() != 0 || !strings.Contains(p.Output(), hashes[30]) {
		t.Errorf("a new process does not end with %s:\n%s", hashes[30], p.Output())
	}
}

func TestOnlyCommandsFromOutsideAreRecorded(t *testing.T) {
	file, _ := record(t, towertest.Config())
	rewrite(t, file, func(text string) string {
		if n := strings.Count(text, `"type":"Build"`); n != 1 {
			t.Errorf("of two builds, one by a shared system, %d are recorded", n)
		}
		return text
	})
}

func TestSeek(t *testing.T) {
	file, hashes := record(t, towertest.Config())
	for _, c := range []struct {
		args string
		tick int
		log  string
	}{
		{"--seek 12 --ticks 0", 12, ""},
		{"--seek 12 --ticks 4", 16, ""},
		{"--ticks 3", 3, ""},
		{"--seek 12", 30, ""},
		{"--ticks 99", 30, ""},
		{"--seek 99", 30, file + ": it ends at tick 30, before tick 99\n"},
	} {
		status, log, end := run(towertest.Config(), append(strings.Fields(c.args), "--replay", file)...)
		if status != 0 || log != c.log || end != (dump{c.tick, hashes[c.tick]}) {
			t.Errorf("%s: status %d, %v, log %q", c.args, status, end, log)
		}
	}
}

func TestTheFirstTickThatDiffersIsNamed(t *testing.T) {
	file, _ := record(t, towertest.Config())
	crowd := func() app.Config {
		var crowd strings.Builder
		for i := range 3000 {
			crowd.WriteString("[[entity]]\npath = \"" + string(rune('一'+i)) + "\"\n")
		}
		return edit(towertest.Config(), "main.toml", "\n", crowd.String())
	}
	crowded, _ := record(t, crowd())
	for _, c := range []struct {
		config     app.Config
		file, want string
	}{
		{edit(towertest.Config(), "walker.toml", "60", "61"), file, "at tick 11: the file walker.toml differs\n"},
		{edit(towertest.Config(), "main.toml", "100", "99"), file, "at tick 0, as it loads: the file main.toml differs\n"},
		{edit(towertest.Config(), "tower.toml", "Gun", "Bow"), file, "at tick 4: the code has changed, or a system is not deterministic\n"},
		{edit(crowd(), "walker.toml", "60", "61"), crowded, "at tick 13, and was last seen to match at tick 9: the file walker.toml differs\n"},
	} {
		if status, log, _ := run(c.config, "--replay", c.file); status != 1 || !strings.HasSuffix(log, ": the game first differs from the replay "+c.want) {
			t.Errorf("status %d, log %q, want %q", status, log, c.want)
		}
	}
}

func TestAnotherBuildIsNamed(t *testing.T) {
	file, hashes := record(t, towertest.Config())
	file = rewrite(t, file, func(text string) string {
		return regexp.MustCompile(`"go":"[^"]*","arch":"[^"]*","arithmetic":"[^"]*"`).ReplaceAllString(text, `"go":"go1.0","arch":"vax","arithmetic":"odd"`)
	})
	status, log, end := run(towertest.Config(), "--replay", file)
	if status != 0 || end.Hash != hashes[30] || !strings.Contains(log, "the Go version is "+runtime.Version()+" here and go1.0 in the replay; ") ||
		!strings.Contains(log, "here ("+runtime.GOARCH) || !strings.Contains(log, "in the replay (vax)") {
		t.Errorf("status %d, log %q", status, log)
	}
}

func TestAKilledGameLeavesAReplayThatPlays(t *testing.T) {
	dir := t.TempDir()
	file, script := filepath.Join(dir, "run.replay"), filepath.Join(dir, "keys.toml")
	if err := os.WriteFile(script, []byte(`event = [{tick = 1, press = "Right"}, {tick = 40, tap = "B"}, {tick = 50, tap = "Z"}]`), 0o600); err != nil {
		t.Fatal(err)
	}
	p := proctest.Start(t, proctest.Self(t, "game", "--headless", "--record", file, "--input", script, "--log-commands"))
	p.Await("tick 51: player 1: trellis.Undo")
	p.Signal(os.Kill)
	p.Wait()
	if status, log, end := run(towertest.Config(), "--replay", file); status != 0 || end.Tick < 50 {
		t.Errorf("status %d at tick %d, log %q", status, end.Tick, log)
	}
}

func TestAReplayOfARestoredGameNeedsNoSavedGame(t *testing.T) {
	saved := filepath.Join(t.TempDir(), "game.save")
	if status, log, _ := run(towertest.Config(), "--ticks", "5", "--snapshot", saved); status != 0 {
		t.Fatal(log)
	}
	file, hashes := record(t, towertest.Config(), "--restore", saved)
	if err := os.Remove(saved); err != nil {
		t.Fatal(err)
	}
	if status, log, end := run(towertest.Config(), "--replay", file); status != 0 || end != (dump{35, hashes[30]}) {
		t.Errorf("status %d, %v, log %q", status, end, log)
	}
}

func TestAGameLoadedHalfWayIsInTheReplay(t *testing.T) {
	file := filepath.Join(t.TempDir(), "run.replay")
	g := apptest.Start(t, towertest.Config(), "--record", file)
	g.Press("Right")
	g.Step(5)
	prefab.SaveGame(g.World(), "slot", nil)
	g.Tap("B")
	g.Step(5)
	g.Release("Right")
	if err := prefab.LoadGame(g.World(), "slot"); err != nil {
		t.Fatal(err)
	}
	g.Step(3)
	want := dump{int(g.World().Tick()), g.Hash()}
	g.Close()
	if status, log, end := run(towertest.Config(), "--replay", file); status != 0 || end != want || end.Tick >= 10 {
		t.Errorf("status %d, %v, want %v before tick 10; log %q", status, end, want, log)
	}
}

func TestDamagedReplays(t *testing.T) {
	file, _ := record(t, towertest.Config())
	replace := func(old, now string) func(string) string {
		return func(text string) string { return strings.Replace(text, old, now, 1) }
	}
	for _, c := range []struct {
		change       func(string) string
		status, tick int
		log          string
	}{
		{func(text string) string { return text[:len(text)-9] }, 0, 29, ": its last line is cut off; it plays up to the tick before"},
		{func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }, 0, 30, ""},
		{func(string) string { return "" }, 1, 0, ": it is not a replay, or its first line is damaged; make one with --record"},
		{replace(`"format":2`, `"format":3`), 1, 0, ": it is a replay of format 3, and this game reads up to 2; play it with a newer build"},
		{replace(`"hashed":`, `"x":`), 1, 0, ": the replay's first line is damaged: it does not say what its hashes cover"},
		{replace(`"tick_rate":60`, `"tick_rate":0`), 1, 0, ": the replay's first line is damaged"},
		{replace(`"tick":9,`, `"tick":90,`), 1, 0, ":11: the replay is damaged: tick 90 stands where tick 9 should; delete this line"},
		{replace(`"tick":9,`, `"tick`), 1, 0, ":11: the replay is damaged: invalid character"},
		{replace(`"scene":"main.toml"`, `"scene":"gone.toml"`), 1, 0, `: it is a replay of "gone.toml", which is not here; name the scene too`},
	} {
		status, log, end := run(towertest.Config(), "--replay", rewrite(t, file, c.change))
		if status != c.status || end.Tick != c.tick || !strings.Contains(log, c.log) {
			t.Errorf("status %d at tick %d, log %q, want %q", status, end.Tick, log, c.log)
		}
	}
}

func TestWrongUsageLosesNothing(t *testing.T) {
	file, hashes := record(t, towertest.Config())
	for _, args := range [][]string{{"--replay", file, "--record", file}, {"--seek", "3"}, {"--replay", file, "--seek", "x"}, {"--record", "main.toml"}} {
		if status, log, _ := run(towertest.Config(), args...); status != 2 {
			t.Errorf("%v: status %d, log %q", args, status, log)
		}
	}
	if status, _, _ := run(edit(towertest.Config(), "main.toml", "gold", "gild"), "--record", file); status != 1 {
		t.Errorf("a faulty scene gives status %d", status)
	}
	if _, log, end := run(towertest.Config(), "--replay", file); end.Hash != hashes[30] {
		t.Errorf("the replay is lost: %s", log)
	}
}
