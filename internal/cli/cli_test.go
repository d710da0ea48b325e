package cli_test

import (
	"bytes"
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/scenerefs"
)

// cliEcho logs the events that it gets.
type cliEcho struct{ Note string }

func (cliEcho) System() cliEchoSystem { return cliEchoSystem{} }

type cliEchoSystem struct {
	ect.System[cliEcho]
	Target scenerefs.Optional[*builtin.TransformSystem]
	Others scenerefs.List[*builtin.TransformSystem]
	events int
}

func (s *cliEchoSystem) OnEvent(e *input.Event) {
	s.events++
	s.World().Logf("%d %s %s%s %v,%v %v,%v", s.World().Tick(), e.Kind, e.Key, e.Text, e.Position.X, e.Position.Y, e.Delta.X, e.Delta.Y)
}

// cliFolder makes a folder of files, given as names and texts, the working directory.
func cliFolder(t *testing.T, namesAndTexts ...string) {
	t.Helper()
	files := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		files[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func cliRun(t *testing.T, line string) (status int, stdout, stderr string) {
	var out, log strings.Builder
	config := host.Config{Components: []ect.Definition{ect.Define(cliEcho{}).Named("Echo")}}
	status = cli.NewProgram("/bin/game", config, &out, &log).Main(t.Context(), strings.Fields(line))
	return status, out.String(), log.String()
}

const cliScene = `entity = [{path = "E", Echo = {}}, {path = "Box", Transform.position = [3, 4]}, {path = "Off", enabled = false, Transform = {}}]`

func TestCommandLineMessagesAndStatuses(t *testing.T) {
	cliFolder(t, "main.toml", cliScene, "sub/bad.toml", "[[entity]]\npath = \"A\"\nEcko = {}", "file", "")
	for line, want := range map[string]struct {
		status int
		text   string
	}{
		"run main.toml --headless --ticks 1":       {0, ""},
		"--headless --ticks=0 main.toml":           {0, ""},
		"main.toml --headless --ticks 1 --seed -5": {0, ""},
		"":                       {2, "game: there is no scene to play; name one, as in: game run main.toml\nSee: game run --help\n"},
		"rnu":                    {2, "game: there is no command \"rnu\"; did you mean \"run\"?\nSee: game --help\n"},
		"help rnu":               {2, `there is no command "rnu"`},
		"run main.toml --tiks 3": {2, "run has no flag --tiks; did you mean --ticks?"},
		"run main.toml -tiks=3":  {2, "run has no flag --tiks; did you mean --ticks?"},
		"run main.toml --seed -x --headless --sise 1x1":         {2, "run has no flag --sise; did you mean --size?"},
		"run main.toml --headless=maybe --tiks":                 {2, `invalid value "maybe" for flag -headless`},
		"serve main.toml --inspect":                             {2, "game: serve has no flag --inspect\nSee: game serve --help\n"},
		"run main.toml --ticks":                                 {2, "flag needs an argument: --ticks"},
		"run main.toml --ticks -1":                              {2, `--ticks is "-1"; give a whole number, 0 or more`},
		"run main.toml --seed x":                                {2, `--seed is "x"; give a whole number that fits in 64 bits`},
		"run main.toml --size 640":                              {2, `--size is "640"; give a width and a height from 1 to 8192, as in 640x360`},
		"run main.toml --size 99999x1":                          {2, `--size is "99999x1"`},
		"run main.toml main.toml":                               {2, "run takes one scene"},
		"run sub":                                               {2, "sub is a folder; name a scene in it"},
		"run main.toml --root sub":                              {2, "main.toml is outside the project's root sub"},
		"run main.toml --root file":                             {2, "--root file is not a folder"},
		"run main.toml --screenshot a.jpg":                      {2, "give a name that ends in .png"},
		"run --headless --dump main.toml main.toml":             {2, "would write JSON over a TOML file"},
		"run main.toml --dump --headless":                       {2, "--dump needs a value, but the flag --headless follows it"},
		"--root . check":                                        {2, "check is a command; put it first, before any flag"},
		"--restore a.save --dump ./a.save":                      {2, "--dump and --restore both name ./a.save; give each a file of its own"},
		"run gone.toml":                                         {1, "gone.toml: there is no such file"},
		"run main.toml --input gone.toml":                       {1, "gone.toml: there is no such file"},
		"run sub/bad.toml":                                      {1, `bad.toml:3:1: `},
		"run main.toml --headless --ticks 0 --dump file/a.json": {1, "the dump is not saved"},
	} {
		status, stdout, stderr := cliRun(t, line)
		if status != want.status || !strings.Contains(stderr, want.text) || stdout != "" || want.text == "" && stderr != "" {
			t.Errorf("game %s: status %d, want %d and %q\nout: %s\nerr: %s", line, status, want.status, want.text, stdout, stderr)
		}
	}
	for line, want := range map[string]string{"--help": "run", "help": "run", "help run": "--headless", "run -h": "--screenshot FILE.png"} {
		if status, stdout, _ := cliRun(t, line); status != 0 || !strings.Contains(stdout, want) {
			t.Errorf("game %s: status %d, want 0 and %q:\n%s", line, status, want, stdout)
		}
	}
}

func TestTheRootOfAProject(t *testing.T) {
	cliFolder(t, "game/levels/one.toml", "", "other/x", "")
	top, _ := os.Getwd()
	for _, c := range []struct{ cwd, path, root, wantDir, wantName string }{
		{"game", "levels/one.toml", "", "game", "levels/one.toml"},
		{"game", filepath.Join(top, "game/levels/one.toml"), "", "game", "levels/one.toml"},
		{"other", "../game/levels/one.toml", "", "game/levels", "one.toml"},
		{"other", "../game/levels", "", "game/levels", "."},
		{"other", "../game/levels/one.toml", "../game", "game", "levels/one.toml"},
		{".", "levels/one.toml", "game", "game", "levels/one.toml"},
	} {
		t.Chdir(filepath.Join(top, c.cwd))
		if dir, name, err := cli.Locate(c.path, c.root); dir != filepath.Join(top, c.wantDir) || name != c.wantName || err != nil {
			t.Errorf("%+v: got %s, %s, %v", c, dir, name, err)
		}
	}
}

func TestTheDump(t *testing.T) {
	cliFolder(t, "main.toml", `
[[entity]]
path = 'Q "é"'
id = "0b1e0000-0000-4000-8000-000000000001"
Echo = { note = "a\n\u0001\\", target = "../Box", others = ["../Box", "@nobody"], Echo = { enabled = false } }
[[entity]]
path = "Box"
id = "0b1e0000-0000-4000-8000-000000000002"
enabled = false
Transform.position = [1.5, 2]
`)
	status, stdout, stderr := cliRun(t, "main.toml --headless --ticks 3 --dump - --size 32x20 --screenshot out/a.png")
	var got, want map[string]any
	if err := json.Unmarshal([]byte(stdout), &got); status != 0 || err != nil {
		t.Fatalf("status %d, %v:\n%s%s", status, err, stdout, stderr)
	}
	pose := `{"position": [1.5, 2], "rotation": 0, "scale": [1, 1]}`
	if err := json.Unmarshal([]byte(`{"tick": 3, "entities": [
		{"path": "/Q \"é\"", "id": "0b1e0000-0000-4000-8000-000000000001", "enabled": true, "active": true, "components": {
			"Echo": {"status": "running", "data": {"note": "a\n\u0001\\"}, "refs": {"target": "/Box", "others": ["/Box", null]}, "state": {"events": 0}},
			"Echo/Echo": {"status": "disabled", "reason": "Echo/Echo is disabled", "data": {"note": ""}, "refs": {"target": null, "others": []}, "state": {"events": 0}}}},
		{"path": "/Box", "id": "0b1e0000-0000-4000-8000-000000000002", "enabled": false, "active": false, "components": {
			"Transform": {"status": "disabled", "reason": "\"/Box\" is disabled", "data": `+pose+`, "state": `+pose+`}}}]}`), &want); err != nil {
		t.Fatal(err)
	}
	want["hash"] = got["hash"]
	if got["hash"] == nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%s", stdout)
	}
	picture, _ := os.ReadFile("out/a.png")
	if header, err := png.DecodeConfig(bytes.NewReader(picture)); err != nil || header.Width != 32 || header.Height != 20 {
		t.Errorf("the screenshot is %dx%d, %v", header.Width, header.Height, err)
	}
}

func TestScriptedInput(t *testing.T) {
	cliFolder(t, "main.toml", cliScene, "in.toml", "\ufeff"+`event = [
{tick = 3, release = "a"}, {tick = 1, press = "A"}, {tick = 3, tap = "Space"}, {tick = 4, text = "$é"},
{tick = 5, move = {x = 1, y = 2}}, {tick = 5, scroll = -1}, {tick = 5, scroll = [2, 0]},
{tick = 6, click = [1, 2]}, {tick = 7, click = "Box"},
{tick = 8, click = "Off"},
{tick = 9, click = "/Boxx"}]`)
	status, _, log := cliRun(t, "main.toml --headless --ticks 20 --input in.toml")
	want := `1 press A 0,0 0,0
3 release A 0,0 0,0
3 press Space 0,0 0,0
3 release Space 0,0 0,0
4 text $ 0,0 0,0
4 text é 0,0 0,0
5 move  1,2 1,2
5 scroll  1,2 0,-1
5 scroll  1,2 2,0
6 move  1,2 0,0
6 press MouseButtonLeft 1,2 0,0
6 release MouseButtonLeft 1,2 0,0
7 move  3,4 2,2
7 press MouseButtonLeft 3,4 0,0
7 release MouseButtonLeft 3,4 0,0
in.toml:5:20: warning: tick 8: cannot click "Off": it is not on the screen; show it first
in.toml:6:20: tick 9: cannot click "/Boxx": there is no such entity; did you mean "/Box"?
`
	if status != 1 || log != want {
		t.Errorf("status %d:\n%s", status, log)
	}
}

func TestFaultsInScriptedInput(t *testing.T) {
	cliFolder(t, "main.toml", cliScene, "in.toml", `events = 1
event = [
{tick = 0, tap = "Spcae"},
{tick = 1.5, prss = "A"},
{press = 1},
{tick = 1},
{tick = 1, move = [1, 2, 3], text = "x"},
{tick = 1, click = [nan, 1]},
7]`)
	status, _, log := cliRun(t, "main.toml --headless --ticks 1 --input in.toml")
	want := `in.toml:1:1: scripted input has no key "events"; it holds only [[event]] tables
in.toml:3:9: tick is 0; give a whole number from 1, the first tick
in.toml:3:18: there is no key "Spcae"; did you mean "Space"?
in.toml:4:9: tick is 1.5; give a whole number from 1, the first tick
in.toml:4:14: an event has no key "prss"; did you mean "press"?
in.toml:5:1: the event has no tick; add one, as in tick = 1
in.toml:5:10: press is an integer; give one key's name in quotes, such as "Space"
in.toml:6:1: the event does nothing; give it one of press, release, tap, text, move, scroll, click, touch, lift
in.toml:7:19: move is [1, 2, 3]; give [x, y]
in.toml:7:30: the event has both move and text; give each its own [[event]]
in.toml:8:20: click is [nan, 1]; give [x, y], or a widget's path in quotes
in.toml:9:1: an event is a table, not an integer; write it as {tick = 1, tap = "Space"}
`
	if status != 1 || log != want {
		t.Errorf("status %d:\n%s", status, log)
	}
}
