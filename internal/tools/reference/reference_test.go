package reference_test

import (
	"strings"
	"testing"

	. "github.com/trellis/trellis/internal/testkit/scenetest" //nolint:revive // The components read as a game's own.
)

func output(t *testing.T, args ...string) string {
	t.Helper()
	status, stdout, stderr := Command(t, Config(Files()), args...)
	if status != 0 || stderr != "" {
		t.Fatalf("status %d: %s", status, stderr)
	}
	return stdout
}

func TestComponents(t *testing.T) {
	got := output(t, "components", "health", "Chase", "Stuff", "Watch", "Waves", "Leap", "Sign")
	const want = `Chase
  target                       reference to Health: whom to chase
  needs Mover on the same entity

Health (was Life)
  max = 10                     integer, 0 to 999: hit points (was hp)
  regrows = true               boolean
  title = "mortal"             string
  tags = []                    list of strings
  action Hurt(int)             by how much
  action Died
  method Kill()
  method Tag(string)
  method Take(int)

Leap
  height = 0                   number
  needs Mover around it
  action Landed(int)

Sign
  words = ""                   file

Stuff
  small = 0                    integer
  count = 0                    integer
  ratio = 0                    number
  real = 0                     number
  at = [0, 0]                  vector
  pair = [0, 0]                list of 2 numbers
  tint = "#00000000"           colour
  wait = "0s"                  duration, at least 0
  mood = "calm"                calm | very_angry
  prices = {}                  table of integers
  box                          table
  box.width = 0                integer
  box.max_height = 0           integer
  maybe                        integer
  renamed = ""                 string

Watch
  one                          optional reference to Health
  many                         list of references to Health
  later                        optional reference to Health

Waves
  list = []                    list of tables
  list[].road = ""             reference
  list[].count = 0             integer, at least 1
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestComponentsListsTheGamesAndTheBuiltIns(t *testing.T) {
	got := output(t, "components")
	for _, name := range []string{"Rider", "Transform", "Button"} {
		if !strings.Contains(got, "\n\n"+name+"\n") {
			t.Errorf("%s is missing", name)
		}
	}
}

func TestMarkdown(t *testing.T) {
	const want = "## Chase\n\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n" +
		"| `target` | reference to Health |  | whom to chase |\n\n- Needs: Mover on the same entity\n"
	if got := output(t, "components", "--markdown", "Chase"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestWrongUsage(t *testing.T) {
	for line, want := range map[string]string{
		"components Helth":  `there is no component "Helth"; did you mean "Health"?`,
		"components Zzzzzz": `there is no component "Zzzzzz"; use one of `,
		"schema out.json":   "schema takes no argument; to write a file, use --output out.json",
	} {
		if status, stdout, stderr := Command(t, Config(Files()), strings.Fields(line)...); status != 2 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d: %s%s", line, status, stdout, stderr)
		}
	}
}

func TestComponentsListsWhatMenusNeed(t *testing.T) {
	got := output(t, "components", "Window", "Tween", "Spawner")
	for _, want := range []string{"method Show()", "method Close()", "value Value(float64)", "action Finished", "1 to 1000000"} {
		if !strings.Contains(got, want) || strings.Contains(got, "IsShown") {
			t.Fatalf("want %q, and no IsShown, in\n%s", want, got)
		}
	}
}
